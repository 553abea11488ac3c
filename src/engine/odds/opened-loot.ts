// Loot in which every lucky drop and booster pack is replaced by its contents, so that a figure covers every route.
import { Distribution } from '../distribution.ts'
import type { Engine } from '../engine.ts'
import { getChanceOfAtLeastOne, type Loot, type LootEntry } from '../loot.ts'
import { getCardPath, type LuckyReward, type PackReward } from '../rewards.ts'
import { getOpeningDistribution } from './lucky-tables.ts'

/** The chance that one roll gives a reward, and the mean count that it gives. */
interface RollOdds {
  chance: number
  mean: number
}

/** The odds of one roll, leaving out the contents of lucky drops and packs. Cards are keyed by their path. */
export type RollSummary = Record<'cards' | 'rarities' | 'items', Map<string, RollOdds>>

/** Returns the chance that one roll gives a reward of interest. */
export type Target = (summary: RollSummary) => number

export interface OpenedPool {
  rolls: Distribution<number>
  summary: RollSummary
  /** The results of a roll that are rolled further, each with its probability. */
  branches: (readonly [OpenedLoot, number])[]
}

export type OpenedLoot = readonly OpenedPool[]

const createSummary = (): RollSummary => ({ cards: new Map(), rarities: new Map(), items: new Map() })
const EMPTY_SUMMARY = createSummary()
const summaryCache = new WeakMap<Distribution<LootEntry>, RollSummary>()

export function summarizeEntries(entries: Distribution<LootEntry>): RollSummary {
  return summaryCache.getOrInsertComputed(entries, () => {
    const summary = createSummary()
    const addOdds = (table: Map<string, RollOdds>, key: string, chance: number, count: number): void => {
      const odds = table.getOrInsertComputed(key, () => ({ chance: 0, mean: 0 }))
      odds.chance += chance
      odds.mean += chance * count
    }
    for (const [entry, chance] of entries) {
      if (entry?.kind === 'item') addOdds(summary.items, entry.item, chance, entry.count)
      if (entry?.kind !== 'card') continue
      addOdds(summary.cards, getCardPath(entry), chance, entry.count)
      addOdds(summary.rarities, entry.rarity, chance, entry.count)
    }
    return summary
  })
}

/** Returns the distribution of the prize's loot when a new lucky drop of `tier` is tapped and opened. */
export function getPrizeLootDistribution(engine: Engine, tier: string, at: number): Distribution<Loot> {
  const progression = engine.requireProgression()
  return getOpeningDistribution(progression, progression.createDrop(tier), at).map(({ drop, prize }) =>
    drop && prize !== undefined
      ? engine.getLoot({ kind: 'prize', prize: progression.getTier(drop).prizes[prize]!.prize, at }).pools
      : [],
  )
}

export function isUnopened(entry: LootEntry): entry is LuckyReward | PackReward {
  return entry?.kind === 'lucky' || entry?.kind === 'pack'
}

function openReward(engine: Engine, reward: LuckyReward | PackReward, at: number): OpenedPool {
  const contents =
    reward.kind === 'lucky'
      ? getPrizeLootDistribution(engine, reward.tier, at)
      : Distribution.certain(engine.getLoot({ kind: 'pack', pack: reward.pack, at }).pools)
  const branches = Array.from(contents, ([loot, chance]) => [openLoot(engine, loot, at), chance] as const)
  return { rolls: Distribution.certain(reward.count), summary: EMPTY_SUMMARY, branches }
}

/** Opens every lucky drop and pack of `loot`, with the series that are active at `at`. */
export function openLoot(engine: Engine, loot: Loot, at: number): OpenedLoot {
  return loot.map(({ rolls, entries }) => ({
    rolls,
    summary: summarizeEntries(entries),
    branches: entries.values.flatMap((entry, index) =>
      isUnopened(entry) ? [[[openReward(engine, entry, at)], entries.probabilities[index]!] as const] : [],
    ),
  }))
}

/** Returns the exact chance that one event gives at least one reward of `target`. */
export function getHitChance(loot: OpenedLoot, target: Target): number {
  return loot.reduce((chanceSoFar, { rolls, summary, branches }) => {
    const chancePerRoll = branches.reduce(
      (sum, [contents, chance]) => sum + chance * getHitChance(contents, target),
      target(summary),
    )
    if (chancePerRoll === 0) return chanceSoFar
    return chanceSoFar + (1 - chanceSoFar) * rolls.mean((count) => getChanceOfAtLeastOne(chancePerRoll, count))
  }, 0)
}

/** Returns how often one event rolls each summary, on average. */
export function getMeanRolls(loot: OpenedLoot): Map<RollSummary, number> {
  const meanRolls = new Map<RollSummary, number>()
  const addPools = (pools: OpenedLoot, weight: number): void => {
    for (const { rolls, summary, branches } of pools) {
      const mean = weight * rolls.mean((count) => count)
      if (mean === 0) continue
      meanRolls.set(summary, (meanRolls.get(summary) ?? 0) + mean)
      for (const [contents, chance] of branches) addPools(contents, mean * chance)
    }
  }
  addPools(loot, 1)
  return meanRolls
}

/** Returns the mean count per event of each card, rarity or item. */
export function getMeanCounts(loot: OpenedLoot, table: keyof RollSummary): Map<string, number> {
  const means = new Map<string, number>()
  for (const [summary, rolls] of getMeanRolls(loot)) {
    for (const [key, { mean }] of summary[table]) means.set(key, (means.get(key) ?? 0) + rolls * mean)
  }
  return means
}

/** Creates the target of any of `keys`, which must be distinct. */
export function createTarget(table: keyof RollSummary, ...keys: string[]): Target {
  return (summary) => keys.reduce((sum, key) => sum + (summary[table].get(key)?.chance ?? 0), 0)
}

export const getPathRarity = (path: string): string => path.slice(0, path.indexOf('/'))

/** Groups the paths of the cards that `loot` can give. The cards of a group share a rarity, and their odds in every roll. */
export function groupEquivalentCards(loot: OpenedLoot): string[][] {
  const signatures = new Map<string, string>()
  for (const [index, { cards }] of [...getMeanRolls(loot).keys()].entries()) {
    const labels = new Map<number, string>()
    for (const [path, { chance, mean }] of cards) {
      const label = labels.getOrInsertComputed(chance, () => ` ${index}:${chance.toExponential(11)}:`)
      signatures.set(path, `${signatures.get(path) ?? getPathRarity(path)}${label}${Math.round(mean / chance)}`)
    }
  }
  return [...Map.groupBy(signatures.keys(), (path) => signatures.get(path)).values()]
}
