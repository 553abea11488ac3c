import { Distribution } from '../distribution.ts'
import type { LuckyDrop, Outcome } from '../events.ts'
import type { Tier, WeightedPrize } from '../lucky/rules.ts'
import type { TierProgression } from '../lucky/tier-progression.ts'
import { NONE, createPerEventTable, type OddsTable } from './odds-table.ts'

type Prize = WeightedPrize['prize']

function describePrize(prize: Prize): string {
  if (prize.kind === 'command') return `/${prize.commands.join(' /')}`
  if (prize.kind === 'card') {
    return `${prize.count} ${prize.id ?? prize.rarity} card${prize.series && !prize.id ? ` of ${prize.series}` : ''}`
  }
  const name = prize.name === undefined ? '' : ` "${prize.name.replaceAll(/<[^<>]+>/g, '')}"`
  const enchantments = Object.entries(prize.enchantments ?? {}).map(([id, level]) => `${id} ${level}`)
  return `${prize.count} ${prize.item}${name}${enchantments.length > 0 ? ` (${enchantments.sort().join(', ')})` : ''}`
}

/** Formats the fields of `prize` in which any of `others` differs from it, except the cosmetic `label`. */
function describeDifferences(prize: Prize, others: readonly Prize[]): string {
  return Object.entries(prize)
    .filter(([key]) => key !== 'label')
    .map(([key, value]) => [key, JSON.stringify(value)] as const)
    .filter(([key, json]) => others.some((other) => JSON.stringify(other[key as keyof Prize]) !== json))
    .map(([key, json]) => `, ${key} ${json}`)
    .join('')
}

/**
 * Returns `tier/description` for each prize. Prizes with the same description also get the fields that distinguish
 * them, and identical prizes get a number.
 */
export function getPrizeNames({ id, prizes }: Tier): string[] {
  const prizesByDescription = Map.groupBy(
    prizes.map(({ prize }) => prize),
    describePrize,
  )
  const occurrences = new Map<string, number>()
  return prizes.map(({ prize }) => {
    const description = describePrize(prize)
    const text = description + describeDifferences(prize, prizesByDescription.get(description)!)
    occurrences.set(text, (occurrences.get(text) ?? 0) + 1)
    return `${id}/${text}${occurrences.get(text) === 1 ? '' : ` #${occurrences.get(text)}`}`
  })
}

/** Returns the distribution of outcomes of opening `drop`. Their `rewards` are empty: `prize` identifies the prize. */
export function getOpeningDistribution(
  progression: TierProgression,
  drop: LuckyDrop,
  at: number,
): Distribution<Outcome> {
  return progression.getFinalTierDistribution(drop).flatMap((tier) => {
    const openedDrop = { start: drop.start, tier, taps: progression.getDropType(drop).maxTaps }
    return progression
      .getPrizeDistribution(progression.getTier(openedDrop), at)
      .map<Outcome>((prize) => ({ rewards: [], drop: openedDrop, prize }))
  })
}

/** Creates the tables of a lucky drop's final tier and of its prize. */
export function createOpeningTables(
  scope: string,
  progression: TierProgression,
  drop: LuckyDrop,
  at: number,
): [rarity: OddsTable, prize: OddsTable] {
  const { tiers } = progression.getDropType(drop)
  const prizeNamesByTier = new Map(tiers.map((tier) => [tier.id, getPrizeNames(tier)]))
  const getTierId = (outcome: Outcome): string => outcome.drop?.tier ?? NONE
  const getPrizeName = (outcome: Outcome): string =>
    prizeNamesByTier.get(getTierId(outcome))?.[outcome.prize ?? -1] ?? NONE
  const outcomes = getOpeningDistribution(progression, drop, at)
  const createTable = (name: string, order: string[], getResult: (outcome: Outcome) => string): OddsTable => {
    const odds = new Map(outcomes.map(getResult))
    return createPerEventTable(
      scope,
      name,
      order.map((result) => [result, odds.get(result) ?? 0]),
      getResult,
    )
  }
  return [
    createTable('rarity', [...prizeNamesByTier.keys()], getTierId),
    createTable('prize', [...prizeNamesByTier.values(), NONE].flat(), getPrizeName),
  ]
}

/** Creates the table of one tap: the destination in simple mode, or the next tier in advanced mode. */
export function createTapTables(progression: TierProgression, previous: LuckyDrop): OddsTable[] {
  const drop = progression.normalize(previous)
  if (drop.destination !== undefined) return []
  const scope =
    progression.getDropType(drop).chances.mode === 'simple'
      ? `lucky ${drop.tier}`
      : `tap ${drop.taps + 1} at ${drop.tier}`
  const getResult = (tappedDrop: LuckyDrop | undefined): string => tappedDrop?.destination ?? tappedDrop?.tier ?? NONE
  return [
    createPerEventTable(scope, 'rarity', progression.getTapDistribution(drop).map(getResult), (outcome) =>
      getResult(outcome.drop),
    ),
  ]
}
