import { expect, test } from 'vitest'
import { formatLedgerView } from '../../src/cli/ledger-text.ts'
import { loadConfig } from '../../src/config/load.ts'
import { SHIPPED_CONFIGS } from '../../src/config/paths.ts'
import { findReplacementReward } from '../../src/delivery/replacement-reward.ts'
import { qualifyVanillaCommand } from '../../src/minecraft/vanilla-commands.ts'
import { getLedgerView } from '../../src/operations/history.ts'
import { createControllerFixture } from '../support/controller-fixture.ts'
import { BOT_NAME, countItems } from '../support/server-fixture.ts'

const createReward = (source, command, label) => ({ kind: 'command', commands: [command], source, label })
const createOverrides = (source, command) => ({
  'lucky-drops/rewards.yml': {
    tiers: { common: [{ weight: 1, type: 'COMMAND', source, commands: [command] }] },
  },
})

test('keeps a PLAYER plugin command pending on Paper, and pays it once the config has a CONSOLE form', async () => {
  const fixture = await createControllerFixture({ profile: 'paper' })
  const { sandbox } = fixture
  const alex = sandbox.simulatePlayer('Alex')
  const overrides = {
    'controller.yml': { server: { host: '127.0.0.1', port: sandbox.port } },
    ...createOverrides('PLAYER', 'heal'),
  }
  const controller = await fixture.connectController({ overrides })
  const bot = sandbox.world.findPlayer(BOT_NAME)
  alex.player.health = bot.health = 5
  controller.give('Alex', [createReward('player', 'heal'), createReward('player', 'give @s cake')])
  await fixture.waitUntilIdle(controller)
  expect([alex.player.health, bot.health, countItems(alex, 'cake')]).toEqual([5, 5, 1])
  expect(fixture.log.lines).toContainEqual(expect.stringMatching(/^warn: Delivery 1 .*"heal".*CONSOLE/))

  const options = { limit: 10, deliveryStatus: controller.getDeliveryStatus() }
  expect(formatLedgerView(getLedgerView(controller.ledger, {}, options))).toMatch(/"heal".*Paper/)

  Object.assign(overrides, createOverrides('CONSOLE', 'heal <player>'))
  controller.reload()
  await fixture.waitUntilIdle(controller)
  expect([alex.player.health, bot.health]).toEqual([20, 5])
  expect(controller.health()).toMatchObject({ backlog: 0, uncertain: 0 })
})

test("the sandbox's plugin commands act on the sender, even after execute as", async () => {
  const { sandbox } = await createControllerFixture({ profile: 'paper' })
  const players = [BOT_NAME, 'Alex'].map((name) => Object.assign(sandbox.simulatePlayer(name).player, { health: 5 }))
  sandbox.runCommand(players[0], 'execute as Alex run heal')
  expect(players.map(({ health }) => health)).toEqual([20, 5])
})

test.each([
  ['PLAYER', 'kit tools', ['plugin-command']],
  ['PLAYER', 'give @s cake', []],
  ['CONSOLE', 'kit tools <player>', []],
])('validates the %s command "%s"', (source, command, expectedCodes) => {
  const { diagnostics } = loadConfig(SHIPPED_CONFIGS, createOverrides(source, command))
  expect(diagnostics.map(({ code }) => code)).toEqual(expectedCodes)
})

test.each([
  ['minecraft:give @s cake', 'minecraft:give @s cake'],
  ['say run heal', 'minecraft:say run heal'],
  ['execute at @s run kill @e', 'minecraft:execute at @s run minecraft:kill @e'],
  ['execute as @a[name="a run b"] run tp 0 0 0', 'minecraft:execute as @a[name="a run b"] run minecraft:tp 0 0 0'],
  ['execute at @s run execute run heal', undefined],
  ['return run heal', undefined],
  ['execute at @s run return run kill', 'minecraft:execute at @s run minecraft:return run minecraft:kill'],
  ['return 1', 'minecraft:return 1'],
  ['essentials:give Alex cake', undefined],
])('qualifies "%s" as %s', (command, expected) => {
  expect(qualifyVanillaCommand(command)).toBe(expected)
})

test('replaces a pending reward only by an unambiguous CONSOLE form of it', () => {
  const pending = createReward('player', 'kit tools', 'Tools')
  const sameCommand = createReward('console', 'kit tools <player>')
  const sameLabel = createReward('console', 'kit give <player> tools', 'Tools')
  const otherKit = createReward('console', 'kit armor <player>')
  expect(findReplacementReward(pending, [otherKit, sameCommand, sameCommand])).toEqual(sameCommand)
  expect(findReplacementReward(pending, [otherKit, sameLabel])).toEqual(sameLabel)
  for (const configured of [
    [otherKit, createReward('console', 'kit tools')],
    [sameLabel, { ...otherKit, label: 'Tools' }],
    [pending, sameLabel],
  ])
    expect(findReplacementReward(pending, configured)).toBeUndefined()
})
