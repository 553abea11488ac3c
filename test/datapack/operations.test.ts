import { strFromU8, unzipSync } from 'fflate'
import { expect, test } from 'vitest'
import { requireConfig } from '../../src/config/load.ts'
import { SHIPPED_CONFIGS } from '../../src/config/paths.ts'
import { startController } from '../../src/controller/controller.ts'
import { buildDataPack } from '../../src/datapack/build-data-pack.ts'
import { LEASE_TICKS } from '../../src/datapack/names.ts'
import { DEFAULT_ORIGIN } from '../../src/playtest/environment/test-area.ts'
import { CommandFixture } from '../sandbox/command-fixture.ts'
import { RecordingLog } from '../support/recording-log.ts'
import { createItemReward } from '../support/rewards.ts'
import { countItems, isPeriodicCommand } from '../support/server-fixture.ts'
import { DataPackFixture } from './fixture.ts'

const { rules } = requireConfig(SHIPPED_CONFIGS)

function startSecondController({ environment }: DataPackFixture, settings: object = {}, log?) {
  const currentSettings = environment.overrides['controller.yml'] as object
  const overrides = { 'controller.yml': { ...currentSettings, account: { username: 'Second' }, ...settings } }
  return startController({
    log,
    configDir: environment.configDir,
    overrides,
    ledger: ':memory:',
  })
}

test.concurrent('generates the data pack formats of 26.2 and 26.3', () => {
  const readPackJson = (version: string, path: string) =>
    JSON.parse(strFromU8(unzipSync(buildDataPack(rules, version))[path]!))
  const getVictimPredicate = (version: string) =>
    readPackJson(version, 'data/dropwright/advancement/killed/cow.json').criteria.killed.conditions.entity
  expect(getVictimPredicate('26.2')[0]).toMatchObject({ predicate: { entity_type: 'minecraft:cow' } })
  expect(getVictimPredicate('26.3')).toMatchObject({ type: 'minecraft:all_of' })
  expect(readPackJson('26.3', 'pack.mcmeta').pack).toMatchObject({ min_format: [121, 0], max_format: 9999 })
})

test.concurrent('the lease expires without a heartbeat, and an ended session cannot run operations', () => {
  const server = new CommandFixture()
  server.engine.setDatapacks([buildDataPack(rules, '26.1')])
  server.run('reload')
  const getLeaseAfterTicks = (tickCount: number) => {
    for (let tick = 0; tick < tickCount; tick++) server.engine.tick()
    return server.getScore('#lease', 'dw.p.var')
  }
  const acquireLease = (session: number, ledger: string) => {
    const terms = `{s:${session},ledger:${ledger},fresh:1,prefix:"",marks:{prefix:m,length:1}}`
    server.run(`function dropwright:claim {terms:${terms}}`)
    return server.getResult('data get storage dropwright:data session.id')
  }
  getLeaseAfterTicks(1)
  expect(acquireLease(1, 'first')).toBe(1)
  expect(getLeaseAfterTicks(LEASE_TICKS - 1)).toBe(1)
  expect(acquireLease(2, 'second')).toBe(1)
  expect(getLeaseAfterTicks(1)).toBe(0)
  expect(acquireLease(2, 'second')).toBe(2)

  const readWatermarkTags = (session: number) => {
    server.getFeedback(`data modify storage dropwright:data session.words.s${session}.w0.p0 set value Steve`)
    server.getFeedback(`function dropwright:run {s:${session},r:1,a:look,o:[[0]]}`)
    return [...server.steve.tags]
  }
  expect([readWatermarkTags(1), readWatermarkTags(2)]).toEqual([[], ['m0']])
})

function isBotCommand(command, origin) {
  return origin === 'player' && !isPeriodicCommand(command)
}

