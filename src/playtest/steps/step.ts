import type * as z from 'zod'
import { listSchema, objectSchema } from '../../config/schema/collections.ts'
import { integerSchema } from '../../config/schema/numbers.ts'
import { patternSchema, rejectValue } from '../../config/schema/scalars.ts'
import type { Subject } from '../../engine/odds/subject.ts'
import type { Rules } from '../../engine/rules.ts'
import type { Stack } from '../client/stacks.ts'
import type { TestEnvironment } from '../environment/test-environment.ts'
import type { TestPlayer } from '../environment/test-player.ts'

/** A player's latest `kill`, `mine`, `fish`, `chest` or lucky drop `give` step, whose results `expect: { odds: true }` tests. */
export interface Trials {
  subject: Subject
  count: number
  /** The stacks that the player owned before the step. */
  before: Stack[]
}

/** The state that the steps of one scenario share. */
export interface ScenarioContext {
  environment: TestEnvironment
  trials: Map<TestPlayer, Trials>
}

export interface StepAction {
  players: string[]
  /** Resolves with a sentence that says what happened. */
  execute(context: ScenarioContext): Promise<string>
  /** Throws a DropwrightError if the step names something that the config does not have. */
  verify?(rules: Rules): unknown
}

export type StepSchema = z.ZodType<StepAction>
type Arguments<Shape extends z.ZodRawShape> = z.output<z.ZodObject<Shape>>

/** `check` validates a step's arguments on their own, and `verify` validates them against the config. */
interface StepValidators<Values> {
  check?: (values: Values, context: z.RefinementCtx) => void
  verify?: (values: Values, rules: Rules) => unknown
}

export const playerNameSchema = patternSchema(
  /^\.?\w{3,16}$/,
  'A player name must have 3 to 16 letters, digits or underscores.',
)
export const timesSchema = integerSchema(1, 1_000_000).default(1)

/** Defines a step that takes no `player` key. */
export function defineEnvironmentStep<Schema extends z.ZodType>(
  schema: Schema,
  execute: (environment: TestEnvironment, value: z.output<Schema>) => Promise<string>,
): StepSchema {
  return schema.transform((value) => ({ players: [], execute: ({ environment }) => execute(environment, value) }))
}

/** Defines a step whose `execute` is called once, with all the players in its `player` key. */
export function defineGroupStep<Shape extends z.ZodRawShape>(
  shape: Shape,
  execute: (players: TestPlayer[], values: Arguments<Shape>, context: ScenarioContext) => Promise<string>,
  { check, verify }: StepValidators<Arguments<Shape>> = {},
): StepSchema {
  const schema = objectSchema({ ...shape, player: listSchema(playerNameSchema, { min: 1 }) })
  return schema.transform((parsed, refinementContext) => {
    const values = parsed as Arguments<Shape> & { player: string[] }
    const playerNames = [...new Set(values.player)]
    check?.(values, refinementContext)
    const getPlayers = ({ environment }: ScenarioContext) =>
      playerNames.flatMap((name) => environment.players.get(name) ?? [])
    return {
      players: playerNames,
      execute: (context) => execute(getPlayers(context), values, context),
      verify: (rules) => verify?.(values, rules),
    }
  })
}

/** Defines a step whose `execute` runs concurrently for each player, and returns a verb phrase such as "left". */
export function definePlayerStep<Shape extends z.ZodRawShape>(
  shape: Shape,
  execute: (player: TestPlayer, values: Arguments<Shape>, context: ScenarioContext) => Promise<string>,
  validators?: StepValidators<Arguments<Shape>>,
): StepSchema {
  return defineGroupStep(
    shape,
    async (players, values, context) => {
      const [summary] = await Promise.all(players.map((player) => execute(player, values, context)))
      return `${formatPlayerNames(players)} ${summary}`
    },
    validators,
  )
}

export function formatPlayerNames(players: readonly TestPlayer[]): string {
  return players.length > 3
    ? `${players.length} players`
    : new Intl.ListFormat('en').format(players.map(({ name }) => name))
}

/** Reports an issue unless `values` has exactly one of `keys`. */
export function requireExactlyOne(keys: readonly string[], values: object, context: z.RefinementCtx): void {
  const count = Object.entries(values).filter(([key, value]) => keys.includes(key) && value !== undefined).length
  if (count === 1) return
  rejectValue(context, count === 0 ? 'missing-key' : 'conflicting-keys', `Give exactly one of: ${keys.join(', ')}.`)
}
