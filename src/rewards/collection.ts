import type { Card } from '../engine/cards/rules.ts'
import type { Engine } from '../engine/engine.ts'
import type { CardKey } from '../engine/rewards.ts'
import type { AlbumEntry } from '../ledger/album-store.ts'

/** A card and the album entries of its plain and shiny variants. `entries` is empty until the player collects one. */
export interface AlbumSlot {
  card: Card
  entries: AlbumEntry[]
}

export interface Progress {
  found: number
  total: number
}

/** Selects cards by rarity or series. An omitted field matches every card. */
export interface AlbumFilter {
  rarity?: string
  series?: string
}

function matchesFilter(card: CardKey, { rarity = card.rarity, series = card.series }: AlbumFilter = {}): boolean {
  return card.rarity === rarity && card.series === series
}

/** A snapshot of one player's album: the cards that can drop at `time`, and any others that they have collected. */
export class Collection {
  /** A slot for every card in the config. */
  readonly #allSlots: AlbumSlot[]
  readonly #slots: AlbumSlot[]
  readonly #entries: AlbumEntry[]

  constructor(engine: Engine, entries: AlbumEntry[], time: number) {
    const entriesByCard = Map.groupBy(entries, (entry) => engine.findCard(entry))
    const activeCards = new Set(engine.getActiveCards(time))
    this.#allSlots = engine.rules.cards?.cards.map((card) => ({ card, entries: entriesByCard.get(card) ?? [] })) ?? []
    this.#slots = this.#allSlots.filter(({ card }) => activeCards.has(card) || entriesByCard.has(card))
    this.#entries = [...this.#slots.flatMap((slot) => slot.entries), ...(entriesByCard.get(undefined) ?? [])]
  }

  /** A series that has any slot lists all of its cards, also out of season, because its completion requires them. */
  listSlots(filter?: AlbumFilter): AlbumSlot[] {
    const isMatch = ({ card }: AlbumSlot): boolean => matchesFilter(card, filter)
    const slots = this.#slots.filter(isMatch)
    return filter?.series !== undefined && slots.length > 0 ? this.#allSlots.filter(isMatch) : slots
  }

  getProgress(filter?: AlbumFilter): Progress {
    const slots = this.listSlots(filter)
    return { found: slots.filter(({ entries }) => entries.length > 0).length, total: slots.length }
  }

  /** Returns the entries with copies to withdraw or trade, including cards that are no longer in the config. */
  listStoredEntries(filter?: AlbumFilter): AlbumEntry[] {
    return this.#entries.filter((entry) => entry.stored > 0 && matchesFilter(entry, filter))
  }
}
