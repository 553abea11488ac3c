// The mean number of events until a player has every card of a set, when one event can give several cards.
import { computeMeanDrawsToCollect } from './coupon-collector.ts'

/** The largest set for inclusion-exclusion, whose rounding error doubles with each card. */
const MAX_ENUMERATED_CARDS = 16
const MAX_ENUMERATED_TERMS = 4096
/** Only this many of the rarest groups enter the pairwise terms. The error bound holds for any subset. */
const MAX_PAIRED_GROUPS = 24
const LOG_STEP = 0.1
/** The integration range, in multiples of the mean wait for the rarest card. */
const [MIN_TIME, MAX_TIME] = [1e-4, 50]

/** `error` is 0 if `mean` is exact. */
export interface Estimate {
  mean: number
  error: number
}

/** Returns the chance that one event gives at least one of `paths`. */
type HitChance = (paths: string[]) => number

/** The mean time until all cards is the alternating sum, over subsets, of the mean time until any in the subset. */
function sumOverSubsets(groups: readonly string[][], getChance: HitChance, subset: string[] = []): number {
  const [group, ...otherGroups] = groups
  if (!group) return subset.length > 0 ? -1 / getChance(subset) : 0
  let sum = 0
  for (let size = 0, signedCount = 1; size <= group.length; size++) {
    sum += signedCount * sumOverSubsets(otherGroups, getChance, [...subset, ...group.slice(0, size)])
    signedCount *= -(group.length - size) / (size + 1)
  }
  return sum
}

/**
 * Returns by how much cards that arrive together shorten the collection: an estimate, and an upper bound.
 *
 * If events arrive as a Poisson process, the mean is unchanged and the cards are positively associated. The chance of
 * a complete set then exceeds the product of the cards' chances by at most the sum of their covariances (Newman's
 * inequality), and is at most that of any subset. The estimate is the second-order Bahadur expansion.
 */
function computeOverlapCorrection(groups: readonly string[][], chances: readonly number[], getChance: HitChance) {
  const pairedCount = Math.min(groups.length, MAX_PAIRED_GROUPS)
  // Element [i][j], for j <= i, is the chance that one event gives both a card of group i and another of group j.
  const jointChances = groups.slice(0, pairedCount).map((group, i) =>
    groups.slice(0, i + 1).map((otherGroup, j) => {
      if (i === j && group.length === 1) return 0
      const sum = chances[i]! + chances[j]!
      const jointChance = sum - getChance([group[0]!, otherGroup.at(-1)!])
      return jointChance > sum * 1e-12 ? jointChance : 0
    }),
  )
  let [estimate, bound] = [0, 0]
  if (jointChances.flat().every((chance) => chance === 0)) return { estimate, bound }

  for (let time = MIN_TIME / chances[0]!; time < MAX_TIME / chances[0]!; time *= Math.exp(LOG_STEP)) {
    const foundChances = chances.map((chance) => -Math.expm1(-chance * time))
    let [product, covarianceSum, relativeSum, maxChance] = [1, 0, 0, 1]
    for (const [i, { length }] of groups.entries()) {
      product *= foundChances[i]! ** length
      if (i >= pairedCount) continue
      for (const [j, jointChance] of jointChances[i]!.entries()) {
        const covariance = Math.exp((jointChance - chances[i]! - chances[j]!) * time) * -Math.expm1(-jointChance * time)
        const pairCount = i === j ? (length * (length - 1)) / 2 : length * groups[j]!.length
        covarianceSum += pairCount * covariance
        relativeSum += (pairCount * covariance) / (foundChances[i]! * foundChances[j]!)
        for (let size = i === j ? length : 0; size > 0; size >>= 1) {
          maxChance = Math.min(maxChance, foundChances[i]! ** size + ((size * (size - 1)) / 2) * covariance)
        }
      }
      maxChance = Math.min(maxChance, product + covarianceSum)
    }
    const maxExcess = Math.max(0, maxChance - product)
    estimate += Math.min(maxExcess, product * relativeSum) * time * LOG_STEP
    bound += maxExcess * time * LOG_STEP
  }
  return { estimate, bound }
}

/** Returns the mean events to collect every card, without pity. The cards of each group must be interchangeable. */
export function computeCompletion(cardGroups: readonly string[][], getChance: HitChance): Estimate {
  const termCount = cardGroups.reduce((product, { length }) => product * (length + 1), 1)
  if (cardGroups.flat().length <= MAX_ENUMERATED_CARDS && termCount <= MAX_ENUMERATED_TERMS) {
    return { mean: sumOverSubsets(cardGroups, getChance), error: 0 }
  }
  const chancesByGroup = new Map(cardGroups.map((group) => [group, getChance([group[0]!])]))
  const groups = cardGroups.toSorted((a, b) => chancesByGroup.get(a)! - chancesByGroup.get(b)!)
  const chances = groups.map((group) => chancesByGroup.get(group)!)
  const independentMean = computeMeanDrawsToCollect(groups.flatMap((group, index) => group.map(() => chances[index]!)))
  const { estimate, bound } = computeOverlapCorrection(groups, chances, getChance)
  return { mean: independentMean - estimate, error: Math.max(estimate, bound - estimate) }
}
