import { Distribution } from '../distribution.ts'
import { type LootEntry, type Loot, NOTHING, createPool } from '../loot.ts'
import * as formulas from './formulas.ts'
import type { Amount, BlockYield, Chance, Drop } from './rules.ts'

function getAmountDistribution(amount: Amount, level: number): Distribution<number> {
  switch (amount.formula) {
    case 'uniform':
      return Distribution.between(amount.min, amount.max)
    case 'weighted':
      return formulas.weighted(level, amount.min, amount.maxBase)
    case 'binomial':
      return formulas.binomial(level, amount.min, amount.minRolls, amount.chance)
    case 'discrete':
      return formulas.discrete(level, amount.min, amount.maxBase)
    case 'oreDrops':
      return formulas.oreDrops(level, amount.min, amount.max)
    case 'uniformBonus':
      return formulas.uniformBonus(level, amount.min, amount.max, amount.perLevel)
  }
}

/** Returns the distribution of whether the drop occurs at Fortune `level`. */
export function getChanceDistribution(chance: Chance | undefined, level: number): Distribution<boolean> {
  switch (chance?.formula) {
    case undefined:
      return Distribution.certain(true)
    case 'bonusChanceDivisor':
      return formulas.bonusChanceDivisor(level, chance.divisorBase, chance.divisorSubtractPerLevel)
    case 'bonusChanceFixed':
      return formulas.bonusChanceFixed(level, chance.chanceBase, chance.addedChancePerLevel)
    case 'table':
      return Distribution.chance(chance.chances[level] ?? chance.chances.at(-1) ?? 0)
  }
}

/** Returns the distribution of the item count at Fortune `level`, given that the drop occurs. */
export function getCountDistribution({ amount, cap = Infinity }: Drop, level: number): Distribution<number> {
  return getAmountDistribution(amount, level).map((count) => Math.min(count, cap))
}

function getEntryDistribution(drop: Drop | undefined, level: number): Distribution<LootEntry> {
  if (!drop) return NOTHING
  return getChanceDistribution(drop.chance, level).flatMap((hit) =>
    hit
      ? getCountDistribution(drop, level).map<LootEntry>((count) =>
          count > 0 ? { kind: 'item', item: drop.item, count } : undefined,
        )
      : getEntryDistribution(drop.otherwise, level),
  )
}

export function createYieldLoot({ drops }: BlockYield, level: number): Loot {
  formulas.assertFortuneLevel(level)
  return drops.map((drop) => createPool(getEntryDistribution(drop, level)))
}

/** Lists every item that the yield can drop at any level. */
export function listYieldItems({ drops }: BlockYield): string[] {
  const listItems = (drop: Drop | undefined): string[] => (drop ? [drop.item, ...listItems(drop.otherwise)] : [])
  return [...new Set(drops.flatMap(listItems))]
}
