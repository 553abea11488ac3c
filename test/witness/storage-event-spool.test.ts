import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import Sqlite from 'better-sqlite3'
import { expect, onTestFinished, test, vi } from 'vitest'
import { buildDefaultDataPack } from '../support/build-default-data-pack.ts'
import { createControllerFixture } from '../support/controller-fixture.ts'
import { BOT_NAME, countItems } from '../support/server-fixture.ts'

vi.setConfig({ testTimeout: 60_000 })
vi.stubEnv('DROPWRIGHT_RCON_PASSWORD', 'secret')

const SPOOL_PATH = 'storage dropwright:e e'
const CLI_FILE = join(import.meta.dirname, '../../src/cli/main.ts')

function lockLedger({ ledgerFile }) {
  const lockHolder = new Sqlite(ledgerFile).exec('BEGIN IMMEDIATE')
  onTestFinished(() => void lockHolder.close())
  return lockHolder
}

/** Returns the number of complete records in the spool. */
function countSpooledEvents(fixture) {
  return fixture.runCommand('data get storage dropwright:e').join('').split('>').length - 1
}

/** Lets Alex kill two withers while the ledger is locked, and stops the controller before the lock is released. */
async function createFixtureWithSpooledKills(sandboxOptions) {
  const fixture = await createControllerFixture({ rcon: { password: 'secret' }, ...sandboxOptions })
  const controller = await fixture.connectController({ settings: { server: { 'command-limit': 256 } } })
  const alex = await fixture.joinPlayer('Alex', controller)
  const lockHolder = lockLedger(fixture)
  for (const count of [1, 2]) {
    alex.kill('wither')
    await fixture.waitUntil(() => countSpooledEvents(fixture) === count)
  }
  await controller.stop()
  lockHolder.close()
  return { fixture, alex }
}

test.each([
  ['witness', '1.21.4'],
  ['datapack', '26.1'],
  ['rcon', '26.1'],
])('kills that a stop interrupted are paid once at the next start, with %s on %s', async (observer, version) => {
  const { fixture, alex } = await createFixtureWithSpooledKills({ version })
  expect(fixture.log.getLines('warn')).toContainEqual(expect.stringContaining('storage keeps 2 events'))
  if (observer !== 'witness') fixture.installDataPacks(buildDefaultDataPack(version))
  const settings = observer === 'rcon' ? { rcon: { port: fixture.sandbox.rconPort } } : {}
  fixture.runCommand(`data modify storage test:backup spool set from ${SPOOL_PATH}`)
  const controller = await fixture.connectController({ settings })
  await fixture.waitUntilIdle(controller)
  expect([countItems(alex, 'paper'), countSpooledEvents(fixture)]).toEqual([2, 0])

  // A server crash can restore the spool after its events were recorded.
  await controller.stop()
  fixture.runCommand(`data modify ${SPOOL_PATH} set from storage test:backup spool`)
  await fixture.waitUntilIdle(await fixture.connectController({ settings }))
  expect([countItems(alex, 'paper'), countSpooledEvents(fixture)]).toEqual([2, 0])
})

test('a kill survives SIGKILL of the controller while the ledger is locked', async () => {
  const fixture = await createControllerFixture()
  const alex = fixture.addPlayer('Alex')
  const settings = { server: { host: '127.0.0.1', port: fixture.sandbox.port }, ledger: fixture.ledgerFile }
  writeFileSync(join(fixture.directory, 'controller.yml'), JSON.stringify(settings))
  const child = spawn(process.execPath, [CLI_FILE, 'run', '--config', fixture.directory])
  onTestFinished(() => void child.kill('SIGKILL'))
  let output = ''
  child.stdout.on('data', (data) => (output += data))
  await fixture.waitUntil(() => output.includes('Connected to'))
  const lockHolder = lockLedger(fixture)
  alex.kill('wither')
  await fixture.waitUntil(() => countSpooledEvents(fixture) === 1)
  child.kill('SIGKILL')
  await once(child, 'exit')
  lockHolder.close()
  await fixture.waitUntil(() => !fixture.sandbox.world.findPlayer(BOT_NAME))
  await fixture.waitUntilIdle(await fixture.connectController())
  expect(countItems(alex, 'paper')).toBe(1)
})

test('the spool is cleared when the ledger is writable again', async () => {
  const fixture = await createControllerFixture()
  const controller = await fixture.connectController()
  const alex = await fixture.joinPlayer('Alex', controller)
  const lockHolder = lockLedger(fixture)
  alex.kill('wither')
  await fixture.waitUntil(() => countSpooledEvents(fixture) === 1)
  lockHolder.close()
  await once(controller, 'delivered')
  expect([countItems(alex, 'paper'), countSpooledEvents(fixture)]).toEqual([1, 0])
})

test('uninstall removes the spool', async () => {
  const { fixture } = await createFixtureWithSpooledKills()
  fixture.installDataPacks(buildDefaultDataPack('26.1'))
  await fixture.sandbox.ticks(2)
  fixture.runCommand('function dropwright:uninstall')
  expect(fixture.runCommand('data get storage dropwright:e')).toEqual([expect.stringMatching(/\{}$/)])
})
