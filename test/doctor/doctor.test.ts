import { describe, expect, test, vi } from 'vitest'
import { buildDefaultDataPack } from '../support/build-default-data-pack.ts'
import { replaceInDataPack } from '../support/replace-in-data-pack.ts'
import { createItemReward } from '../support/rewards.ts'
import { BOT_NAME, countItems } from '../support/server-fixture.ts'
import {
  createBotPlayerFile,
  createDoctorFixture,
  createRconSettings,
  DATA_PACK,
  listChecksWithStatus,
  PASSWORD_VARIABLE,
  RCON_OPTIONS,
  readSavedState,
  runChecks,
  runChecksAndAssertUnchanged,
  VERSION,
  waitForBotDisconnect,
} from './fixture.ts'

vi.stubEnv(PASSWORD_VARIABLE, RCON_OPTIONS.password)

describe('a healthy server passes, and its saved state is unchanged', () => {
  test('vanilla without the data pack, with a receipt that the real ledger has not read', async () => {
    const fixture = await createDoctorFixture()
    fixture.sandbox.console('scoreboard objectives add dw.rc dummy')
    fixture.sandbox.console('scoreboard players set #real dw.rc 1')
    const results = await runChecksAndAssertUnchanged(fixture)
    expect(listChecksWithStatus(results, 'failed')).toEqual([])
    expect(results.version.message).toContain('1.21.4 (vanilla)')
    expect(results['round-trip']).toMatchObject({
      status: 'ok',
      message: expect.stringMatching(/card.*score/),
    })
    expect(results['command-length']).toMatchObject({
      status: 'ok',
      message: expect.stringContaining('32767'),
    })
    expect(listChecksWithStatus(results, 'warning')).toEqual(['online-mode'])
    expect(results.logs.fix).toContain('gamerule logAdminCommands false')
  })

  test('the newest Paper with the data pack, command feedback disabled and namespaced commands hidden', async () => {
    const quirks = { hideNamespacedCommands: true }
    const fixture = await createDoctorFixture({
      version: '26.1',
      profile: 'paper',
      quirks,
      datapacks: [buildDefaultDataPack('26.1')],
    })
    fixture.sandbox.console('gamerule send_command_feedback false')
    const results = await runChecksAndAssertUnchanged(fixture)
    expect(listChecksWithStatus(results, 'failed')).toEqual([])
    expect(results.give.message).toMatch(/minecraft:give.*plugin has taken over/)
    expect(results['round-trip']).toMatchObject({
      status: 'ok',
      message: expect.stringMatching(/card.*pack/),
    })
    expect(results['command-length']).toMatchObject({
      status: 'ok',
      message: expect.stringContaining('256'),
    })
    expect(results.logs.fix).toMatch(/log_admin_commands.*spigot\.yml.*command_feedback/)
  })

  test.each(['a bot', 'RCON'])(
    'over %s, a controller still receives the events that were queued before the run',
    async (transport) => {
      const fixture = await createDoctorFixture({ datapacks: [DATA_PACK], rcon: RCON_OPTIONS })
      const settings = transport === 'RCON' ? createRconSettings(fixture) : {}
      const firstController = await fixture.connectController({ settings })
      const alex = await fixture.joinPlayer('Alex', firstController)
      firstController.give('Alex', [createItemReward('emerald')])
      await fixture.waitUntilIdle(firstController)
      await firstController.stop()
      await waitForBotDisconnect(fixture.sandbox)
      alex.kill('zombie')
      alex.leave()
      // The data pack notices that the controller's bot has left.
      await fixture.sandbox.ticks(1)
      for (const type of ['zombie', 'item']) fixture.sandbox.console(`execute as @e[type=${type}] run kill @s`)

      const results = await runChecksAndAssertUnchanged(fixture, { settings, ledger: fixture.ledgerFile })
      expect(listChecksWithStatus(results, 'failed')).toEqual([])
      expect(results.pack.status).toBe('ok')
      expect(results['round-trip'].status).toBe(transport === 'RCON' ? 'skipped' : 'ok')

      const observedIds = []
      const secondController = fixture.startController({ settings }).on('observed', ({ mob }) => observedIds.push(mob))
      const rejoinedAlex = fixture.sandbox.simulatePlayer('Alex')
      await fixture.waitUntilIdle(secondController)
      expect(observedIds).toEqual(['zombie'])
      expect(countItems(rejoinedAlex, 'emerald')).toBe(1)
      expect(secondController.health()).toMatchObject({ backlog: 0, uncertain: 0 })
    },
  )
})

