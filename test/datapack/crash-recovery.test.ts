import { copyFileSync, rmSync } from 'node:fs'
import { expect, test } from 'vitest'
import { confirmRestoredLedger } from '../support/controller-fixture.ts'
import { createItemReward } from '../support/rewards.ts'
import { BOT_NAME, countItems } from '../support/server-fixture.ts'
import { DataPackFixture } from './fixture.ts'

const REDELIVER = { 'controller.yml': { 'after-crash': 'redeliver' } }

async function replaceLedger(fixture: DataPackFixture, backup?: string): Promise<void> {
  await fixture.environment.stopController()
  rmSync(fixture.environment.ledgerFile)
  if (backup) copyFileSync(backup, fixture.environment.ledgerFile)
  if (backup) confirmRestoredLedger(fixture.environment.ledgerFile)
  await fixture.environment.startController()
  await fixture.waitUntilIdle()
}

test.concurrent('does not repeat a delivery whose reply was lost', async () => {
  await using fixture = await DataPackFixture.open()
  const alex = await fixture.joinPlayer('Alex')
  fixture.disconnectAfterCommand(/a:give/)
  fixture.controller.give('Alex', [createItemReward('apple', 3)])
  await fixture.waitForEvent('disconnected')
  expect([countItems(alex, 'apple'), fixture.listDeliveryStates()]).toEqual([3, ['sent']])
  await fixture.waitUntilIdle()
  expect([countItems(alex, 'apple'), fixture.listDeliveryStates()]).toEqual([3, ['delivered']])
})

test.concurrent('does not repeat an unconfirmed delivery after a crash that happened while the controller was down', async () => {
  await using fixture = await DataPackFixture.open()
  const alex = await fixture.joinPlayer('Alex')
  await fixture.giveRewards('Alex', createItemReward('bread'))
  fixture.sandbox.save()
  fixture.disconnectAfterCommand(/a:give/)
  fixture.controller.give('Alex', [createItemReward('apple')])
  await fixture.waitForEvent('disconnected')
  await fixture.environment.stopController()
  expect(countItems(alex, 'apple')).toBe(1)

  await fixture.environment.restartServer('crash')
  await fixture.environment.startController()
  const rejoinedAlex = await fixture.joinPlayer('Alex')
  expect([countItems(rejoinedAlex, 'apple'), fixture.listDeliveryStates()]).toEqual([0, ['delivered', 'uncertain']])
})

test.concurrent.each([
  ['gift', 'apple'],
  ['yield', 'emerald'],
])(
  'an unconfirmed %s is uncertain after a network partition and a crash that leaves no evidence',
  async (kind, item) => {
    await using fixture = await DataPackFixture.open()
    const alex = await fixture.joinPlayer('Alex')
    await fixture.giveRewards('Alex', createItemReward('bread'))
    const { players } = fixture.sandbox.save()
    fixture.disconnectAfterCommand(/a:give/)
    if (kind === 'gift') fixture.controller.give('Alex', [createItemReward(item)])
    else alex.mine('diamond_ore')
    await fixture.waitForEvent('disconnected')
    expect([countItems(alex, item), fixture.listDeliveryStates()]).toEqual([1, ['delivered', 'sent']])

    const { world } = fixture.sandbox.save()
    await fixture.crashServer(() => ({ world, players }))
    const rejoinedAlex = await fixture.joinPlayer('Alex')
    expect([countItems(rejoinedAlex, item), fixture.listDeliveryStates()]).toEqual([0, ['delivered', 'uncertain']])
    expect(fixture.log.text).toContain('A server restart interrupted 1 inventory change of Alex.')
  },
)

test.concurrent('an event queue that a crash rolls back neither repeats an event nor drops a new one', async () => {
  await using fixture = await DataPackFixture.open()
  const alex = await fixture.joinPlayer('Alex')
  // The world is saved while an event page is still open. The player file is saved later.
  alex.kill('zombie')
  const { world } = fixture.sandbox.save()
  alex.kill('skeleton')
  await fixture.waitUntilIdle()
  alex.kill('spider')
  await fixture.waitUntilIdle()
  fixture.sandbox.save()
  await fixture.crashServer(({ players }) => ({ world, players }))

  const rejoinedAlex = await fixture.joinPlayer('Alex')
  for (const mob of ['creeper', 'husk']) {
    rejoinedAlex.kill(mob)
    await fixture.waitUntilIdle()
  }
  expect(fixture.listRecordedEvents().map(({ mob }) => mob)).toEqual([
    'zombie',
    'skeleton',
    'spider',
    'creeper',
    'husk',
  ])
  expect(countItems(rejoinedAlex, 'paper')).toBe(5)
})

