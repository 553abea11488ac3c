import { expect, test } from 'vitest'
import { audit } from '../../../src/audit/audit.ts'
import { Engine } from '../../../src/engine/engine.ts'
import { createOpeningTables } from '../../../src/engine/odds/lucky-tables.ts'
import { Random } from '../../../src/engine/random.ts'
import { LuckyDropService } from '../../../src/rewards/lucky-drop-service.ts'
import { listOffers } from '../../../src/rewards/offers.ts'
import { UiFixture } from '../fixture.ts'

test.for([
  ['has no prizes', []],
  ['has a prize of a series without such cards', [{ weight: 1, type: 'CARD', rarity: 'legendary', series: 'empty' }]],
])('a lucky drop whose tier %s is kept', async ([, mythic]) => {
  const fixture = await UiFixture.open({
    'lucky-drops/rewards.yml': { tiers: { mythic } },
    'trading-cards/data/series.yml': { empty: { mode: 'ACTIVE' } },
  })
  const alex = fixture.join()
  const service = new LuckyDropService(fixture.context, alex.player)
  fixture.give(alex, { kind: 'lucky', tier: 'mythic', count: 10 }, { kind: 'lucky', tier: 'common', count: 1 })
  expect(service.openAllDrops()).toHaveLength(1)
  expect(service.dropCount).toBe(10)
  await alex.openMenu()
  expect(await alex.click('[Open all]')).toContain('You keep it until they are back')

  fixture.reload({})
  service.tapDrop()
  fixture.reload({ 'lucky-drops/rewards.yml': { tiers: { mythic: [] } } })
  expect(service.openAllDrops()).toEqual([])
  fixture.reload({})
  expect(service.openAllDrops()).toHaveLength(10)
})

test('a card prize without cards is left out of the roll and the odds, except under rules that 0.1.0 recorded', async () => {
  const mythic = [
    { weight: 6, type: 'CARD', rarity: 'legendary', series: 'empty' },
    { weight: 3, type: 'ITEM', material: 'apple' },
    { weight: 1, type: 'ITEM', material: 'bread' },
  ]
  const fixture = await UiFixture.open({
    'lucky-drops/rewards.yml': { tiers: { mythic } },
    'trading-cards/data/series.yml': { empty: { mode: 'ACTIVE' } },
  })
  const alex = fixture.join()
  fixture.give(alex, { kind: 'lucky', tier: 'mythic', count: 40 })
  const rolls = new LuckyDropService(fixture.context, alex.player).openAllDrops()
  expect(rolls.map(({ outcome }) => outcome.rewards.length)).toEqual(Array(40).fill(1))

  const { engine } = fixture.rewardService
  const { event } = rolls[0]
  const listChances = ({ progression }) =>
    [...createOpeningTables('', progression, event.drop, event.at)[1].odds].flatMap(([name, chance]) =>
      name.startsWith('mythic/') && chance > 0 ? chance : [],
    )
  expect(listChances(engine)).toEqual([0.75, 0.25])

  const releasedEngine = new Engine({ ...engine.rules, lucky: { ...engine.rules.lucky, skipsEmptyPrizes: undefined } })
  expect(listChances(releasedEngine)).toEqual([0.6, 0.3, 0.1])
  const outcomes = rolls.map(({ id }) => releasedEngine.roll(event, new Random(fixture.ledger.getSeed(id))))
  expect(outcomes).toContainEqual({ rewards: [], drop: expect.anything(), prize: 0 })
})

test('tapped drops that end at an empty tier keep that tier, and block no other drop', async () => {
  const fixture = await UiFixture.open({ 'lucky-drops/rewards.yml': { tiers: { rare: [] } } })
  const alex = fixture.join()
  const service = new LuckyDropService(fixture.context, alex.player)
  const listTiers = (rolls) => rolls.map(({ outcome }) => outcome.drop.tier)
  fixture.give(alex, { kind: 'lucky', tier: 'common', count: 40 })
  const openedTiers = listTiers(service.openAllDrops())
  const blockedCount = 40 - openedTiers.length
  expect(openedTiers).not.toContain('rare')
  expect(blockedCount).toBeGreaterThan(1)
  expect([service.dropCount, fixture.rewardService.listUnopened(alex.player)]).toEqual([blockedCount, []])
  expect(audit(fixture.ledger)).toMatchObject({ passed: true, holdingFaults: { rows: [] } })

  fixture.reload({})
  expect(listTiers(service.openAllDrops())).toEqual(Array(blockedCount).fill('rare'))
  expect(service.dropCount).toBe(0)
  expect(audit(fixture.ledger)).toMatchObject({ passed: true, holdingFaults: { rows: [] } })
})

test('a booster pack that would lack a card is kept and is not offered, even after its button was shown', async () => {
  const fixture = await UiFixture.open()
  const alex = fixture.join()
  fixture.give(alex, { kind: 'pack', pack: 'explorer-pack', count: 1 })
  await alex.openMenu()
  await alex.click('[Packs: 1]')
  fixture.reload({
    'trading-cards/data/series.yml': { empty: { mode: 'ACTIVE' } },
    'trading-cards/data/packs.yml': { 'explorer-pack': { content: ['common:3:default', 'rare:1:empty'] } },
  })
  expect(await alex.click('[Open pack]')).toContain('You keep it until they are back')
  await alex.openMenu()
  expect(await alex.click('[Packs:')).toContain('You keep it until they are back')
  const purchase = { kind: 'pack', pack: 'explorer-pack' }
  const { rewardService } = fixture
  expect(listOffers(rewardService.engine).map((offer) => offer.purchase)).not.toContainEqual(purchase)
  expect(() => rewardService.spend(purchase, { ...purchase, player: alex.player, at: 0 })).toThrow('out of season')
  expect(rewardService.listUnopened(alex.player)).toMatchObject([{ id: 'explorer-pack', count: 1 }])
})
