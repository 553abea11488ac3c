import { describe, expect, test } from 'vitest'
import { createRoller } from '../../src/audit/simulation/roller.ts'
import { type FrequencyTable } from '../../src/audit/statistics/frequency-counter.ts'
import { testGoodnessOfFit } from '../../src/audit/statistics/goodness-of-fit.ts'
import {
  computeBinomialInterval,
  computeBinomialTails,
  computeChiSquareTail,
  computeSumTails,
} from '../../src/audit/statistics/tail-probabilities.ts'
import { Distribution, sumDistributions } from '../../src/engine/distribution.ts'
import { Engine } from '../../src/engine/engine.ts'
import { computeOdds } from '../../src/engine/odds/odds.ts'
import type { Subject } from '../../src/engine/odds/subject.ts'
import { Random } from '../../src/engine/random.ts'
import { CARDS, createEngine, RULES } from '../engine/fixtures.ts'

const ZOMBIE: Subject = { kind: 'kill', mob: 'zombie' }
const engine = new Engine(RULES)

function rollFrequencies(rollingEngine: Engine, trials: number, seed: number): FrequencyTable[] {
  const roller = createRoller(rollingEngine, ZOMBIE, 0, false)
  roller.roll(Random.fromSeed(seed), trials)
  return roller.getFrequencyTables()
}

function countFailures(
  runs: number,
  falseAlarmRate: number | undefined,
  run: (seed: number) => FrequencyTable[],
): number {
  const verdicts = Array.from({ length: runs }, (_, seed) => testGoodnessOfFit(run(seed), falseAlarmRate))
  return verdicts.filter((tables) => tables.some(({ passed }) => !passed)).length
}

/** Replaces the expected counts with those of the unmodified rules. */
function withOriginalOdds(frequencyTables: FrequencyTable[]): FrequencyTable[] {
  const { tables, sources } = computeOdds(engine, ZOMBIE, 0)
  return frequencyTables.map((table) => {
    const odds = Object.entries({ ...tables, ...sources }[table.name]!)
    return {
      ...table,
      expected: new Map(odds.map(([result, chance]) => [result, chance * table.trials])),
    }
  })
}

function createFrequencyTables(observed: number[], expected: number[]): FrequencyTable[] {
  const toCountMap = (counts: number[]) => new Map(counts.map((count, index) => [String(index), count]))
  const trials = observed.reduce((a, b) => a + b)
  return [
    {
      scope: '',
      name: '',
      per: 'event',
      trials,
      observed: toCountMap(observed),
      expected: toCountMap(expected),
    },
  ]
}

describe('tail probabilities', () => {
  test('agree with closed forms, also for extreme counts', () => {
    expect(computeBinomialTails(1, 3, 0.5)).toEqual({
      lower: expect.closeTo(0.5, 12),
      upper: expect.closeTo(7 / 8, 12),
    })
    expect(computeBinomialTails(100, 100, 0.5).upper / 2 ** -100).toBeCloseTo(1, 9)
    expect(computeBinomialTails(0, 1e10, 1e-9).lower / Math.exp(-10)).toBeCloseTo(1, 6)
    expect(computeChiSquareTail(200, 2) / Math.exp(-100)).toBeCloseTo(1, 9)
    expect(computeBinomialInterval(0, 10, 0.05)).toEqual([0, expect.closeTo(1 - 0.025 ** 0.1, 9)])
  })

  test('are accurate at the maximum number of trials', () => {
    const deviation = Math.sqrt(1e12 * 0.2 * 0.8)
    expect(computeBinomialTails(2e11, 1e12, 0.2).upper).toBeCloseTo(0.5, 4)
    expect(computeBinomialTails(2e11 + 3 * deviation, 1e12, 0.2).upper).toBeCloseTo(0.00135, 5)
  })

  test('of a sum are never below the exact ones', () => {
    const die = Distribution.between(1, 6)
    const exact = sumDistributions(Array(12).fill(die))
    for (let total = 11; total <= 73; total++) {
      const { lower, upper } = computeSumTails(die, 12, total)
      expect(lower).toBeGreaterThanOrEqual(exact.chanceOf((sum) => sum <= total) * (1 - 1e-9))
      expect(upper).toBeGreaterThanOrEqual(exact.chanceOf((sum) => sum >= total) * (1 - 1e-9))
    }
  })
})

describe('calibration', () => {
  test.each([30, 20_000])('unbiased runs of %i kills fail at most at the false-alarm rate', (kills) => {
    const failures = countFailures(600, 0.1, (seed) => rollFrequencies(engine, kills, seed))
    expect(failures).toBeGreaterThan(0)
    expect(failures).toBeLessThanOrEqual(60)
  })

  test('runs with pity, where the odds vary per kill, fail at most at the false-alarm rate', () => {
    const pityEngine = createEngine({ pity: [{ rarity: 'rare', soft: { after: 3, step: 0.02 }, hard: 15 }] })
    expect(countFailures(200, 0.1, (seed) => rollFrequencies(pityEngine, 500, seed))).toBeLessThanOrEqual(20)
  })
})

describe('power', () => {
  test('a 20% chance biased to 21% is detected at 100,000 kills', () => {
    const biasedEngine = createEngine({ chances: { ...CARDS.chances, hostile: 21_000 } })
    const failures = countFailures(200, undefined, (seed) =>
      withOriginalOdds(rollFrequencies(biasedEngine, 100_000, seed)),
    )
    expect(failures).toBeGreaterThanOrEqual(198)
  })

  test('trialsNeeded detects a 10% error with 90% power', () => {
    const { trialsNeeded } = testGoodnessOfFit(rollFrequencies(engine, 10, 0))[0]!
    const biasedEngine = createEngine({ chances: { ...CARDS.chances, hostile: 22_000 } })
    const failures = countFailures(100, undefined, (seed) =>
      withOriginalOdds(rollFrequencies(biasedEngine, trialsNeeded, seed)),
    )
    expect(failures).toBeGreaterThanOrEqual(90)
  })

  test('rare results get an exact test, and impossible ones fail', () => {
    const passes = (count: number, expected: number) =>
      testGoodnessOfFit(createFrequencyTables([count, 1e6 - count], [expected, 1e6 - expected]))[0]!.passed
    expect([passes(1, 0.01), passes(3, 0.01), passes(1, 0)]).toEqual([true, false, false])
  })

  test('many small errors fail together, though none does alone', () => {
    const observed = Array.from({ length: 100 }, (_, index) => (index % 2 ? 1060 : 940))
    const [verdict] = testGoodnessOfFit(createFrequencyTables(observed, Array(100).fill(1000)))
    expect([verdict!.passed, verdict!.results.every(({ passed }) => passed)]).toEqual([false, true])
  })
})
