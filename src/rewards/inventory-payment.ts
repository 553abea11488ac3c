import type { Player } from '../engine/events.ts'
import type { CardItems } from '../minecraft/card-item-data.ts'

/** Card items, each with distinct item data, or one of TradingCards' booster pack items. */
export type Price = { cards: CardItems[] } | { pack: string }

/** Takes payment from a player's inventory. Only the data pack implements it, since it must be atomic. */
export interface InventoryPayment {
  /** Whether `price` is short enough to send to the server. `takePayment` throws for one that is not. */
  fitsInOnePayment(price: Price): boolean
  /**
   * Removes all of `price` or nothing, and resolves to whether it was removed. `holdRoll` holds the roll that is
   * being paid for and returns its id. It runs at most once, in the transaction that writes the receipt. The roll
   * is finalized before this promise resolves, or after the next start if the connection ends first.
   */
  takePayment(player: Player, price: Price, holdRoll: () => number): Promise<boolean>
  /** Takes the payments again that a rollback returned, and resolves with whether none is left. */
  retakeRevertedPayments(player: Player): Promise<boolean>
}
