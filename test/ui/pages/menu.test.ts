import { describe, expect, test } from 'vitest'
import type { Reward } from '../../../src/engine/rewards.ts'
import { sumCounts } from '../../../src/rewards/card-service.ts'
import { listOffers } from '../../../src/rewards/offers.ts'
import { createCardRewards, createKill, listPendingRewards } from '../../rewards/helpers.ts'
import { UiFixture } from '../fixture.ts'

const createBows = (count: number): Reward => ({ kind: 'item', item: 'bow', count })

async function createFixtureWithAlbum(rarity: string, copyCounts: number[]) {
  const fixture = await UiFixture.open()
  const alex = fixture.join()
  await alex.openMenu('[New cards: inventory]')
  const cards = createCardRewards(fixture.rewardService, rarity)
  fixture.give(alex, ...copyCounts.map((count, index) => ({ ...cards[index]!, count })))
  const getStoredCounts = () =>
    fixture.rewardService
      .getCollection(alex.player)
      .listStoredEntries({ rarity })
      .map((entry) => entry.stored)
  return { fixture, alex, cards, getStoredCounts }
}

describe('album page', () => {
  test('lists stored cards and progress, and withdraws each copy once', async () => {
    const { fixture, alex, cards, getStoredCounts } = await createFixtureWithAlbum('rare', [3])
    expect(listPendingRewards(fixture.ledger, alex.player)).toEqual([])
    expect(await alex.openMenu('[Album]')).toContain('Rare 1/8')
    expect((await alex.click('[View]', '■ Rare')).match(/[✔✘]/g)?.join('')).toBe('✔✘✘✘✘✘✘✘')
    const expiredButton = alex.findButton('[Take 3]')
    await alex.click('[Take 1]')
    await alex.sendCommand(expiredButton)
    expect(getStoredCounts()).toEqual([2])
    await alex.click('[Take 2 cards]')
    expect(listPendingRewards(fixture.ledger, alex.player)).toEqual([1, 2].map((count) => ({ ...cards[0], count })))
    expect(fixture.ledger.album.listEntries(alex.player.uuid)).toMatchObject([{ found: 3, stored: 0 }])
  })

  test('the card drop toggle pauses card drops', async () => {
    const { fixture, alex } = await createFixtureWithAlbum('rare', [])
    expect(await alex.click('[Card drops: on]')).toContain('[Card drops: off]')
    expect(fixture.rewardService.rollEvent(createKill(alex.player)).event).toMatchObject({ paused: 'toggle' })
    expect(await alex.click('[Odds]')).toContain('off for you')
  })
})

describe('packs and trades pages', () => {
  test('opens packs one at a time or all at once', async () => {
    const { fixture, alex } = await createFixtureWithAlbum('rare', [])
    const countFoundCards = () =>
      fixture.ledger.album.listEntries(alex.player.uuid).reduce((sum, entry) => sum + entry.found, 0)
    fixture.give(alex, { kind: 'pack', pack: 'starter-pack', count: 3 })
    expect(await alex.openMenu('[Packs: 3]', '[Open pack]')).toContain('New card!')
    expect(countFoundCards()).toBe(5)
    await alex.click('[Open all packs]')
    expect([countFoundCards(), fixture.ledger.unopened.list(alex.player.uuid)]).toEqual([15, []])
  })

  test('an upgrade costs one batch of non-shiny spares', async () => {
    const { fixture, alex, cards, getStoredCounts } = await createFixtureWithAlbum('common', [3, 7])
    fixture.give(alex, { ...cards[2]!, shiny: true, count: 20 })
    await alex.openMenu('[Trade]')
    expect(await alex.click('[Trade]', '8× Common')).toContain('Traded!')
    expect(await alex.click('[Trade]', '8× Common')).toContain('You need 8× Common')
    expect(getStoredCounts()).toEqual([1, 1, 20])
    expect(fixture.rewardService.getCollection(alex.player).listStoredEntries({ rarity: 'uncommon' })).toMatchObject([
      { stored: 1 },
    ])
  })

  test('asks before an upgrade takes a last copy, and again if it would take another one', async () => {
    const { fixture, alex, cards, getStoredCounts } = await createFixtureWithAlbum('common', [8, 1])
    fixture.ledger.album.remove(alex.player.uuid, cards[1]!)
    await alex.openMenu('[Trade]')
    expect(await alex.click('[Trade]', '8× Common')).toContain('takes your last copy of')
    expect(getStoredCounts()).toEqual([8])

    fixture.ledger.album.remove(alex.player.uuid, cards[0]!)
    fixture.ledger.album.store(alex.player.uuid, cards[1]!)
    expect(await alex.click('[Trade anyway]')).toContain('takes your last copy of')
    expect(await alex.click('[Trade anyway]')).toContain('Traded!')
    expect(getStoredCounts()).toEqual([])
  })

  test('charges nothing if the price changed after it was shown', async () => {
    const { fixture, alex, getStoredCounts } = await createFixtureWithAlbum('common', [20])
    await alex.openMenu('[Trade]')
    fixture.reload({
      'trading-cards/data/upgrades.yml': { 'common-to-uncommon': { required: 'common:20:default' } },
    })
    expect(await alex.click('[Trade]', '8× Common')).toContain('20× Common')
    expect(getStoredCounts()).toEqual([20])
  })

  test('a price that lists the same cards twice requires their sum', async () => {
    const trade = ['common:2:default', 'common:3:ACTIVE', 'common:4:default']
    const { rewardService } = await UiFixture.open({
      'trading-cards/data/packs.yml': { 'starter-pack': { trade } },
    })
    expect(listOffers(rewardService.engine).find(({ purchase }) => 'pack' in purchase)?.price).toEqual([
      { rarity: 'common', series: ['default'], count: 9 },
    ])
  })
})

