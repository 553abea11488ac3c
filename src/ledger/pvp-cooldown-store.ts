import type { SqlConnection } from './sql-connection.ts'

/** Stores, for each pair of UUIDs, when `killer` last had a roll for killing `victim`. */
export class PvpCooldownStore {
  readonly #sql: SqlConnection

  constructor(sql: SqlConnection) {
    this.#sql = sql
  }

  getStartTime(killer: string, victim: string): number | undefined {
    const query = 'SELECT started_at AS startedAt FROM pvp_cooldowns WHERE killer = ? AND victim = ?'
    return this.#sql.get<{ startedAt: number }>(query, killer, victim)?.startedAt
  }

  setStartTime(killer: string, victim: string, startedAt: number): void {
    this.#sql.run('INSERT OR REPLACE INTO pvp_cooldowns VALUES (?, ?, ?)', killer, victim, startedAt)
  }
}
