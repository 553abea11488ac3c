import { describe, expect, test, vi } from 'vitest'
import { getDialect } from '../../src/minecraft/dialect.ts'
import { DISTINCT_REWARDS_CONFIG } from '../e2e/cases/support.ts'
import { buildDefaultDataPack } from '../support/build-default-data-pack.ts'
import { createControllerFixture, waitForDisconnect } from '../support/controller-fixture.ts'
import { replaceInDataPack } from '../support/replace-in-data-pack.ts'
import { createItemReward } from '../support/rewards.ts'
import { countItems } from '../support/server-fixture.ts'

const FUTURE_VERSION = '27.1'
const FORTUNE_PICKAXE = 'diamond_pickaxe[enchantments={fortune:3}]'
const DATA_PACK = buildDefaultDataPack(FUTURE_VERSION, DISTINCT_REWARDS_CONFIG)

vi.stubEnv('DROPWRIGHT_RCON_PASSWORD', 'secret')

/**
 * Simulates a change of syntax by its effect on the pack: a key that the server ignores is removed, and a command or
 * an NBT key that the server has renamed gets a name that the sandbox does not know.
 */
function replaceInPack(pattern, replacement) {
  return replaceInDataPack(DATA_PACK, pattern, replacement)
}

async function startFixture(pack, { useRcon = true } = {}) {
  const fixture = await createControllerFixture({
    quirks: { futureVersion: FUTURE_VERSION },
    datapacks: [pack],
    rcon: { password: 'secret' },
  })
  const { sandbox } = fixture
  const server = { host: '127.0.0.1', port: sandbox.port }
  const settings = { server, ...(useRcon && { rcon: { port: sandbox.rconPort } }) }
  const observed = []
  const controller = await fixture.connectController({
    overrides: { ...DISTINCT_REWARDS_CONFIG, 'controller.yml': settings },
  })
  controller.on('observed', (event) => observed.push(event))
  const alex = await fixture.joinPlayer('Alex', controller)
  const waitUntilIdle = () => fixture.waitUntilIdle(controller)
  return {
    sandbox,
    controller,
    alex,
    observed,
    waitUntilIdle,
    getLogText: () => fixture.log.text,
    equipTool: async (tool) => {
      fixture.setHeldItem(alex, tool)
      await waitUntilIdle()
    },
    countItemsInWorld: (id) => fixture.countItemsInWorld(id),
  }
}

test('a release after the newest known one gets its syntax, and is unverified', () => {
  expect(getDialect('26.3.2').isUnverified).toBe(false)
  for (const version of ['26.4', '26.10', '26.4.1', '27.1'])
    expect(getDialect(version)).toEqual({ ...getDialect('26.3'), version, isUnverified: true })
})

test.each([
  ['RCON', FUTURE_VERSION],
  ['RCON', '26.3'],
  ['the bot', FUTURE_VERSION],
])('over %s, the pack for %s pays a kill and a Fortune break', async (channelName, packVersion) => {
  const pack = buildDefaultDataPack(packVersion, DISTINCT_REWARDS_CONFIG)
  const { alex, observed, equipTool, waitUntilIdle, countItemsInWorld, getLogText } = await startFixture(pack, {
    useRcon: channelName === 'RCON',
  })
  await equipTool(FORTUNE_PICKAXE)
  alex.kill('zombie')
  alex.kill('mannequin')
  alex.mine('diamond_ore')
  await waitUntilIdle()
  expect(observed).toMatchObject([{ mob: 'zombie' }, { block: 'diamond_ore', fortune: 3 }])
  expect(
    ['paper', 'gold_ingot', 'diamond'].map(
      (id) => countItems(alex, id) + (id === 'diamond' ? countItemsInWorld(id) : 0),
    ),
  ).toEqual([1, 1, 0])
  expect(getLogText()).toContain(`warn: Minecraft ${FUTURE_VERSION} is unverified`)
  expect(getLogText()).not.toMatch(/error:|out of date/)
})

