import { randomInt } from 'node:crypto'
import { setTimeout as delay } from 'node:timers/promises'
import type { Bot } from 'mineflayer'
import type { TaskGroup } from '../common/task-group.ts'
import type { ServerConnection } from '../connection/command-channel.ts'
import type { Backend } from '../delivery/backend.ts'
import { type RollbackHandler, SETTLE_HINT } from '../delivery/rollback-handler.ts'
import { WatermarkReconciler } from '../delivery/watermark-reconciler.ts'
import { WatermarkTracker } from '../delivery/watermark-tracker.ts'
import { WITNESS_WORLD_ID } from '../ledger/server-run-store.ts'
import type { Observation } from '../rewards/observer.ts'
import { BREAK_KEY, DropReplacer, type ReplacerContext, type WitnessedBreak } from './drop-replacer.ts'
import type { PositionSettings } from './observer/spectator-positioner.ts'
import { WitnessObserver } from './observer/witness-observer.ts'
import type { WorldView } from './observer/world-view.ts'
import { ScoreItemSender } from './score-item-sender.ts'

const HEARTBEAT_MS = 10_000

export interface WitnessContext extends ReplacerContext {
  connection: ServerConnection
  rollbackHandler: RollbackHandler
  finalizeRoll: (rollId: number, isPaid: boolean) => void
  tasks: TaskGroup
}

/** Reconciles the score receipts of an earlier connection. It must run whichever back end this connection uses. */
export async function recoverScoreReceipts(context: WitnessContext): Promise<void> {
  const { connection, ledger, log, receipts, rollbackDetector, rollbackHandler } = context
  await new DropReplacer(context, connection.channel).recover()
  const sent = ledger.deliveries.listUnconfirmed('score').map(({ id, receipt }) => ({ id, receipt: receipt! }))
  const { inspection, isRolledBack } = await rollbackDetector.readInspection()
  if (sent.length === 0 && !isRolledBack) return
  const confirmed = await receipts.readConfirmed(sent.map(({ receipt }) => receipt))
  const mayLackReceipts = isRolledBack || (await receipts.mayLackReceipts())
  const reason = 'A rollback may have removed its receipt.'
  ledger.transaction(() => {
    for (const { id, receipt } of sent) {
      // A player's file is saved separately from the scoreboard, so it can contain an item whose receipt is gone.
      if (confirmed.has(receipt)) ledger.deliveries.setState(id, 'delivered')
      else if (mayLackReceipts) ledger.deliveries.setState(id, 'uncertain', { reason })
      else ledger.deliveries.setState(id, 'pending')
      ledger.spentReceipts.add(receipt)
    }
    if (!isRolledBack) return
    ledger.sequences.save({ inspection: inspection ?? 0 })
    const isUndone = (key: string): boolean | undefined => {
      const breakInspection = BREAK_KEY.exec(key)?.groups?.inspection
      return breakInspection === undefined ? undefined : Number(breakInspection) > (inspection ?? 0)
    }
    // A world without the score is new, had its scores reset, or crashed before it first saved the score.
    rollbackHandler.handleUndoneEvents(isUndone, inspection === undefined ? 'uncertain' : 'rolled-back')
  })
  const uncertainCount = mayLackReceipts ? sent.length - confirmed.size : 0
  if (uncertainCount > 0)
    log.warn(
      `The server's scoreboard may have been rolled back, so the unconfirmed deliveries (${uncertainCount}) are now uncertain. ${SETTLE_HINT}`,
    )
}

/** Creates the back end that reads the bot's packets. Without `settings`, it leaves the bot's position alone. */
export function openWitnessBackend(
  context: WitnessContext,
  { bot, view }: { bot: Bot; view: WorldView },
  settings: PositionSettings | undefined,
): Backend {
  const { connection, ledger, log, recorder, receipts, rollbackDetector, tasks } = context
  const { channel, onlinePlayers } = connection
  const dropReplacer = new DropReplacer(context, channel)
  const serverRun = { world: WITNESS_WORLD_ID, boot: randomInt(1, 2 ** 31) }
  const reconciler = new WatermarkReconciler({ ...context, getServerRun: () => serverRun })
  const watermarks = new WatermarkTracker(channel, ledger, reconciler)
  watermarks.watchPlayers(onlinePlayers, (error) => tasks.start(() => Promise.reject(error)))
  const signal = AbortSignal.any([channel.signal, context.stopping])
  function recordHeartbeat(): void {
    tasks.start(async () => {
      await context.ledgerHealth.retryWrite(() => reconciler.recordHeartbeat(), signal)
      delay(HEARTBEAT_MS, undefined, { signal }).then(recordHeartbeat, () => {})
    })
  }
  recordHeartbeat()

  function report(observations: readonly Observation[]): void {
    const breaks: WitnessedBreak[] = []
    const otherObservations: Observation[] = []
    for (const { event, groundStacks } of observations) {
      if (event.kind === 'break' && groundStacks?.length) breaks.push({ event, groundStacks })
      else otherObservations.push({ event })
    }
    recorder.recordWithRetry(otherObservations)
    if (breaks.length > 0) tasks.start(() => dropReplacer.replace(breaks))
  }

  receipts.createObjectives()
  return {
    name: 'witness',
    observer: new WitnessObserver({ client: bot._client, view, connection, report, log, settings }),
    itemSender: new ScoreItemSender(channel, ledger, receipts, rollbackDetector, watermarks),
    watermarks,
  }
}
