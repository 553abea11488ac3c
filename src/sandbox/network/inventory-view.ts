import type { ItemStack } from '../world/item-stack.ts'
import type { Connection, Player } from '../world/player.ts'
import { encodeSlot } from './encode-slot.ts'

const WINDOW_SLOTS = Array.from({ length: 46 }, (_, slot) => slot)

/** Converts `windowSlot` to an inventory index. Returns -1 for the crafting grid, which is not simulated. */
export function toInventorySlot(windowSlot: number): number {
  if (windowSlot < 5 || windowSlot > 45) return -1
  if (windowSlot < 9) return 44 - windowSlot
  if (windowSlot < 36) return windowSlot
  return windowSlot < 45 ? windowSlot - 36 : 40
}

/** Tracks the inventory state that one client has, and sends it the differences. */
export class InventoryView {
  stateId = 0
  cursor: ItemStack | undefined
  readonly #player: Player
  readonly #connection: Connection
  #clientSlots: (ItemStack | undefined)[] = []

  constructor(player: Player, connection: Connection) {
    this.#player = player
    this.#connection = connection
  }

  getStack(windowSlot: number): ItemStack | undefined {
    return this.#player.inventory.slots[toInventorySlot(windowSlot)]
  }

  /** Records that the client predicted the content of `windowSlot` correctly. */
  markSynced(windowSlot: number): void {
    this.#clientSlots[windowSlot] = this.getStack(windowSlot)
  }

  sendAll(): void {
    this.#clientSlots = WINDOW_SLOTS.map((slot) => this.getStack(slot))
    this.#connection.write('window_items', {
      ...this.#advanceState(),
      items: this.#clientSlots.map((stack) => encodeSlot(this.#player.world.version, stack)),
      carriedItem: encodeSlot(this.#player.world.version, this.cursor),
    })
  }

  sendChanges(): void {
    for (const slot of WINDOW_SLOTS) {
      const stack = this.getStack(slot)
      if (stack === this.#clientSlots[slot]) continue
      this.#clientSlots[slot] = stack
      this.#connection.write('set_slot', {
        ...this.#advanceState(),
        slot,
        item: encodeSlot(this.#player.world.version, stack),
      })
    }
  }

  #advanceState(): { windowId: number; stateId: number } {
    this.stateId = (this.stateId + 1) & 0x7fff
    return { windowId: 0, stateId: this.stateId }
  }
}
