import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, onTestFinished, test, vi } from 'vitest'
import { TestEnvironment } from '../../src/playtest/environment/test-environment.ts'
import { buildDefaultDataPack } from '../support/build-default-data-pack.ts'
import { createControllerFixture } from '../support/controller-fixture.ts'
import { countItems } from '../support/server-fixture.ts'

vi.setConfig({ testTimeout: 60_000 })
vi.stubEnv('DROPWRIGHT_RCON_PASSWORD', 'secret')

const DATA_PACK = buildDefaultDataPack('26.1')

function createFixture(datapacks = [DATA_PACK]) {
  const operators = ['Playtest', 'Dropwright']
  return createControllerFixture({ operators, datapacks, rcon: { password: 'secret' }, viewDistance: 2 })
}

/** Starts the playtest's controller on the fixture's server, and stops it again. */
async function runPlaytest({ sandbox }, options) {
  const server = { host: '127.0.0.1', port: sandbox.port, throttleSeconds: 0 }
  await (await TestEnvironment.open({ server, observer: 'datapack', ...options })).close()
}

const createRefusal = (text) => ({ code: 'live-server', message: expect.stringContaining(text) })

test('refuses a server whose data pack has served another ledger, and leaves its storage unchanged', async () => {
  const fixture = await createFixture()
  await runPlaytest(fixture)
  const controller = await fixture.connectController()
  const alex = await fixture.joinPlayer('Alex', controller)
  await controller.stop()
  // A playtest with the controller's own ledger does not make that ledger a playtest's.
  await runPlaytest(fixture, { ledger: fixture.ledgerFile })
  alex.kill('wither')
  await fixture.sandbox.ticks(2)
  const readStorage = () => fixture.runCommand('data get storage dropwright:data')
  const storageBefore = readStorage()
  for (const observer of ['datapack', 'witness'])
    await expect(runPlaytest(fixture, { observer })).rejects.toMatchObject(createRefusal('another ledger'))
  expect(readStorage()).toEqual(storageBefore)
  await fixture.waitUntilIdle(await fixture.connectController())
  expect(countItems(alex, 'paper')).toBe(1)
})

test.each(['witness', 'rcon'])('refuses a server that has a %s controller, which stays connected', async (observer) => {
  const fixture = await createFixture(observer === 'rcon' ? [DATA_PACK] : [])
  const settings = observer === 'rcon' ? { rcon: { port: fixture.sandbox.rconPort } } : {}
  const controller = await fixture.connectController({ settings })
  await expect(runPlaytest(fixture)).rejects.toMatchObject(createRefusal('A controller is running'))
  expect(controller.health().healthy).toBe(true)
})

test('accepts repeated playtests, and a server on which the data pack was uninstalled', async () => {
  const fixture = await createFixture()
  await (await fixture.connectController()).stop()
  fixture.runCommand('function dropwright:uninstall')
  fixture.runCommand('reload')
  const ledger = join(fixture.directory, 'playtest.db')
  for (const options of [{ ledger }, { ledger }, { observer: 'witness' }, { ledger: ':memory:' }, {}])
    await expect(runPlaytest(fixture, options)).resolves.toBeUndefined()
})

test.each(['SeCrEt99', undefined])('does not send account.login when the password is %s', async (password) => {
  vi.stubEnv('DROPWRIGHT_LOGIN_PASSWORD', password)
  onTestFinished(() => void vi.stubEnv('DROPWRIGHT_LOGIN_PASSWORD', undefined))
  const fixture = await createFixture([])
  writeFileSync(join(fixture.directory, 'controller.yml'), 'account: { login: { command: login <password> } }')
  const commands = []
  fixture.sandbox.on('command', (command) => commands.push(command))
  await runPlaytest(fixture, { observer: 'witness', configDir: fixture.directory })
  expect(commands).not.toEqual([])
  expect(commands.filter((command) => command.startsWith('login'))).toEqual([])
})
