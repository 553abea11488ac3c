// The odds of an event through every route: its direct drop, pity, and what its sources give once that is opened.
import { computeLongRunChance, getRarityChance } from '../cards/pity.ts'
import type { CardRules } from '../cards/rules.ts'
import { Distribution } from '../distribution.ts'
import type { Engine, EventLoot } from '../engine.ts'
import { createPool } from '../loot.ts'
import { getSourceName } from './odds-table.ts'
import {
  createTarget,
  getHitChance,
  getMeanCounts,
  getPathRarity,
  groupEquivalentCards,
  type OpenedLoot,
  openLoot,
  type Target,
} from './opened-loot.ts'
import { type CardGroup, estimatePityCorrection, type PityProcess } from './pity-correction.ts'
import { computeCompletion } from './series-completion.ts'
import {
  computeCardQuantilesWithPity,
  computeTrialQuantileWithPity,
  CONFIDENCES,
  type Quantiles,
  toQuantiles,
} from './waiting-time.ts'

/** The simulation budget for the effect of pity, shared by all series. */
const MAX_SIMULATION_STEPS = 300_000

/** Mean counts per event: of cards by rarity, and of items by id. What cannot be won is omitted. */
export type ExpectedRewards = Record<'cards' | 'items', Record<string, number>>

export interface TargetOdds {
  /** The long-run mean count per event. */
  mean: number
  /** The events until the first one, from miss counts of 0. Absent if it is too expensive to compute. */
  events?: Quantiles
}

export interface OverallCompletion {
  /** How many of the series' cards the event can lead to, and how many it cannot. */
  cards: number
  unreachable: number
  /** The mean events to find them all. */
  events: number
  /** The margin of error of `events`, or 0 if it is exact. */
  error: number
}

export interface OverallOdds {
  any?: TargetOdds
  rarity: Record<string, TargetOdds>
  card: Record<string, TargetOdds>
  completion: Record<string, OverallCompletion>
}

type RoutedLoot = Pick<EventLoot, 'direct' | 'sources' | 'pities'>

const ANY_CARD: Target = ({ rarities }) => rarities.values().reduce((sum, { chance }) => sum + chance, 0)
const getUnionChance = (first: number, second: number): number => first + (1 - first) * second

/** The routes by which one event gives rewards. Lucky drops and packs are opened at `at`. */
export class RewardRoutes {
  readonly #rules: CardRules | undefined
  readonly #direct: OpenedLoot
  readonly #indirect: OpenedLoot
  /** Keyed by route name. Pity is a pool that rolls at its long-run rate. */
  readonly #routes = new Map<string, OpenedLoot>()
  /** Keyed by rarity. `forced` is the loot of one forced drop. */
  readonly #pities = new Map<string, PityProcess & { forced: OpenedLoot }>()

  constructor(engine: Engine, { direct, sources, pities }: RoutedLoot, at: number) {
    this.#rules = engine.rules.cards
    this.#direct = openLoot(engine, direct, at)
    this.#indirect = openLoot(engine, sources, at)
    this.#routes.set('direct', this.#direct)
    for (const [index, { entries }] of sources.entries()) {
      const reward = entries.values.find((entry) => entry !== undefined)
      this.#addRoute(getSourceName(reward) ?? 'source', this.#indirect[index]!)
    }
    for (const pity of pities) {
      const base = getRarityChance(direct[0]!, pity.rarity)
      const longRun = computeLongRunChance(pity, base)
      if (longRun <= base * (1 + 1e-12)) continue
      const cards = engine.catalog!.getActiveSet(at).getDistribution({ rarity: pity.rarity })
      const forced = openLoot(engine, [createPool(cards)], at)
      this.#pities.set(pity.rarity, { pity, base, longRun, forced })
      this.#addRoute('pity', { ...forced[0]!, rolls: Distribution.chance(longRun - base).map(Number) })
    }
  }

  /** Returns the exact chance that one event leads to at least one card of `rarity`, unless pity forces one. */
  getRarityChance(rarity: string): number {
    return this.#getChance(createTarget('rarities', rarity))
  }

  getExpected(): ExpectedRewards {
    return this.#getExpected([...this.#routes.values()].flat())
  }

