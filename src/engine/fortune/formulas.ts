import { DropwrightError } from '../../common/error.ts'
// PocketMine's five Fortune functions, then Java Edition's two, under their original names. Each returns the exact
// distribution at a Fortune level.
import { Distribution } from '../distribution.ts'

/** The highest level that Minecraft lets an enchantment have. */
export const MAX_FORTUNE = 255
/** The levels that survival play can reach. */
export const FORTUNE_LEVELS = [0, 1, 2, 3]
const MAX_ROLLS = 4096
const MAX_AMOUNT = 65_536
/** Sums such as 1/3 + 3 × 2/9 are meant to equal 1. A chance within this distance of 1 counts as 1. */
const ROUNDING_ERROR = 1e-14

function assertIntegerInRange(name: string, value: number, min: number, max: number): void {
  if (!Number.isInteger(value) || value < min || value > max) {
    throw new DropwrightError('bad-argument', `${name} must be a whole number from ${min} to ${max}, not ${value}.`)
  }
}

function assertProbability(name: string, value: number): void {
  if (!(value >= 0 && value <= 1)) {
    throw new DropwrightError('bad-argument', `${name} must be from 0 to 1, not ${value}.`)
  }
}

export function assertFortuneLevel(level: number): void {
  assertIntegerInRange('The Fortune level', level, 0, MAX_FORTUNE)
}

function assertLevelAndRange(level: number, min: number, maxBase: number): void {
  assertFortuneLevel(level)
  assertIntegerInRange('min', min, 0, MAX_AMOUNT)
  assertIntegerInRange('maxBase', maxBase, min, MAX_AMOUNT)
}

/** Uniform from `min` to a ceiling: `maxBase` × (level + 1) with chance level / (level + 2), else `maxBase`. */
export function weighted(level: number, min: number, maxBase: number): Distribution<number> {
  assertLevelAndRange(level, min, maxBase)
  assertIntegerInRange('maxBase × (level + 1)', maxBase * (level + 1), 0, MAX_AMOUNT)
  return Distribution.chance(level / (level + 2)).flatMap((isBoosted) =>
    Distribution.between(min, isBoosted ? maxBase * (level + 1) : maxBase),
  )
}

/** `min`, plus one for each success in `minRolls` + level rolls. */
export function binomial(level: number, min: number, minRolls = 3, chance: number = 4 / 7): Distribution<number> {
  assertLevelAndRange(level, min, min)
  assertIntegerInRange('minRolls', minRolls, 0, MAX_ROLLS)
  assertProbability('chance', chance)
  let probabilities = [1]
  for (let roll = 0; roll < minRolls + level; roll++) {
    const previous = probabilities
    probabilities = [...previous, 0].map(
      (probability, successes) => probability * (1 - chance) + (previous[successes - 1] ?? 0) * chance,
    )
  }
  return Distribution.weighted(
    probabilities.map((probability, successes) => [min + successes, probability]),
    min,
  )
}

/** Uniform from `min` to `maxBase` + level. */
export function discrete(level: number, min: number, maxBase: number): Distribution<number> {
  assertLevelAndRange(level, min, maxBase)
  return Distribution.between(min, maxBase + level)
}

/** True one time in `divisorBase` − level × `divisorSubtractPerLevel`, and always once that is 1 or less. */
export function bonusChanceDivisor(
  level: number,
  divisorBase: number,
  divisorSubtractPerLevel: number,
): Distribution<boolean> {
  assertFortuneLevel(level)
  const divisor = divisorBase - level * divisorSubtractPerLevel
  if (!Number.isFinite(divisor))
    throw new DropwrightError('bad-argument', 'divisorBase and divisorSubtractPerLevel must be finite numbers.')
  return Distribution.chance(1 / Math.max(1, divisor))
}

/** True with chance `chanceBase` + level × `addedChancePerLevel`, and always once that reaches 1. */
export function bonusChanceFixed(
  level: number,
  chanceBase: number,
  addedChancePerLevel: number,
): Distribution<boolean> {
  assertFortuneLevel(level)
  assertProbability('chanceBase', chanceBase)
  assertProbability('addedChancePerLevel', addedChancePerLevel)
  const chance = chanceBase + level * addedChancePerLevel
  return Distribution.chance(chance > 1 - ROUNDING_ERROR ? 1 : chance)
}

/** Vanilla's `ore_drops`: a multiplier from 1 to level + 1, of which 1 is twice as likely as each other. */
export function oreDrops(level: number, min: number, max: number): Distribution<number> {
  assertLevelAndRange(level, min, max)
  const base = Distribution.between(min, max)
  return Distribution.between(0, level + 1).flatMap((roll) => base.map((count) => count * Math.max(1, roll)))
}

/** Vanilla's `uniform_bonus_count`: adds from 0 to level × `perLevel`. */
export function uniformBonus(level: number, min: number, max: number, perLevel: number): Distribution<number> {
  assertLevelAndRange(level, min, max)
  const maxBonus = level * perLevel
  const countCombinations = (total: number): number => Math.min(max, total) - Math.max(min, total - maxBonus) + 1
  const { values: totals } = Distribution.between(min, max + maxBonus)
  return Distribution.weighted(
    totals.map((total) => [total, countCombinations(total)]),
    min,
  )
}
