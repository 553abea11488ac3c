import { describe, expect, test } from 'vitest'
import { audit } from '../../../src/audit/audit.ts'
import { RollbackHandler } from '../../../src/delivery/rollback-handler.ts'
import { waivePayments } from '../../../src/operations/waive-payments.ts'
import { ShopService } from '../../../src/rewards/shop-service.ts'
import { createCardRewards, listPendingRewards } from '../../rewards/helpers.ts'
import { UiFixture } from '../fixture.ts'

const GENERAL = 'trading-cards/settings/general.yml'

/** Opens the shipped config, in which a rare card sells for 25 coins, with `copyCounts` rare cards in Alex's album. */
async function createFixture(...copyCounts: number[]) {
  const fixture = await UiFixture.open()
  const alex = fixture.join()
  const { ledger } = fixture
  ledger.profiles.setPreference(alex.player.uuid, 'toAlbum', true)
  const cards = createCardRewards(fixture.rewardService, 'rare')
  fixture.give(alex, ...copyCounts.map((count, index) => ({ ...cards[index]!, count })))
  const getState = () => ({
    coins: ledger.coins.getBalance(alex.player.uuid),
    stored: ledger.album
      .listEntries(alex.player.uuid)
      .map(({ stored }) => stored)
      .toSorted((a, b) => a - b),
  })
  return { fixture, ledger, alex, cards, getState }
}

describe('selling', () => {
  test('sells all spares once, and keeps last copies and shiny cards', async () => {
    const { fixture, ledger, alex, cards, getState } = await createFixture(4, 2, 1)
    fixture.give(alex, { ...cards[0]!, shiny: true, count: 3 })
    expect(await alex.openMenu('[Shop]')).toContain('Spare cards: 4, worth 100 coins')
    const button = alex.findButton('[Sell all spares]')
    expect(await alex.sendCommand(button)).toContain('Cards sold: 4, for 100 coins')
    await alex.sendCommand(button)
    expect(getState()).toEqual({ coins: 100, stored: [1, 1, 1, 3] })
    expect(audit(ledger).passed).toBe(true)
  })

  test('asks before it sells a last copy', async () => {
    const { alex, getState } = await createFixture(2)
    await alex.openMenu('[Shop]', '[Sell cards]', '[Sell 1]')
    expect(await alex.click('[Sell 1]')).toContain('last copy')
    expect(getState()).toEqual({ coins: 25, stored: [1] })
    expect(await alex.click('[Sell anyway]')).toContain('it has none that the shop buys')
    expect(getState()).toEqual({ coins: 50, stored: [0] })
  })

  test('never sells the deposited copies that a completion reward has bound', async () => {
    const { fixture, ledger, alex, cards, getState } = await createFixture()
    fixture.reload({ 'trading-cards/data/rarities.yml': { rarities: { rare: { rewards: ['say %player% did it'] } } } })
    fixture.rewardService.grantRewards(
      alex.player,
      'deposit',
      cards.map((card) => ({ ...card, count: 2 })),
    )
    expect(await alex.openMenu('[Shop]', '[Sell all spares]', '[Sell cards]')).toContain(
      'it has none that the shop buys',
    )
    expect(getState().coins).toBe(25 * cards.length)
    expect(ledger.album.listEntries(alex.player.uuid).map(({ bound }) => bound)).toEqual(cards.map(() => 1))
    expect(audit(ledger).passed).toBe(true)
  })

  test('earns no completion with deposited cards that were sold', async () => {
    const { fixture, alex, cards } = await createFixture()
    const { rewardService } = fixture
    const completed: unknown[] = []
    rewardService.on('completed', (_, group) => completed.push(group))
    rewardService.grantRewards(alex.player, 'deposit', cards.slice(1))
    await alex.openMenu('[Shop]', '[Sell cards]', '[Sell 1]', '[Sell anyway]')
    fixture.give(alex, cards[0]!)
    expect(completed).toEqual([])
    rewardService.grantRewards(alex.player, 'deposit', cards.slice(1))
    expect(completed).toHaveLength(1)
  })

  test('takes nothing if the shop was disabled after the button was shown', async () => {
    const { fixture, alex, getState } = await createFixture(3)
    await alex.openMenu('[Shop]')
    fixture.reload({ [GENERAL]: { 'shop-enabled': false } })
    expect(await alex.click('[Sell all spares]')).toContain('Nothing was taken')
    expect(getState()).toEqual({ coins: 0, stored: [3] })
    expect(await alex.openMenu()).not.toContain('[Shop]')
  })

  test('locks the shop while a rollback has returned the price of a card that was sold', async () => {
    const { fixture, ledger, alex, getState } = await createFixture()
    const { player } = alex
    const trade = { kind: 'upgrade', upgrade: 'uncommon-to-rare', paid: 'inventory', player, at: Date.now() } as const
    const ticket = fixture.rewardService.rollEvent(trade).id
    await alex.openMenu('[Shop]', '[Sell cards]', '[Sell 1]', '[Sell anyway]', '[Back]')
    const handler = new RollbackHandler({ ledger, log: fixture.log, afterCrash: 'ask', onUncertain() {} })
    handler.handleLostOperations(player, [{ ticket, goods: [{ test: 'paper', count: 8 }] }])

    expect(fixture.loggedErrors).toContainEqual(expect.stringContaining('"dropwright ledger waive Alex"'))
    expect(await alex.click('[Buy pack]', 'Starter')).toContain('A server crash returned items')
    expect(await alex.openMenu('[Shop]')).toContain('A server crash returned items')
    expect(await alex.openMenu('[Trade]', '[Trade]')).toContain('A server crash returned items')
    expect(getState().coins).toBe(25)
    expect(waivePayments(ledger, player, 'library')).toEqual([ticket])
    await alex.openMenu('[Shop]')
    expect(await alex.click('[Buy pack]', 'Starter')).toContain('You paid 25 coins')
  })
})

