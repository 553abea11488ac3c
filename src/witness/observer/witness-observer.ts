import { setImmediate as afterPendingPackets } from 'node:timers/promises'
import type { Client } from 'minecraft-protocol'
import type { Log } from '../../common/log.ts'
import type { CommandChannel, ServerConnection } from '../../connection/command-channel.ts'
import type { ModifierInputs, Player } from '../../engine/events.ts'
import { WITNESS_KILLS } from '../../minecraft/world-names.ts'
import { describeUnobservedRules, getWatchedInputs } from '../../rewards/observed-inputs.ts'
import type { Observer, ReportObservations, EventFilter } from '../../rewards/observer.ts'
import { EntityQueryBatch } from './entity-query-batch.ts'
import { type PendingEvent, EventAttributor } from './event-attributor.ts'
import { SpectatorPositioner, type PositionSettings } from './spectator-positioner.ts'
import { getMinedObjective, StatisticTracker } from './statistic-tracker.ts'
import { watchBreaks } from './watch-breaks.ts'
import { watchKills } from './watch-kills.ts'
import type { WorldView } from './world-view.ts'

const POSITION_CHECK_MS = 1000
const MISSING_INPUTS = ['fish', 'chest', 'biome'] as const

/** Returns a warning that names the rules in `filter` that have no effect with the witness, if there are any. */
export function getWitnessWarning(filter: EventFilter): string | undefined {
  const sentences = describeUnobservedRules(filter, MISSING_INPUTS)
  return sentences.length > 0
    ? `Some rules need the data pack, but the witness is the observer. ${sentences.join(' ')}`
    : undefined
}

export interface WitnessOptions {
  client: Client
  view: WorldView
  connection: ServerConnection
  report: ReportObservations
  log: Log
  /** Where to watch from. If undefined, the bot's game mode and position are not changed. */
  settings?: PositionSettings
}

/** Observes the events in the bot's view. Packets show each event, and the server's statistics confirm who acted. */
export class WitnessObserver implements Observer {
  readonly missingInputs = MISSING_INPUTS
  readonly #options: WitnessOptions
  readonly #channel: CommandChannel
  readonly #statistics: StatisticTracker
  readonly #attributor: EventAttributor
  #filter: EventFilter = { kills: false, blocks: new Map() }
  #watchedInputs = getWatchedInputs(this.#filter)
  #stopWatching: (() => void) | undefined
  /** The tail of the promise chain that runs batches one at a time. It never rejects. */
  #lastBatch: Promise<void> = Promise.resolve()
  #isBatchScheduled = false

  constructor(options: WitnessOptions) {
    this.#options = options
    this.#channel = options.connection.channel
    this.#statistics = new StatisticTracker(this.#channel)
    this.#attributor = new EventAttributor(this.#statistics)
    this.#channel.signal.addEventListener('abort', () => this.#stopWatching?.())
  }

  async watch(filter: EventFilter): Promise<void> {
    this.#channel.signal.throwIfAborted()
    this.#filter = filter
    this.#watchedInputs = getWatchedInputs(filter)
    const warning = getWitnessWarning(filter)
    if (warning) this.#options.log.warn(warning)
    this.#statistics.track(this.#getCriteria())
    if (!this.#stopWatching) await this.#start()
    await this.#channel.flush()
  }

  readModifierInputs({ uuid }: Player): Promise<ModifierInputs> {
    return new EntityQueryBatch(this.#channel, this.#watchedInputs).readModifierInputs(uuid)
  }

  async flush(): Promise<void> {
    await this.#channel.flush()
    let awaitedBatch: Promise<void>
    do await (awaitedBatch = this.#lastBatch)
    while (this.#attributor.hasPostponed && awaitedBatch !== this.#lastBatch)
  }

  async stop(): Promise<void> {
    if (this.#channel.signal.aborted) return
    await this.#channel.flush()
    this.#stopWatching?.()
    this.#stopWatching = undefined
    await this.#lastBatch
    this.#statistics.track(new Map())
    await this.#channel.flush()
  }

  async #start(): Promise<void> {
    const { client, view, settings, log } = this.#options
    const positioner = settings && new SpectatorPositioner(this.#channel, view, settings, client.username, log)
    const onPlayer = (player: Player): void => this.#syncScores(player)
    const timer = positioner && setInterval(() => void this.#logFailure(positioner.updatePosition()), POSITION_CHECK_MS)
    const stopKills = watchKills(client, view, this.#statistics, (kill) => {
      if (this.#filter.kills) this.#addEvent(kill)
    })
    const stopBreaks = watchBreaks(client, view, this.#statistics, () => this.#filter, this.#addEvent.bind(this))
    view.on('playerAppeared', onPlayer)
    this.#stopWatching = () => {
      clearInterval(timer)
      stopKills()
      stopBreaks()
      view.off('playerAppeared', onPlayer)
    }
    log.info(
      `The witness sees only what happens ${positioner?.description ?? 'around the bot'}: breaks within 64 blocks, and ` +
        'kills within tracking range. To cover every player, install the pack from "dropwright datapack".',
    )
    await positioner?.updatePosition()
  }

  /** Soft blocks get push slots first: they break instantly, with no packet that names the player. */
  #getCriteria(): Map<string, string> {
    const { blocksByName } = this.#options.view.data
    const blocks = [...this.#filter.blocks.keys()]
      .flatMap((block) => blocksByName[block] ?? [])
      .sort((left, right) => (left.hardness ?? 0) - (right.hardness ?? 0))
    const criteria = new Map(this.#filter.kills ? [[WITNESS_KILLS, 'totalKillCount']] : [])
    for (const { name } of blocks) criteria.set(getMinedObjective(name), `minecraft.mined:minecraft.${name}`)
    return criteria
  }

  #addEvent(event: PendingEvent): void {
    this.#attributor.add(event)
    if (this.#isBatchScheduled) return
    this.#isBatchScheduled = true
    const batch = this.#lastBatch.then(async () => {
      await afterPendingPackets()
      this.#isBatchScheduled = false
      const observations = await this.#attributor.processBatch(new EntityQueryBatch(this.#channel, this.#watchedInputs))
      if (observations.length > 0) this.#options.report(observations)
    })
    this.#lastBatch = this.#logFailure(batch)
  }

  /** Consumes the increments that a player gained out of view, so that they are not matched to a later event. */
  #syncScores({ name }: Player): void {
    const keys = this.#statistics.objectives.map((objective) => ({ objective, holder: name }))
    void this.#logFailure(this.#statistics.poll(keys))
  }

  async #logFailure(promise: Promise<unknown>): Promise<void> {
    try {
      await promise
    } catch (error) {
      // A disconnect is reported elsewhere. Breaks that were not confirmed by then keep their natural drops.
      if (this.#channel.signal.aborted) return
      this.#options.log.error(`The witness could not process an event, which earns nothing: ${String(error)}`)
    }
  }
}
