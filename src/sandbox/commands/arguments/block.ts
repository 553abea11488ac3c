import { readCompoundTag, readEntries } from '../../nbt/snbt.ts'
import { parseId } from '../../registries.ts'
import { createUnsupportedError } from '../../syntax/command-error.ts'
import type { StringReader } from '../../syntax/string-reader.ts'
import type { BlockState } from '../../world/block-state.ts'
import { readString } from '../../world/fields.ts'
import { LOOT_CONTAINERS } from '../../world/level.ts'
import type { Argument, Resolver } from '../tree/grammar.ts'
import { resource } from './basic.ts'

const blockName = resource('block', 'argument.block.id.invalid')

/** A block state, and the `LootTable` of its block entity data. */
export interface BlockInput {
  state: BlockState
  lootTable: string | undefined
}

export const blockInput: Argument<Resolver<BlockInput>> = (reader) => {
  if (reader.peek() === '#') throw reader.createError('argument.block.tag.disallowed')
  const name = blockName(reader)
  const properties = Object.fromEntries(readProperties(reader, name))
  const data = reader.peek() === '{' ? readCompoundTag(reader) : undefined
  const lootTable = data && parseId(readString(data, 'LootTable') ?? ' ')
  if (data && !(lootTable && data.size === 1 && LOOT_CONTAINERS.has(name)))
    throw createUnsupportedError('block entity data other than the LootTable of a container')
  return ({ context }) => ({ state: context.world.blocks.get(name, properties), lootTable })
}

export const blockPredicate: Argument<(state: BlockState) => boolean> = (reader) => {
  if (reader.peek() === '#') throw createUnsupportedError('block tags')
  const name = blockName(reader)
  const properties = [...readProperties(reader, name)]
  if (reader.peek() === '{') throw createUnsupportedError('block entity data')
  return (state) => state.name === name && properties.every(([key, value]) => state.properties[key] === value)
}

function readProperties(reader: StringReader, block: string): Map<string, string> {
  const properties = new Map<string, string>()
  const readProperty = (): void => {
    const key = reader.readString()
    const name = `minecraft:${block}`
    const definition = reader.version.data.blocksByName[block]?.states?.find((state) => state.name === key)
    if (!definition) throw reader.createError('argument.block.property.unknown', name, key)
    if (properties.has(key)) throw reader.createError('argument.block.property.duplicate', key, name)
    if (!reader.acceptSpaced('=')) throw reader.createError('argument.block.property.novalue', key, name)
    const value = reader.readString()
    if (!(definition.values ?? [true, false]).map(String).includes(value)) {
      throw reader.createError('argument.block.property.invalid', name, value, key)
    }
    properties.set(key, value)
  }
  if (reader.accept('[')) readEntries(reader, ']', readProperty)
  return properties
}
