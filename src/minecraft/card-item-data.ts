// The `custom_data` of TradingCards' items. Releases before 5.2 stored no card id, and those before 5.4 no pack id.
import { z } from 'zod'
import type { CardKey, CardReward } from '../engine/rewards.ts'
import type { Compound } from './snbt.ts'

/** How a range of releases stores a card. */
interface CardFormat {
  /** A `custom_data` pattern that every card of this format matches. */
  marker: Compound
  /** A card is shiny if it matches any of these patterns. */
  shinyPatterns: Compound[]
  createPattern: (key: CardKey) => Compound
  schema: z.ZodType<CardKey & { shiny: boolean }>
}

const flagSchema = z.int().optional().transform(Boolean)

/** Since 5.7.0. Dropwright writes this format too. */
const CURRENT_FORMAT: CardFormat = {
  marker: { 'trading-cards': {} },
  shinyPatterns: [{ 'trading-cards': { 'tc-card-shiny': true } }],
  createPattern: ({ id, rarity, series }) => ({
    'trading-cards': { 'tc-card-id': id, 'tc-card-rarity': rarity, 'tc-card-series': series },
  }),
  schema: z
    .object({
      'trading-cards': z.object({
        'tc-card-id': z.string(),
        'tc-card-rarity': z.string(),
        'tc-card-series': z.string(),
        'tc-card-shiny': flagSchema,
      }),
    })
    .transform(({ 'trading-cards': data }) => ({
      id: data['tc-card-id'],
      rarity: data['tc-card-rarity'],
      series: data['tc-card-series'],
      shiny: data['tc-card-shiny'],
    })),
}

/** From 5.2 to 5.6. Release 5.4.6 renamed `isShiny` to `shiny`. */
const LEGACY_FORMAT: CardFormat = {
  marker: { isCard: true },
  shinyPatterns: [{ shiny: true }, { isShiny: true }],
  createPattern: ({ id, rarity, series }) => ({ isCard: true, name: id, rarity, series }),
  schema: z
    .object({ name: z.string(), rarity: z.string(), series: z.string(), shiny: flagSchema, isShiny: flagSchema })
    .transform(({ name, rarity, series, shiny, isShiny }) => ({ id: name, rarity, series, shiny: shiny || isShiny })),
}

const CARD_FORMATS = [CURRENT_FORMAT, LEGACY_FORMAT]

export const CARD_MARKERS = CARD_FORMATS.map(({ marker }) => marker)

/** Copies of a card that have the same item data. The ids in `card` are lower case, as in the rules. */
export interface CardItems {
  card: CardReward
  /** The `custom_data` pattern of these items, in their own format and letter case. It ignores the shiny flag. */
  pattern: Compound
  shinyPatterns: Compound[]
}

/** Parses the `customData` of a stack of `count` items. Returns undefined if it does not identify a card. */
export function parseCardItems(customData: unknown, count: number): CardItems | undefined {
  for (const { schema, createPattern, shinyPatterns } of CARD_FORMATS) {
    const { data } = schema.safeParse(customData)
    if (!data) continue
    const key = { rarity: data.rarity.toLowerCase(), series: data.series.toLowerCase(), id: data.id.toLowerCase() }
    return { card: { kind: 'card', ...key, shiny: data.shiny, count }, pattern: createPattern(data), shinyPatterns }
  }
  return undefined
}

/** Returns the `custom_data` patterns of the booster pack `id`: that of 5.7.0 and later, and that of 5.4 to 5.6. */
export function listPackPatterns(id: string): Compound[] {
  return [{ 'trading-cards': { 'tc-pack-id': id } }, { pack: true, packId: id }]
}
