import Sqlite from 'better-sqlite3'
import { expect, onTestFinished, test, vi } from 'vitest'
import { LedgerHealth } from '../../src/ledger/ledger-health.ts'

test('clears the problem once failures have stopped and a probe write succeeds', () => {
  vi.useFakeTimers({ toFake: ['performance'] })
  onTestFinished(() => void vi.useRealTimers())
  const health = new LedgerHealth({ error() {}, info() {} })
  const busyError = new Sqlite.SqliteError('database is locked', 'SQLITE_BUSY')
  health.reportFailure(busyError)
  health.recheck(() => {})
  vi.advanceTimersByTime(2000)
  health.recheck(() => {
    throw busyError
  })
  expect(health.problem).toContain('locked')
  health.recheck(() => {})
  expect(health.problem).toBeUndefined()
})
