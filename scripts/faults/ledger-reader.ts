import Sqlite from 'better-sqlite3'
import type { RollEvent } from '../../src/engine/events.ts'
import type { CardReward, ItemReward } from '../../src/engine/rewards.ts'
import type { DeliveryState } from '../../src/ledger/delivery-store.ts'

export interface DeliveryRow {
  id: number
  /** Identifies the reward in every copy of the ledger. A restored ledger reuses `id`. */
  key: string
  eventId: number
  event: RollEvent
  reward: CardReward | ItemReward
  state: DeliveryState
  receipt: string | null
  reason: string | null
}

const SELECT_DELIVERIES = `
  SELECT d.id, event_id AS eventId, event, reward, state, receipt, reason,
    concat_ws(' ', event_id, at, (SELECT count(*) FROM deliveries WHERE event_id = d.event_id AND id < d.id)) AS key
  FROM deliveries d JOIN events ON events.id = event_id`
/** The first term selects the partial index. */
const IS_SENT = "state IN ('pending', 'sent') AND state = 'sent'"

/** Reads a ledger with plain SQL, so that the checks share no query with the controller. */
export class LedgerReader implements Disposable {
  readonly #database: Sqlite.Database
  readonly #selectSent: Sqlite.Statement

  constructor(file: string) {
    this.#database = new Sqlite(file, { readonly: true })
    this.#selectSent = this.#database.prepare(`${SELECT_DELIVERIES} WHERE d.player = ? AND ${IS_SENT} ORDER BY d.id`)
  }

  listDeliveries(): DeliveryRow[] {
    return parseRows(this.#database.prepare(SELECT_DELIVERIES).all())
  }

  listSent(uuid: string): DeliveryRow[] {
    return parseRows(this.#selectSent.all(uuid))
  }

  /** Lists how often each lucky drop item was opened. */
  listOpenedItems(): { serial: string; count: number }[] {
    const query = `SELECT event ->> 'serial' AS serial, count(*) AS count FROM events
      WHERE kind = 'open' AND serial IS NOT NULL GROUP BY serial`
    return this.#database.prepare<[], { serial: string; count: number }>(query).all()
  }

  /** Returns the id and time of the event whose natural drop the witness removes with `receipt`. */
  findRemovalEvent(receipt: string): { id: number; at: number } | undefined {
    const query = 'SELECT id, at FROM removals JOIN events ON id = event_id WHERE receipt = ?'
    return this.#database.prepare<[string], { id: number; at: number }>(query).get(receipt)
  }

  countKills(): number {
    return Number(this.#database.prepare("SELECT count(*) FROM events WHERE kind = 'kill'").pluck().get())
  }

  /** Lists the inventory trades that may be paid. A `held` one has no delivery yet. */
  listInventoryTrades(): { key: string; player: string }[] {
    const query = `SELECT concat_ws(' ', id, at) AS key, player FROM events
      WHERE kind = 'upgrade' AND event ->> 'paid' = 'inventory' AND status <> 'void'`
    return this.#database.prepare<[], { key: string; player: string }>(query).all()
  }

  /** Counts the payments that the ledger still has to take from the player again. */
  countDuePayments(uuid: string): number {
    return Number(this.#database.prepare('SELECT count(*) FROM pack_debts WHERE player = ?').pluck().get(uuid))
  }

  [Symbol.dispose](): void {
    this.#database.close()
  }
}

function parseRows(rows: unknown[]): DeliveryRow[] {
  return (rows as (DeliveryRow & { event: string; reward: string })[]).map((row) => ({
    ...(row as DeliveryRow),
    event: JSON.parse(row.event),
    reward: JSON.parse(row.reward),
  }))
}
