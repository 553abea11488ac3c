import * as z from 'zod'
import { LIMITS } from '../limits.ts'
import { listSchema, objectSchema, recordSchema } from '../schema/collections.ts'
import { numberSchema, probabilitySchema, integerSchema } from '../schema/numbers.ts'
import { blockIdSchema, enumSchema, itemIdSchema } from '../schema/scalars.ts'

const countSchema = integerSchema(0, LIMITS.formulaCount)

export const AMOUNT_KEYS = {
  amount: countSchema.optional().describe('A fixed number, whatever the Fortune level.'),
  uniform: objectSchema({ min: countSchema, max: countSchema })
    .optional()
    .describe('From min to max, whatever the level.'),
  weighted: objectSchema({ min: countSchema, maxBase: countSchema })
    .optional()
    .describe('From min to maxBase, or with chance L/(L+2) to maxBase × (L+1), where L is the Fortune level.'),
  binomial: objectSchema({
    min: countSchema,
    minRolls: countSchema.default(3),
    chance: probabilitySchema.default(4 / 7),
  })
    .optional()
    .describe('min, plus one for each success in minRolls + L rolls, where L is the Fortune level.'),
  discrete: objectSchema({ min: countSchema, maxBase: countSchema })
    .optional()
    .describe('From min to maxBase plus the Fortune level.'),
  oreDrops: objectSchema({ min: countSchema, max: countSchema })
    .optional()
    .describe("Java Edition's multiplier for ores."),
  uniformBonus: objectSchema({ min: countSchema, max: countSchema, perLevel: countSchema.default(1) })
    .optional()
    .describe('From min to max, plus from 0 to perLevel times the Fortune level.'),
}

export const CHANCE_KEYS = {
  chance: listSchema(probabilitySchema, { min: 1, max: 256 })
    .optional()
    .describe('A chance from 0 to 1, or a list with one chance for each Fortune level.'),
  bonusChanceDivisor: objectSchema({
    divisorBase: numberSchema(1, LIMITS.weight),
    divisorSubtractPerLevel: numberSchema(0, LIMITS.weight),
  })
    .optional()
    .describe('A chance of one in divisorBase − L × divisorSubtractPerLevel, where L is the Fortune level.'),
  bonusChanceFixed: objectSchema({ chanceBase: probabilitySchema, addedChancePerLevel: probabilitySchema })
    .optional()
    .describe('A chance of chanceBase + L × addedChancePerLevel, where L is the Fortune level.'),
}

const DROP_KEYS = {
  item: itemIdSchema,
  ...AMOUNT_KEYS,
  cap: integerSchema(1, LIMITS.itemCount).optional(),
  ...CHANCE_KEYS,
}

export type DropFields = z.output<z.ZodObject<typeof DROP_KEYS>> & { otherwise?: DropFields }

const dropSchema: z.ZodType<DropFields> = objectSchema({
  ...DROP_KEYS,
  otherwise: z
    .lazy(() => dropSchema)
    .optional()
    .describe('What drops instead when the chance fails.'),
})

export const fortuneSchema = objectSchema({
  preset: enumSchema(['none', 'java-edition', 'pocketmine'])
    .default('none')
    .describe('The built-in yields to start from.'),
  blocks: recordSchema(listSchema(dropSchema, { min: 1, max: LIMITS.dropsPerBlock }), blockIdSchema).default([]),
})
