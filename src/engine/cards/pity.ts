// Pity forces a card of a rarity after a run of kills without one. It adds to the kill's own roll and never replaces a
// card, so several rarities can be forced at once, and their miss counts are independent.
import type { Outcome } from '../events.ts'
import { getChanceOfAny, type Pool, createPool, rollLoot } from '../loot.ts'
import type { Random } from '../random.ts'
import type { Reward } from '../rewards.ts'
import { drawChance } from '../sampler.ts'
import type { ActiveCardSet } from './active-card-set.ts'
import type { Pity } from './rules.ts'

/** A sum over runs of misses stops when the probability of the run falls below this value. */
export const NEGLIGIBLE_PROBABILITY = 1e-18
const pitiesByPool = new WeakMap<Pool, Pity[]>()

/** Matches the cards of `rarity`, except those that a source gave. */
export function isOfRarity(rarity: string): (reward: Reward) => boolean {
  return (reward) => reward.kind === 'card' && reward.rarity === rarity && !reward.fromSource
}

export function getRarityChance(pool: Pool, rarity: string): number {
  return getChanceOfAny([pool], isOfRarity(rarity))
}

/** Returns the pity rules of the rarities that `pool` can drop. A kill counts only toward those. */
export function getApplicablePities(pool: Pool, pities: readonly Pity[]): Pity[] {
  return pitiesByPool.getOrInsertComputed(pool, () => pities.filter(({ rarity }) => getRarityChance(pool, rarity) > 0))
}

/** Returns the chance that pity forces a card when a kill misses after `missCount` earlier misses. */
export function getForcedChance({ hard, soft }: Pity, missCount: number): number {
  if (hard !== undefined && missCount + 1 >= hard) return 1
  return soft && missCount >= soft.after ? Math.min(1, (missCount - soft.after + 1) * soft.step) : 0
}

/** Returns the number of consecutive misses during which pity cannot force a card. */
export function getPityThreshold({ hard, soft }: Pity): number {
  return Math.min(soft && soft.step > 0 ? soft.after : Infinity, (hard ?? Infinity) - 1)
}

/** Adds the forced cards to a kill's rewards, and returns them with the updated miss counts in `droughts`. */
export function applyPity(
  { rewards }: Outcome,
  pities: readonly Pity[],
  previousMissCounts: Record<string, number> | undefined,
  activeSet: ActiveCardSet,
  random: Random,
): Outcome {
  const droughts = { ...previousMissCounts }
  const forcedRarities: string[] = []
  for (const pity of pities) {
    const { rarity } = pity
    const missCount = droughts[rarity] ?? 0
    const isFound = rewards.some(isOfRarity(rarity))
    if (!isFound && drawChance(getForcedChance(pity, missCount), random)) forcedRarities.push(rarity)
    droughts[rarity] = isFound || forcedRarities.includes(rarity) ? 0 : missCount + 1
  }
  if (forcedRarities.length === 0) return { rewards, droughts }
  const pools = forcedRarities.map((rarity) => createPool(activeSet.getDistribution({ rarity })))
  return { rewards: [...rewards, ...rollLoot(pools, random)], droughts, pity: forcedRarities }
}

/** Returns the long-run fraction of kills that give the rarity: the reciprocal of the mean kills between two drops. */
export function computeLongRunChance(pity: Pity, baseChance: number): number {
  // Up to the threshold the waiting time is geometric, so that part of the sum has a closed form.
  const threshold = getPityThreshold(pity)
  if (threshold === Infinity || baseChance >= 1) return baseChance
  const logAllMissed = threshold * Math.log1p(-baseChance)
  let meanKills = -Math.expm1(logAllMissed) / baseChance
  let allMissedChance = Math.exp(logAllMissed)
  for (let missCount = threshold; allMissedChance > NEGLIGIBLE_PROBABILITY; missCount++) {
    meanKills += allMissedChance
    allMissedChance *= (1 - baseChance) * (1 - getForcedChance(pity, missCount))
  }
  return 1 / meanKills
}
