import { Engine } from '../../engine/engine.ts'
import type { Subject } from '../../engine/odds/subject.ts'
import { Random } from '../../engine/random.ts'
import type { Rules } from '../../engine/rules.ts'
import type { FrequencyTable } from '../statistics/frequency-counter.ts'
import { createRoller } from './roller.ts'

/** Indexes into `SimulationJob.counters`. */
const NEXT_CHUNK = 0
export const TRIALS_DONE = 1

export interface SimulationJob {
  rules: Rules
  subject: Subject
  at: number
  stepwise: boolean
  seed: string
  trials: number
  /** Shared by all threads. */
  counters: BigInt64Array
}

export interface WorkerResult {
  frequencyTables: FrequencyTable[]
  /** When the rolling began and ended, in milliseconds on a clock that all threads share. */
  start: number
  end: number
}

const getTimestamp = (): number => performance.timeOrigin + performance.now()

/** Rolls chunks until none is left. Each chunk is seeded by its index, so the counts do not depend on the thread. */
export default function rollChunks(job: SimulationJob, onChunkDone?: () => void): WorkerResult {
  const { trials, counters } = job
  const roller = createRoller(new Engine(job.rules), job.subject, job.at, job.stepwise)
  const start = getTimestamp()
  for (;;) {
    const chunkIndex = Number(Atomics.add(counters, NEXT_CHUNK, 1n))
    const size = Math.min(roller.chunkSize, trials - chunkIndex * roller.chunkSize)
    if (size <= 0) break
    roller.roll(Random.fromSeed(`${job.seed}/${chunkIndex}`), size)
    Atomics.add(counters, TRIALS_DONE, BigInt(size))
    onChunkDone?.()
  }
  const end = getTimestamp()
  return { frequencyTables: roller.getFrequencyTables(), start, end }
}
