import type { SqlConnection } from './sql-connection.ts'

/** Stores each player's coin balance, which is a whole number and never negative. */
export class CoinStore {
  readonly #sql: SqlConnection

  constructor(sql: SqlConnection) {
    this.#sql = sql
  }

  getBalance(player: string): number {
    return this.#sql.get<{ balance: number }>('SELECT balance FROM coins WHERE player = ?', player)?.balance ?? 0
  }

  credit(player: string, count: number): void {
    const upsert = 'INSERT INTO coins VALUES (?, ?) ON CONFLICT DO UPDATE SET balance = balance + excluded.balance'
    this.#sql.run(upsert, player, count)
  }

  /** Throws, and changes nothing, if the balance is below `count`. */
  debit(player: string, count: number): void {
    const update = 'UPDATE coins SET balance = balance - ? WHERE player = ? AND balance >= ?'
    if (this.#sql.run(update, count, player, count) === 0)
      throw new RangeError(`${player} has fewer than ${count} coins`)
  }
}
