import { z } from 'zod'
import type { CommandContext } from '../commands/command-source.ts'
import { runServerFunction } from '../commands/execution.ts'
import { idSchema } from '../syntax/schemas.ts'
import type { Entity } from '../world/entity.ts'
import type { ItemStack } from '../world/item-stack.ts'
import type { DamageSource } from '../world/living.ts'
import type { Player } from '../world/player.ts'
import type { Predicate, PredicateSchemas } from './predicates.ts'

/** The arguments of a simulated trigger. */
export type TriggerEvent =
  | { trigger: 'player_killed_entity'; victim: Entity; source: DamageSource }
  | { trigger: 'using_item'; stack: ItemStack }
  | { trigger: 'player_generates_container_loot'; lootTable: string }

/** Tests whether `event`, which `player` caused, meets a criterion. */
type Criterion = (event: TriggerEvent, player: Player) => boolean

function createCriterionSchema(
  { conditions, properties, item }: PredicateSchemas,
  isFutureVersion: boolean,
): z.ZodType<Criterion> {
  const createTriggerSchema = (name: string) => z.literal([name, `minecraft:${name}`])
  const killConditions = z.strictObject({
    player: conditions.optional(),
    entity: conditions.optional(),
    killing_blow: z.strictObject({ source_entity: properties.optional() }).optional(),
  })
  const matches = (predicate: Predicate | undefined, entity: Entity | undefined): boolean =>
    !predicate || (entity !== undefined && predicate(entity))
  const tableKey = isFutureVersion ? 'loot_tables' : 'loot_table'
  return z.discriminatedUnion('trigger', [
    z.strictObject({ trigger: createTriggerSchema('using_item'), conditions: z.strictObject({ item }) }).transform(
      ({ conditions: expected }): Criterion =>
        (event) =>
          event.trigger === 'using_item' && expected.item(event.stack),
    ),
    z.strictObject({ trigger: createTriggerSchema('impossible') }).transform((): Criterion => () => false),
    z
      .strictObject({ trigger: createTriggerSchema('player_killed_entity'), conditions: killConditions.prefault({}) })
      .transform(
        ({ conditions: expected }): Criterion =>
          (event, player) =>
            event.trigger === 'player_killed_entity' &&
            matches(expected.entity, event.victim) &&
            matches(expected.killing_blow?.source_entity, event.source.cause) &&
            matches(expected.player, player),
      ),
    z
      .strictObject({
        trigger: createTriggerSchema('player_generates_container_loot'),
        conditions: z.strictObject({ [tableKey]: idSchema }),
      })
      .transform(
        ({ conditions: expected }): Criterion =>
          (event) =>
            event.trigger === 'player_generates_container_loot' && event.lootTable === expected[tableKey],
      ),
  ])
}

export function createAdvancementSchema(predicates: PredicateSchemas, isFutureVersion: boolean): z.ZodType<Definition> {
  const criterion = createCriterionSchema(predicates, isFutureVersion)
  return z
    .strictObject({
      parent: idSchema.optional(),
      criteria: z
        .record(z.string(), criterion)
        .refine((criteria) => Object.keys(criteria).length > 0, 'Advancement criteria cannot be empty'),
      requirements: z.array(z.array(z.string()).min(1)).optional(),
      rewards: z.strictObject({ function: idSchema.optional() }).optional(),
      sends_telemetry_event: z.boolean().optional(),
    })
    .refine(
      ({ criteria, requirements }) =>
        !requirements || String([...new Set(requirements.flat())].sort()) === String(Object.keys(criteria).sort()),
      'The requirements do not exactly match the criteria',
    )
}

interface Definition {
  criteria: Record<string, Criterion>
  requirements?: string[][]
  rewards?: { function?: string }
}

export class Advancement {
  readonly id: string
  readonly #criteria: [name: string, criterion: Criterion][]
  readonly #requirements: string[][]
  readonly #reward: string | undefined

  constructor(id: string, { criteria, requirements, rewards }: Definition) {
    this.id = id
    this.#criteria = Object.entries(criteria)
    this.#requirements = requirements ?? this.#criteria.map(([name]) => [name])
    this.#reward = rewards?.function
  }

  isDone(player: Player): boolean {
    const granted = player.advancements.get(this.id)
    return this.#requirements.every((alternatives) => alternatives.some((name) => granted?.has(name)))
  }

  /** Returns whether anything changed. */
  grant(context: CommandContext, player: Player): boolean {
    if (this.isDone(player)) return false
    for (const [name] of this.#criteria) this.award(context, player, name)
    return true
  }

  /** Appends to `met` the criteria that `event` satisfies, unless the advancement is done. */
  collectMetCriteria(player: Player, event: TriggerEvent, met: [Advancement, string][]): void {
    for (const [name, isMet] of this.#criteria) if (isMet(event, player) && !this.isDone(player)) met.push([this, name])
  }

  award(context: CommandContext, player: Player, criterion: string): void {
    const wasDone = this.isDone(player)
    player.advancements.getOrInsert(this.id, new Set()).add(criterion)
    if (this.#reward && !wasDone && this.isDone(player)) runServerFunction(context, this.#reward, player)
  }
}

/**
 * Evaluates the criteria of all advancements before running any reward. A real server runs the rewards in hash order, so
 * here the order depends on the parity of the tick.
 */
export function fireTrigger(context: CommandContext, player: Player, event: TriggerEvent): void {
  const met: [Advancement, string][] = []
  for (const advancement of context.packs.content.advancements.values())
    advancement.collectMetCriteria(player, event, met)
  if (context.world.gameTime % 2 === 1) met.reverse()
  for (const [advancement, criterion] of met) advancement.award(context, player, criterion)
}
