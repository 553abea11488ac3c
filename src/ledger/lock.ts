import { existsSync, realpathSync } from 'node:fs'
import Sqlite from 'better-sqlite3'
import { DropwrightError } from '../common/error.ts'
import { isBusy } from './database.ts'
import { createPrivateFile, requireWritable } from './files.ts'

/** Long enough to wait out another process's `isLedgerLocked`. */
const LOCK_TIMEOUT_MS = 100

const getLockPath = (file: string): string => `${realpathSync(file)}-lock`

/**
 * Locks the ledger for one controller, and returns the function that unlocks it. The lock is SQLite's exclusive lock on
 * a side file, which the operating system releases however the process ends.
 */
export function lockLedger(file: string): () => void {
  const path = getLockPath(file)
  if (!existsSync(path)) createPrivateFile(path)
  requireWritable(path)
  const lock = new Sqlite(path, { timeout: LOCK_TIMEOUT_MS })
  try {
    lock.pragma('journal_mode = MEMORY')
    lock.exec('BEGIN EXCLUSIVE')
  } catch (error) {
    lock.close()
    if (!isBusy(error)) throw error
    const message = `Another controller is using the ledger ${file}. Stop it first.`
    throw new DropwrightError('ledger-in-use', message, { cause: error })
  }
  return () => lock.close()
}

/** Whether a controller holds the lock of the ledger `file`. */
export function isLedgerLocked(file: string): boolean {
  const path = getLockPath(file)
  if (!existsSync(path)) return false
  const lock = new Sqlite(path, { readonly: true, timeout: 0 })
  try {
    lock.pragma('schema_version')
    return false
  } catch (error) {
    if (!isBusy(error)) throw error
    return true
  } finally {
    lock.close()
  }
}
