import { mkdir, readdir, rm } from 'node:fs/promises'
import { join } from 'node:path'
import type { Log } from '../common/log.ts'
import type { BackupSettings } from '../config/settings.ts'
import { backUpInBackground, PARTIAL_SUFFIX } from '../ledger/back-up-in-background.ts'

const RETRY_DELAY_MS = 15 * 60_000
/** Captures the ledger's id and the UTC time, which has no colons because Windows forbids them in file names. */
const BACKUP_NAME = /^scheduled-(\w+)-(\d{4}-\d\d-\d\dT\d{6}Z)\.db$/

/** Backs up a ledger at a fixed interval, and deletes its oldest scheduled backups. A failure is logged and retried. */
export class BackupScheduler {
  /** The time of the newest backup, in epoch milliseconds. */
  lastBackupAt: number | undefined
  readonly #ledger: { id: string; file: string }
  readonly #settings: BackupSettings
  readonly #log: Log
  readonly #abortController = new AbortController()
  #timer: NodeJS.Timeout | undefined
  #currentRun: Promise<void>

  constructor(ledger: { id: string; file: string }, settings: BackupSettings, log: Log) {
    this.#ledger = ledger
    this.#settings = settings
    this.#log = log
    this.#currentRun = this.#runAndReschedule()
  }

  /** Resolves once no backup is in progress. */
  waitUntilIdle(): Promise<void> {
    return this.#currentRun
  }

  /** Aborts a backup that is in progress, and schedules no more. */
  async close(): Promise<void> {
    this.#abortController.abort()
    await this.#currentRun
    clearTimeout(this.#timer)
  }

  async #runAndReschedule(): Promise<void> {
    const delayMs = await this.#backUpIfDue().catch((error: Error) => {
      if (!this.#abortController.signal.aborted) {
        const problem = `The scheduled backup to ${this.#settings.directory} failed (${error.message}).`
        this.#log.error(`${problem} Trying again in ${RETRY_DELAY_MS / 60_000} minutes.`)
      }
      return RETRY_DELAY_MS
    })
    this.#timer = setTimeout(() => void (this.#currentRun = this.#runAndReschedule()), delayMs)
  }

  /** Returns the delay until the next backup. The schedule comes from the file names, so it survives a restart. */
  async #backUpIfDue(): Promise<number> {
    const { directory, intervalMs, retainedCount } = this.#settings
    await mkdir(directory, { recursive: true, mode: 0o700 })
    const entries = await readdir(directory, { withFileTypes: true })
    const names = entries.filter((entry) => entry.isFile()).map(({ name }) => name)
    const now = Date.now()
    // A backup that is dated in the future, after a clock change, neither postpones nor displaces a new one.
    const backups = names.filter((name) => this.#parseTime(name) <= now).toSorted()
    const newestName = backups.at(-1)
    this.lastBackupAt = newestName === undefined ? undefined : this.#parseTime(newestName)

    if ((this.lastBackupAt ?? -Infinity) + intervalMs <= now) {
      const isOwnPartial = (name: string): boolean =>
        PARTIAL_SUFFIX.test(name) && !Number.isNaN(this.#parseTime(name.replace(PARTIAL_SUFFIX, '')))
      await this.#deleteFiles(names.filter(isOwnPartial))
      const time = Temporal.Instant.fromEpochMilliseconds(now).toString({ smallestUnit: 'second' })
      const name = `scheduled-${this.#ledger.id}-${time.replaceAll(':', '')}.db`
      await backUpInBackground(this.#ledger.file, join(directory, name), this.#abortController.signal)
      this.lastBackupAt = this.#parseTime(name)
      this.#log.info(`Backed up the ledger to ${join(directory, name)}.`)
      await this.#deleteFiles([...backups, name].slice(0, -retainedCount))
    }
    return Math.min(intervalMs, Math.max(0, this.lastBackupAt! + intervalMs - Date.now()))
  }

  /** Returns the time in `name`, or NaN if `name` is not that of a scheduled backup of this ledger. */
  #parseTime(name: string): number {
    const [, ledgerId, time = ''] = BACKUP_NAME.exec(name) ?? []
    return ledgerId === this.#ledger.id ? Date.parse(time.replace(/T(\d\d)(\d\d)/, 'T$1:$2:')) : NaN
  }

  async #deleteFiles(names: string[]): Promise<void> {
    for (const name of names) await rm(join(this.#settings.directory, name), { force: true })
  }
}