describe('a syntax change causes no wrong reward, removes no drop and is logged', () => {
  test.each([
    ['the entity type key is ignored', /"entity_type": ".*"/g, '', 'several mob types'],
    ['the nbt key is ignored', /"nbt": ".*"/g, '', 'several mob types'],
    ['the entity type key is refused', '"entity_type"', '"unknown_key"', 'no mob type'],
    ['the trigger is renamed', 'player_killed_entity', 'unknown_trigger', 'no mob type'],
  ])('%s', async (_, pattern, replacement, expectedError) => {
    const { sandbox, controller, alex, observed, waitUntilIdle, getLogText } = await startFixture(
      replaceInPack(pattern, replacement),
    )
    alex.kill('zombie')
    alex.kill('cow')
    await waitUntilIdle()
    expect(observed).toEqual([])
    expect(getLogText().match(new RegExp(`error: .*${expectedError}`, 'g'))).toHaveLength(1)
    expect(controller.health()).toMatchObject({ healthy: false, problem: expect.stringContaining(expectedError) })
    sandbox.setDatapacks([DATA_PACK])
    sandbox.console('reload')
    await waitUntilIdle()
    expect(controller.health().healthy).toBe(true)
  })

  test.each([
    ['item predicates ignore the enchantment', /enchantments:("[^"]*"|\[[^\]]*\]),?/g, '', 'enchantments differ'],
    ['item predicates ignore the level', /,levels:\d+/g, '', 'enchantments differ'],
    ['item predicates never match', 'enchantments~[{', 'stored_enchantments~[{', 'enchantments differ'],
    ['SelectedItem is renamed', 'SelectedItem', 'UnknownKey', 'enchantments differ'],
    ['PickupDelay is renamed', 'PickupDelay', 'UnknownKey', 'lacks Age'],
    ['UUID is renamed', 'player.UUID', 'player.UnknownKey', 'incomplete event'],
    ['the random command is renamed', 'run random value', 'run unknown value', 'functions: grant, queue/open.'],
    ['the give command is renamed', 'run give', 'run unknown', 'functions: deliveries/hand_over.'],
  ])('%s', async (_, pattern, replacement, expectedError) => {
    const { alex, observed, equipTool, waitUntilIdle, countItemsInWorld, getLogText } = await startFixture(
      replaceInPack(pattern, replacement),
    )
    await equipTool(FORTUNE_PICKAXE)
    await equipTool('diamond_pickaxe[enchantments={fortune:1}]')
    alex.mine('diamond_ore')
    await waitUntilIdle()
    expect(observed).toEqual([])
    expect(countItemsInWorld('diamond')).toBeGreaterThan(0)
    expect(getLogText()).toContain(expectedError)
  })

  test('Silk Touch that the item predicates miss earns nothing', async () => {
    const pack = replaceInPack('enchantments:"minecraft:silk_touch"', 'enchantments:"minecraft:mending"')
    const { alex, observed, equipTool, waitUntilIdle, getLogText } = await startFixture(pack)
    await equipTool('diamond_hoe[enchantments={silk_touch:1}]')
    alex.mine('wheat', { age: '7' })
    await waitUntilIdle()
    expect(observed).toEqual([])
    expect(getLogText()).toContain('enchantments differ')
  })

  test.each([
    ['the watermark cannot be moved', '$tag @s add $(prefix)$(to)', '$unknown $(to)', 'functions: marks/advance.'],
    ['the inventory cannot be tested', 'container.35', 'unknown.35', 'functions: player/has_room.'],
    ['Tags is renamed', /(?<=player[.{])Tags/g, 'UnknownKey', 'wait in the ledger'],
  ])('%s, so a reward stays pending', async (_, pattern, replacement, expectedError) => {
    const { controller, waitUntilIdle, countItemsInWorld, getLogText } = await startFixture(
      replaceInPack(pattern, replacement),
    )
    controller.give('Alex', [createItemReward('emerald')])
    await waitUntilIdle()
    await waitUntilIdle()
    expect(countItemsInWorld('emerald')).toBe(0)
    expect(controller.health()).toMatchObject({ backlog: 1, uncertain: 0 })
    expect(getLogText()).toContain(expectedError)
  })
})

test.each([
  ['that fails its self-test', () => replaceInPack('run give', 'run unknown'), 'cannot load'],
  ['without a self-test', () => replaceInPack(/revision:\d+/g, 'revision:0'), 'cannot detect a change of syntax'],
])('a pack %s records nothing until it is replaced', async (_, createPack, expectedError) => {
  const { sandbox, controller, alex, observed, waitUntilIdle, getLogText } = await startFixture(createPack())
  controller.give('Alex', [createItemReward('apple')])
  alex.kill('zombie')
  await waitUntilIdle()
  expect(getLogText()).toMatch(new RegExp(`error: .*${expectedError}`))
  expect(controller.health()).toMatchObject({ healthy: false, problem: expect.stringContaining(expectedError) })
  sandbox.setDatapacks([DATA_PACK])
  sandbox.console('reload')
  await waitUntilIdle()
  await waitUntilIdle()
  expect(controller.health().healthy).toBe(true)
  alex.kill('cow')
  await waitUntilIdle()
  expect(observed).toMatchObject([{ mob: 'cow' }])
  expect(countItems(alex, 'apple')).toBe(1)
})

test('the health problem of an unmatched kill ends at the next recorded kill', async () => {
  const { controller, alex, waitUntilIdle } = await startFixture(
    replaceInPack('"entity_type": "minecraft:zombie"', '"unknown_key": 1'),
  )
  const healthStates = []
  for (const mob of ['zombie', 'cow']) {
    alex.kill(mob)
    await waitUntilIdle()
    healthStates.push(controller.health().healthy)
  }
  expect(healthStates).toEqual([false, true])
})

test('a failed connection attempt does not log the warning about an unverified release', async () => {
  const fixture = await createControllerFixture({
    quirks: { futureVersion: FUTURE_VERSION },
    rcon: { password: 'secret' },
  })
  const controller = fixture.startController({ settings: { rcon: { port: fixture.sandbox.rconPort } } })
  expect(await waitForDisconnect(controller)).toMatchObject({ code: 'no-pack' })
  expect(fixture.log.text).not.toContain('unverified')
})
