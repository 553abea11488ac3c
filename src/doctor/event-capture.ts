import type { Log } from '../common/log.ts'
import type { BotConnection } from '../connection/bot/attach-to-bot.ts'
import { FAULT_DESCRIPTIONS } from '../datapack/faults.ts'
import { CAPTURE_OBJECTIVE, CAPTURED_EVENTS_NBT, CAPTURED_EVENTS_PATH, VAR_OBJECTIVE } from '../datapack/names.ts'
import { decodeNbt, type QueueEntry, optionalEntrySchema } from '../datapack/protocol/messages.ts'
import type { GameEvent } from '../engine/events.ts'
import { STORAGE_ID, WITNESS_KILLS, WITNESS_PREFIX } from '../minecraft/world-names.ts'
import type { Observation } from '../rewards/observer.ts'
import { WitnessObserver } from '../witness/observer/witness-observer.ts'
import type { WorldView } from '../witness/observer/world-view.ts'
import { failed, ok, BUG_REPORT_HINT, type CheckOutcome } from './check-runner.ts'
import type { ProbeContext } from './probe-context.ts'
import type { Recipient } from './test-item.ts'

/** The capture expires this many ticks after the last poll, so events are queued again if the doctor is killed. */
const CAPTURE_TICKS = 100
const GAME_MODE_NAMES = ['survival', 'creative', 'adventure', 'spectator']

export const ACTION_KINDS = ['kill', 'break'] as const
export type ActionKind = (typeof ACTION_KINDS)[number]

/** Reports one player's kills and breaks only to the doctor. It grants no reward and removes no natural drop. */
export interface EventCapture {
  /** Returns an outcome for each event since the previous call. */
  poll(): Promise<[ActionKind, CheckOutcome][]>
  stop(): Promise<void>
}

/** Makes the data pack divert the events of `player` from its queue. Other players' events are still queued. */
export function captureDataPackEvents(context: ProbeContext, player: Recipient): EventCapture {
  const { poll, stop } = captureQueueEntries(context, player)
  return { poll: async () => (await poll()).flatMap((entry) => evaluateQueueEntry(entry, player)), stop }
}

/** Diverts events as `captureDataPackEvents` does. `poll` returns undefined in place of an incomplete entry. */
export function captureQueueEntries(
  context: ProbeContext,
  player: Recipient,
): { poll: () => Promise<(QueueEntry | undefined)[]>; stop: () => Promise<void> } {
  const { channel } = context
  const cleanupCommands = [
    `scoreboard players reset ${player.selector} ${CAPTURE_OBJECTIVE}`,
    `data remove ${CAPTURED_EVENTS_NBT}`,
  ]
  const renewCapture = (): void =>
    channel.send(`scoreboard players set ${player.selector} ${CAPTURE_OBJECTIVE} ${CAPTURE_TICKS}`)
  context.resetNowAndOnCleanUp(...cleanupCommands)
  renewCapture()
  let eventCount = 0
  return {
    async poll() {
      renewCapture()
      const entries: (QueueEntry | undefined)[] = []
      for (; ; eventCount++) {
        const [snbt] = await channel.read([{ storage: STORAGE_ID, path: `${CAPTURED_EVENTS_PATH}[${eventCount}]` }])
        if (!snbt) return entries
        entries.push(decodeNbt(optionalEntrySchema, snbt))
      }
    },
    async stop() {
      for (const command of cleanupCommands) channel.send(command)
      await channel.flush()
    },
  }
}

function evaluateQueueEntry(entry: QueueEntry | undefined, player: Recipient): [ActionKind, CheckOutcome][] {
  if (entry?.kind === 'kill' || entry?.kind === 'break')
    return [[entry.kind, describeEvent('data pack', player, entry)]]
  if (entry?.kind === 'use') return []
  if (entry?.kind === 'fault')
    return [[entry.code.endsWith('-kill') ? 'kill' : 'break', failed(FAULT_DESCRIPTIONS[entry.code], BUG_REPORT_HINT)]]
  const outcome = failed('The data pack recorded an incomplete event.', BUG_REPORT_HINT)
  return ACTION_KINDS.map((kind) => [kind, outcome])
}

/** Runs the witness with the bot spectating `player`. Clean-up restores the bot's position and game mode. */
export async function captureWitnessEvents(
  { context, player, blocks, log }: { context: ProbeContext; player: Recipient; blocks: readonly string[]; log: Log },
  botConnection: BotConnection,
  view: WorldView,
): Promise<EventCapture> {
  const abortController = new AbortController()
  const channel = { ...context.channel, signal: AbortSignal.any([context.channel.signal, abortController.signal]) }
  const paths = ['playerGameType', 'Dimension', 'Pos[0]', 'Pos[1]', 'Pos[2]']
  const [gameMode, dimension = '', ...position] = await channel.read(paths.map((path) => ({ entity: '@s', path })))
  const coordinates = position.map((snbt) => Number.parseFloat(snbt).toFixed(4)).join(' ')
  context.addCleanUp(
    () => abortController.abort(),
    `scoreboard objectives remove ${WITNESS_KILLS}`,
    ...blocks.map((block) => `scoreboard objectives remove ${WITNESS_PREFIX}${block}`),
    'spectate',
    `execute in ${dimension.replaceAll('"', '')} run ${channel.qualifyCommand('tp')} @s ${coordinates}`,
    `gamemode ${GAME_MODE_NAMES[Number(gameMode)]} @s`,
  )

  // An installed data pack still queues events. Divert these, or a controller would grant rewards for them later.
  const [isDataPackInstalled] = await channel.read([{ holder: '#installed', objective: VAR_OBJECTIVE }])
  const dataPackCapture = isDataPackInstalled ? captureDataPackEvents(context, player) : undefined

  const observations: Observation[] = []
  const witness = new WitnessObserver({
    client: botConnection.bot._client,
    view,
    connection: { ...botConnection, channel },
    report: (batch) => observations.push(...batch),
    log,
    settings: { follow: player.name },
  })
  await witness.watch({ kills: true, blocks: new Map(blocks.map((block) => [block, { replace: true }])) })
  return {
    async poll() {
      await Promise.all([witness.flush(), dataPackCapture?.poll()])
      return observations.splice(0).flatMap(({ event }) => {
        if (event.player.uuid !== player.uuid || (event.kind !== 'kill' && event.kind !== 'break')) return []
        return [[event.kind, describeEvent('witness', player, event)]]
      })
    },
    async stop() {
      await Promise.all([witness.stop(), dataPackCapture?.stop()])
    },
  }
}

/** Names what was observed, so that the player can compare it with what they did. */
function describeEvent(
  observerName: string,
  { name }: Recipient,
  event: Extract<QueueEntry | GameEvent, { kind: ActionKind }>,
): CheckOutcome {
  const action = event.kind === 'kill' ? `kill ${event.mob}` : `break ${event.block} with Fortune ${event.fortune}`
  return ok(`The ${observerName} saw ${name} ${action}.`)
}
