import type { Outcome } from '../events.ts'
import { type Loot, getTotalDistribution } from '../loot.ts'
import { createItemCounter, getCardPath, type Reward } from '../rewards.ts'

export const NONE = 'none'

/** The exact odds of one aspect of a roll, such as its rarity, and how to read that aspect from an outcome. */
export interface OddsTable {
  /** What is rolled, such as `kill hostile`. The audit merges tables that have the same scope and name. */
  scope: string
  name: string
  /** The unit of one trial: an event, or a dropped card. */
  per: 'event' | 'card'
  /** The probability of each possible result, in display order. They sum to 1. */
  odds: ReadonlyMap<string, number>
  /** Calls `count` for each result that the outcome holds. */
  countResults(outcome: Outcome, count: (result: string, times: number) => void): void
}

export function createPerEventTable(
  scope: string,
  name: string,
  odds: Iterable<readonly [string, number]>,
  getResult: (outcome: Outcome) => string,
): OddsTable {
  return {
    scope,
    name,
    per: 'event',
    odds: new Map([...odds].filter(([, probability]) => probability > 0)),
    countResults: (outcome, count) => count(getResult(outcome), 1),
  }
}

/** Creates the table of the sum of `measure` over the rewards of one event. */
export function createCountTable(
  scope: string,
  name: string,
  loot: Loot,
  measure: (reward: Reward) => number,
): OddsTable {
  const counts = [...getTotalDistribution(loot, measure)].sort(([a], [b]) => a - b)
  return createPerEventTable(
    scope,
    name,
    counts.map(([count, probability]) => [String(count), probability]),
    ({ rewards }) => String(rewards.reduce((total, reward) => total + measure(reward), 0)),
  )
}

export function createItemTables(scope: string, items: readonly string[], loot: Loot): OddsTable[] {
  return items.map((item) => createCountTable(scope, item, loot, createItemCounter(item)))
}

export function getSourceName(reward: Reward | undefined): string | undefined {
  if (reward?.kind === 'lucky') return `lucky ${reward.tier}`
  if (reward?.kind === 'card' && reward.fromSource) return `card ${getCardPath(reward)}`
  return reward?.kind === 'pack' ? `pack ${reward.pack}` : undefined
}

/** Creates a count table for each lucky drop, pack and particular card that `loot` can give. */
export function createSourceTables(scope: string, loot: Loot): OddsTable[] {
  const names = new Set(loot.flatMap(({ entries }) => entries.values.flatMap((entry) => getSourceName(entry) ?? [])))
  return [...names].map((name) =>
    createCountTable(scope, name, loot, (reward) =>
      'count' in reward && getSourceName(reward) === name ? reward.count : 0,
    ),
  )
}
