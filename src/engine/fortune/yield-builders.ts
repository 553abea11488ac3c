import type { Amount, BlockYield, Chance, Drop } from './rules.ts'

export const uniformAmount = (min: number, max: number = min): Amount => ({ formula: 'uniform', min, max })

export const chanceByLevel = (...chances: number[]): Chance => ({ formula: 'table', chances })

export const singleDrop = (item: string, chance?: Chance): Drop => ({
  item,
  amount: uniformAmount(1),
  ...(chance && { chance }),
})

export const blockYield = (block: string, ...drops: Drop[]): BlockYield => ({ block, drops })

/** Returns the yields of an ore's stone and deepslate variants. */
export function oreYields(name: string, drop: Drop): BlockYield[] {
  return [blockYield(`${name}_ore`, drop), blockYield(`deepslate_${name}_ore`, drop)]
}
