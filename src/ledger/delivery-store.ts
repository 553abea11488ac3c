import type { Deliverable } from '../engine/rewards.ts'
import type { SqlConnection } from './sql-connection.ts'

/**
 * `pending` has not arrived. Neither has `parked`, which waits until its player claims it. `sent` may have arrived, and
 * its receipt decides. `uncertain` waits for the operator. `rolled-back` was undone together with what earned it.
 */
export type DeliveryState = 'pending' | 'parked' | 'sent' | 'delivered' | 'uncertain' | 'written-off' | 'rolled-back'

/** Why a delivery entered its state. */
export interface StateCause {
  /** A sentence for the operator. */
  reason?: string
  crashId?: number
}

/** Where the server records an arrival: in a score, in the player's saved data, or nowhere (reward commands). */
export type ReceiptKind = 'score' | 'watermark' | 'none'

/** One stack or one command. */
export interface Delivery {
  id: number
  eventId: number
  /** The recipient's UUID. */
  player: string
  reward: Deliverable
  state: DeliveryState
  receiptKind: ReceiptKind | null
  receipt: string | null
}

type DeliveryRow = Omit<Delivery, 'reward'> & { reward: string }

const SELECT = `
  SELECT id, event_id AS eventId, player, reward, state, receipt_kind AS receiptKind, receipt FROM deliveries`
const IS_OUTSTANDING = "state IN ('pending', 'sent')"

export class DeliveryStore {
  readonly #sql: SqlConnection

  constructor(sql: SqlConnection) {
    this.#sql = sql
  }

  enqueue(eventId: number, player: string, reward: Deliverable): void {
    this.#sql.run(
      "INSERT INTO deliveries (event_id, player, reward, state, changed_at) VALUES (?, ?, ?, 'pending', ?)",
      eventId,
      player,
      JSON.stringify(reward),
      Date.now(),
    )
  }

  get(id: number): Delivery | undefined {
    return this.#select('WHERE id = ?', id)[0]
  }

  /** Lists a player's `pending` and `sent` deliveries, oldest first. */
  listOutstanding(player: string, limit: number, afterId = 0): Delivery[] {
    const clause = `WHERE player = ? AND ${IS_OUTSTANDING} AND id > ? ORDER BY id LIMIT ?`
    return this.#select(clause, player, afterId, limit)
  }

  /** Lists the `sent` deliveries whose receipt is of this `kind`. */
  listUnconfirmed(kind: ReceiptKind): Delivery[] {
    return this.#select(`WHERE ${IS_OUTSTANDING} AND state = 'sent' AND receipt_kind = ?`, kind)
  }

  /** Counts the `pending` and `sent` deliveries of all players. */
  countOutstanding(): number {
    return this.#sql.get<{ count: number }>(`SELECT count(*) AS count FROM deliveries WHERE ${IS_OUTSTANDING}`)!.count
  }

  /** Counts the `uncertain` deliveries of `player`, or of all players. */
  countUncertain(player?: string): number {
    const query = "SELECT count(*) AS count FROM deliveries WHERE state = 'uncertain' AND player = ifnull(?, player)"
    return this.#sql.get<{ count: number }>(query, player ?? null)?.count ?? 0
  }

  /** Lists the deliveries of the events from `firstEventId` to `lastEventId`. */
  listByEvents(firstEventId: number, lastEventId = firstEventId): Delivery[] {
    return this.#select('WHERE event_id BETWEEN ? AND ?', firstEventId, lastEventId)
  }

  /**
   * Marks a delivery `sent`. Commit this before sending the command. Returns false if the delivery is no longer
   * outstanding, for example after a write-off.
   */
  markSent(id: number, kind: ReceiptKind, receipt: string | null): boolean {
    const update = `UPDATE deliveries SET state = 'sent', receipt_kind = ?, receipt = ?, changed_at = ?
      WHERE id = ? AND ${IS_OUTSTANDING}`
    return this.#sql.run(update, kind, receipt, Date.now(), id) > 0
  }

  /**
   * Marks the outstanding and parked deliveries as `uncertain`, and returns their number.
   * For a ledger restored from a backup: the lost, newer ledger may have delivered them.
   */
  markUncertain(reason: string): number {
    // One statement for each partial index.
    return [IS_OUTSTANDING, "state = 'parked'"].reduce((count, stateCondition) => {
      const update = `UPDATE deliveries SET state = 'uncertain', reason = ?, changed_at = ? WHERE ${stateCondition}`
      return count + this.#sql.run(update, reason, Date.now())
    }, 0)
  }

  /** Sets the state. `pending` and `rolled-back` assert that the item is absent, so they also clear the receipt. */
  setState(id: number, state: Exclude<DeliveryState, 'sent'>, { reason, crashId }: StateCause = {}): void {
    const clearReceipt = state === 'pending' || state === 'rolled-back' ? ', receipt_kind = NULL, receipt = NULL' : ''
    const update = `UPDATE deliveries SET state = ?, reason = ?, crash_id = ?, changed_at = ?${clearReceipt} WHERE id = ?`
    this.#sql.run(update, state, reason ?? null, crashId ?? null, Date.now(), id)
  }

  #select(clause: string, ...parameters: (string | number)[]): Delivery[] {
    return this.#sql
      .all<DeliveryRow>(`${SELECT} ${clause}`, ...parameters)
      .map((row) => ({ ...row, reward: JSON.parse(row.reward) as Deliverable }))
  }
}
