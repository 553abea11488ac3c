import { once } from 'node:events'
import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { inspect } from 'node:util'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { writeDefaultFiles } from '../../src/config/init.ts'
import { joinServer } from '../../src/connection/bot/join-server.ts'
import { OnlinePlayers } from '../../src/connection/online-players.ts'
import { Client } from '../../src/playtest/client/client.ts'
import { encodePacket } from '../../src/sandbox/network/encode.ts'
import { runChecks } from '../doctor/fixture.ts'
import { waitForDisconnect } from '../support/controller-fixture.ts'
import { BOT_NAME } from '../support/server-fixture.ts'
import { createFixtureWithQuirks, expectRewardsDelivered } from './login-fixture.ts'

const listFailures = (checkResults) => Object.values(checkResults).filter(({ status }) => status === 'failed')

function joinSandbox({ port }, options = {}) {
  const connection = new AbortController()
  onTestFinished(() => connection.abort())
  const account = { username: BOT_NAME, auth: 'offline' }
  return joinServer({ server: { host: '127.0.0.1', port }, account, abortController: connection, ...options })
}

describe('server requests that block the login', () => {
  const ALL_REQUESTS = { resourcePack: 'configuration', clientChallenges: true, codeOfConduct: true }

  test.each([
    ['1.21.11', ALL_REQUESTS],
    ['1.21.1', { resourcePack: 'play', clientChallenges: true }],
  ])('rewards are delivered on %s with %j', async (version, quirks) => {
    const fixture = await createFixtureWithQuirks(quirks, { version })
    await expectRewardsDelivered(fixture, await fixture.connectController())
  })

  test('the doctor and a playtest client answer them', async () => {
    const fixture = await createFixtureWithQuirks(ALL_REQUESTS)
    expect(listFailures(await runChecks(fixture))).toEqual([])
    const { port, version } = fixture.sandbox
    const client = new Client({ host: '127.0.0.1', port, version }, 'Sam')
    onTestFinished(() => client.quit())
    expect(await once(fixture.sandbox, 'join')).toEqual(['Sam'])
  })
})

describe('Velocity', () => {
  test.each([50, 1000])('command-rate-limit = %d is refused before any state changes', async (limit) => {
    const fixture = await createFixtureWithQuirks({ velocity: { commandRateLimitMs: limit } })
    const commandNames = new Set()
    fixture.sandbox.on('command', (command, origin) => {
      if (origin === 'player') commandNames.add(command.split(' ')[0])
    })
    await expect(fixture.startController().done).rejects.toMatchObject({
      code: 'command-order',
      message: expect.stringMatching(/command-rate-limit = 0.*RCON/),
    })
    expect([...commandNames]).toEqual(['minecraft:tellraw'])
  })

  test('the doctor reports the reordering as the only failure', async () => {
    const fixture = await createFixtureWithQuirks({ velocity: { commandRateLimitMs: 50 } })
    expect(listFailures(await runChecks(fixture))).toMatchObject([
      { message: expect.stringContaining('order'), fix: expect.stringContaining('command-rate-limit = 0') },
    ])
  })

  test('rewards are delivered with command-rate-limit = 0', async () => {
    const fixture = await createFixtureWithQuirks({ velocity: { commandRateLimitMs: 0 } })
    await expectRewardsDelivered(fixture, await fixture.connectController())
  })
})

describe('a login plugin', () => {
  const PASSWORD = 'correct$&horse'
  const settings = { account: { login: { command: '/login <password>' } } }

  function createLoginFixture(configuredPassword, quirks = {}) {
    vi.stubEnv('DROPWRIGHT_LOGIN_PASSWORD', configuredPassword)
    onTestFinished(() => void vi.unstubAllEnvs())
    return createFixtureWithQuirks({ loginPlugin: { password: PASSWORD }, ...quirks })
  }

  test('rewards are delivered, and no output or file contains the password', async () => {
    const fixture = await createLoginFixture(PASSWORD)
    const checkResults = await runChecks(fixture, { settings })
    expect(listFailures(checkResults)).toEqual([])
    const controller = await fixture.connectController({ settings })
    await expectRewardsDelivered(fixture, controller)
    await controller.stop()
    const ledgerFiles = readdirSync(fixture.directory).filter((name) => name.startsWith('ledger.db'))
    expect(ledgerFiles).toContain('ledger.db')
    const ledgerContents = ledgerFiles.map((name) => readFileSync(join(fixture.directory, name), 'latin1'))
    expect(JSON.stringify([fixture.log.lines, checkResults, ledgerContents]).includes(PASSWORD)).toBe(false)
  })

  test.each([
    ['wrong-login-password', 'incorrect'],
    ['no-login-password', ''],
    ['bad-login-password', 'section§sign'],
    ['bad-login-password', 'x'.repeat(256)],
  ])('%s stops the controller and names only the variable', async (code, password) => {
    const fixture = await createLoginFixture(password)
    const error = await fixture.startController({ settings }).done.catch((reason) => reason)
    expect(error).toMatchObject({ code, message: expect.stringContaining('DROPWRIGHT_LOGIN_PASSWORD') })
    if (password) expect(inspect([error, fixture.log.lines])).not.toContain(password)
  })

  test('a kick message that quotes the password is redacted', async () => {
    const fixture = await createLoginFixture(PASSWORD)
    const controller = await fixture.connectController({ settings })
    const failure = waitForDisconnect(controller)
    fixture.sandbox.console(`kick ${BOT_NAME} You typed ${PASSWORD}`)
    expect((await failure).message).toBe(`${BOT_NAME} was kicked: You typed <password>`)
  })

  test.each([{ command: 'login hunter2' }, { password: 'hunter2' }])(
    '%j in controller.yml is refused without quoting it',
    async (login) => {
      const fixture = await createLoginFixture(PASSWORD)
      const start = () => fixture.startController({ settings: { account: { login } } })
      expect(start).toThrow('DROPWRIGHT_LOGIN_PASSWORD')
      expect(start).not.toThrow('hunter2')
    },
  )

  test('without account.login, the error names that key', async () => {
    const fixture = await createLoginFixture(undefined)
    expect((await waitForDisconnect(fixture.startController())).message).toContain('account.login')
  })

  test('the login timeout kick names account.login', async () => {
    const fixture = await createLoginFixture(PASSWORD, {
      loginPlugin: { password: PASSWORD, timeoutSeconds: 0.5 },
    })
    const controller = fixture.startController({ settings: { account: { login: { command: 'auth <password>' } } } })
    expect(await waitForDisconnect(controller)).toMatchObject({
      code: 'login-plugin',
      message: expect.stringContaining('account.login'),
    })
  })

  test('command reordering is detected after the login command', async () => {
    const fixture = await createLoginFixture(PASSWORD, { velocity: { commandRateLimitMs: 1000 } })
    await expect(fixture.startController({ settings }).done).rejects.toMatchObject({ code: 'command-order' })
  })
})

