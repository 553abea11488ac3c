import { execFile } from 'node:child_process'
import { renameSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { promisify } from 'node:util'
import { expect, test } from 'vitest'
import { createControllerFixture } from '../support/controller-fixture.ts'
import { countItems } from '../support/server-fixture.ts'

const CLI_FILE = join(import.meta.dirname, '../../dist/cli/main.js')

/** Connects a controller that is configured by controller.yml alone, with the players Alex and Sam. */
async function createFixture(extraSettings = '') {
  const fixture = await createControllerFixture()
  const { directory, ledgerFile } = fixture
  const connectController = () => {
    const server = `server: { host: 127.0.0.1, port: ${fixture.sandbox.port} }`
    writeFileSync(join(directory, 'controller.yml'), `${server}\n${extraSettings}`)
    return fixture.connectController()
  }
  const runCli = async (...args) =>
    (await promisify(execFile)(process.execPath, [CLI_FILE, ...args, '--config', directory, '--ledger', ledgerFile]))
      .stdout
  const controller = await connectController()
  for (const name of ['Alex', 'Sam']) await fixture.joinPlayer(name, controller)

  const giveApples = async () => {
    for (const name of ['Alex', 'Sam']) controller.give(name, [{ kind: 'item', item: 'apple', count: 3 }])
    await fixture.waitUntilIdle(controller)
  }
  /** Gives both players apples that a crash then undoes. Returns the controller of the restarted server. */
  const loseApplesInCrash = async () => {
    fixture.sandbox.save()
    await giveApples()
    await controller.stop()
    await fixture.startSandbox({ save: await fixture.sandbox.crash() })
    return connectController()
  }
  return { fixture, controller, runCli, giveApples, loseApplesInCrash }
}

test('the command that the log suggests replays a whole crash, also for a player who rejoins later', async () => {
  const { fixture, runCli, loseApplesInCrash } = await createFixture()
  const controller = await loseApplesInCrash()
  const alex = await fixture.joinPlayer('Alex', controller)
  expect(countItems(alex, 'apple')).toBe(0)
  await expect(runCli('ledger', 'settle', '--crash', '2', '--replay')).rejects.toMatchObject({
    code: 1,
    stderr: expect.stringContaining('The ledger has no crash 2.'),
  })

  const [, command] = /"dropwright (ledger settle --crash 1)"/.exec(fixture.log.text)
  expect(await runCli(...command.split(' '), '--replay')).toMatch(/Alex +3 × apple/)
  const sam = await fixture.joinPlayer('Sam', controller)
  expect([countItems(alex, 'apple'), countItems(sam, 'apple')]).toEqual([3, 3])
})

test('with after-crash: redeliver in controller.yml, a crash leaves nothing to settle', async () => {
  const { fixture, runCli, loseApplesInCrash } = await createFixture('after-crash: redeliver')
  const alex = await fixture.joinPlayer('Alex', await loseApplesInCrash())
  expect(countItems(alex, 'apple')).toBe(3)
  expect(JSON.parse(await runCli('ledger', '--json'))).toMatchObject({ uncertain: { total: 0 }, pending: { total: 0 } })
})

test('run refuses a restored backup until ledger confirm', async () => {
  const { fixture, controller, runCli, giveApples } = await createFixture()
  const backupFile = join(fixture.directory, 'backup.db')
  controller.ledger.backUp(backupFile)
  await giveApples()
  await controller.stop()
  renameSync(backupFile, fixture.ledgerFile)

  const { code, stdout, stderr } = await runCli('run').catch((error) => error)
  expect([code, stdout + stderr]).toEqual([1, expect.stringContaining('dropwright ledger confirm')])
  expect(await runCli('ledger', 'confirm')).toContain('The next start accepts this ledger.')
  expect((await fixture.connectController()).health().healthy).toBe(true)
})
