import type { Outcome, Position, RollEvent } from '../engine/events.ts'
import type { SqlConnection } from './sql-connection.ts'

/** A `held` roll waits for its natural drop to be removed, and becomes `void` if that fails. */
export type RollStatus = 'credited' | 'held' | 'void'

export interface Roll {
  id: number
  configId: number
  event: RollEvent
  outcome: Outcome
  status: RollStatus
}

interface RollRow extends Omit<Roll, 'event' | 'outcome'> {
  event: string
  outcome: string
}

export interface LocatedEvent extends Position {
  /** A UUID. */
  player: string
  subject: string
  at: number
}

/** Events have no index by time, so `listRecentEvents` scans only this many of the newest. Catches count for longer. */
const RECENT_EVENT_LIMITS = { kill: 20_000, fish: 1_000_000 }

/** More events than a server records between two autosaves. */
const KEY_SCAN_LIMIT = 1_000_000

const SELECT = 'SELECT id, config_id AS configId, event, outcome, status FROM events'

/** Stores each event with the id of the config that it was rolled under, and its outcome. */
export class EventStore {
  readonly #sql: SqlConnection

  constructor(sql: SqlConnection) {
    this.#sql = sql
  }

  /** The id seeds the roll, so it is needed before the row exists. Call this in the same transaction as `add`. */
  getNextId(): number {
    return (this.#sql.get<{ id: number | null }>('SELECT max(id) AS id FROM events')?.id ?? 0) + 1
  }

  add({ id, configId, event, outcome, status }: Roll, key?: string): void {
    this.#sql.run(
      `INSERT INTO events (id, key, at, player, kind, subject, config_id, event, outcome, status)
       VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`,
      id,
      key ?? null,
      event.at,
      event.player.uuid,
      event.kind,
      getEventSubject(event),
      configId,
      JSON.stringify(event),
      JSON.stringify(outcome),
      status,
    )
  }

  has(key: string): boolean {
    return this.#sql.get('SELECT 1 FROM events WHERE key = ?', key) !== undefined
  }

  get(id: number): Roll {
    const row = this.#sql.get<RollRow>(`${SELECT} WHERE id = ?`, id)
    if (!row) throw new RangeError(`The ledger has no event ${id}`)
    return { ...row, event: JSON.parse(row.event) as RollEvent, outcome: JSON.parse(row.outcome) as Outcome }
  }

  /** Lists the events of `kind` after `since` that count toward the farm limit, oldest first. */
  listRecentEvents(kind: 'kill' | 'fish', since: number): LocatedEvent[] {
    return this.#sql.all<LocatedEvent>(
      `SELECT player, subject, at, event ->> '$.place.dimension' AS dimension,
         event ->> '$.place.x' AS x, event ->> '$.place.y' AS y, event ->> '$.place.z' AS z
       FROM events WHERE id > (SELECT max(id) FROM events) - ? AND kind = ? AND at > ?
         AND event ->> '$.paused' IS NOT 'creative' ORDER BY id`,
      RECENT_EVENT_LIMITS[kind],
      kind,
      since,
    )
  }

  /** Iterates over the recent events that have a key, newest first. The ledger cannot be written during the iteration. */
  iterateKeysNewestFirst(): IterableIterator<{ id: number; key: string }> {
    return this.#sql.iterate(
      'SELECT id, key FROM events WHERE id > (SELECT max(id) FROM events) - ? AND +key IS NOT NULL ORDER BY id DESC',
      KEY_SCAN_LIMIT,
    )
  }

  setStatus(id: number, status: RollStatus): void {
    this.#sql.run('UPDATE events SET status = ? WHERE id = ?', status, id)
  }
}

/** Returns the `subject` column of `event`: its mob, block, starting tier, pack, upgrade, product or reason. */
export function getEventSubject(event: RollEvent): string {
  switch (event.kind) {
    case 'kill':
      return event.mob
    case 'break':
      return event.block
    case 'fish':
      return 'fish'
    case 'chest':
      return event.table
    case 'tap':
    case 'open':
      return event.drop.start
    case 'pack':
      return event.pack
    case 'upgrade':
      return event.upgrade
    case 'sale':
      return 'cards'
    case 'purchase':
      return event.product.kind === 'pack' ? event.product.pack : event.product.id
    case 'grant':
      return event.reason
    case 'revocation':
      return 'revocation'
  }
}
