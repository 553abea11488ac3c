import type { SqlConnection } from './sql-connection.ts'

/** Stores the score receipts that the ledger has processed, and that may still be on the server's scoreboard. */
export class SpentReceiptStore {
  readonly #sql: SqlConnection

  constructor(sql: SqlConnection) {
    this.#sql = sql
  }

  add(receipt: string): void {
    this.#sql.run('INSERT OR IGNORE INTO spent_receipts VALUES (?)', receipt)
  }

  list(): string[] {
    return this.#sql.all<{ receipt: string }>('SELECT receipt FROM spent_receipts').map((row) => row.receipt)
  }

  delete(receipt: string): void {
    this.#sql.run('DELETE FROM spent_receipts WHERE receipt = ?', receipt)
  }
}
