import { randomBytes } from 'node:crypto'
import type { CommandChannel } from '../connection/command-channel.ts'
import type { RollbackDetector } from '../delivery/rollback-detector.ts'
import type { Ledger } from '../ledger/ledger.ts'
import { LOGOUTS_OBJECTIVE, RECEIPT_OBJECTIVE } from '../minecraft/world-names.ts'

/**
 * Creates a score holder name. It is random, so that it cannot collide with a receipt of another ledger or a backup.
 */
export function createReceipt(): string {
  return `#${randomBytes(6).toString('base64url')}`
}

/** Receipts on the server's scoreboard. A command that gives or removes an item sets its receipt to 1. */
export class ScoreReceipts {
  readonly #channel: CommandChannel
  readonly #ledger: Ledger
  readonly #rollbackDetector: RollbackDetector

  constructor(channel: CommandChannel, ledger: Ledger, rollbackDetector: RollbackDetector) {
    this.#channel = channel
    this.#ledger = ledger
    this.#rollbackDetector = rollbackDetector
  }

  /** Call it after the receipts of the previous connection are reconciled, since it resets the bot's logout count. */
  createObjectives(): void {
    this.#channel.send(`scoreboard objectives add ${RECEIPT_OBJECTIVE} dummy`)
    if (this.#ledger.file === undefined) return
    this.#channel.send(`scoreboard objectives add ${LOGOUTS_OBJECTIVE} minecraft.custom:minecraft.leave_game`)
    this.#channel.send(`scoreboard players set @s ${LOGOUTS_OBJECTIVE} 0`)
  }

  /**
   * Whether the scoreboard lacks the logout that ended the bot's previous connection. It is then from an earlier save,
   * and may lack that connection's last receipts too. Over RCON there is no bot to check, so the result is true.
   */
  async mayLackReceipts(): Promise<boolean> {
    if (!this.#channel.pushes) return true
    const [logoutCount] = await this.#channel.read([{ holder: '@s', objective: LOGOUTS_OBJECTIVE }])
    // Release 0.1.0 set no score.
    return logoutCount === '0'
  }

  /** Resolves with those of `receipts` whose command succeeded. */
  async readConfirmed(receipts: readonly string[]): Promise<Set<string>> {
    if (receipts.length === 0) return new Set()
    const scores = await this.#channel.read(receipts.map((holder) => ({ holder, objective: RECEIPT_OBJECTIVE })))
    return new Set(receipts.filter((_, index) => scores[index] === '1'))
  }

  /** Removes from the scoreboard the receipts that the ledger has processed. */
  async removeSpent(): Promise<void> {
    const { spentReceipts } = this.#ledger
    const receipts = spentReceipts.list()
    if (receipts.length === 0) return
    // A restored backup that still expects one of these would take its absence for a failed delivery.
    this.#rollbackDetector.incrementRevision()
    for (const receipt of receipts) this.#channel.send(`scoreboard players reset ${receipt} ${RECEIPT_OBJECTIVE}`)
    await this.#channel.flush()
    this.#ledger.transaction(() => receipts.forEach((receipt) => spentReceipts.delete(receipt)))
  }
}
