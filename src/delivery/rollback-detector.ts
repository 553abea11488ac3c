import { DropwrightError } from '../common/error.ts'
import type { Log } from '../common/log.ts'
import type { CommandChannel } from '../connection/command-channel.ts'
import type { Ledger } from '../ledger/ledger.ts'
import { REVISIONS_PATH, SEQUENCE_OBJECTIVE, STORAGE_ID } from '../minecraft/world-names.ts'
import { SETTLE_HINT } from './rollback-handler.ts'

export const RESTORED_LEDGER_REASON = 'The ledger was restored from a backup, and may have delivered this since.'

export function createOlderLedgerError(evidence: string): DropwrightError {
  return new DropwrightError(
    'older-ledger',
    `This ledger is older than ${evidence}, so it is a restored backup or a copy. Use the newest ledger if you still have it. Otherwise run "dropwright ledger confirm" and start again: what players have won since the backup is then lost, and the album cards, lucky drops and packs that they have used since come back.`,
  )
}

/**
 * Detects a rollback of the ledger or of the scoreboard, by counters that both sides store. The revision is incremented
 * in the ledger first, so a higher one on the server means that the ledger was restored. The inspection number is
 * incremented on the server first, so a lower one there means that the scoreboard was rolled back.
 */
export class RollbackDetector {
  readonly #channel: CommandChannel
  readonly #ledger: Ledger
  /** False for an in-memory ledger, which should leave nothing on the server. */
  readonly #isEnabled: boolean
  readonly #revisionPath: string
  #inspection = 0
  #hasObjective = false

  constructor(channel: CommandChannel, ledger: Ledger) {
    this.#channel = channel
    this.#ledger = ledger
    this.#isEnabled = ledger.file !== undefined
    this.#revisionPath = `${REVISIONS_PATH}.${ledger.id}`
  }

  /**
   * Throws if the ledger is older than the server, unless the operator has confirmed that. Its outstanding deliveries
   * then become `uncertain`. Call it before anything is sent.
   */
  async verifyLedgerIsCurrent(log: Log): Promise<void> {
    const { sequences, deliveries } = this.#ledger
    // Release 0.1.0 kept the revision in two scores.
    const values = await this.#channel.read([
      { storage: STORAGE_ID, path: this.#revisionPath },
      this.#getScore('receipts'),
      this.#getScore('commands'),
    ])
    const [storedRevision = 0, releasedRevision = 0, releasedCommandCount = 0] = values.map(Number)
    const revision = Math.max(storedRevision, releasedRevision)
    const { latest } = sequences
    const isOlder = revision > latest.revision || releasedCommandCount > latest.releasedCommandCount
    if (latest.restoreState !== 'confirmed') {
      if (isOlder) throw createOlderLedgerError('the server')
      return
    }
    const uncertainCount = this.#ledger.transaction(() => {
      sequences.save({
        restoreState: 'none',
        restoredAt: Date.now(),
        revision: Math.max(revision, latest.revision),
        releasedCommandCount,
      })
      return deliveries.markUncertain(RESTORED_LEDGER_REASON)
    })
    if (uncertainCount > 0)
      log.warn(
        `The ledger is older than the server, so deliveries are now uncertain (${uncertainCount}). ${SETTLE_HINT}`,
      )
  }

  /** Increments the revision, and writes it to the server once the current transaction, if any, has committed. */
  incrementRevision(): void {
    if (!this.#isEnabled) return
    const revision = this.#ledger.sequences.latest.revision + 1
    this.#ledger.sequences.save({ revision })
    // A test that always succeeds stores its scale, and is not broadcast to operators as a `data` command would be.
    const store = `store success storage ${STORAGE_ID} ${this.#revisionPath} int ${revision}`
    this.#ledger.afterCommit(() => this.#channel.send(`execute ${store} unless data storage ${STORAGE_ID} absent`))
  }

  /**
   * Reads the server's inspection number. `isRolledBack` is set if a crash or a restore has undone the newest confirmed
   * one. `inspection` is undefined in a world that has none. Call it before `startInspection`.
   */
  async readInspection(): Promise<{ inspection: number | undefined; isRolledBack: boolean }> {
    const [score] = await this.#channel.read([this.#getScore('looks')])
    this.#inspection = Number(score)
    return {
      inspection: score ? this.#inspection : undefined,
      isRolledBack: this.#isEnabled && this.#inspection < this.#ledger.sequences.latest.inspection,
    }
  }

  /** The number that the next `startInspection` returns. */
  get nextInspection(): number {
    return this.#isEnabled ? this.#inspection + 1 : 0
  }

  /** Increments the inspection number on the server, and returns it. Any later read confirms it. */
  startInspection(): number {
    if (!this.#isEnabled) return 0
    if (!this.#hasObjective) this.#channel.send(`scoreboard objectives add ${SEQUENCE_OBJECTIVE} dummy`)
    this.#hasObjective = true
    this.#channel.send(
      `scoreboard players set ${this.#getScore('looks').holder} ${SEQUENCE_OBJECTIVE} ${++this.#inspection}`,
    )
    return this.#inspection
  }

  /** Records an inspection number that the server has confirmed. */
  confirmInspection(inspection: number): void {
    if (inspection > this.#ledger.sequences.latest.inspection) this.#ledger.sequences.save({ inspection })
  }

  #getScore(counter: 'receipts' | 'commands' | 'looks'): { holder: string; objective: string } {
    return { holder: `#${counter}.${this.#ledger.id}`, objective: SEQUENCE_OBJECTIVE }
  }
}
