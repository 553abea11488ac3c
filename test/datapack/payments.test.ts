import { expect, test, vi } from 'vitest'
import { connectRcon } from '../../src/connection/rcon/connect-rcon.ts'
import { DataPackHealth } from '../../src/datapack/data-pack-health.ts'
import { openDataPackBackend } from '../../src/datapack/open-backend.ts'
import { RollbackHandler } from '../../src/delivery/rollback-handler.ts'
import { Ledger } from '../../src/ledger/ledger.ts'
import { type CardItems, parseCardItems } from '../../src/minecraft/card-item-data.ts'
import type { Price } from '../../src/rewards/inventory-payment.ts'
import { RewardService } from '../../src/rewards/reward-service.ts'
import { RecordingLog } from '../support/recording-log.ts'
import { countItems } from '../support/server-fixture.ts'
import { DataPackFixture } from './fixture.ts'

function createCardItems(id: string, count: number, { rarity = 'common', shiny = 0 } = {}): CardItems {
  const data = { 'tc-card-id': id, 'tc-card-rarity': rarity, 'tc-card-series': 'default', 'tc-card-shiny': shiny }
  return parseCardItems({ 'trading-cards': data }, count)!
}

const FOUR_COMMONS = { cards: [createCardItems('zombie', 4)] }

function givePaper(fixture: DataPackFixture, count: number, data: string): void {
  fixture.runCommand(`give Alex paper[custom_data={trading-cards:{${data}}}] ${count}`)
}

function formatCardData(id: string, { rarity = 'common', series = 'default', shiny = 0 } = {}): string {
  return `tc-card-id:${id},tc-card-rarity:${rarity},tc-card-series:${series},tc-card-shiny:${shiny}b`
}

/** Replaces the controller with a bare data pack backend, which appends each `[ticket, paid]` to `results`. */
async function openPayments(fixture: DataPackFixture, ledger: Ledger, results: [number, boolean][]) {
  await fixture.environment.stopController()
  const { settings, rules } = fixture.environment.readConfig()
  const connection = await connectRcon({ server: settings.server, rcon: settings.rcon! })
  const log = new RecordingLog()
  const backend = await openDataPackBackend({
    connection,
    ledger,
    log,
    rollbackHandler: new RollbackHandler({ ledger, log, afterCrash: 'ask', onUncertain() {} }),
    dataPackHealth: new DataPackHealth(log),
    report() {},
    scheduleDelivery() {},
    getRules: () => rules,
    finalizeRoll: (ticket, paid) => results.push([ticket, paid]),
    onError: (error) => expect.unreachable(String(error)),
  })
  await backend!.itemSender.deliver(
    connection.onlinePlayers.players.map((player) => ({ player, items: [] })),
    () => true,
  )
  return {
    connection,
    takePayment: (ticket: number, price: Price) =>
      backend!.payments.takePayment(connection.onlinePlayers.getByName('Alex')!, price, () => ticket),
    payments: backend!.payments,
  }
}

test.concurrent('a payment is atomic, and takes only the cards of its price', async () => {
  await using fixture = await DataPackFixture.open({
    observer: 'rcon',
    overrides: { 'trading-cards/data/packs.yml': { 'Level-1': { content: ['common:1:default'] } } },
  })
  const alex = await fixture.joinPlayer('Alex')
  const results: [number, boolean][] = []
  const { takePayment } = await openPayments(fixture, Ledger.open(':memory:'), results)
  givePaper(fixture, 3, formatCardData('zombie'))
  for (const variant of [{ shiny: 1 }, { rarity: 'rare' }, { series: 'third' }])
    givePaper(fixture, 5, formatCardData('zombie', variant))
  fixture.runCommand('give Alex paper[custom_name="Zombie"] 5')
  expect([await takePayment(1, FOUR_COMMONS), countItems(alex, 'paper')]).toEqual([false, 23])

  givePaper(fixture, 2, formatCardData('zombie'))
  const twoRarityPrice = { cards: [...FOUR_COMMONS.cards, createCardItems('zombie', 6, { rarity: 'rare' })] }
  expect([await takePayment(2, twoRarityPrice), countItems(alex, 'paper')]).toEqual([false, 25])
  expect(await Promise.all([takePayment(3, FOUR_COMMONS), takePayment(4, FOUR_COMMONS)])).toEqual([true, false])
  expect(countItems(alex, 'paper')).toBe(21)

  givePaper(fixture, 2, 'tc-pack-id:Level-1')
  expect([await takePayment(5, { pack: 'explorer-pack' }), await takePayment(6, { pack: 'level-1' })]).toEqual([
    false,
    true,
  ])
  expect(countItems(alex, 'paper')).toBe(22)
  const shinyPrice = { cards: [createCardItems('zombie', 5, { shiny: 1 })] }
  expect([await takePayment(7, shinyPrice), await takePayment(8, shinyPrice)]).toEqual([true, false])
  expect(results.filter(([, paid]) => paid)).toEqual([
    [3, true],
    [6, true],
    [7, true],
  ])
  expect(results).toHaveLength(8)
})

test.concurrent('a held roll is rolled back if its receipt cannot be written', async () => {
  await using fixture = await DataPackFixture.open({ observer: 'rcon' })
  await fixture.joinPlayer('Alex')
  const ledger = Ledger.open(':memory:')
  const { payments, connection } = await openPayments(fixture, ledger, [])
  const [player] = connection.onlinePlayers.players
  const rewardService = new RewardService(ledger, fixture.environment.readConfig().rules)
  const holdRoll = vi.fn(
    () => rewardService.holdRoll({ kind: 'pack', pack: 'starter-pack', player: player!, at: 0 }).id,
  )
  ledger.sql.run("CREATE TRIGGER fault BEFORE INSERT ON pack_receipts BEGIN SELECT raise(ABORT, 'fault'); END")
  await expect(payments.takePayment(player!, FOUR_COMMONS, holdRoll)).rejects.toThrow('fault')
  expect(holdRoll).toHaveReturnedWith(1)
  expect(ledger.sql.all('SELECT status FROM events')).toEqual([])
})

test.concurrent('a payment is resolved after a lost reply', async () => {
  await using fixture = await DataPackFixture.open({ observer: 'rcon' })
  const alex = await fixture.joinPlayer('Alex')
  const ledger = Ledger.open(':memory:')
  const results: [number, boolean][] = []
  const { takePayment, connection } = await openPayments(fixture, ledger, results)
  givePaper(fixture, 5, formatCardData('zombie'))
  fixture.sandbox.on('command', (command) => command.includes('a:take') && connection.close())
  await expect(takePayment(1, FOUR_COMMONS)).rejects.toThrow('connection was lost')
  expect([countItems(alex, 'paper'), results]).toEqual([1, []])
  await openPayments(fixture, ledger, results)
  expect([countItems(alex, 'paper'), results]).toEqual([1, [[1, true]]])
})

test.concurrent('a price that is due again is taken once, when its player is verified', async () => {
  await using fixture = await DataPackFixture.open({ observer: 'rcon' })
  const alex = await fixture.joinPlayer('Alex')
  const ledger = Ledger.open(':memory:')
  givePaper(fixture, 9, formatCardData('zombie'))
  ledger.revertedPayments.add(alex.player.uuid, { ticket: 1, goods: [{ test: 'custom_data', count: 4 }] })
  for (const _attempt of [1, 2]) await openPayments(fixture, ledger, [])
  expect(countItems(alex, 'paper')).toBe(5)
})
