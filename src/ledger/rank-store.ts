import type { RankChange } from '../engine/grants.ts'
import type { SqlConnection } from './sql-connection.ts'

const DAY_MS = 24 * 60 * 60 * 1000
/** The start of the year 9999, so that repeated extensions keep `expires_at` a valid date. */
const MAX_EXPIRY = Date.UTC(9999, 0)

export interface Rank {
  rank: string
  /** Milliseconds since 1970, or null for a permanent rank. */
  expiresAt: number | null
}

/** Stores the ranks that grants gave. Ranks from entity tags are not stored. */
export class RankStore {
  readonly #sql: SqlConnection

  constructor(sql: SqlConnection) {
    this.#sql = sql
  }

  /** Lists the ranks of `player` that have not expired at the time `at`. */
  listActive(player: string, at: number): Rank[] {
    return this.#sql.all<Rank>(
      `SELECT rank, expires_at AS expiresAt FROM ranks
       WHERE player = ? AND (expires_at IS NULL OR expires_at > ?) ORDER BY rank`,
      player,
      at,
    )
  }

  /** Returns `inputs` with the active ranks of `player` added to its `ranks`, which come from entity tags. */
  addToInputs<Inputs extends { at: number; ranks?: string[] }>(player: string, inputs: Inputs): Inputs {
    const ranks = this.listActive(player, inputs.at).map(({ rank }) => rank)
    return ranks.length === 0 ? inputs : { ...inputs, ranks: [...new Set([...(inputs.ranks ?? []), ...ranks])] }
  }

  /** Adds `days` to the rank's expiry, or to `at` if it has expired. A permanent rank stays permanent. */
  applyChange(player: string, { rank, days }: RankChange, at: number): void {
    if (days === 0) return void this.#sql.run('DELETE FROM ranks WHERE player = ? AND rank = ?', player, rank)
    // Arithmetic, `min` and `max` all give NULL for a NULL operand.
    this.#sql.run(
      `INSERT INTO ranks VALUES (@player, @rank, @at + @duration)
       ON CONFLICT DO UPDATE SET expires_at = min(max(expires_at, @at) + @duration, ${MAX_EXPIRY})`,
      { player, rank, at, duration: days === undefined ? null : Math.ceil(days * DAY_MS) },
    )
  }
}
