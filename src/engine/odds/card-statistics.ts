// Statistics of a kill's direct drop alone. overall-odds.ts covers every route.
import type { ActiveCardSet } from '../cards/active-card-set.ts'
import { getRarityChance, computeLongRunChance } from '../cards/pity.ts'
import type { CardRules, Pity } from '../cards/rules.ts'
import { getChanceOfAtLeastOne, type Pool, createPool } from '../loot.ts'
import { getCardPath } from '../rewards.ts'
import { computeMeanKillsToCollect } from './coupon-collector.ts'
import { summarizeEntries } from './opened-loot.ts'
import {
  computeTrialQuantile,
  computeCardQuantilesWithPity,
  computeTrialQuantileWithPity,
  CONFIDENCES,
  type Quantiles,
  toQuantiles,
} from './waiting-time.ts'

export interface CardPityOdds {
  /** The chance that a kill gives it, without pity. */
  base: number
  /** The long-run fraction of kills that give it, with pity. */
  longRun: number
  /** Counted from a miss count of 0. Absent if the waiting time is too expensive to compute. */
  kills?: Quantiles
}

/** The odds of a rarity, and of each of its cards. */
interface RarityPityOdds extends Required<CardPityOdds> {
  cards: Record<string, CardPityOdds>
}

export interface SeriesCompletion {
  /** How many of the series' cards this mob drops, and how many it does not. */
  cards: number
  unreachable: number
  /** The mean kills to find them all, without pity. */
  kills: number
  /** False for a large series of which one kill can drop several cards: `kills` is then an approximation. */
  exact: boolean
}

export interface CardStatistics {
  /** Without pity: for `any` card, for each rarity and for each card. */
  killsFor: {
    any?: Quantiles
    rarity: Record<string, Quantiles>
    card: Record<string, Quantiles>
  }
  pity: Record<string, RarityPityOdds>
  completion: Record<string, SeriesCompletion>
}

/** `chances` maps each card's path to its chance per kill without pity. */
function computePityOdds(
  pity: Pity,
  pool: Pool,
  activeSet: ActiveCardSet,
  chances: ReadonlyMap<string, number>,
): RarityPityOdds {
  const base = getRarityChance(pool, pity.rarity)
  const longRun = computeLongRunChance(pity, base)
  const oddsByChance = new Map<number, CardPityOdds>()
  const forcedCardChances = getCardChances(createPool(activeSet.getDistribution({ rarity: pity.rarity })))
  const cards = [...forcedCardChances.keys()].map((path) => {
    const [card, share] = [chances.get(path) ?? 0, 1 / forcedCardChances.size]
    const odds = oddsByChance.getOrInsertComputed(card, () => {
      const trials = computeCardQuantilesWithPity(pity, { rarity: base, card, share }, CONFIDENCES)
      const kills = trials && toQuantiles(trials)
      return { base: card, longRun: card + (longRun - base) * share, kills }
    })
    return [path, odds] as const
  })
  const quantiles = CONFIDENCES.map((confidence) => computeTrialQuantileWithPity([pity], base, confidence))
  return { base, longRun, kills: toQuantiles(quantiles), cards: Object.fromEntries(cards) }
}

/** The chance that one roll of the pool gives each card, shiny or not. */
function getCardChances({ entries }: Pool): Map<string, number> {
  return new Map(Array.from(summarizeEntries(entries).cards, ([path, { chance }]) => [path, chance]))
}

export function computeCardStatistics(
  rules: CardRules,
  activeSet: ActiveCardSet,
  pool: Pool,
  pities: readonly Pity[],
): CardStatistics {
  const chancesPerRoll = pool.rolls.values.some((count) => count > 0) ? getCardChances(pool) : new Map<string, number>()
  const getChancePerKill = (chance: number): number => pool.rolls.mean((count) => getChanceOfAtLeastOne(chance, count))
  const getQuantiles = (chance: number): Quantiles =>
    toQuantiles(CONFIDENCES.map((confidence) => computeTrialQuantile(chance, confidence)))
  const getQuantilesByName = (chances: (readonly [string, number])[]): Record<string, Quantiles> =>
    Object.fromEntries(chances.flatMap(([name, chance]) => (chance > 0 ? [[name, getQuantiles(chance)]] : [])))

  const chancesPerKill = new Map([...chancesPerRoll].map(([path, chance]) => [path, getChancePerKill(chance)]))
  const completion = rules.series.flatMap(({ id }) => {
    const cards = rules.cards.filter(({ series }) => series === id)
    const chances = cards.flatMap((card) => chancesPerRoll.get(getCardPath(card)) ?? [])
    if (chances.length === 0) return []
    const { kills, exact } = computeMeanKillsToCollect(chances, pool.rolls)
    return [[id, { cards: chances.length, unreachable: cards.length - chances.length, kills, exact }] as const]
  })
  return {
    killsFor: {
      ...(chancesPerRoll.size > 0 && {
        any: getQuantiles(getChancePerKill(pool.entries.chanceOf((entry) => entry !== undefined))),
      }),
      rarity: getQuantilesByName(rules.rarities.map(({ id }) => [id, getRarityChance(pool, id)])),
      card: getQuantilesByName([...chancesPerKill]),
    },
    pity: Object.fromEntries(
      pities.map((pity) => [pity.rarity, computePityOdds(pity, pool, activeSet, chancesPerKill)]),
    ),
    completion: Object.fromEntries(completion),
  }
}
