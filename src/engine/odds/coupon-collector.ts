// The coupon collector's problem: the mean time to obtain every card of a set.
import type { Distribution } from '../distribution.ts'
import { getChanceOfAtLeastOne } from '../loot.ts'

/** The largest set for inclusion-exclusion, whose term count and rounding error double with each result. */
const MAX_ENUMERATED = 16
const LOG_STEP = 0.05
/** exp(−LOG_PRECISION) is below the precision of a double. */
const LOG_PRECISION = 40

/**
 * Returns the mean number of draws until each of several mutually exclusive results has occurred: the integral ∫ 1 −
 * Π(1 − e^(−pt)) dt. Over log t the integrand is smooth and decays at both ends, so the trapezoid rule is accurate to
 * rounding error.
 */
export function computeMeanDrawsToCollect(chances: readonly number[]): number {
  const countsByChance = new Map<number, number>()
  for (const chance of chances) countsByChance.set(chance, (countsByChance.get(chance) ?? 0) + 1)
  if (countsByChance.size === 0) return 0
  const minChance = chances.reduce((a, b) => Math.min(a, b))
  const maxLogTime = Math.log((LOG_PRECISION + Math.log(chances.length)) / minChance)
  let integral = 0
  for (let step = 0; step * LOG_STEP - LOG_PRECISION < maxLogTime; step++) {
    const time = Math.exp(step * LOG_STEP - LOG_PRECISION)
    let logComplete = 0
    for (const [chance, count] of countsByChance) logComplete += count * Math.log1p(-Math.exp(-chance * time))
    integral += -Math.expm1(logComplete) * time * LOG_STEP
  }
  return integral
}

/** Returns the mean number of kills until each result has occurred. `draws` is the number of draws per kill. */
export function computeMeanKillsToCollect(
  chances: readonly number[],
  draws: Distribution<number>,
): { kills: number; exact: boolean } {
  if (chances.length <= MAX_ENUMERATED) return { kills: computeMeanByInclusionExclusion(chances, draws), exact: true }
  const mean = draws.mean((count) => count)
  // The mean number of draws that the last kill makes after the set is complete, from renewal theory.
  const unusedDraws = draws.mean((count) => count * (count - 1)) / (2 * mean)
  return { kills: (computeMeanDrawsToCollect(chances) + unusedDraws) / mean, exact: unusedDraws === 0 }
}

/** The mean time until all results is the alternating sum, over subsets, of the mean time until any in the subset. */
function computeMeanByInclusionExclusion(chances: readonly number[], draws: Distribution<number>): number {
  const signsByChance = new Map([[0, -1]])
  for (const chance of chances) {
    for (const [sum, sign] of Array.from(signsByChance))
      signsByChance.set(sum + chance, (signsByChance.get(sum + chance) ?? 0) - sign)
  }
  signsByChance.delete(0)
  let kills = 0
  for (const [chance, sign] of signsByChance)
    kills += sign / draws.mean((count) => getChanceOfAtLeastOne(chance, count))
  return kills
}
