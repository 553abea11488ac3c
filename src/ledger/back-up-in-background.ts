import { addAbortListener, once } from 'node:events'
import { rename, rm, stat, statfs } from 'node:fs/promises'
import { dirname, extname } from 'node:path'
import { Worker } from 'node:worker_threads'
import { createPrivateFile, listLedgerFiles } from './files.ts'

const WORKER_URL = new URL(`backup-worker${extname(import.meta.filename)}`, import.meta.url)
const BYTES_PER_MEBIBYTE = 2 ** 20
/** The disk space that a backup leaves free, because a full disk would stop the ledger's writes too. */
const RESERVED_BYTES = 64 * BYTES_PER_MEBIBYTE

/** Matches the suffix of an incomplete backup, and of SQLite's temporary files for it. */
export const PARTIAL_SUFFIX: RegExp = /\.partial(-journal|-wal|-shm)?$/

/**
 * Copies a snapshot of the ledger `sourceFile` in a worker thread, without blocking its writers. `targetFile` appears
 * only when it is complete. If the copy fails or `signal` aborts, the promise rejects and no file remains.
 */
export async function backUpInBackground(sourceFile: string, targetFile: string, signal: AbortSignal): Promise<void> {
  const partialFile = `${targetFile}.partial`
  createPrivateFile(partialFile)
  try {
    await requireFreeSpace(sourceFile, dirname(targetFile))
    signal.throwIfAborted()
    const worker = new Worker(WORKER_URL, { workerData: { sourceFile, targetFile: partialFile } })
    // oxlint-disable-next-line unicorn/require-post-message-target-origin -- A worker has no target origin.
    using _abortListener = addAbortListener(signal, () => worker.postMessage('abort'))
    await once(worker, 'exit')
    await rename(partialFile, targetFile)
  } finally {
    await rm(partialFile, { force: true })
  }
}

async function requireFreeSpace(sourceFile: string, directory: string): Promise<void> {
  const fileStats = await Promise.all(listLedgerFiles(sourceFile).map((file) => stat(file)))
  const requiredBytes = fileStats.reduce((sum, { size }) => sum + size, RESERVED_BYTES)
  const { bavail, bsize } = await statfs(directory)
  if (bavail * bsize >= requiredBytes) return
  const [required, available] = [requiredBytes, bavail * bsize].map((bytes) => Math.round(bytes / BYTES_PER_MEBIBYTE))
  throw new Error(`${required} MiB of free disk space is required, and ${available} MiB is available`)
}
