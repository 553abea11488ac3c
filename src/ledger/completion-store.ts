import type { SqlConnection } from './sql-connection.ts'

/** A set of cards that a player can complete: those of one rarity, or those of one series. */
export interface CardGroup {
  kind: 'rarity' | 'series'
  id: string
}

/** Stores which rarities and series each player has completed, and whether that paid a reward. */
export class CompletionStore {
  readonly #sql: SqlConnection

  constructor(sql: SqlConnection) {
    this.#sql = sql
  }

  /** Returns the groups that the player completed without receiving a completion reward. */
  listUnrewarded(player: string): CardGroup[] {
    return this.#sql.all<CardGroup>('SELECT kind, id FROM completions WHERE player = ? AND NOT rewarded', player)
  }

  /**
   * Records that a group is complete. Returns true the first time, and once more if the group had no completion
   * reward then and has one now (`isRewarded`).
   */
  record(player: string, { kind, id }: CardGroup, isRewarded: boolean): boolean {
    const upsert = `INSERT INTO completions VALUES (?, ?, ?, ?)
      ON CONFLICT DO UPDATE SET rewarded = 1 WHERE excluded.rewarded > rewarded`
    return this.#sql.run(upsert, player, kind, id, Number(isRewarded)) > 0
  }
}
