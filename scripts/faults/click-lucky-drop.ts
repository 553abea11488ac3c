import { USABLE_ITEM_ID } from '../../src/minecraft/usable-items.ts'
import type { SimulatedPlayer } from '../../src/sandbox/types.ts'
import { EQUIPMENT_SLOTS } from '../../src/sandbox/world/inventory.ts'

const CLICK_INTERVAL_TICKS = 4

/** Presses or releases the right button with a lucky drop in the off hand, so that the main hand keeps its tool. */
export function clickLuckyDrop(actor: SimulatedPlayer, tick: number): void {
  if (tick % CLICK_INTERVAL_TICKS !== 0) return actor.releaseItem()
  const { inventory } = actor.player
  const slot = inventory.slots.findLastIndex((stack) => stack?.id === USABLE_ITEM_ID)
  if (slot < 0) return
  inventory.swap(slot, EQUIPMENT_SLOTS.offhand)
  actor.useItem('offhand')
}
