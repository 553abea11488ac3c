import type { Reward } from '../engine/rewards.ts'
import type { Origin } from './operator-action-store.ts'
import type { SqlConnection } from './sql-connection.ts'

export interface GrantRequest {
  /** A name in any letter case, or a UUID. The ledger may not know the player yet. */
  player: string
  /** The id of a grant in rules.yml, or the rewards of an operator's gift. */
  content: { reward: string; transactionId?: string } | { rewards: Reward[]; origin: Origin }
}

export interface StoredGrant extends GrantRequest {
  id: number
  receivedAt: number
}

type GrantRow = Omit<StoredGrant, 'content'> & { content: string }

const SELECT = 'SELECT id, received_at AS receivedAt, player, content FROM grants'
const IS_PLAYER_KNOWN = 'EXISTS (SELECT 1 FROM players WHERE name = grants.player OR uuid = lower(grants.player))'

const parseRow = (row: GrantRow): StoredGrant => ({
  ...row,
  content: JSON.parse(row.content) as StoredGrant['content'],
})

/** Stores each grant from its arrival on. A row is never deleted, so that its `key` is never accepted again. */
export class GrantStore {
  readonly #sql: SqlConnection

  constructor(sql: SqlConnection) {
    this.#sql = sql
  }

  /** Stores a pending grant and returns its id. `key` must be unused. */
  add({ player, content }: GrantRequest, key?: string): number {
    return this.#sql.insert(
      `INSERT INTO grants (key, received_at, player, content, state) VALUES (?, ?, ?, ?, 'pending')`,
      key ?? null,
      Date.now(),
      player,
      JSON.stringify(content),
    )
  }

  findByKey(key: string): StoredGrant | undefined {
    const row = this.#sql.get<GrantRow>(`${SELECT} WHERE key = ?`, key)
    return row && parseRow(row)
  }

  /** Lists the pending grants, oldest first. With `knownPlayersOnly`, those of unknown players are left out. */
  listPending({ knownPlayersOnly = false } = {}): StoredGrant[] {
    const playerCondition = knownPlayersOnly ? `AND ${IS_PLAYER_KNOWN}` : ''
    return this.#sql.all<GrantRow>(`${SELECT} WHERE state = 'pending' ${playerCondition} ORDER BY id`).map(parseRow)
  }

  /** Moves a pending grant to `state`. Returns false, and changes nothing, if no pending grant has this `id`. */
  finalize(id: number, state: 'paid' | 'cancelled'): boolean {
    return this.#sql.run(`UPDATE grants SET state = ? WHERE id = ? AND state = 'pending'`, state, id) > 0
  }
}
