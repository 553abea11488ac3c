import { z } from 'zod'
import { type GameVersion, memoizeByVersion } from '../game-version.ts'
import { toPlain } from '../nbt/convert.ts'
import { readCompoundTag } from '../nbt/snbt.ts'
import { byte, type Compound, compound, copyTag, float, isCompound, type Tag } from '../nbt/tag.ts'
import { isRegistered, stripNamespace } from '../registries.ts'
import { CommandError } from '../syntax/command-error.ts'
import { booleanSchema, decode, idSchema } from '../syntax/schemas.ts'
import { parseAll } from '../syntax/string-reader.ts'
import { textFromTag, textToTag } from '../text/codec.ts'

const MAX_LORE_LINES = 256

/** Validates a component value, and returns it in the form that vanilla saves. */
type Codec = (tag: Tag, version: GameVersion) => Tag

function createCodec(create: (version: GameVersion) => z.ZodType<Tag>): Codec {
  const getSchema = memoizeByVersion(create)
  return (tag, version) => decode(getSchema(version), toPlain(tag))
}

function createValidatingCodec(schema: z.ZodType): Codec {
  return (tag) => {
    decode(schema, toPlain(tag))
    return copyTag(tag)
  }
}

export const getEnchantmentSchema = memoizeByVersion((version) =>
  idSchema.refine((name) => isRegistered(version, 'enchantment', stripNamespace(name)), 'Unknown enchantment'),
)

const normalizeText: Codec = (tag, version) => textToTag(textFromTag(tag, version), version)
const hiddenSchema = booleanSchema.optional().transform((shown) => (shown === false ? byte(0) : undefined))

const normalizeEnchantments = createCodec((version) => {
  const levels = z.record(getEnchantmentSchema(version), z.int().min(1).max(255)).transform(compound)
  if (version.modernNbt) return levels
  return z.union([
    z.strictObject({ levels, show_in_tooltip: hiddenSchema }).transform(compound),
    levels.transform((map) => compound({ levels: map })),
  ])
})

/** A compound, or a string of SNBT. */
export function parseCustomData(tag: Tag, version: GameVersion): Compound {
  if (isCompound(tag)) return tag
  if (typeof tag === 'string') return parseAll(tag, { version, level: 0 }, (reader) => readCompoundTag(reader))
  throw new CommandError('Not a compound')
}

const CODECS: Record<string, Codec> = {
  custom_data: parseCustomData,
  custom_name: normalizeText,
  item_name: normalizeText,
  lore(tag, version) {
    if (!Array.isArray(tag) || tag.length > MAX_LORE_LINES)
      throw new CommandError(`Not a list of up to ${MAX_LORE_LINES} lines`)
    return tag.map((line) => normalizeText(line, version))
  },
  enchantments: normalizeEnchantments,
  stored_enchantments: normalizeEnchantments,
  enchantment_glint_override: createCodec(() => booleanSchema.transform(byte)),
  custom_model_data: createCodec((version) =>
    version.isAtLeast('1.21.4')
      ? z
          .strictObject({
            floats: z.array(z.number().transform(float)),
            flags: z.array(booleanSchema.transform(byte)),
            strings: z.array(z.string()),
            colors: z.array(z.int32()),
          })
          .partial()
          .transform(compound)
      : z.int32(),
  ),
  consumable: createValidatingCodec(
    z.strictObject({
      consume_seconds: z.number().min(0).optional(),
      animation: z
        .enum(['none', 'eat', 'drink', 'block', 'bow', 'spear', 'crossbow', 'spyglass', 'toot_horn', 'brush'])
        .optional(),
      sound: idSchema.optional(),
      has_consume_particles: booleanSchema.optional(),
    }),
  ),
  item_model: createCodec(() => idSchema),
  tooltip_style: createCodec(() => idSchema),
  rarity: createCodec(() => z.enum(['common', 'uncommon', 'rare', 'epic'])),
  max_stack_size: createCodec(() => z.int().min(1).max(99)),
  max_damage: createCodec(() => z.int32().min(1)),
  damage: createCodec(() => z.int32().min(0)),
  repair_cost: createCodec(() => z.int32().min(0)),
  unbreakable: createCodec((version) =>
    z.strictObject(version.modernNbt ? {} : { show_in_tooltip: hiddenSchema }).transform(() => compound()),
  ),
}

const getComponentNames = memoizeByVersion(({ data }): Set<string> => {
  const { types } = data.protocol as {
    types: { SlotComponentType: [string, { mappings: Record<string, string> }] }
  }
  return new Set(Object.values(types.SlotComponentType[1].mappings).map((component) => `minecraft:${component}`))
})

export function isComponent(component: string, version: GameVersion): boolean {
  return getComponentNames(version).has(component)
}

/** Validates and normalizes `tag`. A component without a codec is copied without validation. */
export function normalizeComponent(component: string, tag: Tag, version: GameVersion): Tag {
  return CODECS[stripNamespace(component)]?.(tag, version) ?? copyTag(tag)
}

/** Returns the default value of `component` for `item`, or `undefined` if it has none or it is not simulated. */
export function getDefaultComponent(item: string, component: string, version: GameVersion): Tag | undefined {
  const { stackSize, maxDurability } = version.data.itemsByName[item] ?? {}
  switch (stripNamespace(component)) {
    case 'max_stack_size':
      return stackSize
    case 'max_damage':
      return maxDurability
    case 'damage':
      return maxDurability ? 0 : undefined
    case 'repair_cost':
      return 0
    case 'lore':
      return []
    case 'enchantments':
      return normalizeEnchantments(compound(), version)
    default:
      return undefined
  }
}
