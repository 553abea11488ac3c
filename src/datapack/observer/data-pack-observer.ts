import { EventEmitter } from 'node:events'
import { formatCount } from '../../common/format.ts'
import type { Log } from '../../common/log.ts'
import type { ModifierInputs, Player } from '../../engine/events.ts'
import type { PlayerStore } from '../../ledger/player-store.ts'
import { normalizeId } from '../../minecraft/ids.ts'
import { STORAGE_ID } from '../../minecraft/world-names.ts'
import { getWatchedInputs } from '../../rewards/observed-inputs.ts'
import type { Observation, Observer, ReportObservations, EventFilter } from '../../rewards/observer.ts'
import { getMobLabel, UNVERIFIABLE_CROP } from '../coverage.ts'
import type { DataPackHealth } from '../data-pack-health.ts'
import { describeFailedFunctions, FAULT_DESCRIPTIONS, type FaultCode, SYNTAX_CHANGE_HINT } from '../faults.ts'
import { formatReinstallHint } from '../protocol/lease.ts'
import { type QueueEntry, type PlayerIdentity, type EventPage, toKeySet } from '../protocol/messages.ts'
import { EventQueueConsumer, type EventQueueOptions } from './event-queue-consumer.ts'
import { lacksRequiredSelfTest, findPackMismatches } from './find-pack-mismatches.ts'
import { queryModifierInputs } from './query-modifier-inputs.ts'

const TICK_MS = 50
/** A change of syntax causes the same fault at every kill or break. */
const FAULT_LOG_INTERVAL_MS = 600_000

interface DataPackObserverOptions extends Omit<EventQueueOptions, 'commit'> {
  players: PlayerStore
  /** When the previous connection last used the pack. Undefined if there was none. */
  outageStartedAt: number | undefined
  report: ReportObservations
  dataPackHealth: DataPackHealth
  log: Log
}

interface DataPackObserverEvents {
  /** A player who has a blocked delivery can receive it now. */
  ready: [uuid: string]
  /** `dropwright:grant` has appended to the grant inbox. */
  grant: []
  /** A player has used the trigger. Emitted only after `DataPackClient.relayClicks`. */
  click: [name: string, value: number]
  /** A player has right-clicked with the item that has `serial`, or with an album book. */
  use: [player: Player, serial: string | undefined]
}

/** Observes every player in every dimension, through the queue that the pack keeps. */
export class DataPackObserver extends EventEmitter<DataPackObserverEvents> implements Observer {
  readonly #options: DataPackObserverOptions
  readonly #consumer: EventQueueConsumer
  /** The moment of connection, as the server's game time and as a local timestamp. */
  readonly #connectedAt: { tick: number; timestamp: number }
  /** The number of the newest page at connection. */
  #lastBacklogPage: number | undefined
  #filter: EventFilter = { kills: false, blocks: new Map() }
  #isWorldSaved: boolean
  readonly #faultLoggedAt = new Map<FaultCode, number>()

  constructor(options: DataPackObserverOptions) {
    super()
    const { tick, isNewWorld } = options.client.lease
    this.#options = options
    this.#consumer = new EventQueueConsumer({ ...options, commit: (pages) => this.#commit(pages) })
    this.#connectedAt = { tick, timestamp: Date.now() }
    this.#isWorldSaved = !isNewWorld
  }