test.concurrent('after-crash: redeliver redelivers after a crash, but marks deliveries uncertain for an old backup, a deleted player or a new world', async () => {
  await using fixture = await DataPackFixture.open({ overrides: REDELIVER })
  const wiped = await fixture.joinPlayer('Wiped')
  for (const name of ['Crashed', 'Restored', 'Moved']) await fixture.joinPlayer(name)
  const giveToAllPlayers = async (id: string) => {
    for (const { name } of fixture.sandbox.world.players)
      if (name !== BOT_NAME) await fixture.giveRewards(name, createItemReward(id))
  }
  await giveToAllPlayers('apple')
  const { players } = fixture.sandbox.save()
  await giveToAllPlayers('bread')
  const getUuid = (name: string) => fixture.ledger.players.require(name).uuid
  fixture.ledger.sql.run('UPDATE pack_receipts SET at = at - 16 * 60000 WHERE player = ?', getUuid('Restored'))
  wiped.leave()
  await fixture.waitUntilIdle()
  const { [getUuid('Wiped')]: _wiped, ...remainingPlayers } = players
  const { world } = fixture.sandbox.save()
  await fixture.crashServer(() => ({ world, players: remainingPlayers }))

  const joinAndCount = async (name: string) => {
    const player = await fixture.joinPlayer(name)
    return [countItems(player, 'apple'), countItems(player, 'bread'), fixture.ledger.deliveries.countUncertain()]
  }
  expect(await joinAndCount('Crashed')).toEqual([1, 1, 0])
  expect(await joinAndCount('Restored')).toEqual([1, 0, 1])
  expect(await joinAndCount('Wiped')).toEqual([0, 0, 3])

  fixture.controller.give('Moved', [createItemReward('cake')])
  await fixture.crashServer(() => ({ world: undefined, players: {} }))
  expect(await joinAndCount('Moved')).toEqual([0, 0, 5])
  expect(fixture.countItemsInWorld('cake')).toBe(1)
})

test.concurrent.each(['reload', 'restart'])(
  'an old backup is not treated as a crash after a %s that followed a delivery',
  async (operation) => {
    await using fixture = await DataPackFixture.open({ overrides: REDELIVER })
    const reload = () => (fixture.runCommand('reload'), fixture.waitUntilIdle())
    await fixture.joinPlayer('Alex')
    await fixture.giveRewards('Alex', createItemReward('apple'))
    const backup = fixture.sandbox.save()
    await fixture.giveRewards('Alex', createItemReward('bread'))
    if (operation === 'reload') await reload()
    else {
      fixture.sandbox.save()
      await fixture.crashServer()
      await fixture.joinPlayer('Alex')
    }

    fixture.ledger.sql.run('UPDATE pack_receipts SET at = at - 16 * 60000')
    fixture.ledger.sql.run('UPDATE pack_boots SET alive_at = alive_at - 16 * 60000')
    // Like a heartbeat, this records that the server is still running.
    await reload()
    await fixture.crashServer(() => backup)
    expect([countItems(await fixture.joinPlayer('Alex'), 'bread'), fixture.listDeliveryStates()]).toEqual([
      0,
      ['delivered', 'uncertain'],
    ])
  },
)

test.concurrent('a new ledger delivers in an existing world, and a restored one marks outstanding deliveries uncertain', async () => {
  await using fixture = await DataPackFixture.open()
  let alex = await fixture.joinPlayer('Alex')
  await fixture.giveRewards('Alex', createItemReward('apple'))
  alex.leave()
  await fixture.giveRewards('Alex', createItemReward('bread'))
  const backlog = fixture.ledger.backlog
  backlog.park(alex.player.uuid)
  await fixture.giveRewards('Alex', createItemReward('bread'))
  const backup = `${fixture.environment.ledgerFile}.backup`
  fixture.ledger.backUp(backup)
  backlog.claim(alex.player.uuid, 1)
  alex = await fixture.joinPlayer('Alex')
  const countInventory = () => ['apple', 'bread', 'cake'].map((id) => countItems(alex, id))

  await replaceLedger(fixture)
  await fixture.giveRewards('Alex', createItemReward('cake'))
  expect([countInventory(), fixture.listDeliveryStates()]).toEqual([[1, 2, 1], ['delivered']])

  await replaceLedger(fixture, backup)
  await fixture.giveRewards('Alex', createItemReward('cake'))
  expect([countInventory(), fixture.listDeliveryStates()]).toEqual([
    [1, 2, 2],
    ['delivered', 'uncertain', 'uncertain', 'delivered'],
  ])
})

test.concurrent('a renamed player keeps their rewards, and a new owner of the old name gets none', async () => {
  await using fixture = await DataPackFixture.open()
  const alex = await fixture.joinPlayer('Alex')
  await fixture.giveRewards('Alex', createItemReward('apple'))
  alex.leave()
  await fixture.giveRewards('Alex', createItemReward('bread'))

  const { world } = fixture.sandbox
  const rejoin = (name: string, uuid: string) => world.add(Object.assign(fixture.sandbox.loadPlayer(name), { uuid }))
  rejoin('Alex', crypto.randomUUID())
  await fixture.waitUntilIdle()
  expect(fixture.listDeliveryStates()).toEqual(['delivered', 'pending'])

  const renamed = Object.assign(fixture.sandbox.loadPlayer('Alex'), { name: 'Alexandra' })
  world.add(renamed)
  await fixture.waitUntilIdle()
  expect(renamed.inventory.stacks.map(({ id }) => id)).toEqual(['diamond_pickaxe', 'apple', 'bread'])
})
