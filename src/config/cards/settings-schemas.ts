import * as z from 'zod'
import { CHANCE_SCALE, MOB_GROUPS } from '../../engine/cards/rules.ts'
import { LIMITS } from '../limits.ts'
import {
  CONFIG_VERSION,
  optionalObjectSchema,
  ignoreKeys,
  listSchema,
  restMapSchema,
  objectSchema,
  openObjectSchema,
} from '../schema/collections.ts'
import {
  cardChanceSchema,
  positiveWeightSchema,
  fractionSchema,
  weightSchema,
  integerSchema,
} from '../schema/numbers.ts'
import {
  booleanSchema,
  idSchema,
  nameSchema,
  nonEmptyTextSchema,
  rejectValue,
  textSchema,
  type TextSchema,
} from '../schema/scalars.ts'

const DROP_CHANCE_KEYS = {
  ...CONFIG_VERSION,
  'hostile-chance': cardChanceSchema.default(20_000).describe('The number of kills out of 100,000 that drop a card.'),
  'neutral-chance': cardChanceSchema.default(5000),
  'passive-chance': cardChanceSchema.default(1000),
  'boss-chance': cardChanceSchema.default(100_000),
  'all-chance': cardChanceSchema.default(5000).describe('The chance for mobs that are in no other group.'),
  'boss-drop': booleanSchema.default(false).describe('Whether bosses always drop boss-drop-rarity.'),
  'boss-drop-rarity': idSchema.default('common'),
  'shiny-version-chance': cardChanceSchema.default(1000),
}

const rarityWeightsSchema = objectSchema(
  Object.fromEntries(MOB_GROUPS.map((group) => [group, weightSchema.optional()])),
)

export const chancesSchema = openObjectSchema(
  DROP_CHANCE_KEYS,
  restMapSchema(Object.keys(DROP_CHANCE_KEYS), rarityWeightsSchema),
)

export const generalSchema = objectSchema({
  ...CONFIG_VERSION,
  'card-material': idSchema.default('paper'),
  'generate-model-data': booleanSchema
    .default(false)
    .describe('Whether cards get a number for the resource pack. Needed before Minecraft 1.21.5.'),
  'card-prefix': textSchema.default('&7[&fCard&7]&f '),
  'shiny-name': textSchema.default('Shiny'),
  display: optionalObjectSchema({
    title: nonEmptyTextSchema.default('%prefix%%color%%name%'),
    'shiny-title': nonEmptyTextSchema.default('%prefix%%color%%shiny_prefix% %name%'),
    series: textSchema.default('Series&f: '),
    type: textSchema.default('Type&f: '),
    info: textSchema.default('Info&f: '),
    about: textSchema.default('About&f: '),
  }),
  'info-line-length': integerSchema(1, LIMITS.textLength).default(25),
  'spawner-block': booleanSchema.default(true).describe('Whether mobs from spawners drop no cards.'),
  'collector-book-enabled': booleanSchema.default(false).describe('Whether new cards go to the album by default.'),
  'shop-enabled': booleanSchema.default(false).describe('Whether players can sell and buy cards and packs for coins.'),
  'player-drops-card': booleanSchema.default(true),
  // The plugin's default is 1,000,000, which means always.
  'player-drops-card-rarity': fractionSchema(CHANCE_SCALE, { max: 2 ** 31 }).default(CHANCE_SCALE),
  'player-series': idSchema.default('player'),
  'allow-rewards': booleanSchema.default(true).describe('Whether completing a rarity runs its rewards.'),
  'reward-broadcast': booleanSchema.default(true),
  ...ignoreKeys('debug-mode', 'use-default-cards-file', 'colors', 'booster-pack-material', 'booster-pack-prefix'),
  ...ignoreKeys('decks-in-creative', 'use-deck-item', 'use-large-decks', 'deck-rows', 'deck-material'),
  ...ignoreKeys('deck-prefix', 'drop-deck-items', 'deck-custom-model-data', 'eat-shiny-cards'),
  ...ignoreKeys('player-op-rarity', 'player-type', 'player-has-shiny-version', 'spawner-mob-name'),
  ...ignoreKeys('plugin-support', 'vault-enabled', 'closed-economy', 'server-account', 'treasury-enabled'),
})

export const POOL_KEYS = {
  enabled: booleanSchema.default(false),
  dropmin: integerSchema(0, LIMITS.cardCount).default(1),
  dropmax: integerSchema(0, LIMITS.cardCount).optional(),
  dropchance: fractionSchema(CHANCE_SCALE, { min: -1 })
    .default(-1)
    .describe("The chance out of 100,000. With -1, the chance of the mob's group applies."),
}

const poolEntrySchema = z
  .preprocess(
    (input) => (typeof input === 'object' ? input : { dropchance: input }),
    objectSchema({ dropchance: positiveWeightSchema }),
  )
  .meta({ type: ['object', 'number'] })

const poolSchema = objectSchema({
  namecheck: textSchema.optional(),
  drops: openObjectSchema(POOL_KEYS, poolEntrySchema),
})

export const dropPoolsSchema = openObjectSchema(CONFIG_VERSION, poolSchema)

/** A single name. A value that contains `separator` is rejected, because it would never match. */
function singleNameSchema(separator: RegExp): TextSchema {
  return nameSchema.transform((input, context) =>
    separator.test(input)
      ? rejectValue(
          context,
          'bad-value',
          `"${input}" looks like several names. Put each on a line of its own, after "- ".`,
        )
      : input,
  )
}

const worldNameSchema = singleNameSchema(/[,;，、\n]/)

/** Only a Bedrock name, which starts with a prefix such as a dot, can contain a space. */
const playerNameSchema = singleNameSchema(/[,;，、\n]|^\w.*\s/).transform((input, context) =>
  /^[\da-f]{32}$/i.test(input.replaceAll('-', ''))
    ? rejectValue(context, 'bad-value', "This is a UUID, but the list is compared with names. Write the player's name.")
    : input,
)

const NAME_LIST_KEYS = { ...CONFIG_VERSION, 'whitelist-mode': booleanSchema.default(false) }

export const playerListSchema = objectSchema({
  ...NAME_LIST_KEYS,
  players: listSchema(playerNameSchema).default([]),
})

export const worldListSchema = objectSchema({
  ...NAME_LIST_KEYS,
  worlds: listSchema(worldNameSchema).default([]),
})
