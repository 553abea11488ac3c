import { chmodSync, copyFileSync, existsSync, mkdtempSync, readdirSync, readFileSync } from 'node:fs'
import { rmSync, statSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import Sqlite from 'better-sqlite3'
import { afterAll, describe, expect, it } from 'vitest'
import { isLedgerFailure } from '../../src/ledger/database.ts'
import { Ledger } from '../../src/ledger/ledger.ts'
import { retryWrite } from '../../src/ledger/retry-write.ts'
import { RewardService } from '../../src/rewards/reward-service.ts'

const directory = mkdtempSync(join(tmpdir(), 'ledger-'))
afterAll(() => rmSync(directory, { recursive: true }))
let fileCount = 0
const createFilePath = () => join(directory, `${fileCount++}.db`)

const RULES = { sources: [], announcements: { rarities: [], tiers: [], shiny: false } }
const ALEX = { uuid: '00000000-0000-0000-0000-00000000000a', name: 'Alex' }
const SAM = { uuid: '00000000-0000-0000-0000-00000000000b', name: 'Sam' }

function grantDiamond(ledger, player, at = 0) {
  const rewards = [{ kind: 'item', item: 'diamond', count: 1 }]
  new RewardService(ledger, RULES).rollEvent({ kind: 'grant', reason: 'gift', player, at, rewards })
}

function createPopulatedLedger() {
  const file = createFilePath()
  const ledger = Ledger.open(file)
  ledger.transaction(() => Array.from({ length: 300 }, () => grantDiamond(ledger, ALEX)))
  ledger.close()
  return file
}

function executeSql(file, sql) {
  const database = new Sqlite(file)
  database.exec(sql)
  database.close()
}

describe('opening', () => {
  it.each([
    ['newer-ledger', (file) => executeSql(file, 'PRAGMA user_version = 999')],
    ['not-a-ledger', (file) => executeSql(file, 'PRAGMA application_id = 7')],
    ['corrupt-ledger', (file) => writeFileSync(file, 'server:\n  host: localhost\n'.repeat(20))],
    ['corrupt-ledger', (file) => writeFileSync(file, readFileSync(file).subarray(0, 50_000))],
    ['corrupt-ledger', (file) => writeFileSync(file, readFileSync(file).fill(7, statSync(file).size - 20_000))],
  ])('refuses with %s, and leaves the file untouched', (code, damage) => {
    const file = createPopulatedLedger()
    damage(file)
    const before = readFileSync(file)
    expect(() => Ledger.open(file)).toThrow(expect.objectContaining({ code }))
    expect(readFileSync(file).equals(before)).toBe(true)
  })

  it('does not create a ledger just to read it', () => {
    const file = createFilePath()
    expect(() => Ledger.open(file, { access: 'read' })).toThrow(expect.objectContaining({ code: 'no-ledger' }))
    expect(existsSync(file)).toBe(false)
  })

  it('allows one owner at a time, and another process to write beside it', () => {
    const file = createFilePath()
    const owner = Ledger.open(file)
    expect(() => Ledger.open(file)).toThrow(expect.objectContaining({ code: 'ledger-in-use' }))
    const secondWriter = Ledger.open(file, { access: 'write' })
    const revision = owner.dataVersion
    grantDiamond(secondWriter, ALEX)
    expect(owner.dataVersion).not.toBe(revision)
    expect(owner.deliveries.countOutstanding()).toBe(1)
    secondWriter.close()
    owner.close()
    Ledger.open(file).close()
  })

  it.skipIf(process.platform === 'win32')('gives the ledger, its side files and its backups mode 0600', () => {
    const [file, copy] = [createFilePath(), createFilePath()]
    const ledger = Ledger.open(file)
    ledger.backUp(copy)
    expect([file, `${file}-wal`, copy].map((path) => statSync(path).mode & 0o777)).toEqual([0o600, 0o600, 0o600])
    ledger.close()

    chmodSync(copy, 0o644)
    const restored = Ledger.open(copy)
    for (const side of ['', '-wal', '-shm', '-lock']) expect(statSync(copy + side).mode & 0o777).toBe(0o600)
    restored.close()
  })

  it.skipIf(process.getuid?.() === 0)('refuses a file that it may only read', () => {
    const file = createPopulatedLedger()
    chmodSync(file, 0o400)
    expect(() => Ledger.open(file)).toThrow(expect.objectContaining({ code: 'unwritable-ledger' }))
  })

  it('rejects a restored backup beside a leftover write-ahead log, and recovers the original from it', () => {
    const [file, killed, restored] = [createFilePath(), createFilePath(), createFilePath()]
    const live = Ledger.open(file)
    live.backUp(restored)
    grantDiamond(live, ALEX)
    copyFileSync(file, killed)
    for (const copy of [killed, restored]) copyFileSync(`${file}-wal`, `${copy}-wal`)
    const before = readFileSync(restored)
    for (const access of ['own', 'write'])
      expect(() => Ledger.open(restored, { access })).toThrow(expect.objectContaining({ code: 'foreign-log' }))
    expect(readFileSync(restored).equals(before)).toBe(true)

    rmSync(`${restored}-wal`)
    const ledgers = [live, Ledger.open(killed), Ledger.open(restored)]
    expect(ledgers.map(({ deliveries }) => deliveries.countOutstanding())).toEqual([1, 1, 0])
    for (const ledger of ledgers) ledger.close()
  })
})

it('backUp leaves no partial file when the copy fails', () => {
  const ledger = Ledger.open(':memory:')
  const backupDirectory = mkdtempSync(join(directory, 'backups-'))
  // SQLite makes no copy from inside a transaction.
  expect(() => ledger.transaction(() => ledger.backUp(join(backupDirectory, 'copy.db')))).toThrow(
    expect.objectContaining({ code: 'backup-failed' }),
  )
  expect(readdirSync(backupDirectory)).toEqual([])
})

it('disables the busy timeout after it expires, until a write succeeds', () => {
  const file = createFilePath()
  const ledger = Ledger.open(file)
  const getBusyTimeout = () => ledger.sql.get('SELECT timeout FROM pragma_busy_timeout').timeout
  const other = new Sqlite(file).exec('BEGIN IMMEDIATE')
  expect(() => ledger.probeWrite()).toThrow('locked')
  expect(getBusyTimeout()).toBe(0)
  other.close()
  ledger.probeWrite()
  expect(getBusyTimeout()).toBe(250)
  ledger.close()
})

it('backs up a live ledger, with its secret and its latest rows', () => {
  const [file, copy] = [createFilePath(), createFilePath()]
  const live = Ledger.open(file)
  grantDiamond(live, ALEX)
  const reader = Ledger.open(file, { access: 'read' })
  reader.backUp(copy)
  expect(() => reader.backUp(file)).toThrow(expect.objectContaining({ code: 'file-exists' }))
  const restored = Ledger.open(copy)
  expect(restored.deliveries.listOutstanding(ALEX.uuid, 9)).toEqual(live.deliveries.listOutstanding(ALEX.uuid, 9))
  expect(restored.getSeed(1)).toEqual(live.getSeed(1))
  for (const ledger of [reader, live, restored]) ledger.close()
})

it('seeds a roll with SHA-256 of "secret:id", and each ledger has its own secret', () => {
  // From `printf frozen:1 | sha256sum`, read as little-endian words.
  expect(Ledger.open(':memory:', { secret: 'frozen' }).getSeed(1)).toEqual([
    1193138445, 2917363607, 3580949307, 3570313968,
  ])
  expect(Ledger.open(':memory:').getSeed(1)).not.toEqual(Ledger.open(':memory:').getSeed(1))
})

it('a failed transaction discards its rows and its afterCommit callbacks', () => {
  const ledger = Ledger.open(':memory:')
  const effects = []
  const fail = () => {
    grantDiamond(ledger, ALEX)
    ledger.afterCommit(() => effects.push('failed'))
    throw new Error('disk full')
  }
  expect(() => ledger.transaction(fail)).toThrow('disk full')
  ledger.transaction(() => ledger.afterCommit(() => effects.push('committed')))
  expect(effects).toEqual(['committed'])
  expect(ledger.deliveries.countOutstanding()).toBe(0)
})

it('an error in an afterCommit callback is not a ledger failure, so the write is not retried', () => {
  const ledger = Ledger.open(':memory:')
  const fail = () => {
    throw new Sqlite.SqliteError('database or disk is full', 'SQLITE_FULL')
  }
  const commit = () => ledger.transaction(() => ledger.afterCommit(fail))
  expect(commit).toThrow(expect.toSatisfy((error) => !isLedgerFailure(error) && isLedgerFailure(error.cause)))
})

it('writes off a pending delivery only by its id, and never a sent one', () => {
  const ledger = Ledger.open(':memory:')
  for (let count = 0; count < 3; count++) grantDiamond(ledger, ALEX)
  ledger.deliveries.markSent(2, 'score', '#receipt')
  const queries = ledger.queries
  expect(queries.resolveUncertain('written-off', { player: ALEX.uuid }).total).toBe(0)
  expect(queries.resolveUncertain('written-off', {}, [1, 2]).total).toBe(1)
  expect([1, 2, 3].map((id) => ledger.deliveries.get(id).state)).toEqual(['written-off', 'sent', 'pending'])
})

it('writes off all deliveries of an event, lists their player, and undoes that by id', () => {
  const ledger = Ledger.open(':memory:')
  grantDiamond(ledger, SAM)
  ledger.deliveries.enqueue(1, SAM.uuid, ledger.deliveries.get(1).reward)
  grantDiamond(ledger, ALEX)
  const queries = ledger.queries
  const getStates = () => [1, 2, 3].map((id) => ledger.deliveries.get(id).state)
  expect(queries.resolveUncertain('written-off', { event: 2 }).lines).toMatchObject([{ id: 3, player: ALEX.uuid }])
  expect(getStates()).toEqual(['pending', 'pending', 'written-off'])
  expect(queries.resolveUncertain('pending', { event: 2 }).total).toBe(0)
  queries.resolveUncertain('pending', {}, [3])
  expect(getStates()).toEqual(['pending', 'pending', 'pending'])
})

it('finds a player in any letter case, preferring an exact match and then the latest owner of the name', () => {
  const { players } = Ledger.open(':memory:')
  players.upsert(ALEX, 1)
  expect(players.find('aLEX')).toEqual(ALEX)
  expect(players.find(ALEX.uuid.toUpperCase())).toEqual(ALEX)
  players.upsert({ ...SAM, name: 'Alex' }, 2)
  expect(players.find('Alex').uuid).toBe(SAM.uuid)
  players.upsert(ALEX, 3)
  expect(players.find('Alex')).toEqual(ALEX)
  players.upsert({ ...SAM, name: 'alex' }, 4)
  expect([players.find('Alex').uuid, players.find('alex').uuid]).toEqual([ALEX.uuid, SAM.uuid])
  expect(() => players.require('Robin')).toThrow(expect.objectContaining({ code: 'unknown-player' }))
})

it('resolves only uncertain deliveries, filtered by player, time or id', () => {
  const ledger = Ledger.open(':memory:')
  const earned = [
    [ALEX, 10],
    [ALEX, 20],
    [SAM, 20],
    [SAM, 30],
    [ALEX, 20],
  ]
  for (const [player, at] of earned) grantDiamond(ledger, player, at)
  for (const id of [1, 2, 3, 4]) ledger.deliveries.setState(id, 'uncertain')
  ledger.deliveries.setState(5, 'delivered')
  const queries = ledger.queries

  expect(queries.listDeliveries('uncertain', { player: SAM.uuid }, 1)).toMatchObject({
    total: 2,
    lines: [{ id: 3 }],
  })
  expect(queries.resolveUncertain('pending', { player: ALEX.uuid, since: 15 }).total).toBe(1)
  expect(queries.resolveUncertain('written-off', { until: 30 }, [3, 4, 5]).total).toBe(1)
  expect([1, 2, 3, 4, 5].map((id) => ledger.deliveries.get(id).state)).toEqual([
    'uncertain',
    'pending',
    'written-off',
    'uncertain',
    'delivered',
  ])
})

it.each([
  ['a syntax error', 'DELETE FROM', 'SQLITE_ERROR'],
  ['a constraint violation', "INSERT INTO unopened VALUES ('uuid', 'pack', 'id', -1)", 'SQLITE_CONSTRAINT_CHECK'],
])('does not retry a write that fails with %s', async (_, statement, code) => {
  using ledger = Ledger.open(':memory:')
  const write = retryWrite(() => ledger.sql.run(statement), new AbortController().signal, expect.unreachable)
  await expect(write).rejects.toMatchObject({ code })
})
