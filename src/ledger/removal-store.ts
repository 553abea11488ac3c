import type { ItemCount } from '../engine/rewards.ts'
import type { SqlConnection } from './sql-connection.ts'

/** A stack of a natural drop that the server may have been told to remove. */
export interface Removal extends ItemCount {
  receipt: string
}

/** Stores the removals of held rolls. A row exists from before its command is sent until its receipt is read. */
export class RemovalStore {
  readonly #sql: SqlConnection

  constructor(sql: SqlConnection) {
    this.#sql = sql
  }

  add(eventId: number, { receipt, item, count }: Removal): void {
    this.#sql.run('INSERT INTO removals VALUES (?, ?, ?, ?)', receipt, eventId, item, count)
  }

  listEventIds(): number[] {
    return this.#sql.all<{ id: number }>('SELECT DISTINCT event_id AS id FROM removals').map(({ id }) => id)
  }

  list(eventId: number): Removal[] {
    return this.#sql.all<Removal>('SELECT receipt, item, count FROM removals WHERE event_id = ?', eventId)
  }

  delete(eventId: number): void {
    this.#sql.run('DELETE FROM removals WHERE event_id = ?', eventId)
  }
}
