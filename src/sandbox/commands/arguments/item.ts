import { tagsEqual } from '../../nbt/compare.ts'
import { readEntries, readTag } from '../../nbt/snbt.ts'
import { type Compound, compound, type Tag } from '../../nbt/tag.ts'
import { asCommandError } from '../../syntax/command-error.ts'
import type { StringReader } from '../../syntax/string-reader.ts'
import { getDefaultComponent, isComponent, normalizeComponent } from '../../world/components.ts'
import { type ItemStack, createItemStack } from '../../world/item-stack.ts'
import type { Argument } from '../tree/grammar.ts'
import { resource } from './basic.ts'

export const itemId = resource('item', 'argument.item.id.invalid')

export function checkComponent(reader: StringReader, component: string): void {
  if (!isComponent(component, reader.version)) throw reader.createError('arguments.item.component.unknown', component)
}

export function readComponentValue(reader: StringReader, component: string): Tag {
  const tag = readTag(reader)
  try {
    return normalizeComponent(component, tag, reader.version)
  } catch (error) {
    throw reader.createError('arguments.item.component.malformed', component, asCommandError(error).text)
  }
}

/** Parses an item id with components. As in vanilla, a component that equals the item's default is omitted. */
export const item: Argument<ItemStack> = (reader) => {
  const id = itemId(reader)
  const components: Compound = new Map()
  const seen = new Set<string>()
  const readComponent = (): void => {
    const removed = reader.accept('!')
    const component = reader.readId()
    checkComponent(reader, component)
    if (seen.has(component)) throw reader.createError('arguments.item.component.repeated', component)
    seen.add(component)
    if (removed) return void components.set(`!${component}`, compound())
    reader.skipSpaces().expect('=')
    const value = readComponentValue(reader, component)
    if (!tagsEqual(value, getDefaultComponent(id, component, reader.version))) components.set(component, value)
  }
  if (reader.accept('[')) readEntries(reader, ']', readComponent)
  const getComponent = (component: string): Tag | undefined =>
    components.has(`!${component}`)
      ? undefined
      : (components.get(component) ?? getDefaultComponent(id, component, reader.version))
  if (getComponent('minecraft:max_damage') && getComponent('minecraft:max_stack_size') !== 1) {
    throw reader.createError('arguments.item.malformed', 'Item cannot be both damageable and stackable')
  }
  return createItemStack(id, 1, components)
}
