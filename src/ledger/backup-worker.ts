// The worker thread of `backUpInBackground`. Any message from the parent thread aborts the copy.
import { closeSync, fdatasyncSync, openSync } from 'node:fs'
import { parentPort, workerData } from 'node:worker_threads'
import Sqlite from 'better-sqlite3'

/** 4 MiB at the default page size. */
const PAGES_PER_STEP = 1024

const { sourceFile, targetFile } = workerData as { sourceFile: string; targetFile: string }
const abortController = new AbortController()
parentPort!.once('message', () => abortController.abort()).unref()

async function copyPages(): Promise<void> {
  using resources = new DisposableStack()
  const targetDescriptor = resources.adopt(openSync(targetFile, 'r+'), closeSync)
  const source = resources.adopt(new Sqlite(sourceFile, { readonly: true }), (database) => database.close())
  // The read transaction pins one snapshot. Without it, each commit of the controller would restart the copy.
  source.exec('BEGIN; SELECT 1 FROM identity')
  await source.backup(targetFile, {
    progress() {
      abortController.signal.throwIfAborted()
      // One large flush at the end would queue ahead of the controller's commits on the same disk.
      fdatasyncSync(targetDescriptor)
      return PAGES_PER_STEP
    },
  })
}

/** The copy inherits WAL mode, but `rejectForeignWal` recognizes a restored backup by its rollback journal mode. */
function disableWal(): void {
  using resources = new DisposableStack()
  resources.adopt(new Sqlite(targetFile), (database) => database.close()).pragma('journal_mode = DELETE')
}

try {
  await copyPages()
  disableWal()
} catch (error) {
  // `SqliteError` loses its message when it is cloned to the parent thread.
  throw new Error((error as Error).message, { cause: error })
}
