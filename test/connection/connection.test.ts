import { once } from 'node:events'
import { describe, expect, test, vi } from 'vitest'
import { createKickError, createSignInError } from '../../src/connection/bot/errors.ts'
import { joinServer } from '../../src/connection/bot/join-server.ts'
import { detectCapabilities } from '../../src/connection/bot/server-capabilities.ts'
import * as clock from '../../src/sandbox/server/clock.ts'
import { buildDefaultDataPack } from '../support/build-default-data-pack.ts'
import { createControllerFixture, waitForDisconnect } from '../support/controller-fixture.ts'
import { findFreePort } from '../support/find-free-port.ts'
import { createItemReward } from '../support/rewards.ts'
import { BOT_NAME, countItems } from '../support/server-fixture.ts'

test('detects a data pack installed on a paused server, even if the first tick is slow', async () => {
  vi.spyOn(clock, 'startClock').mockImplementationOnce((tick) => {
    // One tick per second, until the data pack's load function has created its objectives.
    let timer = setTimeout(function runTick() {
      tick()
      const isLoaded = sandbox.console('scoreboard objectives list').join().includes('dw.p.var')
      timer = setTimeout(runTick, isLoaded ? 50 : 1000)
    }, 1000)
    return () => clearTimeout(timer)
  })
  const fixture = await createControllerFixture({ pauseWhenEmptySeconds: 0.05 })
  const { sandbox } = fixture
  fixture.installDataPacks(buildDefaultDataPack(sandbox.version))
  await sandbox.ticks(1)
  expect((await fixture.connectController()).health().observer).toBe('datapack')
})

describe('a failure that the operator can fix on the server', () => {
  test.each([
    ['not-operator', { operators: [] }, `op ${BOT_NAME}`],
    ['not-whitelisted', { operators: [], whitelist: [] }, `whitelist add ${BOT_NAME}`],
  ])('%s includes its fix, and the bot connects after the fix is applied', async (code, options, fix) => {
    const fixture = await createControllerFixture(options)
    const controller = fixture.startController()
    const error = await waitForDisconnect(controller)
    expect(error).toMatchObject({ code, message: expect.stringContaining(fix) })
    expect(controller.health()).toMatchObject({ healthy: false, connected: false, problem: error.message })
    fixture.sandbox.console(`op ${BOT_NAME}`)
    await controller.ready()
    expect(controller.health()).toMatchObject({ healthy: true, observer: 'witness' })
  })

  test('a full server is logged once across connection attempts', async () => {
    const fixture = await createControllerFixture({ maxPlayers: 1 })
    fixture.sandbox.simulatePlayer('Alex')
    const controller = fixture.startController()
    for (let attempt = 0; attempt < 2; attempt++) expect((await waitForDisconnect(controller)).code).toBe('server-full')
    expect(fixture.log.getLines('warn')).toEqual([expect.stringContaining('max-players')])
  })

  test('an idle kick and the loss of operator status have different error codes', async () => {
    const fixture = await createControllerFixture({ idleTimeoutSeconds: 60 })
    const controller = await fixture.connectController()
    const session = fixture.sandbox.world.findPlayer(BOT_NAME).connection
    fixture.sandbox.on('tick', () => (session.lastActionAt -= 60 * 20))
    expect((await waitForDisconnect(controller)).code).toBe('idle')
    await controller.ready()
    fixture.sandbox.console(`deop ${BOT_NAME}`)
    expect((await waitForDisconnect(controller)).code).toBe('not-operator')
  })

  test('a second controller with the same account does not disconnect the first', async () => {
    const fixture = await createControllerFixture()
    const first = await fixture.connectController()
    const second = fixture.startController({ ledger: ':memory:' })
    expect((await waitForDisconnect(second)).code).toBe('account-in-use')
    await first.settled()
    expect(first.health().healthy).toBe(true)
    await first.stop()
    await second.ready()
  })

  test('an unreachable server is retried until it starts', async () => {
    const port = await findFreePort()
    const fixture = await createControllerFixture({ port })
    await fixture.sandbox.stop()
    const controller = fixture.startController()
    expect((await waitForDisconnect(controller)).code).toBe('unreachable')
    await fixture.startSandbox({ port })
    await expect(controller.ready()).resolves.toBeUndefined()
  })
})

describe('a permanent failure stops the controller', () => {
  test.each([
    ['unsupported-version', { quirks: { oldVersion: '1.20.4' } }],
    ['unsupported-server', { profile: 'paper', quirks: { folia: true } }],
  ])('%s', async (code, options) => {
    const fixture = await createControllerFixture(options)
    await expect(fixture.startController().done).rejects.toMatchObject({ code })
  })

  test('a duplicate login', async () => {
    const fixture = await createControllerFixture()
    const first = await fixture.connectController()
    const server = { host: '127.0.0.1', port: fixture.sandbox.port }
    await joinServer({
      server,
      account: { username: BOT_NAME, auth: 'offline' },
      abortController: new AbortController(),
    })
    await expect(first.done).rejects.toMatchObject({ code: 'duplicate-login' })
  })

  test('a second controller with another account, while the first is connected', async () => {
    const fixture = await createControllerFixture({ operators: [BOT_NAME, 'Second'] })
    const first = await fixture.connectController()
    const secondOptions = { ledger: ':memory:', settings: { account: { username: 'Second' } } }
    await expect(fixture.startController(secondOptions).done).rejects.toMatchObject({ code: 'second-controller' })
    expect(first.health().healthy).toBe(true)
    await first.stop()
    await fixture.connectController(secondOptions)
  })
})

test("delivers a backlog on Paper without a kick, bypassing a plugin's /give", async () => {
  const fixture = await createControllerFixture({ profile: 'paper', quirks: { hideNamespacedCommands: true } })
  const controller = await fixture.connectController()
  const [alex, sam] = [await fixture.joinPlayer('Alex', controller), await fixture.joinPlayer('Sam', controller)]
  controller.give('Alex', Array(300).fill(createItemReward('diamond')))
  controller.give('Sam', [createItemReward('apple')])
  while (countItems(sam, 'apple') === 0) await once(controller, 'delivered')
  expect(countItems(alex, 'diamond')).toBeLessThan(100)
  await controller.settled()
  expect(countItems(alex, 'diamond')).toBe(300)
  expect(fixture.log.lines.filter((line) => line.includes('Trying again'))).toEqual([])
})

test.each([
  ['vanilla', '26.1', 32_767],
  ['fabric', '1.21.1', 32_767],
  ['Paper', '1.21.10', 256],
  ['Paper (Velocity)', '1.21.4', 256],
  ['something new', '1.21.4', 256],
])('detects that %s %s has a command limit of %i characters', (brand, release, limit) => {
  expect(detectCapabilities({ brand, minecraftVersion: release, commands: new Set() }, undefined).commandLimit).toBe(
    limit,
  )
})

test("recognizes Paper's whitelist kick message, and quotes an unknown reason on one line", () => {
  expect(createKickError('You are not whitelisted on this server!', BOT_NAME).code).toBe('not-whitelisted')
  expect(createKickError('Go\naway', BOT_NAME).message).toBe(`${BOT_NAME} was kicked: Go away`)
})

test('omits the response body, which may contain a token, from a sign-in error', () => {
  const { message } = createSignInError(new Error('400 Bad Request {"error":"invalid_grant","token":"T0KEN"}'), 'cache')
  expect(message).toMatch(/400 Bad Request.*delete cache/)
  expect(message).not.toContain('T0KEN')
})