describe('a server that rejects the connection', () => {
  test.each([
    ['operator', { operators: [] }, `op ${BOT_NAME}`],
    ['connection', { operators: [], whitelist: [] }, `whitelist add ${BOT_NAME}`],
    ['version', { profile: 'paper', quirks: { folia: true } }, 'Use Paper'],
    ['version', { quirks: { oldVersion: '1.20.4' } }, 'upgrade the server'],
  ])('fails the %s check with server options %j', async (check, options, fix) => {
    expect(await runChecks(await createDoctorFixture(options))).toEqual({
      [check]: expect.objectContaining({ status: 'failed', fix: expect.stringContaining(fix) }),
    })
  })

  test('fails the connection check for a wrong RCON password and for a stopped server', async () => {
    const fixture = await createDoctorFixture({ rcon: { password: 'another' } })
    expect((await runChecks(fixture, { settings: createRconSettings(fixture) })).connection.fix).toContain(
      'rcon.password',
    )
    await fixture.sandbox.stop()
    expect((await runChecks(fixture)).connection.fix).toContain('server.port')
  })
})

describe('a misconfigured server', () => {
  test('warns of a sidebar plugin, TradingCards and unknown worlds on Paper without the data pack', async () => {
    const quirks = { sidebarPlugin: true, tradingCards: true, hideNamespacedCommands: true }
    const fixture = await createDoctorFixture({ profile: 'paper', commandLength: 32_767, quirks })
    const worlds = ['world_nether', 'Lobby', 'sky!block']
    const results = await runChecksAndAssertUnchanged(fixture, {
      files: { 'trading-cards/lists/world-blacklist.yml': { worlds } },
    })
    expect(listChecksWithStatus(results, 'warning')).toEqual([
      'online-mode',
      'score-packets',
      'worlds',
      'trading-cards',
    ])
    expect(results.worlds.message).toMatch(/: lobby, sky!block\.$/)
    expect(listChecksWithStatus(results, 'failed')).toEqual(['round-trip'])
    expect(results['round-trip'].fix).toContain('dropwright datapack --minecraft 1.21.4')
    expect(results['command-length'].fix).toContain('command-limit in controller.yml to 32767')
  })

  test('a command limit that is too high disconnects the bot only after clean-up', async () => {
    const fixture = await createDoctorFixture({ commandLength: 300 })
    const results = await runChecksAndAssertUnchanged(fixture, { settings: { observer: 'datapack' } })
    expect(listChecksWithStatus(results, 'failed')).toEqual(['pack', 'command-length'])
    expect(results.receipts.status).toBe('ok')
    expect(results['command-length'].fix).toContain('to 256')
  })

  test.each([
    ['lacks a block', () => buildDefaultDataPack(VERSION, { 'fortune.yml': null }), 'pack', /out of date.*coal_ore/],
    [
      'is from another Dropwright version',
      () => replaceInDataPack(DATA_PACK, /protocol:\d+/g, 'protocol:0'),
      'pack',
      /another release/,
    ],
    [
      'ignores watermarks',
      () => replaceInDataPack(DATA_PACK, '[tag=$(prefix)$(from)]', '[tag=!$(prefix)]'),
      'round-trip',
      /second time/,
    ],
  ])('detects a data pack that %s', async (_, buildDataPack, check, message) => {
    const results = await runChecksAndAssertUnchanged(await createDoctorFixture({ datapacks: [buildDataPack()] }))
    expect(listChecksWithStatus(results, 'failed')).toEqual([check])
    expect(results[check].message).toMatch(message)
  })

  test('a wrong server.minecraft setting fails the feedback and round-trip checks', async () => {
    const fixture = await createDoctorFixture({ version: '26.1' })
    const results = await runChecksAndAssertUnchanged(fixture, { settings: { server: { minecraft: '1.21.4' } } })
    expect(listChecksWithStatus(results, 'failed')).toEqual(['feedback', 'round-trip'])
    expect(results['round-trip']).toMatchObject({
      message: expect.stringContaining('its name, lore'),
      fix: expect.stringContaining('server.minecraft'),
    })
  })

  test('a plugin that clears inventories fails the receipts check', async () => {
    const fixture = await createDoctorFixture()
    await createBotPlayerFile(fixture)
    fixture.sandbox.world.on('given', () => fixture.sandbox.console(`clear ${BOT_NAME}`))
    const { receipts } = await runChecks(fixture)
    expect(receipts).toMatchObject({ status: 'failed', message: expect.stringContaining('holds 0') })
  })

  test('a plugin that overrides the namespaced /give fails the give and delivery checks', async () => {
    const fixture = await createDoctorFixture({ profile: 'paper' })
    const { scripting } = fixture.sandbox.world
    const runAsPlayer = scripting.runAsPlayer.bind(scripting)
    scripting.runAsPlayer = (player, command) => runAsPlayer(player, command.replace('minecraft:give', 'give'))
    expect(listChecksWithStatus(await runChecksAndAssertUnchanged(fixture), 'failed')).toEqual([
      'give',
      'receipts',
      'round-trip',
    ])
  })

  test("skips the delivery checks if the bot's inventory is full", async () => {
    const fixture = await createDoctorFixture({ datapacks: [DATA_PACK] })
    const bot = fixture.sandbox.simulatePlayer(BOT_NAME)
    for (let slot = 0; slot < 36; slot++)
      fixture.sandbox.console(`item replace entity ${BOT_NAME} container.${slot} with dirt`)
    bot.leave()
    const results = await runChecksAndAssertUnchanged(fixture)
    expect(listChecksWithStatus(results, 'skipped')).toEqual([
      'kills',
      'breaks',
      'right-click',
      'receipts',
      'round-trip',
      'crash',
    ])
  })

  test('detects a server that discards one command, and times out on one that discards all', async () => {
    const fixture = await createDoctorFixture()
    const { scripting } = fixture.sandbox.world
    const runAsPlayer = scripting.runAsPlayer.bind(scripting)
    scripting.runAsPlayer = (player, command) => command.includes('#echo') || runAsPlayer(player, command)
    expect((await runChecksAndAssertUnchanged(fixture)).scoreboard.status).toBe('failed')
    scripting.runAsPlayer = () => {}
    expect(Object.values(await runChecks(fixture, { timeLimitMs: 300 })).at(-1).message).toContain(
      'did not answer in time',
    )
  })
})

