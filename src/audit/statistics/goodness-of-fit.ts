import type { FrequencyTable } from './frequency-counter.ts'
import { computeBinomialTails, computeChiSquareTail, getTwoSidedPValue } from './tail-probabilities.ts'

export const DEFAULT_FALSE_ALARM_RATE = 0.001
/** A test has enough data once it would detect this relative error in a rate with 90% power. */
export const DETECTABLE_ERROR = 0.1
const NORMAL_QUANTILE_90 = 1.2816
/** Results are merged into bins of at least this expected count, so that the χ² approximation holds in the tail. */
const MIN_EXPECTED_PER_BIN = 100

export interface ResultVerdict {
  result: string
  probability: number
  expected: number
  observed: number
  /** Exact and two-sided, before the correction for multiple tests. */
  pValue: number
  passed: boolean
  /** The number of trials needed to detect an error of DETECTABLE_ERROR in this result's rate. */
  trialsNeeded: number
}

export interface TableVerdict extends Omit<FrequencyTable, 'observed' | 'expected'> {
  passed: boolean
  /** From the χ² test of the whole table, which detects many small errors together. Absent with few trials. */
  shapePValue?: number
  /** The smallest `trialsNeeded` among the results. */
  trialsNeeded: number
  results: ResultVerdict[]
}

function computeChiSquarePValue(results: readonly ResultVerdict[]): number | undefined {
  const bins = [{ expected: 0, observed: 0 }]
  for (const { expected, observed } of results.toSorted((a, b) => a.expected - b.expected)) {
    if (bins.at(-1)!.expected >= MIN_EXPECTED_PER_BIN) bins.push({ expected: 0, observed: 0 })
    bins.at(-1)!.expected += expected
    bins.at(-1)!.observed += observed
  }
  if (bins.at(-1)!.expected < MIN_EXPECTED_PER_BIN && bins.length > 1) {
    const lastBin = bins.pop()!
    bins.at(-1)!.expected += lastBin.expected
    bins.at(-1)!.observed += lastBin.observed
  }
  if (bins.length < 3) return undefined
  const statistic = bins.reduce((sum, { expected, observed }) => sum + (observed - expected) ** 2 / expected, 0)
  return computeChiSquareTail(statistic, bins.length - 1)
}

function computeTrialsNeeded(probability: number, resultAlpha: number): number {
  const minorProbability = Math.min(probability, 1 - probability)
  if (minorProbability <= 0) return 1
  const getStandardDeviation = (chance: number): number => Math.sqrt(chance * (1 - chance))
  const criticalValue = Math.sqrt(2 * Math.log(1 / resultAlpha))
  const distance =
    criticalValue * getStandardDeviation(minorProbability) +
    NORMAL_QUANTILE_90 * getStandardDeviation(minorProbability * (1 + DETECTABLE_ERROR))
  return Math.ceil((distance / (minorProbability * DETECTABLE_ERROR)) ** 2)
}

/** Half of `tableAlpha` goes to the χ² test, and half is split among the binomial tests of the results. */
function testTable({ observed, expected, ...table }: FrequencyTable, tableAlpha: number): TableVerdict {
  const resultAlpha = tableAlpha / 2 / expected.size
  const results = [...new Set([...expected.keys(), ...observed.keys()])].map((result) => {
    const [mean, count] = [expected.get(result) ?? 0, observed.get(result) ?? 0]
    const probability = Math.min(1, mean / table.trials)
    const pValue = getTwoSidedPValue(computeBinomialTails(count, table.trials, probability))
    const verdict = {
      pValue,
      passed: pValue > resultAlpha,
      trialsNeeded: computeTrialsNeeded(probability, resultAlpha),
    }
    return { result, probability, expected: mean, observed: count, ...verdict }
  })
  const chiSquarePValue = computeChiSquarePValue(results)
  return {
    ...table,
    passed: results.every(({ passed }) => passed) && (chiSquarePValue ?? 1) > tableAlpha / 2,
    shapePValue: chiSquarePValue,
    trialsNeeded: results.reduce((minimum, result) => Math.min(minimum, result.trialsNeeded), Infinity),
    results,
  }
}

/**
 * Tests the observed counts of every table against the expected ones. Correct data fails any of the tests with
 * probability at most `falseAlarmRate`, which is split evenly (Bonferroni) among the tables with more than one possible
 * result. An impossible result always fails.
 */
export function testGoodnessOfFit(
  tables: readonly FrequencyTable[],
  falseAlarmRate = DEFAULT_FALSE_ALARM_RATE,
): TableVerdict[] {
  const nonEmptyTables = tables.filter(({ trials }) => trials > 0)
  const randomTableCount = nonEmptyTables.filter(({ expected }) => expected.size > 1).length
  return nonEmptyTables.map((table) => testTable(table, falseAlarmRate / Math.max(1, randomTableCount)))
}
