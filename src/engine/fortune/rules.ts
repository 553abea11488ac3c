/** How many of an item drop at a Fortune level. The last two are Java Edition's formulas. */
export type Amount =
  | { formula: 'uniform'; min: number; max: number }
  | { formula: 'weighted'; min: number; maxBase: number }
  | { formula: 'binomial'; min: number; minRolls: number; chance: number }
  | { formula: 'discrete'; min: number; maxBase: number }
  | { formula: 'oreDrops'; min: number; max: number }
  | { formula: 'uniformBonus'; min: number; max: number; perLevel: number }

/** The chance of a drop at a Fortune level. A `table` is indexed by level, and its last entry covers higher ones. */
export type Chance =
  | { formula: 'bonusChanceDivisor'; divisorBase: number; divisorSubtractPerLevel: number }
  | { formula: 'bonusChanceFixed'; chanceBase: number; addedChancePerLevel: number }
  | { formula: 'table'; chances: number[] }

export interface Drop {
  item: string
  amount: Amount
  cap?: number
  /** When absent, the item always drops. */
  chance?: Chance
  /** What drops instead when the chance fails. */
  otherwise?: Drop
}

export interface BlockYield {
  block: string
  /** Rolled independently of each other. */
  drops: Drop[]
}

export interface FortuneRules {
  yields: BlockYield[]
}