describe('a run that ends early', () => {
  test('cleans up when it is interrupted', async () => {
    const fixture = await createDoctorFixture({ datapacks: [DATA_PACK] })
    const abortController = new AbortController()
    fixture.sandbox.on(
      'command',
      (command, origin) => origin === 'macro' && /run give .*dw_doctor/.test(command) && abortController.abort(),
    )
    const results = await runChecksAndAssertUnchanged(fixture, { signal: abortController.signal })
    expect(results['round-trip'].message).toContain('interrupted')
  })

  test('fails the tidy check after a disconnect, and the next run removes the leftover state', async () => {
    const fixture = await createDoctorFixture({ datapacks: [DATA_PACK] })
    await createBotPlayerFile(fixture)
    const stateBefore = await readSavedState(fixture)
    fixture.disconnectAfterCommand(/^tag @s add dropwright\.mark\.doctor\.1/)
    expect((await runChecks(fixture)).tidy.status).toBe('failed')
    expect(listChecksWithStatus(await runChecks(fixture), 'failed')).toEqual([])
    const stateAfter = await readSavedState(fixture)
    expect(stateAfter.players).toEqual(stateBefore.players)
    expect(stateAfter.scripting.data).toEqual(stateBefore.scripting.data)
    expect(fixture.sandbox.console('scoreboard objectives list').join()).not.toContain('doctor')
  })
})

describe('a running controller', () => {
  test('is detected by the ledger lock, the server list or its claim, and stays connected', async () => {
    const fixture = await createDoctorFixture()
    const controller = await fixture.connectController()
    const joinedNames = []
    fixture.sandbox.on('join', (name) => joinedNames.push(name))
    expect((await runChecks(fixture, { ledger: fixture.ledgerFile })).controller.message).toContain('using the ledger')
    expect((await runChecks(fixture, { controllerStopped: true })).controller.message).toContain(
      `${BOT_NAME} is already online`,
    )
    expect(joinedNames).toEqual([])

    fixture.sandbox.console('op Second')
    const { controller: result } = await runChecks(fixture, { settings: { account: { username: 'Second' } } })
    expect(result).toMatchObject({
      status: 'failed',
      message: expect.stringContaining('Another controller'),
    })
    expect(controller.health().healthy).toBe(true)
  })

  test('cannot be ruled out by an incomplete server list, so --controller-stopped is required', async () => {
    const fixture = await createDoctorFixture()
    for (let index = 0; index < 13; index++) fixture.sandbox.simulatePlayer(`Player${index}`)
    expect((await runChecks(fixture)).controller.fix).toContain('--controller-stopped')
    expect(listChecksWithStatus(await runChecks(fixture, { controllerStopped: true }), 'failed')).toEqual([])
  })
})
