// Tails are computed directly, not as 1 − cdf, so that small p-values keep their precision.
import betainc from '@stdlib/math-base-special-betainc'
import betaincinv from '@stdlib/math-base-special-betaincinv'
import gammainc from '@stdlib/math-base-special-gammainc'
import type { Distribution } from '../../engine/distribution.ts'

export interface TailProbabilities {
  /** The chance of a count this low or lower. */
  lower: number
  /** The chance of a count this high or higher. */
  upper: number
}

export function getTwoSidedPValue({ lower, upper }: TailProbabilities): number {
  return Math.min(1, 2 * lower, 2 * upper)
}

/** Above this variance, `betainc` does not converge near the mean, where the normal approximation is accurate. */
const LARGE_VARIANCE = 1e7

export function computeBinomialTails(count: number, trials: number, chance: number): TailProbabilities {
  if (chance <= 0) return { lower: 1, upper: Number(count === 0) }
  if (chance >= 1) return { lower: Number(count === trials), upper: 1 }
  const [excess, variance] = [count - trials * chance, trials * chance * (1 - chance)]
  if (variance > LARGE_VARIANCE && excess ** 2 < variance) {
    const tail = computeChiSquareTail(excess ** 2 / variance, 1) / 2
    return excess < 0 ? { lower: tail, upper: 1 - tail } : { lower: 1 - tail, upper: tail }
  }
  return {
    lower: count >= trials ? 1 : betainc(chance, count + 1, trials - count, true, true),
    upper: count === 0 ? 1 : betainc(chance, count, trials - count + 1, true, false),
  }
}

/** Returns the Clopper-Pearson interval, which excludes the true probability with chance at most `alpha`. */
export function computeBinomialInterval(count: number, trials: number, alpha: number): [low: number, high: number] {
  return [
    count === 0 ? 0 : betaincinv(alpha / 2, count, trials - count + 1),
    count === trials ? 1 : betaincinv(alpha / 2, count + 1, trials - count, true),
  ]
}

export function computeChiSquareTail(statistic: number, degreesOfFreedom: number): number {
  return gammainc(statistic / 2, degreesOfFreedom / 2, true, true)
}

const MAX_TILT = 64
const SEARCH_STEPS = 100

/** Chernoff's bound on the chance that `trials` draws, each times `sign`, add up to `total` × `sign` or more. */
function computeChernoffBound(perTrial: Distribution<number>, trials: number, total: number, sign: number): number {
  const maxValue = Math.max(...perTrial.values.map((value) => value * sign))
  const shortfall = maxValue * trials - total * sign
  if (shortfall < 0) return 0
  const computeLogBound = (tilt: number): number =>
    trials * Math.log(perTrial.mean((value) => Math.exp(tilt * (value * sign - maxValue)))) + tilt * shortfall
  // The bound is convex in the tilt, so a ternary search finds its minimum.
  let [low, high] = [0, MAX_TILT]
  for (let step = 0; step < SEARCH_STEPS; step++) {
    const third = (high - low) / 3
    if (computeLogBound(low + third) < computeLogBound(high - third)) high -= third
    else low += third
  }
  return Math.min(1, Math.exp(computeLogBound(low)))
}

/** Returns the tails of the sum of `trials` draws from `perTrial`: exact for draws of 0 or 1, else upper bounds. */
export function computeSumTails(perTrial: Distribution<number>, trials: number, total: number): TailProbabilities {
  if (total <= trials && perTrial.values.every((value) => value <= 1)) {
    const chance = perTrial.mean((value) => value)
    return computeBinomialTails(total, trials, chance)
  }
  return {
    lower: computeChernoffBound(perTrial, trials, total, -1),
    upper: computeChernoffBound(perTrial, trials, total, 1),
  }
}
