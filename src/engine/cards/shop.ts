import { DropwrightError } from '../../common/error.ts'
import type { Outcome, PurchaseEvent, SaleEvent } from '../events.ts'
import { type CardReward, getCardPath, type PackReward } from '../rewards.ts'
import type { CardCatalog } from './card-catalog.ts'

export type Product = CardReward | PackReward

/** The prices of cards and booster packs, in coins. A price of 0 means that the shop does not deal in the product. */
export class Shop {
  readonly #catalog: CardCatalog

  constructor(catalog: CardCatalog) {
    this.#catalog = catalog
  }

  /** Returns what the shop pays for all `card.count` copies. As in TradingCards, it buys no shiny card. */
  getSellPrice(card: CardReward): number {
    return card.shiny ? 0 : card.count * Math.max(0, this.#catalog.findCard(card)?.sellPrice ?? 0)
  }

  /** Returns what `product` costs at the time `at`. A card is for sale only while its series is active. */
  getBuyPrice(product: Product, at: number): number {
    const catalog = this.#catalog
    if (product.kind === 'pack')
      return product.count * (catalog.rules.packs.find(({ id }) => id === product.pack)?.price ?? 0)
    if (product.shiny || !catalog.getActiveSet(at).activeSeries.has(product.series)) return 0
    return product.count * Math.max(0, catalog.findCard(product)?.buyPrice ?? 0)
  }

  /** Throws if `event` does not agree with the prices, so that neither a live debit nor a replay accepts it. */
  getOutcome(event: SaleEvent | PurchaseEvent): Outcome {
    if (event.kind === 'purchase') {
      const price = this.getBuyPrice(event.product, event.at)
      if (price > 0 && price === event.price) return { rewards: [event.product] }
      throw new DropwrightError('not-for-sale', `The shop does not sell this ${event.product.kind} for ${event.price}.`)
    }
    const unpriced = event.cards.find((card) => this.getSellPrice(card) <= 0)
    if (unpriced) throw new DropwrightError('not-for-sale', `The shop does not buy the card ${getCardPath(unpriced)}.`)
    return { rewards: [{ kind: 'coins', count: event.cards.reduce((sum, card) => sum + this.getSellPrice(card), 0) }] }
  }
}
