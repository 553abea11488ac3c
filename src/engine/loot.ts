import { Distribution, sumDistributions } from './distribution.ts'
import type { Random } from './random.ts'
import { getCardPath, type Reward } from './rewards.ts'

/** The result of one roll: a reward, or `undefined` for no drop. */
export type LootEntry = Reward | undefined

/** Samples `entries` with replacement. The number of samples is drawn from `rolls`. */
export interface Pool {
  rolls: Distribution<number>
  entries: Distribution<LootEntry>
}

/** The pools of a drop. As in Minecraft's loot tables, they are rolled independently. */
export type Loot = readonly Pool[]

export const NOTHING: Distribution<LootEntry> = Distribution.certain(undefined)

/** Creates a pool that samples `entries` a fixed number of times. */
export function createPool(entries: Distribution<LootEntry>, rolls = 1): Pool {
  return { rolls: Distribution.certain(rolls), entries }
}

/** Returns a distribution that samples `entries` with probability `chance`, and otherwise yields nothing. */
export function withChance(chance: number, entries: Distribution<LootEntry>): Distribution<LootEntry> {
  return Distribution.chance(chance).flatMap((hit) => (hit ? entries : NOTHING))
}

/** Rolls every pool. Returns shallow copies of the rewards, with identical cards merged into one stack. */
export function rollLoot(loot: Loot, random: Random): Reward[] {
  const rewards: Reward[] = []
  for (const { rolls, entries } of loot) {
    for (let remaining = rolls.sample(random); remaining > 0; remaining--) {
      const entry = entries.sample(random)
      if (entry) rewards.push({ ...entry })
    }
  }
  return rewards.length > 1 ? stackCards(rewards) : rewards
}

function stackCards(rewards: Reward[]): Reward[] {
  const stacks = new Map<string, { count: number }>()
  return rewards.filter((reward) => {
    if (reward.kind !== 'card') return true
    const key = `${getCardPath(reward)}/${reward.shiny}/${reward.fromSource}`
    const stack = stacks.get(key)
    if (stack) stack.count += reward.count
    else stacks.set(key, reward)
    return !stack
  })
}

/** Returns the exact distribution of the sum of `measure` over all rewards of one roll of `loot`. */
export function getTotalDistribution(loot: Loot, measure: (reward: Reward) => number): Distribution<number> {
  return sumDistributions(
    loot.map(({ rolls, entries }) => {
      const singleRoll = entries.map((entry) => (entry ? measure(entry) : 0))
      const totals = [Distribution.certain(0)]
      return rolls.flatMap((count) => {
        while (totals.length <= count) totals.push(sumDistributions([totals.at(-1)!, singleRoll]))
        return totals[count]!
      })
    }),
  )
}

/** Returns the exact chance that at least one reward satisfies `matches`. */
export function getChanceOfAny(loot: Loot, matches: (reward: Reward) => boolean): number {
  return loot.reduce((chanceSoFar, { rolls, entries }) => {
    const singleRoll = entries.chanceOf((entry) => entry !== undefined && matches(entry))
    return chanceSoFar + (1 - chanceSoFar) * rolls.mean((count) => getChanceOfAtLeastOne(singleRoll, count))
  }, 0)
}

/** Whether every roll of `loot` yields a reward, and there is at least one pool. */
export function isGuaranteed(loot: Loot): boolean {
  return loot.length > 0 && loot.every(({ entries }) => !entries.values.includes(undefined))
}

/** Returns 1 − (1 − chance)^trials, avoiding floating-point cancellation for small chances. */
export function getChanceOfAtLeastOne(chance: number, trials: number): number {
  return trials <= 1 ? chance * trials : -Math.expm1(trials * Math.log1p(-Math.min(1, chance)))
}
