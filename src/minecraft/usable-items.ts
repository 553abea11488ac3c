import type { LuckyDrop } from '../engine/events.ts'
import { createLuckyDrop, TierProgression } from '../engine/lucky/tier-progression.ts'
import type { UsableItem } from '../engine/rewards.ts'
import type { Rules } from '../engine/rules.ts'
import { parseColorCodes } from './color-codes.ts'
import type { Dialect } from './dialect.ts'
import { createLoreTag, disableItalic } from './item-text.ts'
import { formatLuckyDrop } from './lucky-drop-text.ts'
import { isItem } from './registry.ts'
import type { Compound } from './snbt.ts'
import { wrapText } from './spans.ts'

/** The base of every usable item. It does not stack, cannot be placed or worn, and is in no recipe or trade. */
export const USABLE_ITEM_ID = 'music_disc_11'
/** A jukebox would take the right-click, and the item with it. */
export const REMOVED_COMPONENT = 'jukebox_playable'
/** The `custom_data` key of every usable item. `createUsableData` returns its value. */
export const USABLE_ITEM_KEY = 'dropwright'

/** So long that the game never consumes the item itself. */
const USE_SECONDS = 1_000_000
const DEFAULT_MODELS = { lucky: 'chest', pack: 'bundle', album: 'book' }

/** Returns the four integers in which Minecraft stores `uuid`. */
export function uuidToInts(uuid: string): number[] {
  const bytes = Buffer.from(uuid.replaceAll('-', ''), 'hex')
  return [0, 4, 8, 12].map((offset) => bytes.readInt32BE(offset))
}

/** Returns the components that make an item report its right-clicks, with `data` under `USABLE_ITEM_KEY`. */
export function createUseComponents(data: Compound, dialect: Dialect): Compound {
  const use = dialect.consumableComponent
    ? {
        consumable: {
          consume_seconds: USE_SECONDS,
          animation: 'none',
          has_consume_particles: false,
          sound: 'intentionally_empty',
        },
      }
    : { food: { nutrition: 0, saturation: 0, can_always_eat: true, eat_seconds: USE_SECONDS } }
  return {
    ...use,
    use_effects: dialect.useEffects ? { can_sprint: true, speed_multiplier: 1, interact_vibrations: false } : undefined,
    custom_data: { [USABLE_ITEM_KEY]: data },
  }
}

export function createUsableData(kind: UsableItem['kind'], serial?: readonly number[]): Compound {
  return { [kind]: true, serial: serial && Int32Array.from(serial) }
}

/** Returns the components of a new `item`, or undefined if `rules` lack its tier or its pack. */
export function createUsableComponents(item: UsableItem, rules: Rules, dialect: Dialect): Compound | undefined {
  const appearance = createAppearance(item, rules, dialect)
  const data = createUsableData(item.kind, item.kind === 'album' ? undefined : uuidToInts(item.serial))
  return appearance && { ...appearance, ...createUseComponents(data, dialect) }
}

/** Returns the components that show the tier and the progress of `drop`. */
export function createDropAppearance(progression: TierProgression, drop: LuckyDrop, dialect: Dialect): Compound {
  const { name, lore } = formatLuckyDrop(progression, drop)
  const { material, texture } = progression.getTier(drop)
  const model = material ?? (texture ? 'player_head' : DEFAULT_MODELS.lucky)
  const hasTexture = dialect.itemDefinitions && model === 'player_head' && texture !== undefined
  const loreLines = lore.flatMap((line) => wrapText(line, Infinity))
  return {
    custom_name: disableItalic(name, dialect),
    lore: createLoreTag(loreLines, dialect),
    ...createModel(isItem(model, dialect.version) ? model : DEFAULT_MODELS.lucky, dialect),
    profile: hasTexture ? { properties: [{ name: 'textures', value: texture }] } : undefined,
  }
}

function createAppearance(item: UsableItem, { lucky, cards }: Rules, dialect: Dialect): Compound | undefined {
  switch (item.kind) {
    case 'lucky':
      return lucky?.tiers.some(({ id }) => id === item.tier)
        ? createDropAppearance(new TierProgression(lucky, () => true), createLuckyDrop(item.tier), dialect)
        : undefined
    case 'pack': {
      const pack = cards?.packs.find(({ id }) => id === item.pack)
      const model = createModel(DEFAULT_MODELS.pack, dialect)
      return pack && { custom_name: disableItalic(parseColorCodes(pack.name), dialect), ...model }
    }
    case 'album':
      return createModel(DEFAULT_MODELS.album, dialect)
  }
}

function createModel(model: string, dialect: Dialect): Compound {
  return dialect.itemDefinitions ? { item_model: model } : {}
}
