import type { MobGroup } from '../cards/rules.ts'
import type { Engine } from '../engine.ts'
import { NATURAL_DROPS } from '../fortune/natural-drops.ts'
import { createPool, NOTHING } from '../loot.ts'
import { type AppliedModifier, listAppliedModifiers } from './applied-modifiers.ts'
import { type CardStatistics, computeCardStatistics } from './card-statistics.ts'
import { getLimits, type Limits } from './limits.ts'
import { getPrizeNames } from './lucky-tables.ts'
import { createOddsModel } from './odds-model.ts'
import type { OddsTable } from './odds-table.ts'
import { type ExpectedRewards, type OverallOdds, RewardRoutes } from './overall-odds.ts'
import { type Subject, formatSubject } from './subject.ts'

/** Numbers keyed by table name, then by result. */
export type TableMap = Record<string, Record<string, number>>

/** Odds, as plain JSON data. The card statistics cover the direct drop alone, and are present only for a kill. */
export interface Odds extends Partial<CardStatistics> {
  subject: string
  /** For a kill: the mob's group. */
  group?: MobGroup
  /** The mean rewards per event through every route, with lucky drops and packs opened, and with pity. */
  expected: ExpectedRewards
  /** Each route's part of `expected`: `direct`, `pity`, `lucky TIER`, `pack ID` or `card PATH`. */
  routes: Record<string, ExpectedRewards>
  /** Waiting times and series completion through every route. */
  overall: OverallOdds
  /** The modifiers that apply. Every figure includes them. */
  modifiers: AppliedModifier[]
  limits: Limits
  /** The probabilities of each table sum to 1. */
  tables: TableMap
  /** The names of the tables whose probabilities are per dropped card. The others are per event. */
  perCard: string[]
  /** For each lucky drop and pack that the subject can also give, the distribution of its count. */
  sources: TableMap
  /** The configured weights from which a table is derived. */
  weights: TableMap
  /** For a break: the mean count of each item, under this config and in vanilla. */
  means?: Record<string, { ours: number; vanilla?: number }>
  notes: string[]
}

/** The mean rewards of `events` events an hour. */
export interface HourlyOutput extends ExpectedRewards {
  events: number
}

export function computeHourlyOutput({ cards, items }: ExpectedRewards, events: number): HourlyOutput {
  const scale = (means: Record<string, number>): Record<string, number> =>
    Object.fromEntries(Object.entries(means).map(([key, mean]) => [key, mean * events]))
  return { events, cards: scale(cards), items: scale(items) }
}

function toTableMap(tables: readonly OddsTable[]): TableMap {
  return Object.fromEntries(tables.map(({ name, odds }) => [name, Object.fromEntries(odds)]))
}

/** The mean of a table whose results are counts. */
function computeMeanCount(table: Record<string, number> = {}): number {
  return Object.entries(table).reduce((sum, [count, probability]) => sum + Number(count) * probability, 0)
}

function getWeights({ catalog, progression }: Engine, subject: Subject, at: number): TableMap {
  if (subject.kind === 'lucky' && progression) {
    const prizes = progression
      .getDropType(progression.createDrop(subject.tier))
      .tiers.flatMap((tier) => getPrizeNames(tier).map((name, index) => [name, tier.prizes[index]!.weight] as const))
    return { prize: Object.fromEntries(prizes) }
  }
  if (subject.kind !== 'kill' || subject.mob === 'player' || !catalog) return {}
  const group = catalog.getMobGroup(subject.mob)
  const { rarities, bossRarity } = catalog.rules
  if (catalog.findCustomPool({ ...subject, at }) || (group === 'boss' && bossRarity !== undefined)) return {}
  return { rarity: Object.fromEntries(rarities.map(({ id, weights }) => [id, weights[group] ?? 0])) }
}

/** Returns the exact odds of `subject`. `at`, in milliseconds since 1970, determines which schedules are active. */
export function computeOdds(engine: Engine, subject: Subject, at: number): Odds {
  const { routes: loot, mob, tables, sources, pities, notes } = createOddsModel(engine, subject, at)
  const routes = new RewardRoutes(engine, { ...loot, pities }, at)
  const isOpening = subject.kind === 'lucky' || subject.kind === 'pack'
  if (!isOpening && subject.dimension !== undefined && !engine.allowsDimension(subject.dimension)) {
    notes.push(`The world list allows no rewards in ${subject.dimension}.`)
  }
  const odds: Odds = {
    subject: formatSubject(subject),
    ...(mob !== undefined && mob !== 'player' && engine.catalog && { group: engine.catalog.getMobGroup(mob) }),
    expected: routes.getExpected(),
    routes: routes.getExpectedByRoute(),
    overall: routes.getOverallOdds(),
    modifiers: listAppliedModifiers(loot.multipliers),
    limits: isOpening ? {} : getLimits(engine.rules, subject.kind === 'kill' ? { ...subject, mob: mob! } : subject),
    tables: toTableMap(tables),
    perCard: tables.filter(({ per }) => per === 'card').map(({ name }) => name),
    sources: toTableMap(sources),
    weights: getWeights(engine, subject, at),
    notes,
  }
  if (subject.kind === 'kill' && engine.catalog) {
    const { catalog } = engine
    return {
      ...odds,
      ...computeCardStatistics(catalog.rules, catalog.getActiveSet(at), loot.direct[0] ?? createPool(NOTHING), pities),
    }
  }
  if (subject.kind !== 'break') return odds
  const vanilla = NATURAL_DROPS.has(subject.block)
    ? toTableMap(createOddsModel(engine, { ...subject, vanilla: true }, at).tables)
    : undefined
  const means = Object.keys({ ...odds.tables, ...vanilla }).map(
    (item) =>
      [
        item,
        { ours: computeMeanCount(odds.tables[item]), vanilla: vanilla && computeMeanCount(vanilla[item]) },
      ] as const,
  )
  return { ...odds, means: Object.fromEntries(means) }
}
