import { existsSync, mkdirSync, openSync } from 'node:fs'
import { dirname } from 'node:path'
import { DropwrightError } from '../common/error.ts'
import { requireSettings } from '../config/controller-file.ts'
import { sendControlRequest } from '../controller/control-channel.ts'
import { toLedgerError } from '../ledger/database.ts'
import { listLedgerFiles, getInode } from '../ledger/files.ts'
import { Ledger } from '../ledger/ledger.ts'
import type { DeliveryStatus } from '../operations/wait-reasons.ts'
import type { GlobalOptions } from './main.ts'

export function getLedgerFile(options: GlobalOptions): string {
  return options.ledger ?? requireSettings(options.config).ledger
}

/** Asks the running controller why deliveries wait. Resolves to undefined if no controller runs. */
export async function requestDeliveryStatus(ledgerFile: string): Promise<DeliveryStatus | undefined> {
  try {
    return await sendControlRequest(ledgerFile, 'getDeliveryStatus')
  } catch (error) {
    if (!(error instanceof Error)) throw error
    // The ledger must stay readable where a request cannot be written, as on a full disk.
    return 'code' in error && error.code === 'not-running' ? undefined : { problem: error.message, players: {} }
  }
}

/** Opens the ledger that `options` names, calls `callback` and closes it. Safe while a controller runs. */
export function withLedger<Result>(
  options: GlobalOptions,
  access: 'read' | 'write',
  callback: (ledger: Ledger) => Result,
): Result {
  const file = getLedgerFile(options)
  try {
    using ledger = Ledger.open(file, { access })
    return callback(ledger)
  } catch (error) {
    throw toLedgerError(error, file)
  }
}

/** Opens `file` for writing and returns its descriptor. Throws if that would truncate one of the ledger's files. */
export function openOutputFile(file: string, ledger: string | undefined): number {
  if (ledger && existsSync(ledger) && listLedgerFiles(ledger).map(getInode).includes(getInode(file))) {
    throw new DropwrightError(
      'output-is-ledger',
      `${file} is part of the ledger and must not be overwritten. Choose another output file.`,
    )
  }
  mkdirSync(dirname(file), { recursive: true })
  return openSync(file, 'w')
}
