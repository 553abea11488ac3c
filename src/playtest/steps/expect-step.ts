import * as z from 'zod'
import { DropwrightError } from '../../common/error.ts'
import { objectSchema } from '../../config/schema/collections.ts'
import { integerSchema } from '../../config/schema/numbers.ts'
import { booleanSchema, idSchema, itemIdSchema, nameSchema, rejectValue } from '../../config/schema/scalars.ts'
import { formatSuggestion } from '../../config/suggest.ts'
import type { Rules } from '../../engine/rules.ts'
import { sumCounts, type Stack } from '../client/stacks.ts'
import type { TestPlayer } from '../environment/test-player.ts'
import { StepFailure } from '../failure.ts'
import { expectOdds } from './expect-odds.ts'
import { defineGroupStep, requireExactlyOne, type StepSchema } from './step.ts'

const countSchema = integerSchema(0, Number.MAX_SAFE_INTEGER).optional()
const boundsShape = { count: countSchema, min: countSchema, max: countSchema }
const cardFilterShape = {
  rarity: idSchema.optional(),
  series: idSchema.optional(),
  id: idSchema.optional(),
  shiny: booleanSchema.optional(),
}

const expectationShape = {
  /** `cards: 3` is short for `cards: { count: 3 }`. */
  cards: z
    .preprocess(
      (input) => (typeof input === 'object' ? input : { count: input }),
      objectSchema({ ...boundsShape, ...cardFilterShape }),
    )
    .optional(),
  item: itemIdSchema.optional(),
  chat: nameSchema.optional(),
  odds: booleanSchema.optional(),
  ...boundsShape,
}
type Expectation = z.output<z.ZodObject<typeof expectationShape>>
type Bounds = Pick<Expectation, keyof typeof boundsShape>

function checkExpectation(values: Expectation, context: z.RefinementCtx): void {
  requireExactlyOne(['cards', 'item', 'chat', 'odds'], values, context)
  const reportConflict = (message: string) => rejectValue(context, 'conflicting-keys', message)
  const { count, min, max } = values.cards ?? values
  if (values.odds === false) reportConflict('"odds: false" would check nothing. Write "odds: true".')
  if ((values.cards ?? values.odds) && (values.count ?? values.min ?? values.max) !== undefined)
    reportConflict('count, min and max apply to item or chat. For cards, write "cards: 3" or "cards: { min: 1 }".')
  if (count !== undefined && (min ?? max) !== undefined) reportConflict('Give either count, or min and max.')
  if ((min ?? 0) > (max ?? Infinity)) reportConflict('min is greater than max, so this could never pass.')
}

/** Throws if a filter matches no card in the config. With a misspelt filter, "count: 0" could never fail. */
function verifyCardFilters({ cards: filters }: Expectation, { cards }: Rules): void {
  for (const key of ['rarity', 'series', 'id'] as const) {
    const input = filters?.[key]
    const values = cards?.cards.map((card) => card[key]) ?? []
    if (input !== undefined && !values.includes(input))
      throw new DropwrightError('unknown-card', `No card has the ${key} "${input}".${formatSuggestion(input, values)}`)
  }
}

/** Returns the inclusive range of counts that pass. Without any bound, the range is one or more. */
function getExpectedRange({ count, min, max }: Bounds): { low: number; high: number; description: string } {
  const [low, high] = [count ?? min ?? (max === undefined ? 1 : 0), count ?? max ?? Infinity]
  const description = low === high ? `${low}` : high === Infinity ? `at least ${low}` : `${low} to ${high}`
  return { low, high, description }
}

function countMatches(player: TestPlayer, { cards, item, chat = '' }: Expectation): { actual: number; label: string } {
  if (item) return { actual: player.countItem(item), label: `× ${item}` }
  if (!cards) return { actual: player.findMessages(chat).length, label: `× "${chat}" in chat` }
  const filters = (['rarity', 'series', 'id', 'shiny'] as const).filter((key) => cards[key] !== undefined)
  const matchingCards = player.cards.filter(({ card }) => filters.every((key) => card?.[key] === cards[key]))
  const details = filters.map((key) => `${key} ${cards[key]}`).join(', ')
  return { actual: sumCounts(matchingCards), label: details ? `× card (${details})` : '× card' }
}

function formatStacks(stacks: readonly Stack[]): string {
  const counts = new Map<string, number>()
  for (const { item, card, count } of stacks) {
    const label = card ? `${card.rarity} card` : item
    counts.set(label, (counts.get(label) ?? 0) + count)
  }
  return [...counts].map(([label, count]) => `${count} × ${label}`).join(', ') || 'nothing'
}

function assertExpectation(player: TestPlayer, expectation: Expectation): string {
  const { low, high, description } = getExpectedRange(expectation.cards ?? expectation)
  const { actual, label } = countMatches(player, expectation)
  if (actual >= low && actual <= high) return `${player.name} has ${actual} ${label}`
  const details = expectation.chat
    ? `the last message was "${player.chat.at(-1)?.text ?? ''}"`
    : `inventory: ${formatStacks(player.stacks)}`
  throw new StepFailure(`${player.name} to have ${description} ${label}`, `${actual} (${details})`)
}

export const expectStep: StepSchema = defineGroupStep(
  expectationShape,
  async (players, expectation, context) => {
    verifyCardFilters(expectation, context.environment.config.rules)
    await context.environment.waitUntilIdle(players)
    const offlinePlayer = players.find((player) => !player.isOnline)
    if (offlinePlayer)
      throw new StepFailure(`${offlinePlayer.name} to be online`, `no connection (${offlinePlayer.client.endReason})`)
    if (expectation.odds) return expectOdds(players, context)
    return players.map((player) => assertExpectation(player, expectation)).join('; ')
  },
  { check: checkExpectation, verify: verifyCardFilters },
)
