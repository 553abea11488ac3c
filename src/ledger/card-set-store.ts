import type { CardRules } from '../engine/cards/rules.ts'
import { type CardKey, getCardPath } from '../engine/rewards.ts'
import type { SqlConnection } from './sql-connection.ts'

/**
 * Stores the cards that a complete collection needs. A card stays until the operator confirms its removal, so a
 * controller that starts with a truncated file still knows the whole set.
 */
export class CardSetStore {
  readonly #sql: SqlConnection

  constructor(sql: SqlConnection) {
    this.#sql = sql
  }

  list(): CardKey[] {
    return this.#sql.all<CardKey>('SELECT rarity, series, card AS id FROM card_set')
  }

  /** Adds the cards of `rules`, except of a disabled series without rewards. Writes nothing if none is new. */
  extend(rules: CardRules | undefined): void {
    const storedPaths = new Set(this.list().map(getCardPath))
    const trackedSeries = new Set(
      rules?.series
        .filter(({ active, completionCommands }) => active !== false || completionCommands)
        .map(({ id }) => id),
    )
    const newCards =
      rules?.cards.filter((card) => trackedSeries.has(card.series) && !storedPaths.has(getCardPath(card))) ?? []
    if (newCards.length === 0) return
    this.#sql.transaction(() => {
      for (const { rarity, series, id } of newCards)
        this.#sql.run('INSERT INTO card_set VALUES (?, ?, ?)', rarity, series, id)
    })
  }

  replace(rules: CardRules | undefined): void {
    this.#sql.transaction(() => {
      this.#sql.run('DELETE FROM card_set')
      this.extend(rules)
    })
  }
}
