import { once } from 'node:events'
import mineflayer from 'mineflayer'
import { expect, onTestFinished, test } from 'vitest'
import { dropwright } from '../../src/library/plugin.ts'
import { createSimulatedPlayer } from '../../src/sandbox/server/simulated-player.ts'
import { buildDefaultDataPack } from '../support/build-default-data-pack.ts'
import { createControllerFixture } from '../support/controller-fixture.ts'
import { countItems } from '../support/server-fixture.ts'

function createBotWithPlugin({ sandbox, directory, ledgerFile, log }, overrides) {
  const { port, version } = sandbox
  const options = { host: '127.0.0.1', port, version, username: 'HostBot', logErrors: false }
  const bot = mineflayer.createBot(options)
  bot.loadPlugin(dropwright({ configDir: directory, ledger: ledgerFile, log, overrides }))
  return bot
}

test("the data pack records no events and takes no drops from the plugin's host bot", async () => {
  const datapacks = [buildDefaultDataPack('1.21.4')]
  const fixture = await createControllerFixture({
    version: '1.21.4',
    viewDistance: 2,
    operators: ['HostBot'],
    datapacks,
  })
  const bot = createBotWithPlugin(fixture)
  await once(bot, 'login')
  const controller = bot.dropwright
  onTestFinished(() => controller.stop())
  const observed = []
  controller.on('observed', ({ kind, player }) => observed.push(`${player.name} ${kind}`))
  fixture.sandbox.console('item replace entity HostBot weapon.mainhand with diamond_pickaxe')
  await fixture.waitUntilIdle(controller)
  const botPlayer = createSimulatedPlayer(fixture.sandbox.world.findPlayer('HostBot'))
  botPlayer.kill('zombie')
  botPlayer.mine('diamond_ore')
  while (countItems(botPlayer, 'diamond') === 0 && observed.length === 0) {
    fixture.sandbox.console('tp @e[type=item] HostBot')
    await fixture.waitUntilIdle(controller)
  }
  const alex = await fixture.joinPlayer('Alex', controller)
  alex.kill('zombie')
  await fixture.waitUntilIdle(controller)
  expect(observed).toEqual(['Alex kill'])
})

test('emits ledger-in-use as an error event of the host bot', async () => {
  const fixture = await createControllerFixture({ version: '1.21.4' })
  await fixture.connectController()
  const bot = createBotWithPlugin(fixture)
  const [error] = await once(bot, 'error')
  expect(error.code).toBe('ledger-in-use')
  bot.on('error', () => {})
})

test('warns that it does not send account.login', async () => {
  const fixture = await createControllerFixture({ version: '1.21.4', operators: ['HostBot'] })
  const bot = createBotWithPlugin(fixture, { 'controller.yml': { account: { login: { command: 'l <password>' } } } })
  await once(bot, 'login')
  await bot.dropwright.stop()
  expect(fixture.log.getLines('warn')).toEqual([expect.stringContaining('account.login')])
})
