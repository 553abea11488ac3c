import { once } from 'node:events'
import { readdirSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import Sqlite from 'better-sqlite3'
import { expect, onTestFinished, test } from 'vitest'
import { Ledger } from '../../src/ledger/ledger.ts'
import { createControllerFixture, createFixtureWithPlayer } from '../support/controller-fixture.ts'
import { createItemReward } from '../support/rewards.ts'
import { countItems } from '../support/server-fixture.ts'

function countOutstandingDeliveries(file) {
  const ledger = Ledger.open(file, { access: 'read' })
  onTestFinished(() => ledger.close())
  return ledger.deliveries.countOutstanding()
}

test('records buffered kills on stop, if the ledger lock has just been released', async () => {
  const fixture = await createControllerFixture()
  const controller = await fixture.connectController()
  const alex = await fixture.joinPlayer('Alex', controller)
  const lockHolder = new Sqlite(fixture.ledgerFile).exec('BEGIN IMMEDIATE')
  alex.kill('wither')
  await fixture.waitUntilIdle(controller)
  expect(controller.health().healthy).toBe(false)
  const kills = []
  controller.on('observed', ({ mob }) => kills.push(mob))
  lockHolder.close()
  await controller.stop()
  expect(kills).toEqual(['wither'])
})

test.skipIf(process.platform === 'win32')(
  'stops when its ledger file is deleted, and writes the rows to a rescue file',
  async () => {
    const fixture = await createControllerFixture()
    const controller = fixture.startController()
    controller.ledger.players.upsert({ uuid: crypto.randomUUID(), name: 'Alex' }, 0)
    for (const suffix of ['', '-wal', '-shm']) rmSync(fixture.ledgerFile + suffix)
    controller.give('Alex', [createItemReward('diamond')])
    await expect(controller.done).rejects.toMatchObject({ code: 'ledger-displaced' })
    const rescueFileName = readdirSync(fixture.directory).find((name) => name.includes('.rescued-'))
    expect(countOutstandingDeliveries(join(fixture.directory, rescueFileName))).toBe(1)
  },
)

test.each([
  [
    'locked',
    (fixture) => {
      const lockHolder = new Sqlite(fixture.ledgerFile).exec('BEGIN IMMEDIATE')
      return () => lockHolder.close()
    },
  ],
  [
    'full',
    (_fixture, { ledger }) => {
      ledger.sql.run('CREATE TABLE padding (bytes BLOB)')
      ledger.sql.run(
        'CREATE TRIGGER add_padding BEFORE INSERT ON events BEGIN INSERT INTO padding VALUES (zeroblob(1e5)); END',
      )
      ledger.sql.get('PRAGMA max_page_count = 1')
      return () => ledger.sql.get('PRAGMA max_page_count = 1000000')
    },
  ],
])('removes no natural drop while the ledger is %s, loses no kill, and recovers', async (_state, injectFailure) => {
  const { fixture, controller, alex } = await createFixtureWithPlayer()
  const clearFailure = injectFailure(fixture, controller)
  const removeCommands = []
  fixture.sandbox.on('command', (command) => command.includes('run kill') && removeCommands.push(command))
  alex.kill('wither')
  alex.mine('diamond_ore')
  await fixture.waitUntilIdle(controller)
  expect(removeCommands).toEqual([])
  expect(controller.health()).toMatchObject({ healthy: false, connected: true })

  clearFailure()
  await once(controller, 'delivered')
  expect(countItems(alex, 'paper')).toBe(1)
  expect(controller.health().healthy).toBe(true)
  alex.mine('diamond_ore')
  await fixture.waitUntilIdle(controller)
  expect(removeCommands).toHaveLength(1)
})

test('starts on a locked ledger that has the current rules, and is healthy once the lock is released', async () => {
  const fixture = await createControllerFixture()
  await fixture.startController().stop()
  const lockHolder = new Sqlite(fixture.ledgerFile).exec('BEGIN IMMEDIATE')
  expect(() => fixture.startController({ overrides: { 'fortune.yml': null } })).toThrow(
    expect.objectContaining({ code: 'ledger-failure' }),
  )
  const controller = await fixture.connectController()
  fixture.sandbox.simulatePlayer('Alex')
  while (controller.health().healthy) await fixture.sandbox.ticks(1)
  lockHolder.close()
  await controller.settled()
  expect(controller.health().healthy).toBe(true)
})
