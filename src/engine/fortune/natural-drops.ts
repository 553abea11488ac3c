import { getTotalDistribution } from '../loot.ts'
import { type ItemCount, createItemCounter } from '../rewards.ts'
import { MAX_FORTUNE } from './formulas.ts'
import { JAVA_EDITION_YIELDS } from './java-edition.ts'
import type { BlockYield, Drop } from './rules.ts'
import { getChanceDistribution, getCountDistribution, listYieldItems, createYieldLoot } from './yields.ts'

/** The vanilla drops of a block that Fortune affects. */
export interface NaturalDrop extends BlockYield {
  /** Every item that it can drop. */
  items: string[]
  /** Whether every break drops an item, which confirms it. The drops of other blocks are not replaced. */
  alwaysDrops: boolean
  /** Whether its drops cannot be placed or crafted back into the block, so that rewarding a break creates no loop. */
  consumed: boolean
  /** For crops: the `age` at which they are ripe. */
  ripeAge?: number
}

const RIPE_AGES = new Map([
  ['wheat', 7],
  ['carrots', 7],
  ['potatoes', 7],
  ['beetroots', 3],
  ['nether_wart', 3],
  ['sweet_berry_bush', 3],
])

function createNaturalDrop(vanilla: BlockYield): NaturalDrop {
  const { block, drops } = vanilla
  const ripeAge = RIPE_AGES.get(block)
  return {
    ...vanilla,
    items: listYieldItems(vanilla),
    alwaysDrops: drops.some((drop) => !drop.chance || drop.otherwise),
    consumed: ripeAge !== undefined || block.endsWith('_ore') || block === 'amethyst_cluster',
    ...(ripeAge !== undefined && { ripeAge }),
  }
}

/** Keyed by block id, without the namespace. */
export const NATURAL_DROPS: ReadonlyMap<string, NaturalDrop> = new Map(
  JAVA_EDITION_YIELDS.map((vanilla) => [vanilla.block, createNaturalDrop(vanilla)]),
)

/** Each loot pool drops its own stack, and ripe carrots and potatoes have two pools of the same item. */
export function getStacksPerBreak(item: string): number {
  return item === 'carrot' || item === 'potato' ? 2 : 1
}

export interface CountRange {
  item: string
  min: number
  max: number
}

/** Returns the minimum and maximum count of each item that one eligible break drops. Empty for an unknown block. */
export function getNaturalDropRanges(block: string, fortune: number): CountRange[] {
  const naturalDrop = NATURAL_DROPS.get(block)
  if (!naturalDrop) return []
  const loot = createYieldLoot(naturalDrop, Math.min(fortune, MAX_FORTUNE))
  return naturalDrop.items.map((item) => {
    const { values } = getTotalDistribution(loot, createItemCounter(item))
    return { item, min: Math.min(...values), max: Math.max(...values) }
  })
}

/** Whether `breaks` ripe breaks at this level, without Silk Touch, could drop these stacks and no others. */
export function couldBeNaturalDrop(block: string, fortune: number, stacks: readonly ItemCount[], breaks = 1): boolean {
  const naturalDrop = NATURAL_DROPS.get(block)
  if (!naturalDrop || stacks.some(({ item }) => !naturalDrop.items.includes(item))) return false
  const level = Math.min(fortune, MAX_FORTUNE)

  // No vanilla block lists an item twice, so each drop can be checked against the total of its own item.
  function matchesDrop(drop: Drop | undefined, attempts: number): boolean {
    if (!drop) return true
    const total = stacks.reduce((sum, stack) => sum + (stack.item === drop.item ? stack.count : 0), 0)
    const { values: dropOutcomes } = getChanceDistribution(drop.chance, level)
    const counts = getCountDistribution(drop, level).values.filter((count) => count <= total)
    // Bit n is set when `hits` drops can add up to n.
    let reachableSums = 1n
    for (let hits = 0; hits <= attempts; hits++) {
      const isPossible =
        (hits === 0 || dropOutcomes.includes(true)) && (hits === attempts || dropOutcomes.includes(false))
      if (isPossible && reachableSums >> BigInt(total) === 1n && matchesDrop(drop.otherwise, attempts - hits))
        return true
      const previousSums = reachableSums
      reachableSums = BigInt.asUintN(
        total + 1,
        counts.reduce((nextSums, count) => nextSums | (previousSums << BigInt(count)), 0n),
      )
    }
    return false
  }
  return naturalDrop.drops.every((drop) => matchesDrop(drop, breaks))
}
