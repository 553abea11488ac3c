import type { SqlConnection } from './sql-connection.ts'

/** The distinct cards collected, the shiny copies found, or the copies found of one rarity. */
export type BoardId = 'collection' | 'shiny' | `rarity/${string}`

/** Computing a rank counts the players ahead, so this bounds the time of `getStanding`. */
const MAX_RANK = 1000

export interface Standing {
  /** Null if it is greater than `MAX_RANK`. */
  rank: number | null
  score: number
}

export interface LeaderboardEntry {
  /** Players with equal scores share a rank. */
  rank: number
  uuid: string
  /** Null for a player whose cards were imported, and who has not joined since. */
  name: string | null
  score: number
}

/** Reads the scores that triggers on `album` keep current. No query depends on the number of events or cards. */
export class LeaderboardStore {
  readonly #sql: SqlConnection

  constructor(sql: SqlConnection) {
    this.#sql = sql
  }

  /** Returns the `limit` best players, best first. Equal scores are ordered by UUID. */
  listTop(board: BoardId, limit: number): LeaderboardEntry[] {
    return this.#sql.all<LeaderboardEntry>(
      `SELECT rank() OVER (ORDER BY score DESC) AS rank, player AS uuid, name, score
       FROM (SELECT player, score FROM scores WHERE board = ? AND score > 0 ORDER BY score DESC, player LIMIT ?)
       LEFT JOIN players ON uuid = player ORDER BY score DESC, player`,
      board,
      limit,
    )
  }

  /** Returns undefined if the player's score is 0. */
  getStanding(board: BoardId, player: string): Standing | undefined {
    return this.#sql.get<Standing>(
      `SELECT score, (SELECT nullif(count(*), ${MAX_RANK}) + 1 FROM (
         SELECT 1 FROM scores WHERE board = @board AND score > own.score LIMIT ${MAX_RANK})) AS rank
       FROM scores own WHERE board = @board AND player = @player AND score > 0`,
      { board, player },
    )
  }
}
