import { z } from 'zod'
import { type GameVersion, memoizeByVersion } from '../../game-version.ts'
import { tagMatches, tagsEqual } from '../../nbt/compare.ts'
import { toPlain } from '../../nbt/convert.ts'
import { readEntries, readTag } from '../../nbt/snbt.ts'
import type { Tag } from '../../nbt/tag.ts'
import { stripNamespace } from '../../registries.ts'
import { asCommandError, createError, createUnsupportedError } from '../../syntax/command-error.ts'
import { boundsSchema, decode } from '../../syntax/schemas.ts'
import type { StringReader } from '../../syntax/string-reader.ts'
import { getDefaultComponent, getEnchantmentSchema, parseCustomData } from '../../world/components.ts'
import { getEnchantments, type ItemStack } from '../../world/item-stack.ts'
import type { Argument } from '../tree/grammar.ts'
import { checkComponent, itemId, readComponentValue } from './item.ts'

type ItemTest = (stack: ItemStack) => boolean

const getEnchantmentsSchema = memoizeByVersion((version) => {
  const enchantment = getEnchantmentSchema(version)
  const names = z.union([enchantment.transform((name) => [name]), z.array(enchantment)])
  return z.array(z.strictObject({ enchantments: names.optional(), levels: boundsSchema.optional() }))
})

/** Creates the test for `component~value`. */
function createSubPredicate(component: string, value: Tag, version: GameVersion): ItemTest {
  switch (stripNamespace(component)) {
    case 'count': {
      const isInBounds = decode(boundsSchema, toPlain(value))
      return (stack) => isInBounds(stack.count)
    }
    case 'custom_data': {
      const pattern = parseCustomData(value, version)
      return (stack) => tagMatches(pattern, stack.components.get(component) ?? new Map())
    }
    case 'enchantments':
    case 'stored_enchantments': {
      const expected = decode(getEnchantmentsSchema(version), toPlain(value))
      return (stack) => {
        const present = [...getEnchantments(stack.components.get(component))]
        return expected.every(({ enchantments, levels }) =>
          present.some(([name, level]) => (enchantments?.includes(name) ?? true) && (levels?.(Number(level)) ?? true)),
        )
      }
    }
    default:
      throw createError('arguments.item.predicate.unknown', component)
  }
}

/** Parses an item id or `*`, followed by component tests in brackets: `,` is AND, `|` is OR and `!` is NOT. */
export const itemPredicate: Argument<ItemTest> = (reader) => {
  if (reader.peek() === '#') throw createUnsupportedError('item tags')
  const id = reader.accept('*') ? undefined : itemId(reader)
  const groups: ItemTest[][] = []
  const readAlternatives = (): void => {
    const alternatives = [readTest(reader)]
    while (reader.acceptSpaced('|')) alternatives.push(readTest(reader))
    groups.push(alternatives)
  }
  if (reader.accept('[')) readEntries(reader, ']', readAlternatives)
  return (stack) => stack.id === (id ?? stack.id) && groups.every((group) => group.some((test) => test(stack)))
}

function readTest(reader: StringReader): ItemTest {
  if (reader.acceptSpaced('!')) {
    const test = readTest(reader)
    return (stack) => !test(stack)
  }
  const { version } = reader
  const component = reader.readId()
  if (reader.acceptSpaced('~') || (component === 'minecraft:count' && reader.acceptSpaced('='))) {
    const value = readTag(reader)
    try {
      return createSubPredicate(component, value, version)
    } catch (error) {
      throw reader.createError('arguments.item.predicate.malformed', component, asCommandError(error).text)
    }
  }
  checkComponent(reader, component)
  const getComponent = (stack: ItemStack): Tag | undefined =>
    stack.components.get(component) ?? getDefaultComponent(stack.id, component, version)
  if (!reader.acceptSpaced('=')) return (stack) => getComponent(stack) !== undefined
  const expected = readComponentValue(reader, component)
  return (stack) => tagsEqual(getComponent(stack), expected)
}
