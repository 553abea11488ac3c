// Pity spaces a rarity's cards more evenly than independent events at the same long-run rate would. This module
// measures the effect on the time to complete a set, by simulating both processes with the same random numbers.
import { getForcedChance, getPityThreshold } from '../cards/pity.ts'
import type { Pity } from '../cards/rules.ts'
import { Random } from '../random.ts'
import { computeMeanDrawsToCollect } from './coupon-collector.ts'
import type { Estimate } from './series-completion.ts'

const [MIN_RUNS, MAX_RUNS] = [20, 20_000]
/** A rarity that must drop more often than this is not simulated, because the spacing of its cards averages out. */
const MAX_DROPS_PER_RUN = 2000
const STANDARD_ERRORS = 3

export interface PityProcess {
  pity: Pity
  /** The chance that an event's direct drop gives the rarity, which resets the miss count. */
  base: number
  /** The long-run fraction of events that give the rarity, by the direct drop or by pity. */
  longRun: number
}

/** Interchangeable cards. The chances are per event, for one card. */
export interface CardGroup {
  size: number
  /** Through every route, with pity at its long-run rate. */
  chance: number
  /** Through the direct drop. */
  directChance: number
  /** The chance that a forced card is this card. */
  forcedShare: number
  process?: PityProcess
}

/** Returns the index of the first element of `ascending` that exceeds `value`, or its length if none does. */
function findUpperBound(ascending: readonly number[], value: number): number {
  let [low, high] = [0, ascending.length]
  while (low < high) {
    const middle = (low + high) >> 1
    if (ascending[middle]! > value) high = middle
    else low = middle + 1
  }
  return low
}

function getPrefixSums(values: readonly number[]): number[] {
  let sum = 0
  return values.map((value) => (sum += value))
}

const getMax = (values: readonly number[]): number => values.reduce((a, b) => Math.max(a, b), 0)

/** Returns the inverse of the cumulative hazard function of the number of events between two cards of the rarity. */
function createGapFunction({ pity, base }: PityProcess): (hazard: number) => number {
  const threshold = getPityThreshold(pity)
  const baseHazard = -Math.log1p(-base)
  // Element i is the cumulative hazard of `threshold + i` events.
  const hazards = [threshold > 0 ? threshold * baseHazard : 0]
  return (hazard) => {
    if (hazard < hazards[0]!) return Math.floor(hazard / baseHazard) + 1
    while (hazards.at(-1)! <= hazard) {
      hazards.push(hazards.at(-1)! + baseHazard - Math.log1p(-getForcedChance(pity, threshold + hazards.length - 1)))
    }
    return threshold + findUpperBound(hazards, hazard)
  }
}

/** Returns a function that samples when the last card of `groups` arrives: with pity, and with independent events. */
function createRaritySampler(process: PityProcess, groups: readonly CardGroup[], random: Random): () => number[] {
  const { pity, base, longRun } = process
  const cards = groups.flatMap((group) => Array<CardGroup>(group.size).fill(group))
  // Each drop counts as one card. The further cards of an event that gives several go with the other routes.
  const directTotal = Math.max(base, getPrefixSums(cards.map(({ directChance }) => directChance)).at(-1)!)
  const directShares = getPrefixSums(cards.map(({ directChance }) => directChance / directTotal))
  const forcedShares = getPrefixSums(cards.map(({ forcedShare }) => forcedShare))
  const otherRates = cards.map(
    ({ chance, directChance, forcedShare }) =>
      chance - (base * directChance) / directTotal - (longRun - base) * forcedShare,
  )
  const getGap = createGapFunction(process)
  const sampleHazard = (): number => -Math.log1p(-random.fraction())

  return () => {
    const otherTimes = otherRates.map((rate) => (rate > 0 ? sampleHazard() / rate : Infinity))
    const endTime = getMax(otherTimes)
    const createState = () => ({ time: 0, arrivals: [...otherTimes], missing: new Set(cards.keys()) })
    const states = [createState(), createState()] as const
    while (states.some(({ time, missing }) => missing.size > 0 && time < endTime)) {
      const [hazard, routeFraction, cardFraction] = [sampleHazard(), random.fraction(), random.fraction()]
      const advance = (state: (typeof states)[number], gap: number, dropChance: number): void => {
        state.time += gap
        const index = findUpperBound(routeFraction * dropChance < base ? directShares : forcedShares, cardFraction)
        if (state.missing.delete(index)) state.arrivals[index] = Math.min(state.arrivals[index]!, state.time)
      }
      const gap = getGap(hazard)
      advance(states[0], gap, base + (1 - base) * getForcedChance(pity, gap - 1))
      advance(states[1], hazard / longRun, longRun)
    }
    return states.map(({ arrivals }) => getMax(arrivals))
  }
}

/**
 * Estimates what to add to a mean completion time that was computed from long-run rates. The simulation is seeded, and
 * takes about `maxSteps` steps. Its error is three standard errors, plus one event for treating time as continuous.
 */
export function estimatePityCorrection(groups: readonly CardGroup[], maxSteps: number): Estimate {
  const random = Random.fromSeed('pity correction')
  const independentGroups: CardGroup[] = []
  const samplers: (() => number[])[] = []
  let [stepsPerRun, error] = [groups.length, 1]
  for (const [process, rarityGroups] of Map.groupBy(groups, (group) => group.process)) {
    const chances = rarityGroups.flatMap(({ size, chance }) => Array<number>(size).fill(chance))
    const dropCount = process ? process.longRun * computeMeanDrawsToCollect(chances) : 0
    if (process && dropCount <= MAX_DROPS_PER_RUN) {
      samplers.push(createRaritySampler(process, rarityGroups, random))
      stepsPerRun += dropCount + chances.length
    } else {
      independentGroups.push(...rarityGroups)
      if (process) error += (1 + Math.log(chances.length)) / process.longRun
    }
  }
  const runCount = Math.max(MIN_RUNS, Math.min(MAX_RUNS, Math.floor(maxSteps / stepsPerRun)))
  let [sum, squareSum] = [0, 0]
  for (let run = 0; run < runCount; run++) {
    const independentTime = getMax(
      independentGroups.map(({ size, chance }) => -Math.log1p(-(random.fraction() ** (1 / size))) / chance),
    )
    const samples = samplers.map((sample) => sample())
    const getTime = (index: number): number => Math.max(independentTime, ...samples.map((times) => times[index]!))
    const difference = getTime(0) - getTime(1)
    sum += difference
    squareSum += difference ** 2
  }
  const mean = sum / runCount
  return {
    mean,
    error: error + STANDARD_ERRORS * Math.sqrt(Math.max(0, squareSum / runCount - mean ** 2) / (runCount - 1)),
  }
}
