import { createCardReward } from '../engine/cards/active-card-set.ts'
import type { Product } from '../engine/cards/shop.ts'
import type { Player } from '../engine/events.ts'
import { type CardReward, getCardPath } from '../engine/rewards.ts'
import type { Roll } from '../ledger/event-store.ts'
import { toCardReward } from './card-service.ts'
import { listOpenablePacks } from './offers.ts'
import type { RewardContext } from './reward-service.ts'

/** One card or booster pack that a player can buy for `price` coins. */
export interface ShopOffer {
  product: Product
  price: number
}

/** The copies of one card that a player can sell. */
export interface SellableStack {
  card: CardReward
  /** How many can be sold while the album still keeps a copy. */
  spareCount: number
}

/** Only a `completed` result has changed the ledger. */
export type ShopResult<Refusal> = { status: 'completed'; roll: Roll } | { status: 'locked' | 'offer-changed' | Refusal }

/** Sells one player's album cards for coins, and buys cards and booster packs with them. */
export class ShopService {
  readonly #context: RewardContext
  readonly #player: Player

  constructor(context: RewardContext, player: Player) {
    this.#context = context
    this.#player = player
  }

  get balance(): number {
    return this.#context.ledger.coins.getBalance(this.#player.uuid)
  }

  /**
   * Whether a rollback has returned cards to the player's inventory after they, or what they bought, left the album.
   * Their coins may come from those cards, so they can neither sell nor buy until the cards are taken again.
   */
  get isLocked(): boolean {
    return this.#context.ledger.revertedPayments.list(this.#player.uuid).length > 0
  }

  listCardOffers(): ShopOffer[] {
    const cards = this.#context.rewardService.engine.getActiveCards(Date.now())
    return this.#createOffers(cards.map((card) => createCardReward(card, false)))
  }

  listPackOffers(): ShopOffer[] {
    const packs = listOpenablePacks(this.#context.rewardService.engine)
    return this.#createOffers(packs.map(({ id }) => ({ kind: 'pack', pack: id, count: 1 })))
  }

  /** Returns the album's cards that the shop buys, with the most spares first. Bound copies are not included. */
  listSellableStacks(): SellableStack[] {
    return this.#context.ledger.album
      .listEntries(this.#player.uuid)
      .map((entry) => ({
        card: toCardReward(entry, entry.stored),
        spareCount: entry.stored - (entry.bound > 0 ? 0 : 1),
      }))
      .filter(({ card }) => this.getSellPrice([card]) > 0)
      .toSorted((a, b) => b.spareCount - a.spareCount)
  }

  listSpares(): CardReward[] {
    return this.listSellableStacks().flatMap(({ card, spareCount: count }) => (count > 0 ? { ...card, count } : []))
  }

  getSellPrice(cards: readonly CardReward[]): number {
    const { shop } = this.#context.rewardService.engine
    return cards.reduce((sum, card) => sum + (shop?.getSellPrice(card) ?? 0), 0)
  }

  /** Sells `cards`, which are distinct, if they are still worth `price`. A last copy needs `allowsLastCopies`. */
  sellCards(cards: CardReward[], price: number, { allowsLastCopies = false } = {}): ShopResult<'needs-confirmation'> {
    if (this.isLocked) return { status: 'locked' }
    const stacks = new Map(this.listSellableStacks().map((stack) => [getCardPath(stack.card), stack]))
    const getStack = (card: CardReward): SellableStack | undefined => stacks.get(getCardPath(card))
    if (this.getSellPrice(cards) !== price || cards.some((card) => card.count > (getStack(card)?.card.count ?? 0)))
      return { status: 'offer-changed' }
    if (!allowsLastCopies && cards.some((card) => card.count > getStack(card)!.spareCount))
      return { status: 'needs-confirmation' }
    const event = { kind: 'sale', player: this.#player, at: Date.now(), cards } as const
    return { status: 'completed', roll: this.#context.rewardService.spend({ kind: 'cards', cards }, event) }
  }

  /** Buys `product` if it is still on offer at `price`. A booster pack is credited unopened. */
  buyProduct({ product, price }: ShopOffer): ShopResult<'insufficient-coins'> {
    if (this.isLocked) return { status: 'locked' }
    const offers =
      product.kind === 'card'
        ? this.#createOffers([product])
        : this.listPackOffers().filter((offer) => offer.product.kind === 'pack' && offer.product.pack === product.pack)
    if (offers[0]?.price !== price) return { status: 'offer-changed' }
    if (this.balance < price) return { status: 'insufficient-coins' }
    const event = { kind: 'purchase', player: this.#player, at: Date.now(), product, price } as const
    return { status: 'completed', roll: this.#context.rewardService.spend({ kind: 'coins', count: price }, event) }
  }

  #createOffers(products: Product[]): ShopOffer[] {
    const { shop } = this.#context.rewardService.engine
    return products
      .map((product) => ({ product, price: shop?.getBuyPrice(product, Date.now()) ?? 0 }))
      .filter(({ price }) => price > 0)
  }
}
