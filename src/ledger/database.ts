import { randomBytes } from 'node:crypto'
import { existsSync } from 'node:fs'
import Sqlite from 'better-sqlite3'
import { DropwrightError } from '../common/error.ts'
import { listLedgerFiles, makePrivate, rejectForeignWal, requireWritable } from './files.ts'
import { APPLICATION_ID, MIGRATIONS } from './schema.ts'

export interface OpenOptions {
  /**
   * `read` and `write` need an existing ledger, and work while a controller runs. `own` is the controller's access: it
   * creates a missing ledger and checks the integrity of an existing one.
   */
  access?: 'read' | 'write' | 'own'
  /** The secret of a new ledger, for reproducible runs. Random by default. */
  secret?: string
}

/** SQLite's busy wait blocks the event loop, so the controller (`own`) times out early and retries later. */
const BUSY_TIMEOUT_MS = { read: 5000, write: 5000, own: 250 }

export function openDatabase(file: string, { access = 'own', secret }: OpenOptions): Sqlite.Database {
  if (file !== ':memory:') validateLedgerFile(file, access)
  const database = new Sqlite(file, { readonly: access === 'read', timeout: BUSY_TIMEOUT_MS[access] })
  if (access === 'read') {
    for (const { readOnlyViews = '' } of MIGRATIONS.slice(getFormatVersion(database))) database.exec(readOnlyViews)
    return database
  }
  database.pragma('journal_mode = WAL')
  // A commit must survive a power failure, because a delivery command may be sent right after it.
  database.pragma('synchronous = FULL')
  if (getFormatVersion(database) < MIGRATIONS.length) database.transaction(() => migrate(database, secret)).immediate()
  return database
}

function validateLedgerFile(file: string, access: OpenOptions['access']): void {
  if (!existsSync(file))
    throw new DropwrightError('no-ledger', `There is no ledger at ${file}. "dropwright run" creates it.`)
  if (access !== 'read') {
    listLedgerFiles(file).forEach(requireWritable)
    rejectForeignWal(file)
  }
  validateContents(file, access)
  if (access === 'own') listLedgerFiles(file).forEach(makePrivate)
}

function getFormatVersion(database: Sqlite.Database): number {
  return Number(database.pragma('user_version', { simple: true }))
}

/** Checks the application id, format and integrity on a read-only connection, so a rejected file is not modified. */
function validateContents(file: string, access: OpenOptions['access']): void {
  const createError = (code: string, problem: string): DropwrightError =>
    new DropwrightError(code, `The ledger ${file} ${problem} It was left untouched.`)
  let database: Sqlite.Database | undefined
  try {
    database = new Sqlite(file, { readonly: true })
    const isBlank = database.prepare('SELECT 1 FROM sqlite_schema').get() === undefined
    if (isBlank && access === 'own') return
    if (database.pragma('application_id', { simple: true }) !== APPLICATION_ID) {
      throw createError('not-a-ledger', 'was not written by Dropwright. Name another file.')
    }
    if (getFormatVersion(database) > MIGRATIONS.length) {
      throw createError('newer-ledger', 'was written by a newer Dropwright. Upgrade to open it.')
    }
    if (access === 'own' && database.pragma('quick_check(1)', { simple: true }) !== 'ok') {
      throw createError('corrupt-ledger', 'is damaged. Restore it from a backup.')
    }
  } catch (error) {
    if (!(error instanceof Sqlite.SqliteError)) throw error
    throw /CORRUPT|NOTADB/.test(error.code)
      ? createError('corrupt-ledger', `is damaged (${error.message}). Restore it from a backup.`)
      : createError(
          'unreadable-ledger',
          `cannot be read (${error.message}). Check its path, its permissions and the free disk space.`,
        )
  } finally {
    database?.close()
  }
}

function migrate(database: Sqlite.Database, secret = randomBytes(32).toString('hex')): void {
  const format = getFormatVersion(database)
  for (const { sql } of MIGRATIONS.slice(format)) database.exec(sql)
  if (format === 0) {
    database.prepare('INSERT INTO identity VALUES (?, ?)').run(randomBytes(8).toString('hex'), secret)
    database.pragma(`application_id = ${APPLICATION_ID}`)
  }
  database.pragma(`user_version = ${MIGRATIONS.length}`)
}

/** The SQLite result codes of a file that cannot be used. Other codes, such as `SQLITE_CONSTRAINT`, are bugs. */
const FILE_ERROR_CODE = /^SQLITE_(BUSY|LOCKED|FULL|IOERR|READONLY|CANTOPEN|PERM|NOMEM|PROTOCOL|CORRUPT|NOTADB)/

/** Whether `error` comes from the ledger's file: a full disk, another program's lock, or damage. */
export function isLedgerFailure(error: unknown): error is Error {
  return error instanceof Sqlite.SqliteError && FILE_ERROR_CODE.test(error.code)
}

/** Whether `error` is `SQLITE_BUSY`: another connection holds the lock. */
export function isBusy(error: unknown): boolean {
  return error instanceof Sqlite.SqliteError && error.code.startsWith('SQLITE_BUSY')
}

/** Converts a ledger failure to a `DropwrightError` for the operator. Returns any other error unchanged. */
export function toLedgerError(error: unknown, file: string): unknown {
  if (!isLedgerFailure(error)) return error
  const fix = 'Check its permissions and the free disk space, and close what locks it.'
  return new DropwrightError('ledger-failure', `The ledger ${file} cannot be used (${error.message}). ${fix}`)
}
