import { setTimeout as delay } from 'node:timers/promises'
import { isLedgerFailure } from './database.ts'

const RETRY_MS = 1000

/** Repeats `write` every second while it throws a ledger failure. When `signal` aborts, it tries one last time. */
export async function retryWrite(
  write: () => unknown,
  signal: AbortSignal,
  onFailure: (error: Error) => void,
): Promise<void> {
  for (;;) {
    try {
      await write()
      return
    } catch (error) {
      if (!isLedgerFailure(error) || signal.aborted) throw error
      onFailure(error)
    }
    await delay(RETRY_MS, undefined, { signal }).catch(() => {})
  }
}
