import * as z from 'zod'
import type { CardBatch } from '../../engine/cards/rules.ts'
import { normalizeId } from '../../minecraft/ids.ts'
import { LIMITS } from '../limits.ts'
import {
  CONFIG_VERSION,
  optionalObjectSchema,
  ignoreKeys,
  listSchema,
  objectSchema,
  openObjectSchema,
  recordSchema,
} from '../schema/collections.ts'
import { numberSchema, modelDataSchema } from '../schema/numbers.ts'
import {
  booleanSchema,
  commandSchema,
  enumSchema,
  idSchema,
  nameSchema,
  optionalTextSchema,
  rejectValue,
  textSchema,
} from '../schema/scalars.ts'

const PRICE_KEYS = {
  'buy-price': numberSchema(-LIMITS.weight, LIMITS.weight)
    .optional()
    .describe('The coins that a card costs in the shop.'),
  'sell-price': numberSchema(-LIMITS.weight, LIMITS.weight)
    .optional()
    .describe('The coins that the shop pays for a card.'),
  ...ignoreKeys('currency-id'),
}

const cardSchema = objectSchema({
  'display-name': optionalTextSchema,
  series: idSchema.optional(),
  type: idSchema.default('passive').describe('A label: a mob group, or an id from custom-types.yml.'),
  'has-shiny-version': booleanSchema.default(false),
  info: optionalTextSchema,
  about: optionalTextSchema,
  'custom-model-data': modelDataSchema.optional(),
  material: idSchema.optional(),
  ...PRICE_KEYS,
})

export const cardsSchema = objectSchema({
  ...CONFIG_VERSION,
  cards: recordSchema(recordSchema(cardSchema)).default([]),
})

const raritySchema = objectSchema({
  name: idSchema.optional(),
  'display-name': optionalTextSchema,
  'default-color': textSchema.default('&7'),
  rewards: listSchema(commandSchema).default([]).describe('Commands run once for a player who has found every card.'),
  ...PRICE_KEYS,
})

export const raritiesSchema = objectSchema({
  ...CONFIG_VERSION,
  rarities: recordSchema(raritySchema).default([]),
})

export const seriesColorsSchema = optionalObjectSchema({
  series: textSchema.default('&a'),
  type: textSchema.default('&b'),
  info: textSchema.default('&e'),
  about: textSchema.default('&c'),
  rarity: textSchema.default('&6'),
})

export const scheduleSchema = objectSchema({
  type: enumSchema(['DATE', 'YEARLY', 'MONTHLY', 'WEEKLY', 'DAILY']),
  'active-from': nameSchema,
  'active-until': nameSchema.describe('The first moment that is no longer in the schedule.'),
  'time-zone': nameSchema.optional().describe('A time zone such as Europe/Berlin. Defaults to the one in rules.yml.'),
})

const seriesEntrySchema = objectSchema({
  'display-name': optionalTextSchema,
  mode: enumSchema(['ACTIVE', 'DISABLED', 'SCHEDULED']),
  colors: seriesColorsSchema,
  schedule: scheduleSchema.optional(),
  rewards: listSchema(commandSchema).default([]).describe('Commands run once for a player who has found every card.'),
  ...ignoreKeys('default-color'),
})

export const seriesSchema = openObjectSchema(CONFIG_VERSION, seriesEntrySchema)

export const customTypesSchema = openObjectSchema(
  CONFIG_VERSION,
  objectSchema({ 'display-name': optionalTextSchema, ...ignoreKeys('drop-type') }),
)

const batchSchema = nameSchema
  .transform((input, context): CardBatch => {
    const [rarityId, count, seriesId, ...extra] = input.split(':').map(normalizeId)
    if (!rarityId || !/^\d+$/.test(count ?? '') || extra.length > 0) {
      return rejectValue(
        context,
        'bad-value',
        `"${input}" does not have the form rarity:count:series. Write it like common:9:default.`,
      )
    }
    if (Number(count) < 1 || Number(count) > LIMITS.cardCount) {
      return rejectValue(context, 'out-of-range', `The count in "${input}" must be from 1 to ${LIMITS.cardCount}.`)
    }
    return {
      rarity: rarityId,
      count: Number(count),
      ...(seriesId && seriesId !== 'active' && { series: seriesId }),
    }
  })
  .describe('Cards in the form rarity:count:series. With ACTIVE or no series, any active series counts.')

const packSchema = objectSchema({
  'display-name': optionalTextSchema,
  content: listSchema(batchSchema, { max: LIMITS.cardCount }).default([]),
  trade: listSchema(batchSchema, { max: LIMITS.cardCount }).default([]).describe('The cards that buy the pack.'),
  // Only an enabled shop validates it, because a config that was written without the shop may have any value here.
  price: z.unknown().optional().describe('The coins that the pack costs in the shop.'),
  ...ignoreKeys('permission', 'currency-id'),
})

export const packsSchema = openObjectSchema(CONFIG_VERSION, packSchema)

export const upgradesSchema = openObjectSchema(
  CONFIG_VERSION,
  objectSchema({ required: batchSchema, result: batchSchema }),
)

export type CardFields = z.output<typeof cardSchema>
export type RarityFields = z.output<typeof raritySchema>
export type ScheduleFields = z.output<typeof scheduleSchema>
