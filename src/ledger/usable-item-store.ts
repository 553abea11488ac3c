import type { LuckyDrop } from '../engine/events.ts'
import { createLuckyDrop } from '../engine/lucky/tier-progression.ts'
import type { SerialItem } from '../engine/rewards.ts'
import type { SqlConnection } from './sql-connection.ts'

/** What an item with a serial holds now. The item's own name and data are only a picture of this. */
type ItemContents = { kind: 'lucky'; drop: LuckyDrop } | { kind: 'pack'; pack: string }
export type ItemState = ItemContents | { kind: 'spent' } | { kind: 'revoked' }

export interface IssuedItem {
  item: SerialItem
  /** The id of the event that issued the item, and owns its delivery. */
  eventId: number
}

export function getInitialState(item: SerialItem): ItemContents {
  return item.kind === 'lucky' ? { kind: 'lucky', drop: createLuckyDrop(item.tier) } : { kind: 'pack', pack: item.pack }
}

/** Returns the item as it was issued, whether or not it has been tapped since. */
export function toSerialItem(serial: string, contents: ItemContents): SerialItem {
  return contents.kind === 'lucky' ? { kind: 'lucky', tier: contents.drop.start, serial } : { ...contents, serial }
}

/** Stores the state of each lucky drop and booster pack that was issued as an item, by its serial. */
export class UsableItemStore {
  readonly #sql: SqlConnection

  constructor(sql: SqlConnection) {
    this.#sql = sql
  }

  /** Returns undefined for a serial that this ledger never issued. */
  get(serial: string): ItemState | undefined {
    const row = this.#sql.get<{ state: string }>('SELECT state FROM usable_items WHERE serial = ?', serial)
    return row && (JSON.parse(row.state) as ItemState)
  }

  add(recipient: string, { item, eventId }: IssuedItem): void {
    const state = JSON.stringify(getInitialState(item))
    this.#sql.run('INSERT INTO usable_items VALUES (?, ?, ?, ?)', item.serial, state, recipient, eventId)
  }

  set(serial: string, state: ItemState): void {
    this.#sql.run('UPDATE usable_items SET state = ? WHERE serial = ?', JSON.stringify(state), serial)
  }

  /** Lists the unopened items that were issued to `recipient`, oldest first. They may have changed hands since. */
  listUnopened(recipient: string): IssuedItem[] {
    return this.#sql
      .all<{ serial: string; state: string; eventId: number }>(
        `SELECT serial, state, event_id AS eventId FROM usable_items
         WHERE recipient = ? AND state NOT IN ('{"kind":"spent"}', '{"kind":"revoked"}') ORDER BY event_id`,
        recipient,
      )
      .map(({ serial, state, eventId }) => ({ item: toSerialItem(serial, JSON.parse(state) as ItemContents), eventId }))
  }

  /** The states stay unparsed, because an audit must be able to report a damaged row. */
  iterateRows(): Iterable<{ serial: string; state: string }> {
    return this.#sql.iterate('SELECT serial, state FROM usable_items')
  }
}
