import { hash } from 'node:crypto'
import type { Rules } from '../engine/rules.ts'
import type { SqlConnection } from './sql-connection.ts'

/** Stores each distinct `Rules` value that was ever active, so that its events can be replayed. */
export class ConfigStore {
  readonly #sql: SqlConnection

  constructor(sql: SqlConnection) {
    this.#sql = sql
  }

  /** Stores `rules` unless they are already stored, and returns their id. */
  store(rules: Rules): number {
    const json = JSON.stringify(rules)
    const digest = hash('sha256', json)
    const find = (): number | undefined =>
      this.#sql.get<{ id: number }>('SELECT id FROM configs WHERE hash = ?', digest)?.id
    const insert = (): number => this.#sql.insert('INSERT INTO configs (hash, rules) VALUES (?, ?)', digest, json)
    // Stored rules need no write, so a controller can start while another process locks the ledger.
    return find() ?? this.#sql.transaction(() => find() ?? insert())
  }

  *iterateNewestFirst(): Iterable<Rules> {
    for (const { id } of this.#sql.all<{ id: number }>('SELECT id FROM configs ORDER BY id DESC')) yield this.get(id)
  }

  get(id: number): Rules {
    const row = this.#sql.get<{ rules: string }>('SELECT rules FROM configs WHERE id = ?', id)
    if (!row) throw new RangeError(`The ledger has no config ${id}`)
    return JSON.parse(row.rules) as Rules
  }
}
