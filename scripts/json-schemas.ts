import * as z from 'zod'
import * as data from '../src/config/cards/data-schemas.ts'
import * as settings from '../src/config/cards/settings-schemas.ts'
import { controllerSchema } from '../src/config/controller-file.ts'
import { fortuneSchema } from '../src/config/fortune/schema.ts'
import { bothModesSchema, luckyConfigSchema, rewardsSchema } from '../src/config/lucky/schemas.ts'
import { messagesSchema } from '../src/config/read-messages.ts'
import { rulesSchema } from '../src/config/rules/schema.ts'

const SCHEMAS = {
  controller: controllerSchema,
  rules: rulesSchema,
  fortune: fortuneSchema,
  messages: messagesSchema,
  cards: data.cardsSchema,
  'card-chances': settings.chancesSchema,
  'card-general': settings.generalSchema,
  'card-drop-pools': settings.dropPoolsSchema,
  'card-player-list': settings.playerListSchema,
  'card-world-list': settings.worldListSchema,
  'card-rarities': data.raritiesSchema,
  'card-series': data.seriesSchema,
  'card-packs': data.packsSchema,
  'card-upgrades': data.upgradesSchema,
  'card-custom-types': data.customTypesSchema,
  'lucky-config': luckyConfigSchema,
  'lucky-chances': bothModesSchema,
  'lucky-rewards': rewardsSchema,
}

/**
 * Adds the shorthands that the config loader accepts: null for an empty mapping, and a scalar for a one-element list.
 */
function allowShorthands({ jsonSchema }: { jsonSchema: Record<string, unknown> }): void {
  if (jsonSchema.type === 'object') jsonSchema.type = ['object', 'null']
  if (jsonSchema.type === 'array') jsonSchema.type = ['array', 'string', 'number', 'null']
}

/** Returns the content of each file in configs/schemas, keyed by file name. */
export function createJsonSchemas(): Map<string, string> {
  return new Map(
    Object.entries(SCHEMAS).map(([name, schema]) => [
      `${name}.json`,
      `${JSON.stringify(z.toJSONSchema(schema, { io: 'input', target: 'draft-7', override: allowShorthands }), null, 2)}\n`,
    ]),
  )
}