describe('buying', () => {
  test('debits the price of a pack and of a card, and refuses what the balance does not cover', async () => {
    const { fixture, ledger, alex, getState } = await createFixture()
    ledger.profiles.setPreference(alex.player.uuid, 'toAlbum', false)
    fixture.give(alex, { kind: 'coins', count: 46 })
    await alex.openMenu('[Shop]')
    expect(await alex.click('[Buy pack]', 'Starter')).toContain('You have 21 coins')
    expect(await alex.click('[Buy pack]', 'Starter')).toContain('You need 25 coins')
    await alex.click('[Buy cards]')
    expect(await alex.click('[Buy]')).toContain('You have 1 coin\n')
    expect(getState().coins).toBe(1)
    expect(fixture.rewardService.listUnopened(alex.player)).toEqual([{ kind: 'pack', id: 'starter-pack', count: 1 }])
    expect(listPendingRewards(ledger, alex.player)).toMatchObject([{ kind: 'card', rarity: 'common', count: 1 }])
    expect(audit(ledger).passed).toBe(true)
  })

  test('takes nothing if the price changed after the button was shown', async () => {
    const { fixture, alex, getState } = await createFixture()
    fixture.give(alex, { kind: 'coins', count: 1000 })
    await alex.openMenu('[Shop]')
    fixture.reload({ 'trading-cards/data/packs.yml': { 'starter-pack': { price: 900, content: ['common:1'] } } })
    expect(await alex.click('[Buy pack]', 'Starter')).toContain('Nothing was taken')
    expect(getState().coins).toBe(1000)
  })

  test('does not announce a card that was bought', async () => {
    const { fixture, alex } = await createFixture()
    const { player } = alex
    const product = createCardRewards(fixture.rewardService, 'legendary')[0]!
    fixture.give(alex, { kind: 'coins', count: 10_000 })
    expect(new ShopService(fixture.context, player).buyProduct({ product, price: 10_000 }).status).toBe('completed')
    const sam = fixture.join('Sam')
    fixture.rewardService.rollEvent({
      kind: 'upgrade',
      upgrade: 'very-rare-to-legendary',
      player: sam.player,
      at: Date.now(),
    })
    await sam.waitForMessage('Sam found')
    expect(sam.chat + alex.chat).not.toContain('Alex found')
  })

  test('sells no card of a series that is not active', async () => {
    const { fixture } = await createFixture()
    const { engine } = fixture.rewardService
    const at = Date.UTC(2027, 5, 1)
    const cards = engine.rules.cards!.cards
    const pricedCards = cards.filter(
      (card) => engine.shop!.getBuyPrice({ ...card, kind: 'card', shiny: false, count: 1 }, at) > 0,
    )
    expect(pricedCards).toEqual(engine.getActiveCards(at))
    expect(pricedCards.length).toBeLessThan(cards.length)
  })
})

test.for([
  ['a balance', 'UPDATE coins SET balance = 99', 'count of coins should be 25, not 99'],
  [
    'the proceeds of a sale',
    "UPDATE events SET outcome = replace(outcome, '50', '75') WHERE kind = 'sale'",
    'its seed gives',
  ],
  [
    'the price of a purchase',
    "UPDATE events SET event = json_set(event, '$.price', 1) WHERE kind = 'purchase'",
    'does not sell this pack for 1',
  ],
  [
    'the status of a sale',
    "UPDATE events SET status = 'void' WHERE kind = 'sale'",
    'it spends 25 coins, but the player had 0',
  ],
])('the audit notices an edit of %s', async ([, statement, problem]) => {
  const { ledger, alex } = await createFixture(3)
  await alex.openMenu('[Shop]', '[Sell all spares]')
  await alex.click('[Buy pack]', 'Starter')
  ledger['sql'].run(statement!)
  const result = audit(ledger)
  expect(result.passed).toBe(false)
  expect(JSON.stringify(result)).toContain(problem)
})
