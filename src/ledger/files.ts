import { accessSync, chmodSync, closeSync, constants, existsSync, mkdirSync, openSync } from 'node:fs'
import { readSync, realpathSync, statSync } from 'node:fs'
import { dirname } from 'node:path'
import { DropwrightError } from '../common/error.ts'

/** Byte 18 of an SQLite file is 2 once it keeps a write-ahead log, and 1 in a backup that was never opened. */
const WRITE_VERSION = { offset: 18, withoutWal: 1 }

/** Creates an empty file with mode 0600, because the ledger holds the secret that seeds every roll. */
export function createPrivateFile(file: string): void {
  mkdirSync(dirname(file), { recursive: true })
  closeSync(openSync(file, 'wx', 0o600))
}

/** Lists the ledger and those of its `-wal` and `-shm` files that exist. */
export function listLedgerFiles(file: string): string[] {
  const realPath = realpathSync(file)
  return [realPath, `${realPath}-wal`, `${realPath}-shm`].filter((path) => existsSync(path))
}

/** Removes group and other permissions, which a ledger may have gained when it was copied. */
export function makePrivate(path: string): void {
  try {
    const { mode } = statSync(path)
    if (mode & 0o077) chmodSync(path, mode & 0o700)
  } catch {
    // Some shared volumes do not support `chmod`, but can still hold a ledger.
  }
}

/** Throws unless `path` is writable. SQLite would silently open it read-only for the life of the connection. */
export function requireWritable(path: string): void {
  try {
    accessSync(path, constants.R_OK | constants.W_OK)
  } catch (cause) {
    const message = `${path} cannot be written. Check its owner and permissions.`
    throw new DropwrightError('unwritable-ledger', message, { cause })
  }
}

/**
 * Throws if `file` is a restored backup next to the write-ahead log of the ledger that it replaced, which SQLite would
 * apply to it. Call this before opening the ledger: closing any descriptor of a file releases the process's POSIX locks
 * on it.
 */
export function rejectForeignWal(file: string): void {
  const realPath = realpathSync(file)
  if (!statSync(`${realPath}-wal`, { throwIfNoEntry: false })?.size) return
  const byte = Buffer.alloc(1)
  const handle = openSync(realPath, 'r')
  try {
    readSync(handle, byte, 0, 1, WRITE_VERSION.offset)
  } finally {
    closeSync(handle)
  }
  if (byte[0] !== WRITE_VERSION.withoutWal) return
  throw new DropwrightError(
    'foreign-log',
    `The ledger ${file} is a restored backup, and ${realPath}-wal belongs to the ledger that it replaced. Move that and ${realPath}-shm away. The ledger was left untouched.`,
  )
}

/** Returns the inode of `file`, or undefined if it is missing or inaccessible. */
export function getInode(file: string): bigint | undefined {
  try {
    return statSync(file, { bigint: true }).ino
  } catch {
    return undefined
  }
}
