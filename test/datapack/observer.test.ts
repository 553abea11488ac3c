import Sqlite from 'better-sqlite3'
import { unzipSync, zipSync } from 'fflate'
import { expect, test } from 'vitest'
import { buildDataPack } from '../../src/datapack/build-data-pack.ts'
import { MAX_PAGES } from '../../src/datapack/names.ts'
import { hurt } from '../../src/sandbox/gameplay/damage.ts'
import type { Living } from '../../src/sandbox/world/living.ts'
import { createItemReward } from '../support/rewards.ts'
import { countItems } from '../support/server-fixture.ts'
import { DataPackFixture } from './fixture.ts'

const MOB_NAME = `Jeff "$(x)" \\ 蜘蛛`
const NAMED_POOL_CONFIG = {
  'trading-cards/settings/drop-pools.yml': {
    zombie: { namecheck: MOB_NAME, drops: { enabled: true, card_ghast: 1 } },
  },
}

test.concurrent.each(['1.21.1', '26.1'])(
  "a kill event includes the pool's mob name, the spawner flag and the victim on %s",
  async (version) => {
    await using fixture = await DataPackFixture.open({ version, overrides: NAMED_POOL_CONFIG })
    const [{ player: alex }, { player: sam }] = [await fixture.joinPlayer('Alex'), await fixture.joinPlayer('Sam')]
    const killEntity = (victim: Living) => hurt(victim, 99, { type: 'player_attack', cause: alex, direct: alex })
    const formatName = (name: string) => JSON.stringify(version === '26.1' ? name : JSON.stringify(name))
    const spawnReasons = ['SPAWNER', 'TRIAL_SPAWNER'].map((reason) => `"Paper.SpawnReason":${reason}`)
    for (const data of [`CustomName:${formatName(MOB_NAME)}`, `CustomName:${formatName('Bob')}`, ...spawnReasons]) {
      fixture.runCommand(`summon zombie 0 64 3 {${data}}`)
      killEntity([...fixture.sandbox.world.entities.values()].at(-1) as Living)
    }
    killEntity(sam)
    await fixture.sandbox.ticks(1)
    fixture.runCommand('advancement grant Alex only dropwright:killed/wither')
    await fixture.waitUntilIdle()
    expect(
      fixture
        .listRecordedEvents()
        .map(({ player, mob, mobName, fromSpawner }) => [player.name, mob, mobName, fromSpawner]),
    ).toEqual([
      ['Alex', 'zombie', MOB_NAME, undefined],
      ['Alex', 'zombie', undefined, undefined],
      ['Alex', 'zombie', undefined, true],
      ['Alex', 'zombie', undefined, undefined],
      ['Alex', 'player', 'Sam', undefined],
    ])
  },
)

