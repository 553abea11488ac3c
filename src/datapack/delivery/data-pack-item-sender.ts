import type { PlayerBatch, ItemSender, BlockReason, ItemDelivery } from '../../delivery/backend.ts'
import type { Player } from '../../engine/events.ts'
import type { Ledger } from '../../ledger/ledger.ts'
import type { StringTable } from '../protocol/string-table.ts'
import type { InventoryRequest, InventoryTransactor } from './inventory-transactor.ts'

/** The most items whose request fits in a command of 256 characters. */
const MAX_ITEMS_PER_REQUEST = 12

/** Delivers items through the data pack, which checks that the player is alive, has room and is in an allowed world. */
export class DataPackItemSender implements ItemSender {
  readonly receiptKind = 'watermark'
  readonly reportsUnblocking = true
  readonly #strings: StringTable
  readonly #ledger: Ledger
  readonly #transactor: InventoryTransactor

  constructor(strings: StringTable, ledger: Ledger, transactor: InventoryTransactor) {
    this.#strings = strings
    this.#ledger = ledger
    this.#transactor = transactor
  }

  canSend({ item }: Pick<ItemDelivery, 'item'>): boolean {
    return this.#strings.canUpload(item)
  }

  deliver(batches: readonly PlayerBatch[]): Promise<Map<string, BlockReason>> {
    const players = batches.map(({ player }) => player)
    const { watermarks } = this.#transactor
    return watermarks.withLock(players, async () => {
      await this.#transactor.verify(players)
      const blockReasons = new Map<string, BlockReason>()
      for (const player of players) if (!watermarks.isVerified(player)) blockReasons.set(player.uuid, 'away')

      let remaining = batches.filter(({ player, items }) => items.length > 0 && !blockReasons.has(player.uuid))
      while (remaining.length > 0) {
        const requests = remaining.map(({ player, items }) => ({
          player,
          prepare: () => this.#prepareRequest(player, items),
        }))
        const statuses = await this.#transactor.executeRequests('give', requests)
        remaining = remaining.flatMap(({ player, items }, index) => {
          const status = statuses[index]
          if (status === 'full' || status === 'away') blockReasons.set(player.uuid, status)
          const laterItems = items.slice(MAX_ITEMS_PER_REQUEST)
          return status === 'done' && laterItems.length > 0 ? { player, items: laterItems } : []
        })
      }
      for (const player of players) await this.#transactor.retakeRevertedPayments(player)
      return blockReasons
    })
  }

  #prepareRequest({ uuid }: Player, items: readonly ItemDelivery[]): ReturnType<InventoryRequest['prepare']> {
    // Skips deliveries that reading the watermark has confirmed, or that the operator has written off.
    const pendingItems = items
      .slice(0, MAX_ITEMS_PER_REQUEST)
      .filter(({ delivery }) => this.#ledger.deliveries.get(delivery.id)?.state === 'pending')
    return {
      operations: pendingItems.map(({ delivery }) => delivery.id),
      args: pendingItems.flatMap(({ delivery: { reward }, item, count }, index) => [
        // An item with a serial is sent once, so it reuses an entry instead of growing the table.
        reward.kind === 'item' && reward.usable
          ? this.#strings.overwrite(`usable ${uuid} ${index}`, item)
          : this.#strings.intern(item),
        count,
      ]),
    }
  }
}
