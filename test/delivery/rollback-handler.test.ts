import { describe, expect, test } from 'vitest'
import { audit } from '../../src/audit/audit.ts'
import { requireConfig } from '../../src/config/load.ts'
import { SHIPPED_CONFIGS } from '../../src/config/paths.ts'
import { RollbackHandler } from '../../src/delivery/rollback-handler.ts'
import { Ledger } from '../../src/ledger/ledger.ts'
import { CardService } from '../../src/rewards/card-service.ts'
import { RewardService } from '../../src/rewards/reward-service.ts'
import { DataPackFixture } from '../datapack/fixture.ts'
import { RecordingLog } from '../support/recording-log.ts'
import { createCommandReward, createItemReward } from '../support/rewards.ts'
import { countItems } from '../support/server-fixture.ts'

const REDELIVER = { 'controller.yml': { 'after-crash': 'redeliver' } }

async function openWithPlayer(observer, overrides?) {
  const fixture = await DataPackFixture.open({ observer, profile: 'vanilla', origin: { x: 0, y: 64, z: 0 }, overrides })
  const alex = await fixture.joinPlayer('Alex')
  await fixture.sandbox.ticks(2)
  return { fixture, alex, [Symbol.asyncDispose]: () => fixture[Symbol.asyncDispose]() }
}

describe.concurrent.each(['witness', 'datapack'])('with the %s observer', (observer) => {
  test('a crash rolls a yield back, and makes a card, a gift and a command uncertain', async () => {
    await using context = await openWithPlayer(observer)
    const { fixture, alex } = context
    await fixture.giveRewards('Alex', createItemReward('apple'))
    fixture.sandbox.save()
    for (const act of [() => alex.mine('diamond_ore'), () => alex.kill('zombie')]) {
      act()
      await fixture.waitUntilIdle()
    }
    await fixture.giveRewards('Alex', createItemReward('bread'), createCommandReward('give <player> cake'))
    await fixture.crashServer()

    const commands: string[] = []
    fixture.sandbox.on('command', (command) => commands.push(command))
    const rejoinedAlex = await fixture.joinPlayer('Alex')
    expect(fixture.listDeliveryStates()).toEqual(['delivered', 'rolled-back', 'uncertain', 'uncertain', 'uncertain'])
    await fixture.waitUntil(() => commands.some((command) => command.includes('may not have reached you')))

    expect(fixture.ledger.queries.resolveUncertain('pending', { crash: 1 }).total).toBe(3)
    await fixture.waitUntilIdle()
    const counts = ['apple', 'emerald', 'paper', 'bread', 'cake'].map((id) => countItems(rejoinedAlex, id))
    expect(counts).toEqual([1, 0, 1, 1, 1])
    expect(audit(fixture.ledger)).toMatchObject({ passed: true, books: { rolledBack: 1, uncertain: 0 } })
  })

  test('after-crash: redeliver replays a gift, but neither a yield nor a command', async () => {
    await using context = await openWithPlayer(observer, REDELIVER)
    const { fixture, alex } = context
    fixture.sandbox.save()
    alex.mine('diamond_ore')
    await fixture.waitUntilIdle()
    await fixture.giveRewards('Alex', createItemReward('bread'), createCommandReward('give <player> cake'))
    await fixture.crashServer()

    const rejoinedAlex = await fixture.joinPlayer('Alex')
    expect(fixture.listDeliveryStates()).toEqual(['rolled-back', 'delivered', 'uncertain'])
    expect(['emerald', 'bread', 'cake'].map((id) => countItems(rejoinedAlex, id))).toEqual([0, 1, 0])
  })

  test('the decision on a crash also applies to a player who rejoins later', async () => {
    await using context = await openWithPlayer(observer)
    const { fixture } = context
    await fixture.joinPlayer('Sam')
    fixture.sandbox.save()
    for (const name of ['Alex', 'Sam']) await fixture.giveRewards(name, createItemReward('bread'))
    await fixture.crashServer()
    await fixture.joinPlayer('Alex')
    fixture.ledger.queries.resolveUncertain('written-off', { crash: 1 })

    await fixture.joinPlayer('Sam')
    expect(fixture.listDeliveryStates()).toEqual(['written-off', 'written-off'])
    expect(() => fixture.ledger.queries.resolveUncertain('pending', { crash: 2 })).toThrow('has no crash 2')
  })

  test('a pending yield is cancelled only if the crash put its block back', async () => {
    await using context = await openWithPlayer(observer)
    const { fixture } = context
    const [sam, robin] = [await fixture.joinPlayer('Sam'), await fixture.joinPlayer('Robin', { x: 12, y: 64, z: 0 })]
    for (const miner of [sam, robin]) {
      // The player leaves between the break and its delivery.
      fixture.controller.once('rolled', () => miner.leave())
      miner.mine('diamond_ore')
      await fixture.waitUntilIdle()
      if (miner === sam) fixture.sandbox.save()
    }
    expect(fixture.listDeliveryStates()).toEqual(['pending', 'pending'])
    await fixture.crashServer()
    expect(fixture.listDeliveryStates()).toEqual(['pending', 'rolled-back'])
  })
})

