import type { IndexedData } from 'minecraft-data'
import { getMaxStackSize, isSameItem, type ItemStack, withCount } from './item-stack.ts'

/** The number of `container.*` slots of a player: the hotbar (0 to 8) and the main inventory. */
export const CONTAINER_SLOTS = 36
export const EQUIPMENT_SLOTS = { feet: 36, legs: 37, chest: 38, head: 39, offhand: 40 } as const

/** Uses vanilla's slot indexes. Changes to `slots` are sent to clients at the end of the tick. */
export class Inventory {
  readonly slots: (ItemStack | undefined)[]
  selected = 0
  readonly #data: IndexedData

  constructor(data: IndexedData, size = 41) {
    this.slots = Array<ItemStack | undefined>(size).fill(undefined)
    this.#data = data
  }

  get held(): ItemStack | undefined {
    return this.slots[this.selected]
  }

  set held(stack: ItemStack | undefined) {
    this.slots[this.selected] = stack
  }

  get stacks(): ItemStack[] {
    return this.slots.filter((stack) => stack !== undefined)
  }

  /** Merges `stack` into matching stacks, then into empty slots. Returns the number of items that did not fit. */
  add(stack: ItemStack): number {
    const limit = getMaxStackSize(this.#data, stack)
    let remaining = stack.count
    while (remaining > 0) {
      const slot = this.#findAvailableSlot(stack, limit)
      if (slot === undefined) break
      const existingCount = this.slots[slot]?.count ?? 0
      const moved = Math.min(remaining, limit - existingCount)
      this.slots[slot] = withCount(stack, existingCount + moved)
      remaining -= moved
    }
    return remaining
  }

  /** Takes up to `count` items out of a slot. */
  take(slot: number, count = Infinity): ItemStack | undefined {
    const stack = this.slots[slot]
    if (!stack) return undefined
    this.slots[slot] = withCount(stack, stack.count - count)
    return withCount(stack, Math.min(count, stack.count))
  }

  swap(first: number, second: number): void {
    ;[this.slots[first], this.slots[second]] = [this.slots[second], this.slots[first]]
  }

  #findAvailableSlot(stack: ItemStack, limit: number): number | undefined {
    const hasRoom = (existing: ItemStack | undefined): boolean =>
      existing !== undefined && existing.count < limit && isSameItem(existing, stack)
    if (hasRoom(this.held)) return this.selected
    if (hasRoom(this.slots[EQUIPMENT_SLOTS.offhand])) return EQUIPMENT_SLOTS.offhand
    return [this.slots.findIndex(hasRoom), this.slots.indexOf(undefined)].find(
      (slot) => slot >= 0 && slot < CONTAINER_SLOTS,
    )
  }
}
