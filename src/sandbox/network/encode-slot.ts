import type { GameVersion } from '../game-version.ts'
import { toPlain, toWire } from '../nbt/convert.ts'
import { type Compound, getElements, isCompound, type Tag } from '../nbt/tag.ts'
import { getSyncedId, stripNamespace } from '../registries.ts'
import { storedTextToWire } from '../text/codec.ts'
import { readCompounds, readNumber, readString } from '../world/fields.ts'
import { getEnchantments, type ItemStack } from '../world/item-stack.ts'
import { readUuid } from '../world/uuid.ts'

type Encoder = (value: Tag, version: GameVersion) => unknown

const asCompound = (value: Tag): Compound => (isCompound(value) ? value : new Map())

const encodeEnchantments: Encoder = (value, version) => {
  const isShown = readNumber(asCompound(value), 'show_in_tooltip') !== 0
  return {
    enchantments: [...getEnchantments(value)].map(([name, level]) => ({
      id: getSyncedId(version, 'enchantment', name),
      level: toPlain(level),
    })),
    showTooltip: isShown,
    showInTooltip: isShown,
  }
}

const encodeProfile: Encoder = (value) => ({
  type: 'partial',
  name: typeof value === 'string' ? value : readString(asCompound(value), 'name'),
  uuid: readUuid(asCompound(value), 'id'),
  properties: readCompounds(asCompound(value), 'properties').map(toPlain),
  skinPatch: {},
})

/** Encoders of the components that are sent to clients. Other components are visible only to commands. */
const ENCODERS: Record<string, Encoder> = {
  custom_name: storedTextToWire,
  item_name: storedTextToWire,
  lore: (value, version) => (getElements(value) ?? []).map((line) => storedTextToWire(line, version)),
  custom_data: toWire,
  custom_model_data: (value, version) => {
    const defaults = { floats: [], flags: [], strings: [], colors: [] }
    if (isCompound(value)) return { ...defaults, ...(toPlain(value) as object) }
    // minecraft-data's protocol expects the lists from 1.21.3, one version before vanilla.
    return version.isAtLeast('1.21.3') ? { ...defaults, floats: [toPlain(value)] } : toPlain(value)
  },
  enchantments: encodeEnchantments,
  stored_enchantments: encodeEnchantments,
  profile: encodeProfile,
  unbreakable: () => true,
  enchantment_glint_override: toPlain,
  item_model: toPlain,
  tooltip_style: toPlain,
  rarity: toPlain,
  damage: toPlain,
  max_damage: toPlain,
  max_stack_size: toPlain,
  repair_cost: toPlain,
}

export function encodeSlot(version: GameVersion, stack: ItemStack | undefined): object {
  if (!stack) return { itemCount: 0 }
  const components = [...stack.components].flatMap(([key, value]) => {
    const encode = ENCODERS[stripNamespace(key)]
    return encode ? [{ type: stripNamespace(key), data: encode(value, version) }] : []
  })
  const removeComponents = [...stack.components.keys()]
    .filter((key) => key.startsWith('!'))
    .map((key) => ({ type: stripNamespace(key.slice(1)) }))
  return {
    itemCount: stack.count,
    itemId: version.data.itemsByName[stack.id]?.id,
    addedComponentCount: components.length,
    removedComponentCount: removeComponents.length,
    components,
    removeComponents,
  }
}
