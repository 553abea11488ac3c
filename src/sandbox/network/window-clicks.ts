import { giveItem, tossItem } from '../gameplay/drop-item.ts'
import { CONTAINER_SLOTS } from '../world/inventory.ts'
import { getMaxStackSize, isSameItem, type ItemStack, withCount } from '../world/item-stack.ts'
import { toInventorySlot } from './inventory-view.ts'
import type { Session } from './session.ts'

type PredictedItem = { itemId?: number; itemCount: number } | undefined

interface Click {
  windowId: number
  stateId: number
  slot: number
  mouseButton: number
  mode: number
  changedSlots: { location: number; item: PredictedItem }[]
  cursorItem: PredictedItem
}

const OUTSIDE = -999
const MODES = ['pickUp', 'quickMove', 'swap', 'clone', 'throw'] as const

/** Handles clicks in the player's inventory. Dragging, cloning and crafting are reverted by resending the inventory. */
export function handleWindowClicks(session: Session): void {
  const { player, inventoryView: view } = session
  const { data } = player.world
  const matches = (predicted: PredictedItem, stack: ItemStack | undefined): boolean =>
    (predicted?.itemCount ?? 0) === (stack?.count ?? 0) &&
    (!stack || predicted?.itemId === data.itemsByName[stack.id]?.id)

  session.onAction('window_click', (click: Click) => {
    if (click.windowId === 0 && !player.isSpectator) applyClick(session, click)
    if (click.stateId !== view.stateId || !matches(click.cursorItem, view.cursor)) return view.sendAll()
    if (!click.changedSlots.every(({ location, item }) => matches(item, view.getStack(location)))) return view.sendAll()
    for (const { location } of click.changedSlots) view.markSynced(location)
    view.sendChanges()
  })
  session.on('close_window', () => returnCursor(session))
}

export function returnCursor({ player, inventoryView }: Session): void {
  if (inventoryView.cursor) giveItem(player, inventoryView.cursor)
  inventoryView.cursor = undefined
}

function applyClick(session: Session, { slot: windowSlot, mouseButton, mode }: Click): void {
  const { player, inventoryView: view } = session
  const { inventory } = player
  const slot = toInventorySlot(windowSlot)
  const action = MODES[mode]
  if (action === 'pickUp' && windowSlot === OUTSIDE && view.cursor) {
    const count = mouseButton === 0 ? view.cursor.count : 1
    tossItem(player, { ...view.cursor, count })
    view.cursor = withCount(view.cursor, view.cursor.count - count)
  }
  if (slot < 0) return
  if (action === 'pickUp') pickUpOrPlace(session, slot, mouseButton === 0)
  if (action === 'quickMove') {
    const [first, end] = slot >= 9 && slot < CONTAINER_SLOTS ? [0, 9] : [9, CONTAINER_SLOTS]
    const target = inventory.slots.indexOf(undefined, first)
    if (target >= 0 && target < end) inventory.swap(slot, target)
  }
  if (action === 'swap' && mouseButton >= 0 && mouseButton < inventory.slots.length) inventory.swap(slot, mouseButton)
  if (action === 'throw') {
    const thrown = inventory.take(slot, mouseButton === 0 ? 1 : Infinity)
    if (thrown) tossItem(player, thrown)
  }
}

function pickUpOrPlace({ player, inventoryView: view }: Session, slot: number, isLeftClick: boolean): void {
  const { inventory, world } = player
  const { cursor } = view
  const existing = inventory.slots[slot]
  if (!cursor) {
    view.cursor = inventory.take(slot, isLeftClick ? Infinity : Math.ceil((existing?.count ?? 0) / 2))
  } else if (existing && !isSameItem(existing, cursor)) {
    view.cursor = existing
    inventory.slots[slot] = cursor
  } else {
    const count = existing?.count ?? 0
    const placed = Math.min(isLeftClick ? cursor.count : 1, getMaxStackSize(world.data, cursor) - count)
    inventory.slots[slot] = withCount(cursor, count + placed)
    view.cursor = withCount(cursor, cursor.count - placed)
  }
}