test('the witness pays no pending yield after a crash that undid its first inspection', async () => {
  await using context = await openWithPlayer('witness')
  const { fixture, alex } = context
  fixture.sandbox.save()
  fixture.controller.once('rolled', () => alex.leave())
  alex.mine('diamond_ore')
  await fixture.waitUntilIdle()
  expect(fixture.listDeliveryStates()).toEqual(['pending'])
  await fixture.crashServer()
  expect([countItems(await fixture.joinPlayer('Alex'), 'emerald'), fixture.listDeliveryStates()]).toEqual([
    0,
    ['uncertain'],
  ])
})

test('the witness pays no pending yield after a crash that put its natural drop back', async () => {
  await using context = await openWithPlayer('witness')
  const { fixture, alex } = context
  const { scripting } = fixture.sandbox.world
  const runAsPlayer = scripting.runAsPlayer.bind(scripting)
  scripting.runAsPlayer = (player, command) => {
    if (command.includes('Thrower store success')) fixture.sandbox.save()
    return runAsPlayer(player, command)
  }
  fixture.controller.once('rolled', () => alex.leave())
  alex.mine('diamond_ore')
  await fixture.waitUntilIdle()
  await fixture.crashServer()
  expect([fixture.countItemsInWorld('diamond'), fixture.listDeliveryStates()]).toEqual([1, ['rolled-back']])
})

describe('a rollback that returns the price of a trade', () => {
  const PLAYER = { uuid: '00000000-0000-0000-0000-00000000000a', name: 'Alex' }
  const GOODS = [{ test: 'custom_data', count: 8 }]

  function trade({ toAlbum }) {
    const ledger = Ledger.open(':memory:')
    const rewardService = new RewardService(ledger, requireConfig(SHIPPED_CONFIGS).rules)
    ledger.profiles.setPreference(PLAYER.uuid, 'toAlbum', toAlbum)
    const purchase = { kind: 'upgrade', upgrade: 'common-to-uncommon', paid: 'inventory', player: PLAYER, at: 0 }
    const { id, outcome } = rewardService.rollEvent(purchase)
    const handler = new RollbackHandler({ ledger, log: new RecordingLog(), afterCrash: 'redeliver', onUncertain() {} })
    const undo = (operations = []) => {
      handler.handleLostOperations(
        PLAYER,
        [{ ticket: id, goods: GOODS }, ...operations],
        ledger.serverRuns.recordCrash(1),
      )
      expect(audit(ledger).passed).toBe(true)
      const albumCount = ledger.album.listEntries(PLAYER.uuid)[0].stored
      return [ledger.deliveries.get(1).state, albumCount, ledger.revertedPayments.list(PLAYER.uuid).length]
    }
    return { ledger, rewardService, cards: outcome.rewards, undo }
  }

  test('cancels the items that it bought, even with after-crash: redeliver', () => {
    const { ledger, undo } = trade({ toAlbum: false })
    ledger.deliveries.setState(1, 'delivered')
    expect(undo([1])).toEqual(['rolled-back', 0, 0])
  })

  test('removes what it bought from the album', () => {
    expect(trade({ toAlbum: true }).undo()).toEqual(['rolled-back', 0, 0])
  })

  test('makes the price due again if what it bought has left the album', () => {
    const { ledger, rewardService, cards, undo } = trade({ toAlbum: true })
    new CardService({ ledger, rewardService }, PLAYER).withdrawCards(cards)
    expect(undo()).toEqual(['delivered', 0, 1])
  })
})
