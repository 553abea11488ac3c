import { setTimeout as delay } from 'node:timers/promises'
import { DropwrightError } from '../common/error.ts'
import type { Ledger } from '../ledger/ledger.ts'
import type { ControllerContext } from './context.ts'

const CHECK_INTERVAL_MS = 500

/** Periodically probes a ledger that failed to write. Resolves when its file is replaced or the controller stops. */
export async function watchLedger({ ledger, ledgerHealth, stopping }: ControllerContext): Promise<void> {
  while (!stopping.aborted && !ledger.isFileReplaced) {
    ledgerHealth.recheck(() => ledger.probeWrite())
    await delay(CHECK_INTERVAL_MS, undefined, { signal: stopping }).catch(() => {})
  }
}

/** Backs up a ledger whose file is gone, through its open connection. Returns the error to stop the controller with. */
export function rescueLedger(ledger: Ledger): DropwrightError {
  const backupFile = `${ledger.file}.rescued-${Date.now()}`
  let outcome = `Its contents are saved in ${backupFile}. To keep them, copy that file to the ledger's path.`
  try {
    ledger.backUp(backupFile)
  } catch (error) {
    outcome = (error as Error).message
  }
  const problem = `The ledger ${ledger.file} was deleted, moved or replaced while in use.`
  return new DropwrightError('ledger-displaced', `${problem} ${outcome}`)
}