  async watch(filter: EventFilter): Promise<void> {
    const { client, log } = this.#options
    this.#filter = filter
    this.#warnOfMismatches()
    if (filter.blocks.get(UNVERIFIABLE_CROP)?.replace)
      log.warn(`The data pack cannot tell whether a ${UNVERIFIABLE_CROP} was ripe, so it drops naturally.`)
    this.#sendFilter()
    // Until the world's new id is on disk, a crash would make it look like a different world.
    if (!this.#isWorldSaved) client.channel.send('save-all')
    this.#isWorldSaved = true
    const [newestPage] = await client.channel.read([{ storage: STORAGE_ID, path: 'queue.opened' }])
    this.#lastBacklogPage ??= Number(newestPage)
    await this.#consumer.start()
  }

  readModifierInputs(player: Player): Promise<ModifierInputs> {
    return queryModifierInputs(this.#options.client.channel, player)
  }

  flush(): Promise<void> {
    return this.#consumer.flush()
  }

  stop(): Promise<void> {
    return this.#consumer.stop()
  }

  #sendFilter(): void {
    const { client, dataPackHealth } = this.#options
    const { lease, channel } = client
    const { kills, blocks, worlds, bosses = [], sourceBlocks, fish = false, chestTables = [] } = this.#filter
    const { ranks, biomes, looting } = getWatchedInputs(this.#filter)
    const inputs = {
      ...(ranks.length > 0 && { ranks }),
      ...(biomes.length > 0 && { biomes }),
      ...(looting && { looting }),
    }
    const hasWorldFilter = worlds && (worlds.whitelist || worlds.names.length > 0)
    const isUnsafe = lacksRequiredSelfTest(lease, channel.dialect)
    if (lease.failed.size > 0) {
      dataPackHealth.reportProblem('disabled', `${describeFailedFunctions(lease.failed)} ${SYNTAX_CHANGE_HINT}`)
    } else if (isUnsafe) {
      dataPackHealth.reportProblem(
        'disabled',
        `The data pack cannot detect a change of syntax in Minecraft ${channel.dialect.version}, so kills and breaks earn nothing until it is replaced. ${formatReinstallHint(channel)}`,
      )
    } else {
      dataPackHealth.clearProblem('disabled')
    }
    client.filter({
      ...(!isUnsafe && {
        kills,
        fish,
        chests: chestTables.length > 0,
        ...(Object.keys(inputs).length > 0 && { inputs }),
        blocks: Object.fromEntries([...blocks].map(([block, { replace }]) => [block, replace])),
        bosses: toKeySet(bosses),
        ...(sourceBlocks && { sources: toKeySet(sourceBlocks) }),
      }),
      ...(hasWorldFilter && {
        whitelist: worlds.whitelist,
        worlds: toKeySet(worlds.names.map((name) => name.toLowerCase())),
      }),
    })
  }

  #commit(pages: EventPage[]): void {
    const observations = pages.flatMap((page) => page.events.flatMap((_, index) => this.#toObservations(page, index)))
    if (observations.length > 0) this.#options.report(observations)
    for (const page of pages) for (const entry of page.events) this.#handleNotification(page, entry)
  }

  /** Returns one observation for a kill, a catch or a chest, one for each block of a break, and none for a notification. */
  #toObservations(page: EventPage, index: number): Observation[] {
    const entry = page.events[index]
    if (!entry || !('dimension' in entry)) return []
    const key = `${page.number}.${page.salt}.${index}`
    const { dimension, x, y, z, looting, ranks, biome } = entry
    const at = this.#getEventTime(page, entry.tick)
    const commonFields = {
      player: this.#resolvePlayer(entry.player),
      at,
      place: { dimension, x, y, z },
      ...(looting && { looting }),
      ...(ranks && { ranks: [...ranks] }),
      ...(biome && { biome }),
      ...(entry.creative && { paused: 'creative' as const }),
    }
    if (entry.kind === 'fish') return [{ key, event: { kind: 'fish', ...commonFields } }]
    if (entry.kind === 'chest') return [{ key, event: { kind: 'chest', ...commonFields, table: entry.table } }]
    if (entry.kind === 'kill') {
      const { mob, victim, label, spawner, wolf } = entry
      const namedMob = label ? this.#filter.namedMobs?.find((candidate) => getMobLabel(candidate) === label) : undefined
      const mobName = victim ? this.#resolvePlayer(victim).name : namedMob?.name
      const event = { kind: 'kill', ...commonFields, mob, ...(victim && { victim: victim.uuid }) } as const
      return [
        {
          key,
          event: {
            ...event,
            ...(mobName && { mobName }),
            ...(spawner && { fromSpawner: true }),
            ...(wolf && { byWolf: true }),
          },
        },
      ]
    }

    const { block, fortune, count: blockCount } = entry
    const taken = entry.taken ? entry.stacks.map(({ id, count }) => ({ item: normalizeId(id), count })) : []
    return Array.from({ length: blockCount }, (_, blockIndex) => ({
      key: `${key}.${blockIndex}`,
      event: { kind: 'break', ...commonFields, block, fortune },
      // Each block dropped at least one stack, and it does not matter which stack is assigned to which block.
      taken: taken.filter((_stack, stackIndex) => stackIndex % blockCount === blockIndex),
    }))
  }

  #handleNotification(page: EventPage, entry: QueueEntry | undefined): void {
    const { log, onError, dataPackHealth } = this.#options
    if (entry?.kind === 'kill' || entry?.kind === 'load') dataPackHealth.clearProblem('kills')
    if (!entry) {
      log.warn('The data pack recorded an incomplete event, which is skipped.')
    } else if (entry.kind === 'overflow') {
      log.warn(`The data pack's queue was full, so ${formatCount(entry.count, 'event')} earned nothing.`)
    } else if (entry.kind === 'fault') {
      this.#reportFault(entry.code, this.#resolvePlayer(entry.player))
    } else if (entry.kind === 'grant') {
      this.emit('grant')
    } else if (entry.kind === 'ready') {
      this.emit('ready', entry.player.uuid)
    } else if (entry.kind === 'click' && !this.#isBacklog(page, entry.tick)) {
      this.emit('click', this.#resolvePlayer(entry.player).name, entry.value)
    } else if (entry.kind === 'use' && !this.#isBacklog(page, entry.tick)) {
      this.emit('use', this.#resolvePlayer(entry.player), entry.serial)
    } else if (entry.kind === 'load' && !this.#isBacklog(page, entry.tick)) {
      this.#handleReload().catch(onError)
    }
  }

  #reportFault(code: FaultCode, { name }: Player): void {
    const message = `Data pack fault ${code} for ${name}: ${FAULT_DESCRIPTIONS[code]} ${SYNTAX_CHANGE_HINT}`
    if (code === 'unmatched-kill' || code === 'ambiguous-kill')
      this.#options.dataPackHealth.setProblem('kills', message)
    const now = performance.now()
    if (now - (this.#faultLoggedAt.get(code) ?? -Infinity) < FAULT_LOG_INTERVAL_MS) return
    this.#faultLoggedAt.set(code, now)
    this.#options.log.error(message)
  }

  async #handleReload(): Promise<void> {
    const { client, recordHeartbeat } = this.#options
    await client.reclaim()
    this.#warnOfMismatches()
    this.#sendFilter()
    recordHeartbeat()
  }

  #warnOfMismatches(): void {
    const { client, log } = this.#options
    const mismatches = findPackMismatches(client.lease, this.#filter, client.channel.dialect)
    if (mismatches.length === 0) return
    log.warn(`The data pack is out of date. ${mismatches.join(' ')} ${formatReinstallHint(client.channel)}`)
  }

  /** Whether the event precedes this connection. `tick` alone cannot tell: in revision 0 it is any world's game time. */
  #isBacklog({ number }: EventPage, tick: number): boolean {
    return number <= (this.#lastBacklogPage ?? Infinity) && tick < this.#connectedAt.tick
  }

  #getEventTime(page: EventPage, tick: number): number {
    if (!this.#isBacklog(page, tick)) return Date.now()
    const time = this.#connectedAt.timestamp - (this.#connectedAt.tick - tick) * TICK_MS
    // In revision 0 the two ticks may be of different worlds, so only the bounds of the outage are certain.
    return page.revision === 0 ? Math.max(time, this.#options.outageStartedAt ?? time) : time
  }

  #resolvePlayer({ uuid, name }: PlayerIdentity): Player {
    const { onlinePlayers, players } = this.#options
    const knownPlayer = onlinePlayers.getByUuid(uuid) ?? players.find(uuid)
    if (knownPlayer) return knownPlayer
    if (name) players.upsert({ uuid, name }, Date.now())
    return { uuid, name: name ?? uuid }
  }
}