  /** Returns each route's part of `getExpected`. A route without cards and items is omitted. */
  getExpectedByRoute(): Record<string, ExpectedRewards> {
    const routes = Array.from(this.#routes, ([name, loot]) => [name, this.#getExpected(loot)] as const)
    return Object.fromEntries(routes.filter(([, { cards, items }]) => Object.keys({ ...cards, ...items }).length > 0))
  }

  getOverallOdds(): OverallOdds {
    const loot = [...this.#routes.values()].flat()
    const rarityMeans = Object.entries(this.#getExpected(loot).cards)
    if (rarityMeans.length === 0) return { rarity: {}, card: {}, completion: {} }
    const getQuantiles = (target: Target, rarities: string[]): Quantiles => {
      const pities = rarities.flatMap((rarity) => this.#pities.get(rarity)?.pity ?? [])
      const chance = this.#getChance(target)
      return toQuantiles(CONFIDENCES.map((confidence) => computeTrialQuantileWithPity(pities, chance, confidence)))
    }
    const cardMeans = getMeanCounts(loot, 'cards')
    const ranks = new Map(rarityMeans.map(([rarity], rank) => [rarity, rank]))
    const getRank = ([path]: string[]): number => ranks.get(getPathRarity(path!))!
    const groups = groupEquivalentCards(loot).sort((a, b) => getRank(a) - getRank(b))
    const cards = groups.flatMap((paths) => {
      const path = paths[0]!
      const events = this.#pities.has(getPathRarity(path))
        ? this.#getCardQuantilesWithPity(path)
        : getQuantiles(createTarget('cards', path), [])
      const odds = { mean: cardMeans.get(path)!, events }
      return paths.map((cardPath) => [cardPath, odds] as const)
    })
    return {
      any: {
        mean: rarityMeans.reduce((sum, [, mean]) => sum + mean, 0),
        events: getQuantiles(ANY_CARD, [...this.#pities.keys()]),
      },
      rarity: Object.fromEntries(
        rarityMeans.map(([id, mean]) => [id, { mean, events: getQuantiles(createTarget('rarities', id), [id]) }]),
      ),
      card: Object.fromEntries(cards),
      completion: this.#getCompletions(groups),
    }
  }

  #addRoute(name: string, pool: OpenedLoot[number]): void {
    this.#routes.set(name, [...(this.#routes.get(name) ?? []), pool])
  }

  #getChance(target: Target): number {
    return getUnionChance(getHitChance(this.#direct, target), getHitChance(this.#indirect, target))
  }

  #getExpected(loot: OpenedLoot): ExpectedRewards {
    const means = getMeanCounts(loot, 'rarities')
    const cards = (this.#rules?.rarities ?? []).flatMap(({ id }) =>
      means.has(id) ? [[id, means.get(id)!] as const] : [],
    )
    const items = [...getMeanCounts(loot, 'items')].filter(([, mean]) => mean > 0).sort(([, a], [, b]) => b - a)
    return { cards: Object.fromEntries(cards), items: Object.fromEntries(items) }
  }

  #getCardQuantilesWithPity(path: string): Quantiles | undefined {
    const { pity, base, forced } = this.#pities.get(getPathRarity(path))!
    const [card, share, indirect] = [this.#direct, forced, this.#indirect].map((loot) =>
      getHitChance(loot, createTarget('cards', path)),
    )
    const trials = computeCardQuantilesWithPity(
      pity,
      { rarity: base, card: card!, share: share!, indirect },
      CONFIDENCES,
    )
    return trials && toQuantiles(trials)
  }

  /** Returns the long-run chance that an event gives one of `paths`. Different rarities' pity counts as independent. */
  #getLongRunChance(paths: string[]): number {
    const target = createTarget('cards', ...paths)
    let directChance = getHitChance(this.#direct, target)
    for (const [rarity, { base, longRun, forced }] of this.#pities) {
      const forcedChance = getHitChance(forced, target) * (longRun - base)
      // A forced card and a direct card of the same rarity exclude each other.
      const isSameRarity = paths.every((path) => getPathRarity(path) === rarity)
      directChance = isSameRarity ? directChance + forcedChance : getUnionChance(directChance, forcedChance)
    }
    return getUnionChance(directChance, getHitChance(this.#indirect, target))
  }

  #getCompletions(groups: readonly string[][]): Record<string, OverallCompletion> {
    const groupsBySeries = new Map<string, string[][]>()
    for (const group of groups) {
      for (const [series, paths] of Map.groupBy(group, (path) => path.split('/')[1]!)) {
        groupsBySeries.getOrInsertComputed(series, () => []).push(paths)
      }
    }
    const cardsBySeries = Map.groupBy(this.#rules!.cards, ({ series }) => series)
    const completions = Array.from(groupsBySeries, ([series, seriesGroups]) => {
      const { mean, error } = computeCompletion(seriesGroups, (paths) => this.#getLongRunChance(paths))
      const correction = seriesGroups.some(([path]) => this.#pities.has(getPathRarity(path!)))
        ? estimatePityCorrection(
            seriesGroups.map((paths) => this.#describeGroup(paths)),
            MAX_SIMULATION_STEPS / groupsBySeries.size,
          )
        : { mean: 0, error: 0 }
      const cards = seriesGroups.flat().length
      const unreachable = cardsBySeries.get(series)!.length - cards
      return [
        series,
        { cards, unreachable, events: Math.max(1, mean + correction.mean), error: error + correction.error },
      ] as const
    })
    return Object.fromEntries(completions)
  }

  #describeGroup(paths: string[]): CardGroup {
    const path = paths[0]!
    const target = createTarget('cards', path)
    const process = this.#pities.get(getPathRarity(path))
    return {
      size: paths.length,
      chance: this.#getLongRunChance([path]),
      directChance: getHitChance(this.#direct, target),
      forcedShare: getHitChance(process?.forced ?? [], target),
      process,
    }
  }
}
