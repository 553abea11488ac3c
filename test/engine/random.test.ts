import * as fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { Distribution } from '../../src/engine/distribution.ts'
import { Random } from '../../src/engine/random.ts'
import { drawChance } from '../../src/engine/sampler.ts'

const takeWords = (random: Random, count: number): number[] => Array.from({ length: count }, () => random.next())

/** A generator that always draws `point`, in [0, 1), with 85 bits of precision. */
class FixedRandom extends Random {
  readonly #position: number

  constructor(point: number) {
    super([1, 0, 0, 0])
    this.#position = point * 2 ** 32
  }

  override next(): number {
    return Math.floor(this.#position)
  }

  override fraction(): number {
    return this.#position % 1
  }
}

/** The share of [0, 1) that samples to each value, found by bisection. Each value has one interval. */
function measureShares<T>(distribution: Distribution<T>): Map<T, number> {
  const sampleAt = (point: number): T => distribution.sample(new FixedRandom(point))
  const shares = new Map<T, number>()
  for (let start = 0; start < 1;) {
    let [inside, outside] = [start, 1]
    for (let step = 0; step < 120; step++) {
      const middle = (inside + outside) / 2
      if (middle < 1 && sampleAt(middle) === sampleAt(start)) inside = middle
      else outside = middle
    }
    shares.set(sampleAt(start), outside - start)
    start = outside
  }
  return shares
}

describe('Random', () => {
  test("gives xoshiro128** 1.1's reference output", () => {
    expect(takeWords(new Random([1, 2, 3, 4]), 4)).toEqual([11520, 0, 5927040, 70819200])
  })

  test('keeps its seeded streams', () => {
    expect(takeWords(Random.fromSeed(42), 3)).toMatchInlineSnapshot(`
      [
        2011940794,
        3930269631,
        1224297530,
      ]
    `)
    expect(takeWords(Random.fromSeed('42'), 3)).toEqual(takeWords(Random.fromSeed(42), 3))
  })

  test('gives unbiased first words for consecutive seeds', () => {
    const firstWords = Array.from({ length: 4000 }, (_, seed) => Random.fromSeed(seed).next())
    for (let bit = 0; bit < 32; bit++) {
      expect(Math.abs(firstWords.filter((word) => (word >>> bit) & 1).length - 2000)).toBeLessThan(150)
    }
  })

  test('rejects the all-zero state', () => {
    expect(() => new Random([0, 0, 0, 0])).toThrow('not all zero')
  })
})

describe('sampling', () => {
  test.each([1e-9, 1e-12, 1 - 1e-9])('gives a chance of %d its exact share of all draws', (chance) => {
    const shares = measureShares(Distribution.chance(chance))
    expect(shares.get(true)! / chance).toBeCloseTo(1, 9)
    expect(shares.get(false)! / (1 - chance)).toBeCloseTo(1, 9)
  })

  test('gives every value of any distribution its exact share', async () => {
    const weights = fc.array(fc.double({ min: 1e-9, max: 1e5, noNaN: true }), { minLength: 1, maxLength: 12 })
    await fc.assert(
      fc.property(weights, (weightList) => {
        const distribution = Distribution.weighted([...weightList.entries()], -1)
        const shares = measureShares(distribution)
        for (const [value, chance] of distribution) expect(shares.get(value)! / chance).toBeCloseTo(1, 9)
      }),
      { seed: 1, numRuns: 40 },
    )
  })

  test('omits impossible values and merges equal ones', () => {
    expect([...Distribution.chance(0)]).toEqual([[false, 1]])
    expect([...Distribution.chance(10)]).toEqual([[true, 1]])
    expect([...Distribution.weighted([['a', 0]], 'b')]).toEqual([['b', 1]])
    const capped = Distribution.between(1, 4).map((count) => Math.min(count, 2))
    expect([...capped]).toEqual([
      [1, 0.25],
      [2, 0.75],
    ])
  })
})

test.each([0, 1e-12, 0.2, 0.5, 0.9, 1])('drawChance(%d) draws the same stream as Distribution.chance', (chance) => {
  const distribution = Distribution.chance(chance)
  // The first word from this state is 0, which leaves the smallest chances undecided.
  const recordDraws = (draw: (random: Random) => boolean) => {
    const random = new Random([1, 0, 3, 4])
    return [...Array.from({ length: 200 }, () => draw(random)), random.next()]
  }
  expect(recordDraws((random) => drawChance(chance, random))).toEqual(
    recordDraws((random) => distribution.sample(random)),
  )
})