test.concurrent('delivers with command feedback off, escapes item names, and does little work when idle', async () => {
  await using fixture = await DataPackFixture.open()
  fixture.runCommand('gamerule send_command_feedback false')
  const players = [await fixture.joinPlayer('Alex'), await fixture.joinPlayer('.Sam')]
  const name = `"It's" \\ $(p0) $(count) 蜘蛛 ${'🕷\\"'.repeat(150)}`
  const reward = { kind: 'item', item: 'stick', count: 1, name: name.replaceAll('\\', '\\\\') } as const
  for (const { player } of players) await fixture.giveRewards(player.name, reward, createItemReward('apple'))
  const customName = players[1]!.player.inventory.stacks[1]?.components.get('minecraft:custom_name')
  expect((customName as Map<string, string>).get('text')).toBe(name)

  const commands: string[] = []
  fixture.sandbox.on('command', (command, origin) => isBotCommand(command, origin) && commands.push(command))
  for (const { player } of players) fixture.controller.give(player.name, [reward, createItemReward('apple')])
  await fixture.waitForEvent('delivered')
  expect(commands.map((command) => command.split(' ')[0])).toEqual(['minecraft:function', 'minecraft:tellraw'])
  expect(players.map((player) => countItems(player, 'stick'))).toEqual([2, 2])

  await fixture.waitUntilIdle()
  commands.length = 0
  const tickStatistics: { commands: number; nonPlayerScans: number }[] = []
  fixture.sandbox.on('tick', (statistics) => tickStatistics.push(statistics))
  await fixture.sandbox.ticks(20)
  expect(commands).toEqual([])
  expect(Math.max(...tickStatistics.map((tick) => tick.commands))).toBeLessThanOrEqual(60)
  expect(tickStatistics.filter((tick) => tick.nonPlayerScans > 0)).toEqual([])
})

test.concurrent('reports clicks without polling when a sidebar plugin suppresses score packets', async () => {
  await using fixture = await DataPackFixture.open({ sandbox: { quirks: { sidebarPlugin: true } } })
  const alex = await fixture.environment.addPlayer('Alex')
  await fixture.waitUntilIdle()
  fixture.controller.give('Alex', [{ kind: 'lucky', tier: 'common', count: 1 }])
  await alex.click('[Tap]')
  await alex.client.waitUntil('a tap', () => alex.chat.some(({ text }) => text.includes('● ○')))
  await fixture.waitUntilIdle()
  const commands: string[] = []
  fixture.environment.sandbox.on(
    'command',
    (command, origin) => isBotCommand(command, origin) && commands.push(command),
  )
  await fixture.environment.sandbox.ticks(25)
  expect(commands).toEqual([])
})

test.concurrent('logs the blocks that an outdated data pack lacks, which drop naturally until it is replaced', async () => {
  await using fixture = await DataPackFixture.open()
  const currentRules = fixture.environment.readConfig().rules
  const yields = currentRules.fortune!.yields.filter(({ block }) => block !== 'diamond_ore')
  const installAndWait = async (pack: Uint8Array) => {
    fixture.installDataPacks(pack)
    await fixture.waitUntilIdle()
  }
  const alex = await fixture.joinPlayer('Alex')
  await installAndWait(buildDataPack({ ...currentRules, fortune: { yields } }, '26.1'))
  alex.mine('diamond_ore')
  await fixture.waitUntilIdle()
  expect(fixture.log.lines).toContainEqual(
    expect.stringMatching(/out of date\. These blocks drop naturally: diamond_ore\. Run/),
  )
  expect([fixture.countItemsInWorld('diamond'), countItems(alex, 'emerald')]).toEqual([1, 0])

  await installAndWait(buildDataPack(currentRules, '26.1'))
  alex.mine('diamond_ore')
  await fixture.waitUntilIdle()
  expect([fixture.countItemsInWorld('diamond'), countItems(alex, 'emerald')]).toEqual([1, 1])
})

test.concurrent('captured drops are still paid after an operator resets all scores', async () => {
  await using fixture = await DataPackFixture.open()
  const alex = await fixture.joinPlayer('Alex')
  for (const holders of ['@a', '*']) {
    fixture.runCommand(`scoreboard players reset ${holders}`)
    await fixture.sandbox.ticks(1)
    // Acknowledging this kill has the same effect as the next heartbeat.
    alex.kill('bat')
    await fixture.waitUntilIdle()
    alex.mine('diamond_ore')
    await fixture.waitForEvent('delivered')
  }
  expect([fixture.countItemsInWorld('diamond'), countItems(alex, 'emerald')]).toEqual([0, 2])
})

