import * as z from 'zod'
import { MOB_GROUPS } from '../../engine/cards/rules.ts'
import { scheduleSchema } from '../cards/data-schemas.ts'
import { LIMITS } from '../limits.ts'
import { optionalObjectSchema, listSchema, objectSchema, recordSchema } from '../schema/collections.ts'
import { numberSchema, probabilitySchema, integerSchema } from '../schema/numbers.ts'
import {
  booleanSchema,
  commandSchema,
  idSchema,
  enumSchema,
  mobIdSchema,
  nameSchema,
  nonEmptyTextSchema,
  patternSchema,
} from '../schema/scalars.ts'

export const RULES_FILE = 'rules.yml'

const MAX_PITY_KILLS = 1_000_000

const MAX_RANK_DAYS = 36_500
const MAX_MULTIPLIER = 1_000_000
const MAX_COORDINATE = 30_000_000

/** Other data packs add biomes and loot tables, so an id may have a namespace and a path. */
export const resourceIdSchema = patternSchema(
  /^([\w.-]+:)?[\w./-]+$/,
  'Write an id such as dark_forest or mypack:caves/deep.',
).transform((id) => id.toLowerCase().replace(/^minecraft:(chests\/)?|^chests\//, ''))
export const rankSchema = patternSchema(
  /^[\w.+-]{1,32}$/,
  'A rank has at most 32 letters, digits and the signs _ . + -',
).transform((rank) => rank.toLowerCase())
const coordinateSchema = integerSchema(-MAX_COORDINATE, MAX_COORDINATE)
const cornerSchema = listSchema(coordinateSchema).describe('The x and z of a corner block.')

const regionSchema = objectSchema({
  dimension: nameSchema.default('overworld'),
  from: cornerSchema,
  to: cornerSchema,
  'min-y': coordinateSchema.optional(),
  'max-y': coordinateSchema.optional(),
})

const modifierSchema = objectSchema({
  name: nonEmptyTextSchema.optional().describe('What players see, such as "Double drop weekend".'),
  region: listSchema(idSchema, { min: 1 }).optional(),
  dimension: listSchema(nameSchema, { min: 1 }).optional(),
  biome: listSchema(resourceIdSchema, { min: 1 }).optional(),
  mob: listSchema(idSchema, { min: 1 }).optional().describe('Mobs or groups, as in a source, or player.'),
  rank: listSchema(rankSchema, { min: 1 }).optional(),
  schedule: scheduleSchema.optional(),
  multiplier: numberSchema(0, MAX_MULTIPLIER).optional().describe('Multiplies a drop chance. 1.25 is 25% more.'),
  'per-looting-level': numberSchema(0, 1000)
    .optional()
    .describe('What each level of Looting adds to a multiplier of 1.'),
  'applies-to': listSchema(enumSchema(['cards', 'sources', 'both']), { min: 1 }).default(['both']),
})

const sourceSchema = objectSchema({
  kill: listSchema(idSchema, { min: 1 })
    .optional()
    .describe('Mobs, or the groups hostile, neutral, passive, boss and all.'),
  break: listSchema(idSchema, { min: 1 })
    .optional()
    .describe('Blocks that are consumed when broken, or the groups ores and crops.'),
  fish: enumSchema(['all']).optional().describe('Every fish that is caught with a rod.'),
  chest: listSchema(resourceIdSchema, { min: 1 }).optional().describe('Loot tables such as simple_dungeon, or all.'),
  chance: probabilitySchema.describe('The chance, from 0 to 1.'),
  lucky: idSchema.optional().describe('The tier at which the lucky drop starts.'),
  pack: idSchema.optional().describe('A booster pack from packs.yml.'),
  card: nameSchema.optional().describe('One card, as rarity/series/id, or as its id if that is unique.'),
  amount: integerSchema(1, LIMITS.cardCount).default(1),
})

const grantEntrySchema = objectSchema({
  lucky: idSchema.optional().describe('The tier at which the lucky drop starts.'),
  pack: idSchema.optional().describe('A booster pack from packs.yml.'),
  card: nameSchema.optional().describe('One card, as rarity/series/id, or as its id if that is unique.'),
  item: idSchema.optional().describe('An item id, such as emerald.'),
  amount: integerSchema(1, LIMITS.itemCount).default(1),
  shiny: booleanSchema.default(false),
  coins: integerSchema(1, LIMITS.coins).optional(),
  command: commandSchema.optional().describe('A console command. <player> is replaced by the name of the player.'),
  rank: rankSchema.optional().describe('A rank for modifiers. Without "days" it is permanent.'),
  days: integerSchema(1, MAX_RANK_DAYS).optional(),
  'remove-rank': rankSchema.optional().describe('Ends a rank that a grant gave.'),
})

const pitySchema = objectSchema({
  hard: integerSchema(1, MAX_PITY_KILLS)
    .optional()
    .describe('The rarity is guaranteed to drop within this many kills.'),
  soft: objectSchema({ after: integerSchema(0, MAX_PITY_KILLS), step: probabilitySchema }).optional(),
})

const farmLimitSchema = optionalObjectSchema({
  enabled: booleanSchema.default(true),
  kills: integerSchema(1, 100_000).default(200),
  radius: numberSchema(1, 1000).default(16),
  seconds: integerSchema(1, 86_400).default(1800),
})

export const rulesSchema = objectSchema({
  sources: listSchema(sourceSchema, { max: 1000 }).default([]),
  regions: recordSchema(regionSchema).default([]).describe('Named boxes for modifiers.'),
  modifiers: listSchema(modifierSchema, { max: 1000 }).default([]),
  grants: recordSchema(listSchema(grantEntrySchema, { min: 1, max: 100 }))
    .default([])
    .describe('The rewards of /function dropwright:grant, by name.'),
  'wolf-kills': booleanSchema.default(true).describe('Whether a kill by a tamed wolf pays its owner.'),
  'mob-groups': optionalObjectSchema(
    Object.fromEntries(MOB_GROUPS.map((group) => [group, listSchema(mobIdSchema).default([])])),
  ),
  pity: recordSchema(pitySchema).default([]).describe('Pity settings, by card rarity.'),
  // `farm-limit: off` is shorthand for `farm-limit: { enabled: off }`.
  'farm-limit': z
    .preprocess((input) => (typeof input === 'object' ? input : { enabled: input }), farmLimitSchema)
    .prefault({})
    .meta({ type: ['object', 'boolean'] }),
  announcements: optionalObjectSchema({
    rarities: listSchema(idSchema).default([]),
    tiers: listSchema(idSchema).default([]),
    shiny: booleanSchema.default(false),
  }),
  'time-zone': nameSchema.default('UTC').describe('The time zone of schedules, such as Europe/Berlin.'),
})

export type RulesFields = z.output<typeof rulesSchema>
