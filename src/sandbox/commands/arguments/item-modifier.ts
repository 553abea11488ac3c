import { readCompoundTag } from '../../nbt/snbt.ts'
import type { ItemModifier } from '../../packs/pack-content.ts'
import { addNamespace } from '../../registries.ts'
import { createError, createUnsupportedError } from '../../syntax/command-error.ts'
import { normalizeComponent } from '../../world/components.ts'
import { readCompound, readString } from '../../world/fields.ts'
import type { CommandSource } from '../command-source.ts'
import type { Argument } from '../tree/grammar.ts'
import { checkComponent } from './item.ts'

/** Parses the id of an item modifier, or an inline `set_components`. From 26.3, its key `function` is `type`. */
export const itemModifier: Argument<(source: CommandSource) => ItemModifier> = (reader) => {
  if (reader.peek() !== '{') {
    const id = reader.readId()
    return ({ context }) => {
      const modifier = context.packs.content.itemModifiers.get(id)
      if (!modifier) throw createError('argument.resource.not_found', id, 'minecraft:item_modifier')
      return modifier
    }
  }
  const definition = readCompoundTag(reader)
  const components = [...(readCompound(definition, 'components') ?? [])].map(([key, value]) => {
    const component = addNamespace(key)
    checkComponent(reader, component)
    return [component, normalizeComponent(component, value, reader.version)] as const
  })
  return ({ context }) => {
    const name = readString(definition, context.packs.content.lootFunctionKey) ?? ''
    if (addNamespace(name) !== 'minecraft:set_components' || !definition.has('components') || definition.size !== 2)
      throw createUnsupportedError('inline item modifiers other than set_components')
    return (stack) => ({ ...stack, components: new Map([...stack.components, ...components]) })
  }
}
