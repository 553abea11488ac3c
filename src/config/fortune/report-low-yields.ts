import { formatNumber } from '../../common/format.ts'
import { FORTUNE_LEVELS } from '../../engine/fortune/formulas.ts'
import { NATURAL_DROPS } from '../../engine/fortune/natural-drops.ts'
import type { BlockYield } from '../../engine/fortune/rules.ts'
import { createYieldLoot } from '../../engine/fortune/yields.ts'
import type { YamlCursor } from '../yaml/yaml-cursor.ts'

/** Vanilla's chances are single-precision floats, so a mean within this fraction of vanilla's counts as equal. */
const RELATIVE_TOLERANCE = 1e-6

/** Reports the blocks whose mean yield is below vanilla's, in one `below-vanilla` diagnostic. */
export function reportLowYields(yields: readonly BlockYield[], cursor: YamlCursor): void {
  const blocksByDeficit = new Map<string, string[]>()
  for (const blockYield of yields) {
    const deficit = describeLargestDeficit(blockYield)
    if (deficit) blocksByDeficit.getOrInsertComputed(deficit, () => []).push(blockYield.block)
  }
  if (blocksByDeficit.size === 0) return
  const entries = [...blocksByDeficit].map(([deficit, blocks]) => `${formatBlocks(blocks)} ${deficit}`)
  cursor.report('info', 'below-vanilla', `These blocks pay less than vanilla on average: ${entries.join('; ')}.`)
}

function formatBlocks(blocks: string[]): string {
  const [first, second] = blocks.toSorted((a, b) => a.length - b.length)
  return blocks.length === 2 && second === `deepslate_${first}` ? `(deepslate_)${first}` : blocks.join(', ')
}

/** Describes the item and Fortune level whose mean count is furthest below vanilla's, if any is below. */
function describeLargestDeficit(blockYield: BlockYield): string | undefined {
  const vanilla = NATURAL_DROPS.get(blockYield.block)
  // A block that may drop nothing keeps its natural drop in game, and the default preset shares vanilla's `drops`.
  if (!vanilla?.alwaysDrops || vanilla.drops === blockYield.drops) return undefined
  // More flint means less gravel, which is no loss.
  const items = vanilla.items.filter((item) => item !== vanilla.block || vanilla.consumed)
  const [largest] = FORTUNE_LEVELS.flatMap((level) =>
    items.map((item) => ({
      item,
      level,
      mean: computeMeanCount(blockYield, item, level),
      vanillaMean: computeMeanCount(vanilla, item, level),
    })),
  )
    .filter(({ mean, vanillaMean }) => mean < vanillaMean * (1 - RELATIVE_TOLERANCE))
    // Equal deficits stay in order of level, whatever their floating-point error.
    .toSorted((a, b) => Math.round((b.vanillaMean - b.mean - (a.vanillaMean - a.mean)) / 1e-4))
  if (!largest) return undefined
  const { item, level, mean, vanillaMean } = largest
  return `${formatNumber(mean)} ${item} against ${formatNumber(vanillaMean)}${level > 0 ? ` at Fortune ${level}` : ''}`
}

function computeMeanCount(blockYield: BlockYield, item: string, level: number): number {
  return createYieldLoot(blockYield, level).reduce(
    (sum, { entries }) =>
      sum + entries.mean((entry) => (entry?.kind === 'item' && entry.item === item ? entry.count : 0)),
    0,
  )
}
