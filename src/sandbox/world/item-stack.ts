import type { IndexedData } from 'minecraft-data'
import type { GameVersion } from '../game-version.ts'
import { tagsEqual } from '../nbt/compare.ts'
import { type Compound, compound, copyTag, isCompound, type Tag } from '../nbt/tag.ts'
import { addNamespace, isRegistered, stripNamespace } from '../registries.ts'
import { normalizeComponent } from './components.ts'
import { readCompound, readNumber, readString } from './fields.ts'

/** Immutable, so `!==` detects a changed slot. An empty slot is `undefined`. */
export interface ItemStack {
  /** Without the namespace. */
  readonly id: string
  readonly count: number
  /** The patch on the item's defaults, by namespaced id, as the server's version saves it. */
  readonly components: Compound
}

export function createItemStack(id: string, count = 1, components: Compound = new Map()): ItemStack {
  return { id, count, components }
}

export function withCount(stack: ItemStack, count: number): ItemStack | undefined {
  return count > 0 ? { ...stack, count } : undefined
}

export function isSameItem(left: ItemStack, right: ItemStack): boolean {
  return left.id === right.id && tagsEqual(left.components, right.components)
}

export function getMaxStackSize(data: IndexedData, stack: ItemStack): number {
  return readNumber(stack.components, 'minecraft:max_stack_size') ?? data.itemsByName[stack.id]?.stackSize ?? 64
}

/** Returns the levels by namespaced enchantment id. Before 1.21.5, they are nested under `levels`. */
export function getEnchantments(component: Tag | undefined): Compound {
  return isCompound(component) ? (readCompound(component, 'levels') ?? component) : new Map()
}

export function getEnchantmentLevel(stack: ItemStack | undefined, enchantment: string): number {
  return readNumber(getEnchantments(stack?.components.get('minecraft:enchantments')), addNamespace(enchantment)) ?? 0
}

export function stackToNbt({ id, count, components }: ItemStack): Compound {
  return compound({ id: addNamespace(id), count, components: components.size > 0 ? copyTag(components) : undefined })
}

/** Like vanilla, reads an unknown item, air or a count outside 1 to 99 as no stack. A malformed component throws. */
export function stackFromNbt(version: GameVersion, tag: Compound | undefined): ItemStack | undefined {
  if (!tag) return undefined
  const id = stripNamespace(readString(tag, 'id') ?? 'air')
  const count = readNumber(tag, 'count') ?? 1
  if (id === 'air' || !isRegistered(version, 'item', id) || count < 1 || count > 99) return undefined
  const components: Compound = new Map()
  for (const [key, value] of readCompound(tag, 'components') ?? []) {
    components.set(addNamespace(key), normalizeComponent(key, copyTag(value), version))
  }
  return createItemStack(id, count, components)
}