test.concurrent('a page that never reached the bot is pushed again at the next idle heartbeat', async () => {
  await using fixture = await DataPackFixture.open()
  const alex = await fixture.joinPlayer('Alex')
  alex.kill('bat')
  await fixture.waitUntilIdle()
  fixture.runCommand('scoreboard players reset #bot')
  alex.kill('zombie')
  await fixture.sandbox.ticks(1)
  fixture.runCommand(
    'data modify storage dropwright:data session.ack set from storage dropwright:data queue.acknowledged',
  )
  await fixture.waitForEvent('delivered')
  expect(countItems(alex, 'paper')).toBe(1)
})

test.concurrent('switches from the witness to a newly installed data pack, and records each kill once', async () => {
  await using fixture = await DataPackFixture.open({
    observer: 'witness',
    overrides: { 'controller.yml': { observer: 'auto' } },
  })
  const alex = await fixture.joinPlayer('Alex', DEFAULT_ORIGIN)
  const readyEvent = fixture.waitForEvent('ready')
  fixture.installDataPacks(buildDataPack(fixture.environment.readConfig().rules, '26.1'))
  await fixture.sandbox.ticks(1)
  alex.kill('zombie')
  expect(await readyEvent).toEqual([{ observer: 'datapack' }])
  alex.kill('husk')
  await fixture.waitUntilIdle()
  expect(fixture.listRecordedEvents().map(({ mob }) => mob)).toEqual(['zombie', 'husk'])
})

test.concurrent('refuses a second controller with either observer while an RCON controller is running', async () => {
  await using fixture = await DataPackFixture.open({ observer: 'rcon', sandbox: { operators: ['Second'] } })
  // Join first: the server's first tick loads the data pack, which ends the lease until it is acquired again.
  const alex = await fixture.joinPlayer('Alex')
  for (const observer of ['datapack', 'witness']) {
    const secondController = startSecondController(fixture, { observer, rcon: null })
    await expect(secondController.done).rejects.toMatchObject({ code: 'second-controller' })
    await fixture.waitUntilIdle()
  }
  alex.kill('zombie')
  await fixture.waitUntilIdle()
  expect(countItems(alex, 'paper')).toBe(1)
})

test.concurrent('the witness warns of captured drops that no controller has recorded', async () => {
  await using fixture = await DataPackFixture.open({ sandbox: { operators: ['Second'] } })
  const alex = await fixture.joinPlayer('Alex')
  const collectWitnessWarnings = async () => {
    const log = new RecordingLog()
    const witness = startSecondController(fixture, { observer: 'witness' }, log)
    await witness.ready()
    await witness.stop()
    return log.getLines('warn').filter((line) => line.includes('took drops'))
  }
  await fixture.environment.stopController()
  fixture.runCommand('scoreboard players set #lease dw.p.var 1')
  alex.mine('diamond_ore')
  fixture.runCommand('function dropwright:breaks/tick')
  await fixture.sandbox.ticks(2)
  expect(await collectWitnessWarnings()).toHaveLength(1)

  await fixture.environment.startController()
  await fixture.waitUntilIdle()
  await fixture.environment.stopController()
  expect([countItems(alex, 'emerald'), await collectWitnessWarnings()]).toEqual([1, []])
})

test.concurrent('uninstall does nothing until captured drops are recorded and the controller stops, then removes all state', async () => {
  await using fixture = await DataPackFixture.open()
  const alex = await fixture.joinPlayer('Alex')
  fixture.runCommand('tag Alex add unrelated')
  fixture.runCommand('function dropwright:uninstall')
  alex.mine('diamond_ore')
  fixture.runCommand('function dropwright:breaks/tick')
  fixture.runCommand('scoreboard players set #lease dw.p.var 0')
  fixture.runCommand('function dropwright:uninstall')
  await fixture.waitUntilIdle()
  expect(countItems(alex, 'emerald')).toBe(1)

  await fixture.giveRewards('Alex', { kind: 'lucky', tier: 'common', count: 1 })
  await fixture.environment.stopController()
  fixture.runCommand('function dropwright:uninstall')
  alex.kill('zombie')
  await fixture.sandbox.ticks(2)
  expect([...alex.player.tags]).toEqual(['unrelated'])
  expect(fixture.runCommand('scoreboard objectives list')).toEqual(['There are no objectives'])
  for (const storage of ['dropwright:data', 'dropwright:t'])
    expect(fixture.runCommand(`data get storage ${storage}`)[0]).toMatch(/: \{\}$/)
})
