import { copyFileSync, mkdirSync, mkdtempSync, readdirSync, rmSync, statSync, writeFileSync } from 'node:fs'
import fileSystem from 'node:fs/promises'
import { syncBuiltinESMExports } from 'node:module'
import { join } from 'node:path'
import { setImmediate } from 'node:timers/promises'
import { afterEach, beforeEach, expect, onTestFinished, test, vi } from 'vitest'
import { BackupScheduler } from '../../src/controller/backup-scheduler.ts'
import { Ledger } from '../../src/ledger/ledger.ts'
import { createTempDirectory } from '../support/create-temp-directory.ts'
import { RecordingLog } from '../support/recording-log.ts'

const HOUR_MS = 3_600_000
const rootDirectory = createTempDirectory()

beforeEach(() => void vi.useFakeTimers({ now: Date.UTC(2027, 0, 7), toFake: ['Date', 'setTimeout', 'clearTimeout'] }))
afterEach(() => void vi.useRealTimers())

function createFixture() {
  const parent = mkdtempSync(join(rootDirectory, 'case-'))
  const directory = join(parent, 'backups')
  mkdirSync(directory)
  const ledger = Ledger.open(join(parent, 'ledger.db'))
  onTestFinished(() => ledger.close())
  const log = new RecordingLog()
  const startScheduler = () => {
    const scheduler = new BackupScheduler(ledger, { directory, intervalMs: HOUR_MS, retainedCount: 2 }, log)
    onTestFinished(() => scheduler.close())
    return scheduler
  }
  const formatName = (time, year = 2027) => `scheduled-${ledger.id}-${year}-01-07T${time}00Z.db`
  return { directory, ledger, log, startScheduler, formatName, listFiles: () => readdirSync(directory).toSorted() }
}

async function advanceTime(scheduler, milliseconds) {
  await scheduler.waitUntilIdle()
  vi.advanceTimersByTime(milliseconds)
  await scheduler.waitUntilIdle()
}

/** Adds about 20 MB to `ledger`, so that its backup takes several steps. */
function addPadding(ledger) {
  ledger.sql.run('CREATE TABLE padding AS SELECT zeroblob(20000000)')
}

test('backs up at each interval, and deletes only its own oldest backups and partial files', async () => {
  const { directory, startScheduler, formatName, listFiles } = createFixture()
  const otherFiles = [
    'ledger-copy.db',
    'notes.partial',
    'scheduled-0123456789abcdef-2020-01-07T000000Z.db',
    `${formatName('0000', 2020)}.keep`,
    formatName('0000', 2099),
  ]
  const stalePartials = ['.partial', '.partial-journal'].map((suffix) => formatName('0000', 2026) + suffix)
  for (const name of [...otherFiles, ...stalePartials]) writeFileSync(join(directory, name), '')
  const scheduler = startScheduler()
  await advanceTime(scheduler, HOUR_MS)
  await advanceTime(scheduler, HOUR_MS)
  expect(listFiles()).toEqual([...otherFiles, formatName('0100'), formatName('0200')].toSorted())
})

test('a restart keeps the schedule', async () => {
  const { startScheduler, formatName, listFiles } = createFixture()
  const firstScheduler = startScheduler()
  await advanceTime(firstScheduler, HOUR_MS / 2)
  await firstScheduler.close()
  await advanceTime(startScheduler(), HOUR_MS / 2)
  expect(listFiles()).toEqual([formatName('0000'), formatName('0100')])
})

test('a backup completes during continuous writes, is private, and can be restored', async () => {
  const { directory, ledger, startScheduler, formatName } = createFixture()
  addPadding(ledger)
  const alex = { uuid: 'alex', name: 'Alex' }
  ledger.players.upsert(alex, 0)
  const scheduler = startScheduler()
  while (scheduler.lastBackupAt === undefined) {
    ledger.probeWrite()
    await setImmediate()
  }
  const backupFile = join(directory, formatName('0000'))
  expect(statSync(backupFile).mode & 0o777).toBe(0o600)

  copyFileSync(`${ledger.file}-wal`, `${backupFile}-wal`)
  expect(() => Ledger.open(backupFile)).toThrow('is a restored backup')
  rmSync(`${backupFile}-wal`)
  using restored = Ledger.open(backupFile)
  expect(restored.getSeed(1)).toEqual(ledger.getSeed(1))
  expect(restored.sql.all('SELECT uuid, name FROM players')).toEqual([alex])
})

test('closing during a backup leaves no file', async () => {
  const { directory, ledger, log, startScheduler, formatName, listFiles } = createFixture()
  addPadding(ledger)
  const scheduler = startScheduler()
  const partialFile = join(directory, `${formatName('0000')}.partial`)
  while (!statSync(partialFile, { throwIfNoEntry: false })) await setImmediate()
  expect(listFiles()).toEqual([`${formatName('0000')}.partial`])
  await scheduler.close()
  expect(listFiles()).toEqual([])
  expect(log.lines).toEqual([])
})

test('with too little disk space, it deletes no backup and tries again later', async () => {
  const { log, startScheduler, formatName, listFiles } = createFixture()
  const scheduler = startScheduler()
  await advanceTime(scheduler, HOUR_MS)
  // `vi.mock` would miss a module that an earlier test file has already imported.
  const statfs = vi.spyOn(fileSystem, 'statfs').mockResolvedValueOnce({ bavail: 256, bsize: 4096 })
  syncBuiltinESMExports()
  onTestFinished(() => {
    statfs.mockRestore()
    syncBuiltinESMExports()
  })
  await advanceTime(scheduler, HOUR_MS)
  expect(log.getLines('error')).toEqual([expect.stringContaining('1 MiB is available')])
  expect(listFiles()).toEqual([formatName('0000'), formatName('0100')])
  await advanceTime(scheduler, HOUR_MS / 4)
  expect(listFiles()).toEqual([formatName('0100'), formatName('0215')])
})
