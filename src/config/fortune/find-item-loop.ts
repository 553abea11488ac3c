import { MAX_FORTUNE } from '../../engine/fortune/formulas.ts'
import { NATURAL_DROPS } from '../../engine/fortune/natural-drops.ts'
import type { BlockYield, Drop } from '../../engine/fortune/rules.ts'
import { getCountDistribution } from '../../engine/fortune/yields.ts'
import { getIngredients } from '../../minecraft/registry.ts'

const ROUNDING_ERROR = 1e-9

/** Returns an error message if repeatedly placing and breaking `start.block` would duplicate items. */
export function findItemLoop(start: BlockYield, yields: readonly BlockYield[]): string | undefined {
  // A ripe crop must regrow, and a block that keeps its natural drop cannot be part of a loop.
  if (isCrop(start)) return undefined
  const candidates = yields.filter((entry) => entry === start || (NATURAL_DROPS.has(entry.block) && !isCrop(entry)))

  // The maximum count of each block that one `start` block can yield after `round` rounds of rebuilding.
  let maxCounts = new Map([[start, 1]])
  for (let round = 0; round < candidates.length && maxCounts.size > 0; round++) {
    const next = new Map<BlockYield, number>()
    for (const [from, blockCount] of maxCounts) {
      for (const to of candidates) {
        const gain = blockCount * getMaxRebuiltCount(from, to.block)
        if (gain > (next.get(to) ?? 0)) next.set(to, gain)
      }
    }
    const returnedCount = next.get(start) ?? 0
    const route = round === 0 ? 'placed or crafted back' : "turned, through other blocks' yields, back"
    if (returnedCount > 1 + ROUNDING_ERROR) {
      return `This yield can be ${route} into more than one ${start.block}, so breaking it again and again makes free items. Lower it, or set a "cap".`
    }
    if (returnedCount > 1 - ROUNDING_ERROR && start.drops.length > 1) {
      return `This yield can be ${route} into ${start.block} with something left over, so breaking it again and again makes free items. Make the extra item an alternative, with "otherwise".`
    }
    next.delete(start)
    maxCounts = next
  }
  return undefined
}

/** Whether a drop of `block`, configured or natural, can become that block again, also through other blocks' drops. */
export function canRebuildBlock(block: string, yields: readonly BlockYield[]): boolean {
  const candidates = [...yields, ...NATURAL_DROPS.values()].filter(
    (entry) => NATURAL_DROPS.has(entry.block) && !isCrop(entry),
  )
  const reachable = new Set(candidates.filter((entry) => entry.block === block))
  for (const from of reachable) {
    if (getMaxRebuiltCount(from, block) > 0) return true
    for (const to of candidates) if (getMaxRebuiltCount(from, to.block) > 0) reachable.add(to)
  }
  return false
}

function isCrop({ block }: BlockYield): boolean {
  return NATURAL_DROPS.get(block)?.ripeAge !== undefined
}

function getMaxRebuiltCount({ drops }: BlockYield, block: string): number {
  const getMaxBlocks = (drop: Drop | undefined): number => {
    if (!drop) return 0
    const ratio = [drop.item, `${drop.item}_plant`].includes(block) ? 1 : (getIngredients(block).get(drop.item) ?? 0)
    return Math.max(ratio && ratio * getMaxDropCount(drop), getMaxBlocks(drop.otherwise))
  }
  return drops.reduce((sum, drop) => sum + getMaxBlocks(drop), 0)
}

const maxCountCache = new WeakMap<Drop, number>()

/** Uses `MAX_FORTUNE`, because plugins and commands can grant levels above Fortune III. */
function getMaxDropCount(drop: Drop): number {
  return maxCountCache.getOrInsertComputed(drop, () =>
    getCountDistribution(drop, MAX_FORTUNE).values.reduce((a, b) => Math.max(a, b)),
  )
}
