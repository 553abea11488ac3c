import type { Entity } from '../../world/entity.ts'
import { readCompound } from '../../world/fields.ts'
import { CONTAINER_SLOTS, EQUIPMENT_SLOTS } from '../../world/inventory.ts'
import { ItemEntity } from '../../world/item-entity.ts'
import { type ItemStack, stackFromNbt, stackToNbt } from '../../world/item-stack.ts'
import { Living } from '../../world/living.ts'
import { Player } from '../../world/player.ts'
import type { Argument } from '../tree/grammar.ts'

/** A container index or an equipment slot. The cursor and the crafting grid are not simulated, and map to `empty`. */
export type Slot = number | 'mainhand' | keyof typeof EQUIPMENT_SLOTS | 'empty'

const SLOTS_BY_NAME = new Map<string, Slot[]>([
  ['contents', [0]],
  ['weapon', ['mainhand']],
  ['player.cursor', ['empty']],
])

function registerSlotGroup(prefix: string, slots: Slot[]): void {
  SLOTS_BY_NAME.set(`${prefix}.*`, slots)
  slots.forEach((member, index) =>
    SLOTS_BY_NAME.set(`${prefix}.${typeof member === 'number' || member === 'empty' ? index : member}`, [member]),
  )
}

const createRange = (first: number, length: number): number[] => Array.from({ length }, (_, index) => first + index)
registerSlotGroup('container', createRange(0, 54))
registerSlotGroup('hotbar', createRange(0, 9))
registerSlotGroup('inventory', createRange(9, 27))
registerSlotGroup('weapon', ['mainhand', 'offhand'])
registerSlotGroup('armor', ['head', 'chest', 'legs', 'feet'])
registerSlotGroup('player.crafting', ['empty', 'empty', 'empty', 'empty'])

export const slots: Argument<Slot[]> = (reader) => {
  const name = reader.readUntilSpace()
  const matches = SLOTS_BY_NAME.get(name)
  if (!matches) throw reader.createError('slot.unknown', name)
  return matches
}

export const slot: Argument<Slot> = (reader) => {
  const [first, ...rest] = slots(reader)
  if (first === undefined || rest.length > 0) throw reader.createError('slot.only_single_allowed', '*')
  return first
}

function getInventoryIndex(entity: Living, slotId: Slot): number | undefined {
  if (typeof slotId === 'number') return entity instanceof Player && slotId < CONTAINER_SLOTS ? slotId : undefined
  if (slotId === 'empty') return undefined
  return slotId === 'mainhand' ? entity.inventory.selected : EQUIPMENT_SLOTS[slotId]
}

const isDisplaySlot = ({ type }: Entity, slotId: Slot): boolean => type === 'item_display' && slotId === 0

export function getStack(entity: Entity, slotId: Slot): ItemStack | undefined {
  if (entity instanceof ItemEntity) return slotId === 0 ? entity.stack : undefined
  if (isDisplaySlot(entity, slotId)) return stackFromNbt(entity.world.version, readCompound(entity.toNbt(), 'item'))
  const index = entity instanceof Living ? getInventoryIndex(entity, slotId) : undefined
  return index === undefined ? undefined : (entity as Living).inventory.slots[index]
}

/** Returns false if `entity` does not have the slot. */
export function setStack(entity: Entity, slotId: Slot, stack: ItemStack | undefined): boolean {
  if (entity instanceof ItemEntity && slotId === 0) {
    if (stack) entity.stack = stack
    else entity.world.remove(entity)
    return true
  }
  if (isDisplaySlot(entity, slotId)) {
    const data = entity.toNbt()
    if (stack) data.set('item', stackToNbt(stack))
    else data.delete('item')
    entity.load(data)
    return true
  }
  const index = entity instanceof Living ? getInventoryIndex(entity, slotId) : undefined
  if (index !== undefined) (entity as Living).inventory.slots[index] = stack
  return index !== undefined
}