describe('odds page', () => {
  test('shows the chances of cards, final lucky drop tiers and block yields', async () => {
    const alex = (await UiFixture.open()).join()
    expect(await alex.openMenu('[Odds]')).toMatch(
      /hostile mob\n {2}Common: 16\.55% \(1 in 6\.04\)[^]*Legendary: \S+ \(1 in 37,171\) \(6\.14% direct\) \(93\.9% from lucky drops\)/,
    )
    expect(await alex.click('[Lucky drops]')).toMatch(
      /hostile mob\n {2}Common lucky drop: 1%[^]*ending as Mythic: 0\.0101%/,
    )
    expect(await alex.click('[Blocks]')).toContain('diamond_ore: 1 / 1.33 / 1.75 / 2.2')
  })

  test('includes the modifiers that apply now', async () => {
    const modifiers = [
      { name: 'Double drops', multiplier: 2 },
      { rank: 'vip', multiplier: 3 },
    ]
    const alex = (await UiFixture.open({ 'rules.yml': { modifiers } })).join()
    expect(await alex.openMenu('[Odds]')).toMatch(/Double drops: × 2\n[^]*Legendary: \S+ \(1 in 18,586\)/)
    expect(await alex.click('[Lucky drops]')).toContain('Common lucky drop: 2%')
  })

  test('includes the player’s pity', async () => {
    const fixture = await UiFixture.open({ 'rules.yml': { pity: { legendary: { hard: 3 } } } })
    const alex = fixture.join()
    fixture.rewardService.rollEvent(createKill(alex.player))
    expect(await alex.openMenu('[Odds]')).toContain('certain within 2 more')
    fixture.rewardService.rollEvent(createKill(alex.player))
    expect(await alex.openMenu('[Odds]')).toContain('Legendary: 100%')
  })
})

describe('full inventory', () => {
  test('warns once until all blocked deliveries have arrived', async () => {
    const fixture = await UiFixture.open()
    const alex = fixture.join()
    const { deliveries } = fixture.ledger
    const deliverAndCountWarnings = (deliveredCount: number): number => {
      for (const { id } of deliveries.listOutstanding(alex.player.uuid, deliveredCount))
        deliveries.setState(id, 'delivered')
      fixture.give(alex, createBows(2))
      fixture.ui.handleBlockedDelivery(alex.player, 'full')
      return alex.chat.match(/inventory is full/g)?.length ?? 0
    }
    expect([0, 0, 3, 2, 3].map(deliverAndCountWarnings)).toEqual([1, 1, 1, 1, 2])
  })

  test('a parked backlog can be claimed, or its cards moved to the album', async () => {
    const fixture = await UiFixture.open()
    const alex = fixture.join()
    const cards = createCardRewards(fixture.rewardService, 'common', 2)
    fixture.give(alex, createBows(40), ...cards, { kind: 'command', source: 'console', commands: ['say hi'] })
    fixture.ui.handleBlockedDelivery(alex.player, 'full')
    expect(listPendingRewards(fixture.ledger, alex.player)).toMatchObject([{ kind: 'command' }])
    expect(await alex.openMenu()).toContain('did not fit your inventory: 56')

    expect(await alex.click('[Cards to album]')).toContain(`your album: ${sumCounts(cards)}`)
    expect(
      fixture.rewardService
        .getCollection(alex.player)
        .listStoredEntries()
        .map(({ stored }) => stored),
    ).toEqual(cards.map(() => 2))
    expect(await alex.click('[Claim]')).toContain('did not fit your inventory: 4')
    fixture.ui.handleBlockedDelivery(alex.player, 'full')
    expect([listPendingRewards(fixture.ledger, alex.player).length, fixture.scheduledUuids]).toEqual([
      37,
      [alex.player.uuid],
    ])
  })
})

describe('menu page', () => {
  test('a blacklisted player sees that card drops are off, and has no toggle', async () => {
    const fixture = await UiFixture.open({
      'trading-cards/lists/player-blacklist.yml': { players: ['Alex'] },
    })
    const menu = await fixture.join().openMenu()
    expect([menu.includes('off for you'), menu.includes('[Card drops')]).toEqual([true, false])
  })

  test.each(['trading-cards', 'lucky-drops'])(
    'omits the features that a config without %s lacks',
    async (directory) => {
      const rules = { sources: [], announcements: null }
      const rewards = {
        tiers: Object.fromEntries(
          ['common', 'rare', 'epic', 'legendary', 'mythic'].map((tier) => [
            tier,
            [{ weight: 1, type: 'ITEM', material: 'dirt' }],
          ]),
        ),
      }
      const fixture = await UiFixture.open({
        'rules.yml': rules,
        ...(directory === 'trading-cards' && { 'lucky-drops/rewards.yml': rewards }),
        [directory]: null,
      })
      const alex = fixture.join()
      const menu = await alex.openMenu()
      expect([menu.includes('[Album]'), menu.includes('Lucky drops')]).toEqual([
        directory !== 'trading-cards',
        directory !== 'lucky-drops',
      ])
      expect(await alex.click('[Odds]')).toContain('%')
    },
  )
})