describe('"op" before the first join of an offline vanilla server', () => {
  const createVanillaFixture = (options) =>
    createFixtureWithQuirks({ caseSensitiveAccounts: true }, { profile: 'vanilla', operators: [], ...options })

  test('works for the name that init writes, also with a whitelist', async () => {
    const fixture = await createVanillaFixture({ whitelist: [] })
    const configDir = join(fixture.directory, 'initialized')
    writeDefaultFiles(configDir)
    fixture.sandbox.console('op dropwright')
    const controller = await fixture.connectController({ configDir })
    await expectRewardsDelivered(fixture, controller)
  })

  test('does not match a mixed-case name, and the commands quoted in the errors fix that', async () => {
    const fixture = await createVanillaFixture({ whitelist: [] })
    const runQuotedCommand = ({ message }, command) => {
      expect(message).toContain(`"${command}"`)
      fixture.sandbox.console(command)
    }
    fixture.sandbox.console(`op ${BOT_NAME}`)
    fixture.sandbox.console(`whitelist add ${BOT_NAME}`)
    const controller = fixture.startController()
    const whitelistError = await waitForDisconnect(controller)
    runQuotedCommand(whitelistError, 'whitelist off')
    runQuotedCommand(await waitForDisconnect(controller), `op ${BOT_NAME}`)
    runQuotedCommand(whitelistError, 'whitelist on')
    await controller.ready()
    await expectRewardsDelivered(fixture, controller)
  })
})

describe('ViaVersion', () => {
  test('rewards are delivered', async () => {
    const fixture = await createFixtureWithQuirks({ viaVersion: true })
    await expectRewardsDelivered(fixture, await fixture.connectController())
  })

  test('a backlog of commands stays under both packet limits', async () => {
    const { sandbox } = await createFixtureWithQuirks({ viaVersion: true })
    const { channel } = await joinSandbox(sandbox)
    await Promise.all(Array.from({ length: 820 }, () => channel.flush()))
    expect(channel.signal.aborted).toBe(false)
  })

  test('a kick by the limiter names the setting that lowers the rate', async () => {
    const { sandbox } = await createFixtureWithQuirks({ viaVersion: true })
    const server = { host: '127.0.0.1', port: sandbox.port, commandsPerSecond: 10_000 }
    const { channel } = await joinSandbox(sandbox, { server })
    await expect(Promise.all(Array.from({ length: 1600 }, () => channel.flush()))).rejects.toMatchObject({
      code: 'packet-rate',
      message: expect.stringContaining('server.commands-per-second'),
    })
  })
})

describe('an exception during the login', () => {
  test('is reported by the controller and by the doctor', async () => {
    const fixture = await createFixtureWithQuirks({})
    // With 20 entries the player list is compressed, and the library's decompressor discards exceptions.
    for (let index = 0; index < 20; index++) fixture.sandbox.simulatePlayer(`Player${index}`)
    const spy = vi.spyOn(OnlinePlayers.prototype, 'add').mockThrow(new TypeError('injected fault'))
    onTestFinished(() => spy.mockRestore())
    const expected = { message: expect.stringContaining('TypeError: injected fault') }
    expect(listFailures(await runChecks(fixture, { controllerStopped: true }))).toMatchObject([expected])
    expect(await waitForDisconnect(fixture.startController())).toMatchObject(expected)
  })

  test('is reported when the command tree cannot be decoded', async () => {
    const { sandbox } = await createFixtureWithQuirks({})
    sandbox.once('join', () => {
      const { connection } = sandbox.world.findPlayer(BOT_NAME)
      const packet = encodePacket(sandbox.world.version, 'declare_commands', { nodes: [], rootIndex: 0 })
      connection.writeEncoded(packet.subarray(0, -1))
    })
    await expect(joinSandbox(sandbox)).rejects.toMatchObject({
      message: expect.stringContaining('declare_commands'),
    })
  })
})
