import { isDeepStrictEqual } from 'node:util'
import type { Player } from '../engine/events.ts'
import { type CardReward, getCardPath } from '../engine/rewards.ts'
import type { Roll } from '../ledger/event-store.ts'
import type { CardItems } from '../minecraft/card-item-data.ts'
import { toCardReward } from './card-service.ts'
import type { InventoryPayment, Price } from './inventory-payment.ts'
import { listOffers, type Offer, type Purchase } from './offers.ts'
import type { RewardContext } from './reward-service.ts'
import { type PaymentSelection, selectPayment } from './select-payment.ts'

/** Access to one player's inventory. */
export interface InventoryAccess {
  readCards: () => Promise<CardItems[]>
  /** Undefined if the back end cannot take items. */
  payments?: InventoryPayment
}

/** Only a `traded` result has charged the player. */
export type TradeResult =
  | { status: 'traded'; roll: Roll }
  | { status: 'needs-confirmation'; lastCopies: CardReward[] }
  | { status: 'insufficient-cards' | 'offer-changed' }

/** Exchanges one player's cards and booster pack items. */
export class TradeService {
  readonly #context: RewardContext
  readonly #player: Player
  readonly #inventory: InventoryAccess

  constructor(context: RewardContext, player: Player, inventory: InventoryAccess) {
    this.#context = context
    this.#player = player
    this.#inventory = inventory
  }

  get canPayFromInventory(): boolean {
    return this.#inventory.payments !== undefined
  }

  /** Returns where the price of `offer` would be taken from, or undefined if that depends on the inventory. */
  predictPaymentSource(offer: Offer): 'album' | 'inventory' | undefined {
    const selection = this.#selectFromAlbum(offer)
    if (!this.canPayFromInventory || selection?.lastCopies.length === 0) return 'album'
    return selection ? undefined : 'inventory'
  }

  /**
   * Pays for `offer` from the album or from the inventory, whichever loses fewer last copies, and from the album in a
   * tie. It takes a last copy only if that card is in `confirmedCards`.
   */
  async acceptOffer(offer: Offer, confirmedCards: readonly CardReward[] = []): Promise<TradeResult> {
    const { rewardService } = this.#context
    const canPayWithAlbumSpares = this.#selectFromAlbum(offer)?.lastCopies.length === 0
    const inventoryCards = canPayWithAlbumSpares ? [] : await this.#inventory.readCards()
    if (!listOffers(rewardService.engine).some((current) => isDeepStrictEqual(current, offer)))
      return { status: 'offer-changed' }

    const fromAlbum = this.#selectFromAlbum(offer, inventoryCards)
    const fromInventory = this.canPayFromInventory
      ? selectPayment(offer.price, inventoryCards, this.#listAlbumCards())
      : undefined
    const usesInventory = fromInventory && fromInventory.lastCopies.length < (fromAlbum?.lastCopies.length ?? Infinity)
    const selection = usesInventory ? fromInventory : fromAlbum
    if (!selection) return { status: 'insufficient-cards' }

    const { stacks, lastCopies } = selection
    const confirmedPaths = new Set(confirmedCards.map(getCardPath))
    if (lastCopies.some((card) => !confirmedPaths.has(getCardPath(card))))
      return { status: 'needs-confirmation', lastCopies }

    const cards = stacks.map(({ card }) => card)
    const roll = usesInventory
      ? await this.#buyFromInventory(offer.purchase, { cards: fromInventory.stacks }, cards)
      : rewardService.spend(
          { kind: 'cards', cards },
          { ...offer.purchase, paid: cards, player: this.#player, at: Date.now() },
        )
    return roll ? { status: 'traded', roll } : { status: 'insufficient-cards' }
  }

  /** Opens one of TradingCards' booster pack items. Returns undefined if the inventory holds none with the id `pack`. */
  redeemPack(pack: string): Promise<Roll | undefined> {
    return this.#buyFromInventory({ kind: 'pack', pack }, { pack })
  }

  #listAlbumCards(): { card: CardReward }[] {
    return this.#context.ledger.album
      .listEntries(this.#player.uuid)
      .flatMap((entry) => (entry.stored > 0 ? { card: toCardReward(entry, entry.stored) } : []))
  }

  #selectFromAlbum(
    { price }: Offer,
    inventoryCards: CardItems[] = [],
  ): PaymentSelection<{ card: CardReward }> | undefined {
    return selectPayment(price, this.#listAlbumCards(), inventoryCards)
  }

  /**
   * Pays `price` with items from the inventory. Returns undefined if the inventory holds too few. The server removes
   * the items outside any ledger transaction, so `spend` does not apply: `purchase` is rolled and held first, and
   * can still be credited if the connection ends after the removal.
   */
  async #buyFromInventory(purchase: Purchase, price: Price, taken?: CardReward[]): Promise<Roll | undefined> {
    const player = this.#player
    let roll: Roll | undefined
    const isPaid = await this.#inventory.payments?.takePayment(player, price, () => {
      const event = { ...purchase, paid: 'inventory' as const, ...(taken && { taken }), player, at: Date.now() }
      roll = this.#context.rewardService.holdRoll(event)
      return roll.id
    })
    return isPaid ? roll : undefined
  }
}
