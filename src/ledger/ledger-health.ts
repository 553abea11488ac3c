import type { Log } from '../common/log.ts'
import { isLedgerFailure } from './database.ts'
import { retryWrite } from './retry-write.ts'

/** Longer than the retry interval, so that a small probe cannot clear the failure of a large write that still fails. */
const RECHECK_DELAY_MS = 1500

/** Tracks whether the ledger is writable. It logs each change once, not at every retry. */
export class LedgerHealth {
  readonly #log: Log
  #problem: string | undefined
  #failedAt = 0

  constructor(log: Log) {
    this.#log = log
  }

  get problem(): string | undefined {
    return this.#problem
  }

  /** Repeats `write` until it succeeds, and reports the ledger as failing meanwhile. */
  async retryWrite(write: () => unknown, signal: AbortSignal): Promise<void> {
    let hasFailed = false
    await retryWrite(write, signal, (error) => {
      hasFailed = true
      this.reportFailure(error)
    })
    if (hasFailed) this.clear()
  }

  /** Clears the failure if no write has failed for `RECHECK_DELAY_MS` and `write` succeeds. */
  recheck(write: () => void): void {
    if (!this.#problem || performance.now() - this.#failedAt < RECHECK_DELAY_MS) return
    try {
      write()
      this.clear()
    } catch (error) {
      if (!isLedgerFailure(error)) throw error
    }
  }

  reportFailure(error: Error): void {
    this.#failedAt = performance.now()
    if (this.#problem) return
    this.#problem = `The ledger cannot be written (${error.message}). Blocks drop naturally and rewards wait until it can. Free some disk space, or close what locks it.`
    this.#log.error(this.#problem)
  }

  clear(): void {
    if (!this.#problem) return
    this.#problem = undefined
    this.#log.info('The ledger can be written again.')
  }
}
