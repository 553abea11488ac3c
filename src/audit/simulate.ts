import { randomInt } from 'node:crypto'
import { availableParallelism } from 'node:os'
import { extname } from 'node:path'
import { DropwrightError } from '../common/error.ts'
import { Engine } from '../engine/engine.ts'
import { type AppliedModifier, listAppliedModifiers } from '../engine/odds/applied-modifiers.ts'
import { createOddsModel } from '../engine/odds/odds-model.ts'
import type { TableMap } from '../engine/odds/odds.ts'
import { type Subject, formatSubject } from '../engine/odds/subject.ts'
import { normalizeSeed } from '../engine/random.ts'
import type { Rules } from '../engine/rules.ts'
import { DEFAULT_TRIALS, MAX_THREADS, MAX_TRIALS } from './simulation/limits.ts'
import rollChunks, { type SimulationJob, type WorkerResult, TRIALS_DONE } from './simulation/worker.ts'
import { mergeFrequencyTables } from './statistics/frequency-counter.ts'
import { DEFAULT_FALSE_ALARM_RATE, testGoodnessOfFit, type TableVerdict } from './statistics/goodness-of-fit.ts'

/** With fewer trials, starting threads takes more time than it saves. */
const MIN_TRIALS_FOR_THREADS = 1e8
const PROGRESS_INTERVAL_MS = 100

export interface SimulateOptions {
  trials?: number
  /** The same seed gives the same counts, with any number of threads. Random by default. */
  seed?: number | string
  /** By default one for a short run, and one per core for a long one. */
  threads?: number
  /** Roll stage by stage and tap by tap, instead of in one draw from their product. Much slower. */
  stepwise?: boolean
  /** The time that decides which schedules are active. Now by default. */
  at?: number
  falseAlarmRate?: number
  onProgress?: (trialsDone: number) => void
}

export interface Simulation {
  subject: string
  modifiers: AppliedModifier[]
  seed: string
  trials: number
  /** The time spent rolling, without setup. */
  seconds: number
  /** Whether the counts fit the exact odds. */
  passed: boolean
  falseAlarmRate: number
  /** The observed counts, keyed like `Odds.tables`. */
  tables: TableMap
  sources: TableMap
  verdicts: TableVerdict[]
  notes: string[]
}

async function rollInThreads(job: SimulationJob, threads: number, reportProgress: () => void): Promise<WorkerResult[]> {
  const { Piscina } = await import('piscina')
  const filename = new URL(`simulation/worker${extname(import.meta.url)}`, import.meta.url).href
  const pool = new Piscina<SimulationJob, WorkerResult>({
    filename,
    minThreads: threads,
    maxThreads: threads,
  })
  const timer = setInterval(reportProgress, PROGRESS_INTERVAL_MS)
  try {
    return await Promise.all(Array.from({ length: threads }, () => pool.run(job)))
  } finally {
    clearInterval(timer)
    await pool.destroy()
  }
}

function getObservedCounts(verdicts: readonly TableVerdict[]): TableMap {
  return Object.fromEntries(
    verdicts.map(({ name, results }) => [
      name,
      Object.fromEntries(results.map(({ result, observed }) => [result, observed])),
    ]),
  )
}

function assertCountInRange(name: string, value: number, max: number): void {
  if (Number.isInteger(value) && value >= 1 && value <= max) return
  throw new DropwrightError(
    'bad-argument',
    `The number of ${name} must be a whole number from 1 to ${max}, not ${value}.`,
  )
}

/** Rolls a subject many times, and tests the counts against its exact odds. */
export async function simulate(rules: Rules, subject: Subject, options: SimulateOptions = {}): Promise<Simulation> {
  const { trials = DEFAULT_TRIALS, at = Date.now(), stepwise = false } = options
  const { threads = trials < MIN_TRIALS_FOR_THREADS ? 1 : Math.min(MAX_THREADS, availableParallelism()) } = options
  const { falseAlarmRate = DEFAULT_FALSE_ALARM_RATE } = options
  assertCountInRange('trials', trials, MAX_TRIALS)
  assertCountInRange('threads', threads, MAX_THREADS)
  if (!(falseAlarmRate > 0 && falseAlarmRate < 1))
    throw new DropwrightError('bad-argument', `The false-alarm rate must be between 0 and 1, not ${falseAlarmRate}.`)
  const seed = normalizeSeed(options.seed ?? randomInt(2 ** 47))
  const { routes, sources, notes } = createOddsModel(new Engine(rules), subject, at)

  const counters = new BigInt64Array(new SharedArrayBuffer(2 * BigInt64Array.BYTES_PER_ELEMENT))
  const job: SimulationJob = { rules, subject, at, stepwise, seed, trials, counters }
  const reportProgress = (): void => options.onProgress?.(Number(Atomics.load(counters, TRIALS_DONE)))
  const workerResults =
    threads === 1 ? [rollChunks(job, reportProgress)] : await rollInThreads(job, threads, reportProgress)

  const nonEmptyResults = workerResults.filter(({ frequencyTables }) => frequencyTables.length > 0)
  const milliseconds =
    Math.max(...nonEmptyResults.map(({ end }) => end)) - Math.min(...nonEmptyResults.map(({ start }) => start))
  const verdicts = testGoodnessOfFit(
    mergeFrequencyTables(nonEmptyResults.flatMap(({ frequencyTables }) => frequencyTables)),
    falseAlarmRate,
  )
  const isSource = (verdict: TableVerdict): boolean => sources.some(({ name }) => name === verdict.name)
  return {
    subject: formatSubject(subject),
    modifiers: listAppliedModifiers(routes.multipliers),
    seed,
    trials,
    seconds: Math.max(0, milliseconds / 1000),
    passed: verdicts.every(({ passed }) => passed),
    falseAlarmRate,
    tables: getObservedCounts(verdicts.filter((verdict) => !isSource(verdict))),
    sources: getObservedCounts(verdicts.filter(isSource)),
    verdicts,
    notes,
  }
}
