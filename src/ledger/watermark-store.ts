import type { Payment } from './reverted-payment-store.ts'
import type { SqlConnection } from './sql-connection.ts'

/** One change to an inventory: a delivery, given by its id, or a payment that is taken from it. */
export type InventoryOperation = number | Payment

export interface WatermarkReceipt {
  /** The watermark that the operation sets on the player. */
  mark: number
  step: InventoryOperation
  /** The server run in which the operation was sent, or in which its watermark was last read from the player. */
  boot: number
  at: number
}

export interface Watermarks {
  /** The watermark that was last read from the player. */
  confirmed: number
  /**
   * The highest watermark ever sent. None is reused, so a player file from any backup shows which operations it has.
   */
  issued: number
  /** The watermark at the player's last logout, when the server saves their file. */
  saved: number
}

/** Stores each player's watermarks, and the inventory operations that their saved data contains or may contain. */
export class WatermarkStore {
  readonly #sql: SqlConnection

  constructor(sql: SqlConnection) {
    this.#sql = sql
  }

  get(player: string): Watermarks {
    const query = 'SELECT confirmed, issued, saved FROM pack_marks WHERE player = ?'
    return this.#sql.get<Watermarks>(query, player) ?? { confirmed: 0, issued: 0, saved: 0 }
  }

  set(player: string, { confirmed, issued, saved }: Watermarks): void {
    this.#sql.run('INSERT OR REPLACE INTO pack_marks VALUES (?, ?, ?, ?)', player, confirmed, issued, saved)
  }

  addReceipt(player: string, { mark, step, boot, at }: WatermarkReceipt): void {
    const query = 'INSERT INTO pack_receipts VALUES (?, ?, ?, ?, ?)'
    this.#sql.run(query, player, mark, JSON.stringify(step), boot, at)
  }

  /** Oldest first. */
  listReceiptsAbove(player: string, mark: number): WatermarkReceipt[] {
    const query = 'SELECT mark, step, boot, at FROM pack_receipts WHERE player = ? AND mark > ? ORDER BY mark'
    return this.#sql
      .all<Omit<WatermarkReceipt, 'step'> & { step: string }>(query, player, mark)
      .map((row) => ({ ...row, step: JSON.parse(row.step) as InventoryOperation }))
  }

  /** Returns when the newest operation up to `mark` was issued, or 0 if there is none. */
  getLastIssueTime(player: string, mark: number): number {
    const query = 'SELECT at FROM pack_receipts WHERE player = ? AND mark <= ? ORDER BY mark DESC'
    return this.#sql.get<{ at: number }>(query, player, mark)?.at ?? 0
  }

  /** Assigns the newest receipt up to `mark` to the server run `boot`. */
  setReceiptRun(player: string, mark: number, boot: number): void {
    const query = `UPDATE pack_receipts SET boot = @boot WHERE player = @player AND boot <> @boot
      AND mark = (SELECT max(mark) FROM pack_receipts WHERE player = @player AND mark <= @mark)`
    this.#sql.run(query, { player, mark, boot })
  }

  deleteReceipt(player: string, mark: number): void {
    this.#sql.run('DELETE FROM pack_receipts WHERE player = ? AND mark = ?', player, mark)
  }

  deleteReceiptsAbove(player: string, mark: number): void {
    this.#sql.run('DELETE FROM pack_receipts WHERE player = ? AND mark > ?', player, mark)
  }
}
