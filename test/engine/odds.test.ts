import { describe, expect, test } from 'vitest'
import { Distribution } from '../../src/engine/distribution.ts'
import { computeMeanDrawsToCollect, computeMeanKillsToCollect } from '../../src/engine/odds/coupon-collector.ts'
import { computeOdds } from '../../src/engine/odds/odds.ts'
import { computeTrialQuantile } from '../../src/engine/odds/waiting-time.ts'
import { createEngine } from './fixtures.ts'

describe('waiting times', () => {
  test('are the fewest trials that reach the confidence', () => {
    expect([
      computeTrialQuantile(0.2, 0.5),
      computeTrialQuantile(0.2, 0.99),
      computeTrialQuantile(1, 0.99),
      computeTrialQuantile(1e-9, 0.5),
    ]).toEqual([4, 21, 1, 693_147_181])
  })

  test("a collection's mean agrees with the closed forms", () => {
    const harmonic = Array.from({ length: 1000 }, (_, index) => 1 / (index + 1)).reduce((a, b) => a + b)
    expect(computeMeanDrawsToCollect(Array(1000).fill(0.001)) / (1000 * harmonic)).toBeCloseTo(1, 10)
    const [a, b] = [0.3, 1e-9]
    expect(computeMeanDrawsToCollect([a, b]) / (1 / a + 1 / b - 1 / (a + b))).toBeCloseTo(1, 10)
  })

  /** Reference implementation: a Markov chain over the number of equally likely cards found. */
  function computeMeanByMarkovChain(cards, draws) {
    const killsLeft = Array(cards + 1).fill(0)
    for (let foundCount = cards - 1; foundCount >= 0; foundCount--) {
      const nextCounts = draws.flatMap((count) => {
        let state = Distribution.certain(foundCount)
        for (let draw = 0; draw < count; draw++)
          state = state.flatMap((currentCount) =>
            Distribution.chance(currentCount / cards).map((isDuplicate) => currentCount + 1 - isDuplicate),
          )
        return state
      })
      killsLeft[foundCount] =
        (1 + nextCounts.mean((currentCount) => killsLeft[currentCount])) /
        nextCounts.chanceOf((currentCount) => currentCount > foundCount)
    }
    return killsLeft[0]
  }

  test.each([
    [1, 0.1, 5, 5],
    [1, 1, 3, 3],
    [4, 0.1, 5, 10],
    [16, 0.5, 1, 40],
    [17, 0.3, 1, 1],
    [17, 1, 17, 17],
    [17, 0.1, 1, 17],
    [60, 0.2, 2, 5],
  ])('%i cards from a pool with chance %f of %i to %i draws', (cards, chance, min, max) => {
    const draws = Distribution.chance(chance).flatMap((drops) =>
      drops ? Distribution.between(min, max) : Distribution.certain(0),
    )
    const { kills, exact } = computeMeanKillsToCollect(Array(cards).fill(1 / cards), draws)
    expect(exact).toBe(cards <= 16 || max === 1)
    expect(Math.abs(kills / computeMeanByMarkovChain(cards, draws) - 1)).toBeLessThan(exact ? 1e-9 : 0.01)
  })

  test('a series counts the cards that the mob cannot drop', () => {
    const { completion, killsFor } = computeOdds(createEngine(), { kind: 'kill', mob: 'wither' }, 0)
    expect(completion).toEqual({
      base: { cards: 2, unreachable: 2, kills: expect.closeTo(3.5, 9), exact: true },
    })
    expect(killsFor?.card['legendary/base/dragon']).toEqual({ 50: 2, 90: 6, 99: 12 })
  })
})
