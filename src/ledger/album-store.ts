import type { CardKey, CardReward } from '../engine/rewards.ts'
import type { CardGroup } from './completion-store.ts'
import type { SqlConnection } from './sql-connection.ts'

/** The plain or the shiny copies of one card. */
export interface AlbumEntry extends CardKey {
  shiny: boolean
  /** How many the player has ever found. A deposit is not a find. */
  found: number
  /** How many are in the album now, and can be withdrawn or traded. */
  stored: number
  /** How many deposited copies a completion reward has bound to the album. `stored` does not include them. */
  bound: number
}

/** Whether the card of `entry` counts as collected even when no copy of it is stored. */
export function isPermanent({ found, bound }: AlbumEntry): boolean {
  return found + bound > 0
}

/** False for a deposited card whose copies have all left the album again. */
const IS_COLLECTED = 'found + stored + bound > 0'

const IS_ENTRY = 'player = ? AND rarity = ? AND series = ? AND card = ? AND shiny = ?'

function getEntryKey(player: string, { rarity, series, id }: CardKey, shiny: boolean): (string | number)[] {
  return [player, rarity, series, id, Number(shiny)]
}

/** Stores which cards each player has collected, and how many copies of each are in their album. */
export class AlbumStore {
  readonly #sql: SqlConnection

  constructor(sql: SqlConnection) {
    this.#sql = sql
  }

  listEntries(player: string): AlbumEntry[] {
    return this.#sql
      .all<Omit<AlbumEntry, 'shiny'> & { shiny: number }>(
        `SELECT rarity, series, card AS id, shiny, found, stored, bound FROM album WHERE player = ? AND ${IS_COLLECTED}`,
        player,
      )
      .map((row) => ({ ...row, shiny: row.shiny === 1 }))
  }

  /** Returns an upper bound of the number of cards of a group that the player has collected. */
  countEntries(player: string, { kind, id }: CardGroup): number {
    const query = `SELECT count(*) AS count FROM album WHERE player = ? AND ${kind} = ?`
    return this.#sql.get<{ count: number }>(query, player, id)?.count ?? 0
  }

  /** Returns the `shiny` flag of each variant of `card` that the player has collected. */
  listVariants(player: string, { rarity, series, id }: CardKey): boolean[] {
    const query = `SELECT shiny FROM album WHERE player = ? AND rarity = ? AND series = ? AND card = ? AND ${IS_COLLECTED}`
    return this.#sql.all<{ shiny: number }>(query, player, rarity, series, id).map(({ shiny }) => shiny === 1)
  }

  recordFind(player: string, card: CardReward): void {
    this.#increment(player, card, 'found')
  }

  /** Undoes `recordFind`. */
  removeFind(player: string, card: CardReward): void {
    const update = `UPDATE album SET found = max(0, found - ?) WHERE ${IS_ENTRY}`
    this.#sql.run(update, card.count, ...getEntryKey(player, card, card.shiny))
  }

  store(player: string, card: CardReward): void {
    this.#increment(player, card, 'stored')
  }

  /** Makes stored copies permanent, so that they can no longer be withdrawn or spent. Throws if there are too few. */
  bind(player: string, card: CardReward): void {
    this.#increment(player, card, 'bound')
    this.remove(player, card)
  }

  /** Adds an event's cards to the album, with a `delivered` row that lets the audit account for them. */
  deliver(eventId: number, player: string, card: CardReward): void {
    this.store(player, card)
    this.#sql.run(
      `INSERT INTO deliveries (event_id, player, reward, state, receipt_kind, receipt, changed_at)
       VALUES (?, ?, ?, 'delivered', 'none', 'album', ?)`,
      eventId,
      player,
      JSON.stringify(card),
      Date.now(),
    )
  }

  /** Whether the album holds all of `cards`, in which a card may occur more than once. */
  canRemove(player: string, cards: readonly CardReward[]): boolean {
    return Map.groupBy(cards, (card) => getEntryKey(player, card, card.shiny).join('/'))
      .values()
      .every((copies) => {
        const key = getEntryKey(player, copies[0]!, copies[0]!.shiny)
        const row = this.#sql.get<{ stored: number }>(`SELECT stored FROM album WHERE ${IS_ENTRY}`, ...key)
        return copies.reduce((sum, { count }) => sum + count, 0) <= (row?.stored ?? 0)
      })
  }

  /** Removes copies from the album. Throws if it holds fewer than `card.count`. */
  remove(player: string, card: CardReward): void {
    const update = `UPDATE album SET stored = stored - ? WHERE ${IS_ENTRY}`
    if (this.#sql.run(update, card.count, ...getEntryKey(player, card, card.shiny)) === 0)
      throw new RangeError(`${player} has never collected the card ${card.id}`)
  }

  /** Returns how many of the `total` copies in a player's plugin collection no import has credited yet. */
  countNotImported(player: string, card: CardKey, shiny: boolean, total: number): number {
    const query = `SELECT imported FROM album WHERE ${IS_ENTRY}`
    const row = this.#sql.get<{ imported: number }>(query, ...getEntryKey(player, card, shiny))
    return Math.max(0, total - (row?.imported ?? 0))
  }

  /** Stores the copies that no import has credited yet, and returns their number. */
  import(player: string, card: CardKey, shiny: boolean, total: number): number {
    return this.#sql.transaction(() => {
      const count = this.countNotImported(player, card, shiny, total)
      if (count === 0) return 0
      this.recordFind(player, { ...card, kind: 'card', shiny, count })
      const update = `UPDATE album SET stored = stored + ?, imported = ? WHERE ${IS_ENTRY}`
      this.#sql.run(update, count, total, ...getEntryKey(player, card, shiny))
      return count
    })
  }

  #increment(player: string, card: CardReward, column: 'found' | 'stored' | 'bound'): void {
    const key = getEntryKey(player, card, card.shiny)
    const update = (): number =>
      this.#sql.run(`UPDATE album SET ${column} = ${column} + ? WHERE ${IS_ENTRY}`, card.count, ...key)
    if (update() > 0) return
    this.#sql.run('INSERT INTO album VALUES (?, ?, ?, ?, ?, 0, 0, 0, 0)', ...key)
    update()
  }
}
