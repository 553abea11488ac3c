import type { CardReward } from '../engine/rewards.ts'
import type { SqlConnection } from './sql-connection.ts'

const IS_PARKED = "player = ? AND state = 'parked'"
const IS_WAITING_STACK = `player = ? AND state IN ('pending', 'sent') AND state = 'pending'
  AND reward ->> 'kind' <> 'command'`
const IS_CARD = "reward ->> 'kind' = 'card'"

/** Parks a player's pending stacks until they claim them, so that a backlog does not fill every slot that they free. */
export class BacklogStore {
  readonly #sql: SqlConnection

  constructor(sql: SqlConnection) {
    this.#sql = sql
  }

  /** Counts the pending stacks, up to `limit`. */
  countWaiting(player: string, limit: number): number {
    return this.#count(`${IS_WAITING_STACK} LIMIT ?`, player, limit)
  }

  countParked(player: string): number {
    return this.#count(IS_PARKED, player)
  }

  hasParkedCards(player: string): boolean {
    return this.#count(`${IS_PARKED} AND ${IS_CARD} LIMIT 1`, player) > 0
  }

  /** Parks all pending stacks. No delivery batch of this player may be in progress. */
  park(player: string): void {
    this.#sql.run(
      `UPDATE deliveries SET state = 'parked', changed_at = ? WHERE ${IS_WAITING_STACK}`,
      Date.now(),
      player,
    )
  }

  /** Makes the oldest `stackCount` parked stacks pending again. */
  claim(player: string, stackCount: number): void {
    this.#sql.run(
      `UPDATE deliveries SET state = 'pending', changed_at = ?
       WHERE id IN (SELECT id FROM deliveries WHERE ${IS_PARKED} ORDER BY id LIMIT ?)`,
      Date.now(),
      player,
      stackCount,
    )
  }

  /** Marks parked cards as delivered to the album and returns them. The caller stores them in the same transaction. */
  takeCards(player: string): CardReward[] {
    return this.#sql
      .all<{ reward: string }>(
        `UPDATE deliveries SET state = 'delivered', receipt_kind = 'none', receipt = 'album', changed_at = ?
         WHERE ${IS_PARKED} AND ${IS_CARD} RETURNING reward`,
        Date.now(),
        player,
      )
      .map(({ reward }) => JSON.parse(reward) as CardReward)
  }

  #count(clause: string, ...parameters: (string | number)[]): number {
    const query = `SELECT count(*) AS count FROM (SELECT 1 FROM deliveries WHERE ${clause})`
    return this.#sql.get<{ count: number }>(query, ...parameters)?.count ?? 0
  }
}
