import { z } from 'zod'
import type { GameVersion } from '../game-version.ts'
import { tagMatches } from '../nbt/compare.ts'
import { addNamespace, isRegistered, stripNamespace } from '../registries.ts'
import { parseCustomData } from '../world/components.ts'
import type { Entity } from '../world/entity.ts'
import type { ItemStack } from '../world/item-stack.ts'

export type Predicate = (entity: Entity) => boolean

export interface PredicateSchemas {
  /** An entity predicate. */
  properties: z.ZodType<Predicate>
  /** A trigger's `player` or `entity`. */
  conditions: z.ZodType<Predicate>
  /** An item predicate. Only its `custom_data` test is simulated. */
  item: z.ZodType<(stack: ItemStack) => boolean>
}

const allOf =
  (tests: readonly (Predicate | undefined)[]): Predicate =>
  (entity) =>
    tests.every((test) => test?.(entity) ?? true)

const anyOf =
  (tests: readonly Predicate[]): Predicate =>
  (entity) =>
    tests.some((test) => test(entity))

const not =
  (test: Predicate): Predicate =>
  (entity) =>
    !test(entity)

/**
 * Parses an entity predicate or a list of loot conditions, and rejects conditions that are not simulated. With
 * `isFutureVersion`, the syntax is that of 26.3: one condition, keyed by `type`, and `entity_type` in predicates.
 */
export function createPredicateSchemas(
  version: GameVersion,
  typeTags: ReadonlyMap<string, string[]>,
  isFutureVersion: boolean,
): PredicateSchemas {
  const conditionKey = isFutureVersion ? 'type' : 'condition'
  const entityTypeKey = isFutureVersion ? 'entity_type' : 'type'
  const createConditionSchema = <Shape extends z.ZodRawShape>(name: string, shape: Shape) =>
    z.strictObject(shape).extend({ [conditionKey]: z.literal([name, `minecraft:${name}`]) } as {})
  const resolveEntityTypes = (text: string): string[] | undefined => {
    if (text.startsWith('#')) return typeTags.get(addNamespace(text.slice(1)))
    return isRegistered(version, 'entity_type', stripNamespace(text)) ? [stripNamespace(text)] : undefined
  }
  const type = z
    .string()
    .transform(resolveEntityTypes)
    .pipe(z.array(z.string(), 'Unknown entity type or tag'))
    .transform(
      (types): Predicate =>
        (entity) =>
          types.includes(entity.type),
    )
  const nbt = z.string().transform((text): Predicate => {
    const pattern = parseCustomData(text, version)
    return (entity) => tagMatches(pattern, entity.toNbt())
  })
  const properties = z
    .strictObject({ [entityTypeKey]: type, nbt })
    .partial()
    .transform((tests) => allOf(Object.values(tests)))
  const condition: z.ZodType<Predicate> = z.lazy(() =>
    z.discriminatedUnion(conditionKey, [
      createConditionSchema('entity_properties', { entity: z.literal('this'), predicate: properties }).transform(
        ({ predicate }) => predicate,
      ),
      createConditionSchema('inverted', { term: condition }).transform(({ term }) => not(term)),
      createConditionSchema('all_of', { terms: z.array(condition) }).transform(({ terms }) => allOf(terms)),
      createConditionSchema('any_of', { terms: z.array(condition) }).transform(({ terms }) => anyOf(terms)),
    ]),
  )
  const item = z
    .strictObject({ predicates: z.strictObject({ 'minecraft:custom_data': z.string() }) })
    .transform(({ predicates }) => {
      const pattern = parseCustomData(predicates['minecraft:custom_data'], version)
      return ({ components }: ItemStack) => tagMatches(pattern, components.get('minecraft:custom_data') ?? new Map())
    })
  return {
    properties,
    item,
    conditions: isFutureVersion ? condition : z.union([z.array(condition).transform(allOf), properties]),
  }
}
