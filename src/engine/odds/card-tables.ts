import { getForcedChance, isOfRarity } from '../cards/pity.ts'
import type { Pity, Rarity } from '../cards/rules.ts'
import { Distribution } from '../distribution.ts'
import type { Outcome } from '../events.ts'
import { getChanceOfAny, type Loot, type LootEntry, NOTHING, type Pool } from '../loot.ts'
import { getCardPath, type CardReward, type Reward } from '../rewards.ts'
import { createCountTable, NONE, createPerEventTable, type OddsTable } from './odds-table.ts'

/** Returns the cards of the roll itself. Cards from pity or from a source are counted in separate tables. */
function getRolledCards({ rewards, pity }: Outcome): CardReward[] {
  return rewards.filter(
    (reward): reward is CardReward => reward.kind === 'card' && !reward.fromSource && !pity?.includes(reward.rarity),
  )
}

const getShinyLabel = (card: CardReward): string => (card.shiny ? 'shiny' : 'plain')

/** Creates the table of the fraction of dropped cards that has each label, or no table if `loot` gives no cards. */
function createPerCardTables(
  scope: string,
  name: string,
  loot: Loot,
  getLabel: (card: CardReward) => string,
): OddsTable[] {
  const weights = loot.flatMap(({ rolls, entries }) => {
    const meanRolls = rolls.mean((count) => count)
    return [...entries].flatMap(([entry, probability]) =>
      entry?.kind === 'card' && meanRolls > 0 ? [[getLabel(entry), meanRolls * probability] as const] : [],
    )
  })
  if (weights.length === 0) return []
  const countResults: OddsTable['countResults'] = (outcome, count) => {
    for (const card of getRolledCards(outcome)) count(getLabel(card), card.count)
  }
  return [{ scope, name, per: 'card', odds: new Map(Distribution.weighted(weights, NONE)), countResults }]
}

/** Creates the table of the highest rarity that a kill drops. Rarities rank in the order of rarities.yml. */
function createRarityTable(scope: string, pool: Pool, rarities: readonly Rarity[]): OddsTable {
  const ranks = new Map(rarities.map(({ id }, rank) => [id, rank]))
  const getRank = (reward: Reward): number => (reward.kind === 'card' ? (ranks.get(reward.rarity) ?? -1) : -1)
  const cumulative = rarities.map((_, rank) => getChanceOfAny([pool], (reward) => getRank(reward) >= rank))
  const missChance = pool.entries.chanceOf((entry) => entry === undefined)
  const odds = rarities.map(({ id }, rank) => [id, cumulative[rank]! - (cumulative[rank + 1] ?? 0)] as const)
  odds.push([NONE, pool.rolls.mean((count) => missChance ** count)])
  const getResult = (outcome: Outcome): string =>
    rarities[Math.max(-1, ...getRolledCards(outcome).map(getRank))]?.id ?? NONE
  return createPerEventTable(scope, 'rarity', odds, getResult)
}

export function createCardCountTable(scope: string, loot: Loot): OddsTable {
  const table = createCountTable(scope, 'cards', loot, (reward) => (reward.kind === 'card' ? reward.count : 0))
  return {
    ...table,
    countResults: (outcome, count) => table.countResults({ rewards: getRolledCards(outcome) }, count),
  }
}

export function createKillTables(scope: string, pool: Pool, rarities: readonly Rarity[]): OddsTable[] {
  const rarity = createRarityTable(scope, pool, rarities)
  const shiny = createPerCardTables(scope, 'shiny', [pool], getShinyLabel)
  if (pool.rolls.values.some((count) => count > 1)) {
    const perCard = createPerCardTables(scope, 'card', [pool], getCardPath)
    return [rarity, createCardCountTable(scope, [pool]), ...perCard, ...shiny]
  }
  const getName = (entry: LootEntry): string => (entry?.kind === 'card' ? getCardPath(entry) : NONE)
  const odds = pool.rolls.flatMap((count) => (count > 0 ? pool.entries : NOTHING).map(getName))
  const card = createPerEventTable(scope, 'card', odds, (outcome) => getName(getRolledCards(outcome)[0]))
  return [rarity, card, ...shiny]
}

/** Creates the per-card tables of a pack or an upgrade. */
export function createBatchTables(scope: string, loot: Loot): OddsTable[] {
  return [
    ...createPerCardTables(scope, 'rarity', loot, (card) => card.rarity),
    ...createPerCardTables(scope, 'card', loot, getCardPath),
    ...createPerCardTables(scope, 'shiny', loot, getShinyLabel),
  ]
}

/** Creates the table of whether pity forces a card of `rarity` after a kill's own roll missed it. */
export function createPityTable(rarity: string, chance: number): OddsTable {
  const getName = (isAdded: boolean | undefined): string => (isAdded ? 'added' : NONE)
  const odds = Distribution.chance(chance).map(getName)
  return createPerEventTable('pity', `pity ${rarity}`, odds, ({ pity }) => getName(pity?.includes(rarity)))
}

const pityTableCache = new WeakMap<Pity, Map<number, OddsTable>>()

/** Returns a pity table for each rarity that the kill's own roll missed, with the chance at the player's miss count. */
export function getPityTables(
  pities: readonly Pity[],
  missCounts: Record<string, number> | undefined,
  outcome: Outcome,
): OddsTable[] {
  return pities.flatMap((pity) => {
    const { rarity } = pity
    const isFound = outcome.rewards.some(isOfRarity(rarity))
    if (isFound && !outcome.pity?.includes(rarity)) return []
    const chance = getForcedChance(pity, missCounts?.[rarity] ?? 0)
    const tablesByChance = pityTableCache.getOrInsertComputed(pity, () => new Map())
    return tablesByChance.getOrInsertComputed(chance, () => createPityTable(rarity, chance))
  })
}
