import * as z from 'zod'
import { LIMITS } from '../limits.ts'
import {
  CONFIG_VERSION,
  optionalObjectSchema,
  ignoreKeys,
  listSchema,
  objectSchema,
  recordSchema,
} from '../schema/collections.ts'
import {
  numberSchema,
  modelDataSchema,
  positiveWeightSchema,
  probabilitySchema,
  fractionSchema,
  integerSchema,
} from '../schema/numbers.ts'
import {
  enumSchema,
  commandSchema,
  enchantmentIdSchema,
  idSchema,
  itemIdSchema,
  patternSchema,
  optionalTextSchema,
  textSchema,
} from '../schema/scalars.ts'

const offsetSchema = numberSchema(0, 16).default(0.3)

const particleSchema = objectSchema({
  type: idSchema,
  count: integerSchema(0, 1000).default(20),
  'offset-x': offsetSchema,
  'offset-y': offsetSchema,
  'offset-z': offsetSchema,
  speed: numberSchema(0, 16).default(0),
})

const tierSchema = objectSchema({
  'display-name': optionalTextSchema,
  color: patternSchema(/^#?[\da-f]{6}$/i, 'Write a hex colour in quotes, like "#FF8C1A".').default('#AAAAAA'),
  particle: particleSchema.optional(),
  material: optionalTextSchema.describe('The item that a drop of this tier looks like, such as PLAYER_HEAD.'),
  texture: optionalTextSchema.describe('The Base64 texture of a player head.'),
})

const soundSchema = objectSchema({
  key: patternSchema(/^([\w.-]+:)?[\w./-]+$/, 'Write a sound like block.note_block.pling.'),
  volume: numberSchema(0, 1000).default(1),
  pitch: numberSchema(0, 2).default(1),
})

const maxClicksSchema = integerSchema(1, LIMITS.clicks)
  .default(5)
  .describe('The number of taps that fill the progress bar.')
const tiersSchema = recordSchema(tierSchema).default([]).describe('The tiers, lowest first.')

/** The keys that both layouts have. */
const commonShape = {
  ...CONFIG_VERSION,
  display: optionalObjectSchema({
    name: textSchema.default('<tc><tier> Lucky Drop</tc> <progress>'),
    lore: listSchema(textSchema, { max: 256 }).default([]),
  }),
  progress: optionalObjectSchema({
    filled: textSchema.default('●'),
    empty: textSchema.default('○'),
    separator: textSchema.default(' '),
  }),
  sounds: optionalObjectSchema({
    click: soundSchema.optional(),
    upgrade: soundSchema.optional(),
    open: soundSchema.optional(),
  }),
  ...ignoreKeys('preview-gui'),
}

export const luckyConfigSchema = objectSchema({
  ...commonShape,
  settings: optionalObjectSchema({ 'max-clicks': maxClicksSchema, ...ignoreKeys('language', 'debug') }),
  tiers: tiersSchema,
})

const MODES = ['simple', 'advanced'] as const

const simpleSchema = recordSchema(recordSchema(fractionSchema(100, { max: LIMITS.weight })))
  .default([])
  .describe('For each starting rarity, the percentage of drops that end at each rarity.')

const advancedSchema = optionalObjectSchema({
  'upgrade-chances': recordSchema(probabilitySchema)
    .default([])
    .describe('The chance, from 0 to 1, that one tap upgrades a drop to the next tier.'),
  'per-click': recordSchema(recordSchema(probabilitySchema))
    .default([])
    .describe('Chances for single taps, by rarity and then by tap number, starting at 1.'),
})

const mode = { ...CONFIG_VERSION, mode: enumSchema(MODES).default('simple') }
const unvalidatedSchema = z.unknown().optional()

/** Only the section of the active mode is validated. */
export const simpleModeSchema = objectSchema({ ...mode, simple: simpleSchema, advanced: unvalidatedSchema })
export const advancedModeSchema = objectSchema({
  ...mode,
  simple: unvalidatedSchema,
  advanced: advancedSchema,
})
export const bothModesSchema = objectSchema({ ...mode, simple: simpleSchema, advanced: advancedSchema })

const rewardSchema = objectSchema({
  weight: positiveWeightSchema.describe('The weight of this reward, relative to the others in its tier.'),
  type: enumSchema(['ITEM', 'COMMAND', 'CARD']),
  label: optionalTextSchema.describe('The name of the reward in announcements.'),
  amount: integerSchema(1, LIMITS.itemCount).optional(),
  material: itemIdSchema.optional(),
  'display-name': optionalTextSchema,
  lore: listSchema(textSchema, { max: 256 }).optional(),
  enchantments: recordSchema(integerSchema(1, 255), enchantmentIdSchema).optional(),
  'custom-model-data': modelDataSchema.optional(),
  commands: listSchema(commandSchema, { min: 1, max: 64 }).optional(),
  source: enumSchema(['CONSOLE', 'PLAYER']).optional(),
  rarity: idSchema.optional().describe('For a CARD: its rarity.'),
  series: idSchema.optional(),
  card: idSchema.optional().describe('For a CARD: one card, by id, instead of a random one.'),
})

export const rewardsSchema = objectSchema({
  ...CONFIG_VERSION,
  tiers: recordSchema(listSchema(rewardSchema)).default([]),
})

/** One file of drops/. Its `chances` are validated separately, by the schema of their mode. */
export const dropTypeSchema = objectSchema({
  ...commonShape,
  'max-clicks': maxClicksSchema,
  rarities: tiersSchema,
  chances: unvalidatedSchema,
  rewards: recordSchema(listSchema(rewardSchema)).default([]),
})

export type LuckyConfigFields = z.output<typeof luckyConfigSchema>
export type RewardFields = z.output<typeof rewardSchema>
export type ParticleFields = z.output<typeof particleSchema>