test.concurrent("ignores a replayed event page and a page without the connection's secret", async () => {
  await using fixture = await DataPackFixture.open()
  const alex = await fixture.joinPlayer('Alex')
  const pushCommands: string[] = []
  fixture.sandbox.on('command', (command) => command.includes('salt:') && pushCommands.push(command))
  for (const mob of ['zombie', 'husk']) {
    alex.kill(mob)
    await fixture.waitUntilIdle()
  }
  const [pushCommand = ''] = pushCommands
  fixture.runCommand(pushCommand)
  fixture.runCommand(
    pushCommand.replace(/'[^{]+/, "'").replace(/number:(\d+)/, (_all, number) => `number:${Number(number) + 1}`),
  )
  await fixture.waitUntilIdle()
  expect(fixture.listRecordedEvents().map(({ mob }) => mob)).toEqual(['zombie', 'husk'])
})

test.concurrent('rewards each break in one tick, unless its drops are ambiguous', async () => {
  await using fixture = await DataPackFixture.open()
  const alex = await fixture.joinPlayer('Alex', { x: 0.5, y: 64, z: 0.5 })
  const sam = await fixture.joinPlayer('Sam', { x: 4.5, y: 64, z: 0.5 })
  const countEmeraldsAndDrops = async (...items: string[]) => {
    await fixture.waitUntilIdle()
    return [
      countItems(alex, 'emerald'),
      countItems(sam, 'emerald'),
      ...items.map((id) => fixture.countItemsInWorld(id)),
    ]
  }
  for (const miner of [alex, alex, sam]) miner.mine('diamond_ore')
  for (const crop of ['wheat', 'carrots']) alex.mine(crop, { age: '7' })
  expect(await countEmeraldsAndDrops('diamond', 'wheat', 'carrot')).toEqual([4, 1, 0, 0, 0])

  alex.mine('carrots', { age: '7' })
  alex.mine('carrots', { age: '3' })
  expect(await countEmeraldsAndDrops()).toEqual([4, 1])

  alex.mine('wheat', { age: '2' })
  sam.mine('wheat', { age: '7' })
  expect(await countEmeraldsAndDrops('wheat')).toEqual([4, 1, 1])

  for (const miner of [alex, sam]) miner.mine('potatoes', { age: '3' })
  expect(await countEmeraldsAndDrops('potato')).toEqual([4, 1, 2])

  fixture.runCommand('item replace entity Sam weapon.mainhand with diamond_pickaxe[enchantments={fortune:12}]')
  await fixture.sandbox.ticks(1)
  sam.mine('diamond_ore')
  expect(await countEmeraldsAndDrops('diamond')).toEqual([4, 2, 0])
  expect(fixture.listRecordedEvents().at(-1)).toMatchObject({ fortune: 12 })
})

test.concurrent('an unripe carrot is not recorded as ripe when an adjacent one is destroyed', async () => {
  await using fixture = await DataPackFixture.open()
  const alex = await fixture.joinPlayer('Alex', { x: 0.5, y: 64, z: 0.5 })
  alex.mine('carrots', { age: '3' })
  fixture.runCommand('setblock -1 64 0 carrots[age=3]')
  fixture.runCommand('setblock -1 64 0 air destroy')
  await fixture.waitUntilIdle()
  expect([fixture.listRecordedEvents(), fixture.countItemsInWorld('carrot')]).toEqual([[], 2])
})

test.concurrent('a berry bush earns nothing, since an unripe one can drop as much as a ripe one', async () => {
  await using fixture = await DataPackFixture.open({
    overrides: { 'fortune.yml': { blocks: { sweet_berry_bush: [{ item: 'sweet_berries', amount: 9 }] } } },
  })
  const alex = await fixture.joinPlayer('Alex')
  for (let index = 0; index < 8; index++) {
    alex.mine('sweet_berry_bush', { age: '2' })
    await fixture.sandbox.ticks(1)
  }
  await fixture.waitUntilIdle()
  expect(fixture.listRecordedEvents()).toEqual([])
  expect(fixture.log.lines.filter((line) => line.includes('sweet_berry_bush'))).toEqual([
    expect.stringContaining('cannot tell whether'),
  ])
})

test.concurrent('a mob that is newer than the pack counts in the group "all"', async () => {
  await using fixture = await DataPackFixture.open({ version: '1.21.11' })
  const alex = await fixture.joinPlayer('Alex')
  const buildPackFiles = (version: string) => unzipSync(buildDataPack(fixture.environment.readConfig().rules, version))
  const metadata = buildPackFiles('1.21.11')['pack.mcmeta']!
  fixture.installDataPacks(zipSync({ ...buildPackFiles('1.21.9'), 'pack.mcmeta': metadata }))
  await fixture.waitUntilIdle()
  for (const mob of ['parched', 'zombie']) alex.kill(mob)
  await fixture.waitUntilIdle()
  expect(fixture.listRecordedEvents().map(({ mob }) => mob)).toEqual(['all', 'zombie'])
})

test.concurrent('takes no drop and delivers nothing while the player is in an excluded world', async () => {
  await using fixture = await DataPackFixture.open({
    overrides: { 'trading-cards/lists/world-blacklist.yml': { worlds: ['world_nether'] } },
  })
  const alex = await fixture.joinPlayer('Alex', { x: 0, y: 64, z: 0, dimension: 'minecraft:the_nether' })
  alex.mine('diamond_ore')
  await fixture.giveRewards('Alex', createItemReward('apple'))
  expect([fixture.countItemsInWorld('diamond'), countItems(alex, 'apple')]).toEqual([1, 0])
  fixture.runCommand('execute in minecraft:overworld run minecraft:tp Alex 0 64 0')
  await fixture.waitForEvent('delivered')
  expect(countItems(alex, 'apple')).toBe(1)
})

test.concurrent('a locked ledger disables drop capture, and captured drops are paid after it is unlocked', async () => {
  await using fixture = await DataPackFixture.open()
  const alex = await fixture.joinPlayer('Alex')
  const lockHolder = new Sqlite(fixture.environment.ledgerFile).exec('BEGIN EXCLUSIVE')
  const leaseReleased = new Promise((resolve) =>
    fixture.sandbox.on('command', (command) => command.includes('dropwright:release') && resolve(0)),
  )
  alex.mine('diamond_ore')
  await leaseReleased
  alex.mine('diamond_ore')
  await fixture.sandbox.ticks(2)
  expect([fixture.countItemsInWorld('diamond'), countItems(alex, 'emerald')]).toEqual([1, 0])

  lockHolder.close()
  await fixture.waitForEvent('delivered')
  await fixture.waitUntilIdle()
  alex.mine('diamond_ore')
  await fixture.waitUntilIdle()
  expect([fixture.countItemsInWorld('diamond'), countItems(alex, 'emerald')]).toEqual([1, 2])
})

// Not concurrent: reading a full queue takes many round trips, which the startup of other tests would delay.
test('a full queue counts dropped events, and keeps the name of an unknown player who has left', async () => {
  await using fixture = await DataPackFixture.open({ profile: 'vanilla' })
  await fixture.environment.stopController()
  const unknownPlayer = await fixture.joinPlayer('.Alex')
  for (let pageIndex = 0; pageIndex < MAX_PAGES + 3; pageIndex++) {
    unknownPlayer.kill('bat')
    fixture.runCommand('function dropwright:queue/seal')
  }
  unknownPlayer.leave()
  await fixture.environment.startController()
  await fixture.waitUntilIdle()
  expect(fixture.listRecordedEvents().map(({ player }) => player.name)).toEqual(Array(MAX_PAGES).fill('.Alex'))
  expect(fixture.log.lines).toContainEqual(expect.stringContaining('queue was full, so 3 events'))
})
