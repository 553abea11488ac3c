import type { Player } from '../engine/events.ts'
import type { Ledger } from '../ledger/ledger.ts'
import type { ServerRunId } from '../ledger/server-run-store.ts'
import type { InventoryOperation, WatermarkReceipt } from '../ledger/watermark-store.ts'
import { createOlderLedgerError, RESTORED_LEDGER_REASON } from './rollback-detector.ts'
import type { RollbackHandler } from './rollback-handler.ts'

/** Three autosave intervals. A player file that lost a longer period was restored, not rolled back by a crash. */
const CRASH_WINDOW_MS = 15 * 60_000

export interface ReconcilerOptions {
  ledger: Ledger
  rollbackHandler: RollbackHandler
  getServerRun: () => ServerRunId
  /** Credits or voids a held roll. It does nothing if the roll is already final. */
  finalizeRoll: (rollId: number, isPaid: boolean) => void
}

/** The operations of one request move the watermark from `from` to `to`, `to + 1` and so on, up to `last`. */
export interface WatermarkRange {
  from: number
  to: number
  last: number
}

/** Reconciles the ledger with players' watermarks. Call `issue` and `reconcile` in a transaction. */
export class WatermarkReconciler {
  readonly #options: ReconcilerOptions
  readonly #ledger: Ledger

  constructor(options: ReconcilerOptions) {
    this.#options = options
    this.#ledger = options.ledger
  }

  recordHeartbeat(): void {
    this.#ledger.serverRuns.recordHeartbeat(this.#options.getServerRun())
  }

  recordLogout({ uuid }: Player): void {
    const marks = this.#ledger.watermarks.get(uuid)
    if (marks.saved < marks.confirmed) this.#ledger.watermarks.set(uuid, { ...marks, saved: marks.confirmed })
  }

  /** Records `operations` before they are sent, each with a new watermark. */
  issue({ uuid }: Player, operations: readonly InventoryOperation[]): WatermarkRange {
    const { watermarks } = this.#ledger
    const { boot } = this.#options.getServerRun()
    const marks = watermarks.get(uuid)
    const range = { from: marks.confirmed, to: marks.issued + 1, last: marks.issued + operations.length }
    for (const [index, step] of operations.entries())
      watermarks.addReceipt(uuid, { mark: range.to + index, step, boot, at: Date.now() })
    watermarks.set(uuid, { ...marks, issued: range.last })
    return range
  }

  /** Updates the ledger, given that the player's file contains every operation up to `mark` and none after it. */
  reconcile(player: Player, mark: number): void {
    const { watermarks, serverRuns } = this.#ledger
    const { confirmed, issued, saved } = watermarks.get(player.uuid)
    if (mark > issued) this.#handleForeignWatermark(player, confirmed)

    const lost: WatermarkReceipt[] = []
    for (const receipt of watermarks.listReceiptsAbove(player.uuid, Math.min(mark, confirmed))) {
      const isInFile = receipt.mark <= mark
      const mayHaveRun = receipt.mark <= confirmed || this.#finalizeOperation(player, receipt, isInFile)
      if (mayHaveRun && !isInFile) lost.push(receipt)
      if (!mayHaveRun || !isInFile) watermarks.deleteReceipt(player.uuid, receipt.mark)
    }
    if (lost.length > 0 && lost.every((receipt) => this.#mayNotHaveRun(receipt))) {
      const deliveryIds = lost.map(({ step }) => step as number)
      this.#options.rollbackHandler.handleInterruptedDeliveries(player, deliveryIds)
    } else if (lost.length > 0) {
      const isCrash = mark >= saved && this.#isConsistentWithCrash(lost)
      const crash = isCrash ? serverRuns.recordCrash(lost.at(-1)!.boot) : undefined
      const operations = lost.map(({ step }) => step)
      this.#options.rollbackHandler.handleLostOperations(player, operations, crash, !isCrash && mark === 0)
    }
    // An operation that survived a restart belongs to the current run: the earlier run's end did not lose it.
    watermarks.setReceiptRun(player.uuid, mark, this.#options.getServerRun().boot)
    if (mark !== confirmed)
      watermarks.set(player.uuid, { confirmed: mark, issued: Math.max(issued, mark), saved: Math.min(saved, mark) })
  }

  /** Records the result of an operation that was not confirmed yet. Returns whether it may have run. */
  #finalizeOperation(player: Player, { step, boot }: WatermarkReceipt, isInFile: boolean): boolean {
    const { deliveries, revertedPayments } = this.#ledger
    if (typeof step !== 'number') {
      this.#options.finalizeRoll(step.ticket, isInFile)
      if (isInFile) revertedPayments.delete(player.uuid, step.ticket)
      return isInFile
    }
    // A score receipt or a command has its own result, which is already recorded.
    const { receiptKind, state } = deliveries.get(step)!
    if (receiptKind !== 'watermark') return state === 'delivered' || state === 'uncertain'
    // A crash can leave no evidence, so after any restart the item may have arrived and changed hands.
    if (!isInFile && boot !== this.#options.getServerRun().boot) return true
    deliveries.setState(step, isInFile ? 'delivered' : 'pending')
    return isInFile
  }

  /** Whether a clean restart explains the absence of this operation too: it is unconfirmed, and no crash is known. */
  #mayNotHaveRun({ step, boot }: WatermarkReceipt): boolean {
    const { deliveries, serverRuns } = this.#ledger
    return typeof step === 'number' && deliveries.get(step)!.state === 'sent' && !serverRuns.findCrash(boot)
  }

  /** Whether all of `lost` happened within `CRASH_WINDOW_MS` of the end of a server run in this world. */
  #isConsistentWithCrash(lost: readonly WatermarkReceipt[]): boolean {
    const currentRun = this.#options.getServerRun()
    const oldestAt = lost[0]?.at ?? 0
    return lost.every(({ boot, at }) => {
      const run = this.#ledger.serverRuns.get(boot)
      const hasEnded = boot !== currentRun.boot && run?.world === currentRun.world
      return hasEnded && Math.max(at, run.aliveAt) - oldestAt <= CRASH_WINDOW_MS
    })
  }

  /**
   * The player's file has a watermark that this ledger never issued, so a newer copy of the ledger has paid them. A
   * confirmed restore explains that only until this ledger has paid them itself.
   */
  #handleForeignWatermark({ uuid, name }: Player, confirmedMark: number): void {
    const { deliveries, sequences, watermarks } = this.#ledger
    if (watermarks.getLastIssueTime(uuid, confirmedMark) >= sequences.latest.restoredAt)
      throw createOlderLedgerError(`${name}'s player file`)
    // The newer ledger may have completed or abandoned each unconfirmed operation, so the watermark proves neither.
    for (const { step } of watermarks.listReceiptsAbove(uuid, confirmedMark)) {
      if (typeof step !== 'number') this.#options.finalizeRoll(step.ticket, true)
      const affected = typeof step === 'number' ? [deliveries.get(step)!] : deliveries.listByEvents(step.ticket)
      for (const { id, state } of affected)
        if (state === 'pending' || state === 'sent')
          deliveries.setState(id, 'uncertain', { reason: RESTORED_LEDGER_REASON })
    }
    watermarks.deleteReceiptsAbove(uuid, confirmedMark)
  }
}
