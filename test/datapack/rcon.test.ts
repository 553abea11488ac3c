import { expect, test } from 'vitest'
import { connectRcon } from '../../src/connection/rcon/connect-rcon.ts'
import { startController } from '../../src/controller/controller.ts'
import { DataPackClient } from '../../src/datapack/protocol/data-pack-client.ts'
import { DataPackFixture } from './fixture.ts'

test.concurrent('the menu opens again after its scores were reset', async () => {
  await using fixture = await DataPackFixture.open({ observer: 'rcon' })
  await fixture.joinPlayer('Alex')
  fixture.runCommand('scoreboard players reset @a')
  await fixture.sandbox.ticks(10)
  expect(fixture.runCommand('execute as Alex run trigger dropwright').join()).toContain('Triggered')
})

test.concurrent('detects a removed data pack, even with nothing to deliver', async () => {
  await using fixture = await DataPackFixture.open({ observer: 'rcon' })
  await fixture.joinPlayer('Alex')
  fixture.installDataPacks()
  expect(await fixture.waitForEvent('disconnected')).toMatchObject([{ code: 'pack-lost' }])
})

test.concurrent('a copy of the ledger cannot displace a running controller', async () => {
  await using fixture = await DataPackFixture.open({ observer: 'rcon' })
  await fixture.joinPlayer('Alex')
  const { configDir, overrides, ledgerFile } = fixture.environment
  fixture.ledger.backUp(`${ledgerFile}.copy`)
  const secondController = startController({ configDir, overrides, ledger: `${ledgerFile}.copy` })
  await expect(secondController.done).rejects.toMatchObject({ code: 'second-controller' })
  await fixture.giveRewards('Alex', { kind: 'item', item: 'apple', count: 1 })
  expect(fixture.listDeliveryStates()).toEqual(['delivered'])
})

test.concurrent('a controller stops when another session acquires its lease', async () => {
  await using fixture = await DataPackFixture.open({ observer: 'rcon' })
  const { server, rcon } = fixture.environment.config.settings
  const { done } = fixture.controller
  await fixture.joinPlayer('Alex')
  const { channel } = await connectRcon({ server, rcon: rcon! })
  await DataPackClient.open(channel, fixture.ledger)
  await expect(done).rejects.toMatchObject({ code: 'second-controller' })
})

test.concurrent("an item's text keeps its runs of spaces on a Paper that collapses them in commands", async () => {
  await using fixture = await DataPackFixture.open({ observer: 'rcon', version: '1.21.4' })
  const { player } = await fixture.joinPlayer('Alex')
  await fixture.giveRewards('Alex', { kind: 'item', item: 'bow', count: 1, name: 'far   apart' })
  const path = 'Inventory[{id:"minecraft:bow"}].components."minecraft:custom_name"'
  expect(fixture.runCommand(`data get entity ${player.name} ${path}`)[0]).toContain('far   apart')
})

test.concurrent('a player opens the menu and taps a lucky drop with no bot on the server', async () => {
  await using fixture = await DataPackFixture.open({ observer: 'rcon' })
  const alex = await fixture.environment.addPlayer('Alex')
  await fixture.waitUntilIdle()
  fixture.controller.give('Alex', [{ kind: 'lucky', tier: 'common', count: 1 }])
  for (const progress of ['● ○', '● ● ○']) {
    await alex.click('[Tap]')
    await alex.client.waitUntil(progress, () => alex.chat.some(({ text }) => text.includes(progress)))
  }
  expect([...fixture.environment.sandbox.world.players].map(({ name }) => name)).toEqual(['Alex'])
})
