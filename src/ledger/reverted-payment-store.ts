import type { SqlConnection } from './sql-connection.ts'

export interface Payment {
  /** The id of the held roll that is being paid for. */
  ticket: number
  /** Each `test` is an item predicate, as in `/clear`. */
  goods: { test: string; count: number }[]
}

/** Stores payments that were completed, and that a server crash then returned to the player's inventory. */
export class RevertedPaymentStore {
  readonly #sql: SqlConnection

  constructor(sql: SqlConnection) {
    this.#sql = sql
  }

  add(player: string, { ticket, goods }: Payment): void {
    this.#sql.run('INSERT OR IGNORE INTO pack_debts VALUES (?, ?, ?)', player, ticket, JSON.stringify(goods))
  }

  list(player: string): Payment[] {
    return this.#sql
      .all<{ ticket: number; goods: string }>('SELECT ticket, goods FROM pack_debts WHERE player = ?', player)
      .map(({ ticket, goods }) => ({ ticket, goods: JSON.parse(goods) as Payment['goods'] }))
  }

  delete(player: string, ticket: number): void {
    this.#sql.run('DELETE FROM pack_debts WHERE player = ? AND ticket = ?', player, ticket)
  }
}
