import type { SqlConnection } from './sql-connection.ts'

export interface SequenceNumbers {
  /** Incremented whenever the ledger changes in a way that a restored backup would miss. */
  revision: number
  /** The number of reward commands that release 0.1.0 sent. Worlds from that release hold a copy of it. */
  releasedCommandCount: number
  /** The newest inspection number that the server has confirmed. */
  inspection: number
  /** `confirmed` from the operator's confirmation of a restored ledger until a controller has acted on it. */
  restoreState: 'none' | 'confirmed'
  /** When a controller last acted on such a confirmation, in milliseconds since 1970, or 0. */
  restoredAt: number
}

/** Stores the counters that the rollback detector compares with their copies on the server. */
export class SequenceStore {
  readonly #sql: SqlConnection

  constructor(sql: SqlConnection) {
    this.#sql = sql
  }

  get latest(): SequenceNumbers {
    return this.#sql.get<SequenceNumbers>(
      `SELECT receipts AS revision, commands AS releasedCommandCount, looks AS inspection,
         restore_state AS restoreState, restored_at AS restoredAt FROM odometer`,
    )!
  }

  save(changes: Partial<SequenceNumbers>): void {
    const update = `UPDATE odometer SET receipts = @revision, commands = @releasedCommandCount, looks = @inspection,
      restore_state = @restoreState, restored_at = @restoredAt`
    this.#sql.run(update, { ...this.latest, ...changes })
  }
}
