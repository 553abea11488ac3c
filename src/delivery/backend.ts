import type { Player } from '../engine/events.ts'
import type { Delivery, ReceiptKind } from '../ledger/delivery-store.ts'
import type { Dialog } from '../minecraft/dialog.ts'
import type { Compound } from '../minecraft/snbt.ts'
import type { Text } from '../minecraft/text.ts'
import type { InventoryPayment } from '../rewards/inventory-payment.ts'
import type { Observer } from '../rewards/observer.ts'
import type { WatermarkTracker } from './watermark-tracker.ts'

export type ObserverName = 'witness' | 'datapack'

/** One way to observe a server and to deliver items on it. The data pack and the witness each provide one. */
export interface Backend {
  name: ObserverName
  observer: Observer
  itemSender: ItemSender
  watermarks: WatermarkTracker
  /** Set if the back end can take a payment from an inventory. */
  payments?: InventoryPayment
  /** Set if the back end can report right-clicks with an item. */
  usableItems?: UsableItemBackend
  /** Set if the back end takes part in the menu. */
  menu?: MenuBackend
  /** Set if the back end can report that the grant inbox has a new entry. */
  watchGrants?: (listener: () => void) => void
  /** Set if the back end can report uses of `/trigger` itself. Returns the function that removes `listener`. */
  watchClicks?: (listener: (name: string, score: number) => void) => () => void
}

export interface UsableItemBackend {
  /** False while the installed data pack predates usable items. */
  isSupported(): boolean
  /** `serial` is untrusted, and undefined for an album book. Returns the function that removes `listener`. */
  watchUses(listener: (player: Player, serial: string | undefined) => void): () => void
  /** Sets `components` on the item with `serial`, if `player` still holds it. */
  updateItem(player: Player, serial: string, components: Compound): Promise<void>
  /** Removes every item with `serial` from the inventory of `player`. */
  removeItem(player: Player, serial: string): Promise<void>
}

export interface MenuBackend {
  readonly supportsDialogs: boolean
  /**
   * Enables the player's trigger and opens `dialog`. Returns false, and does neither, if an element is too long to
   * upload. If the server cannot decode the dialog, the player's trigger score becomes `DIALOG_REJECTED_SCORE`.
   */
  showDialog(player: Player, dialog: Dialog): boolean
  /** Sets the reply to the trigger for the time after this session. Sends nothing if `text` is unchanged. */
  setOfflineMessage(text: Text): void
}

export interface ItemDelivery {
  delivery: Delivery
  /** The item argument of `/give`, in the server's syntax. */
  item: string
  /** One stack at most. */
  count: number
}

/** The next deliveries of one online player, oldest first. With no items, only the watermark is verified. */
export interface PlayerBatch {
  player: Player
  items: ItemDelivery[]
}

/** Why a player cannot receive a delivery now. `away` means dead, offline or in an excluded world. */
export type BlockReason = 'full' | 'away'

/** Gives items to players exactly once. It records each delivery in the ledger before and after sending it. */
export interface ItemSender {
  readonly receiptKind: ReceiptKind
  /** Set if the sender itself reschedules a blocked player, so that the scheduler need not poll. */
  readonly reportsUnblocking?: boolean
  /** Whether the item fits within the server's command limit. */
  canSend(itemDelivery: Pick<ItemDelivery, 'item' | 'count'>): boolean
  /**
   * Attempts each item once. Calls may overlap, but never for the same player. Resolves with the block reason of each
   * player, by UUID, who did not receive everything. Rejects when the connection ends.
   */
  deliver(
    batches: readonly PlayerBatch[],
    allowsDimension: (dimension: string) => boolean,
  ): Promise<Map<string, BlockReason>>
}
