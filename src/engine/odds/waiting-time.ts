// Quantiles of the number of kills until a drop.
import { getForcedChance, NEGLIGIBLE_PROBABILITY, getPityThreshold } from '../cards/pity.ts'
import type { Pity } from '../cards/rules.ts'

/** The number of events that gives a 50%, 90% and 99% chance of at least one drop. */
export type Quantiles = Record<'50' | '90' | '99', number>

export const CONFIDENCES = [0.5, 0.9, 0.99]

export function toQuantiles([p50, p90, p99]: readonly number[]): Quantiles {
  return { 50: p50!, 90: p90!, 99: p99! }
}

/** Returns the fewest trials that give at least one success with probability `confidence`. */
export function computeTrialQuantile(chance: number, confidence: number): number {
  return chance >= 1 ? 1 : Math.ceil(Math.log1p(-confidence) / Math.log1p(-chance))
}

/** Like `computeTrialQuantile`, when each of `pities` can also force a success, from miss counts of 0. */
export function computeTrialQuantileWithPity(pities: readonly Pity[], chance: number, confidence: number): number {
  const withoutPity = computeTrialQuantile(chance, confidence)
  let trials = Math.min(withoutPity, ...pities.map(getPityThreshold))
  for (
    let allMissedChance = (1 - chance) ** trials;
    trials < withoutPity && allMissedChance > 1 - confidence;
    trials++
  ) {
    allMissedChance *= 1 - chance
    for (const pity of pities) allMissedChance *= 1 - getForcedChance(pity, trials)
  }
  return trials
}

/** A quantile that takes more steps than this to compute is omitted. */
const MAX_STEPS = 2e7
const MAX_TRIALS = 2 ** 21

interface CardChances {
  /** The chance that a kill's own roll gives the card's rarity. */
  rarity: number
  /** The chance that a kill's own roll gives the card. */
  card: number
  /** The chance that a card forced by pity is this card. */
  share: number
  /** The chance that the kill's sources lead to the card. That does not reset the miss count. */
  indirect?: number
}

/**
 * Like `computeTrialQuantileWithPity`, for one card and each of the ascending `confidences`. Any other card of the same
 * rarity resets the miss count. Returns undefined if the computation exceeds MAX_STEPS or MAX_TRIALS.
 */
export function computeCardQuantilesWithPity(
  pity: Pity,
  { rarity, card, share, indirect = 0 }: CardChances,
  confidences: readonly number[],
): number[] | undefined {
  const threshold = getPityThreshold(pity)
  // Element i is the chance that pity ends a run of misses on the kill after `threshold + i` misses.
  const forcedDropChances: number[] = []
  for (
    let allMissedChance = (1 - rarity) ** threshold;
    threshold < Infinity && allMissedChance > NEGLIGIBLE_PROBABILITY;
  ) {
    if (forcedDropChances.length ** 2 > 2 * MAX_STEPS) return undefined
    const chance = getForcedChance(pity, threshold + forcedDropChances.length)
    forcedDropChances.push(allMissedChance * (1 - rarity) * chance)
    allMissedChance *= (1 - rarity) * (1 - chance)
  }
  if (forcedDropChances.length === 0) {
    const chance = card + (1 - card) * indirect
    return chance > 0 ? confidences.map((confidence) => computeTrialQuantile(chance, confidence)) : undefined
  }

  // Element n is the chance that kill n resets the miss count while the card is still missing.
  const resetChances = [1]
  const quantiles: number[] = []
  for (
    let trials = 1, cardMissingChance = 1, indirectMissChance = 1;
    trials <= Math.min(MAX_TRIALS, threshold + MAX_STEPS / forcedDropChances.length);
    trials++
  ) {
    let forcedDropChance = 0
    for (let offset = Math.min(forcedDropChances.length, trials - threshold) - 1; offset >= 0; offset--) {
      forcedDropChance += forcedDropChances[offset]! * resetChances[trials - 1 - threshold - offset]!
    }
    resetChances.push(cardMissingChance * (rarity - card) + forcedDropChance * (1 - share))
    cardMissingChance -= cardMissingChance * card + forcedDropChance * share
    indirectMissChance *= 1 - indirect
    while (cardMissingChance * indirectMissChance <= 1 - confidences[quantiles.length]!) {
      if (quantiles.push(trials) === confidences.length) return quantiles
    }
  }
  return undefined
}
