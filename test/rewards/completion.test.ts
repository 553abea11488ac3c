import { copyFileSync } from 'node:fs'
import { join } from 'node:path'
import Sqlite from 'better-sqlite3'
import { expect, test } from 'vitest'
import { audit } from '../../src/audit/audit.ts'
import { getCardPath } from '../../src/engine/rewards.ts'
import { Ledger } from '../../src/ledger/ledger.ts'
import { CardService } from '../../src/rewards/card-service.ts'
import { RewardService } from '../../src/rewards/reward-service.ts'
import { createTempDirectory } from '../support/create-temp-directory.ts'
import { createCardRewards, listPendingRewards, loadConfig } from './helpers.ts'

const alex = { uuid: '00000000-0000-0000-0000-000000000001', name: 'Alex' }
const { rules } = loadConfig()
const directory = createTempDirectory()

/** Returns a service with the default rules, its legendary cards, and rules that have only the first of them. */
function createFixture() {
  const ledger = Ledger.open(':memory:')
  const rewardService = new RewardService(ledger, rules)
  const legendaryCards = createCardRewards(rewardService, 'legendary')
  const cards = rules.cards.cards.filter(({ rarity, id }) => rarity !== 'legendary' || id === legendaryCards[0].id)
  return { ledger, rewardService, legendaryCards, truncatedRules: { ...rules, cards: { ...rules.cards, cards } } }
}

test('a set that shrank completes nothing, even after a shiny duplicate or a card of another rarity', () => {
  const { ledger, rewardService, legendaryCards, truncatedRules } = createFixture()
  rewardService.grantRewards(alex, 'gift', [legendaryCards[0]])
  rewardService.setRules(truncatedRules, { confirmsRemovals: true })
  rewardService.completions.grantPendingRewards(alex)
  rewardService.grantRewards(alex, 'gift', [
    { ...legendaryCards[0], shiny: true },
    ...createCardRewards(rewardService, 'rare'),
  ])
  expect(ledger.completions.listUnrewarded(alex.uuid).map(({ id }) => id)).toEqual(['rare'])
})

test.for([
  [false, []],
  [true, ['legendary']],
])(
  'after a restart with a truncated file and confirmsRemovals %s, its one card completes %j',
  ([confirmsRemovals, expected]) => {
    const { ledger, legendaryCards, truncatedRules } = createFixture()
    const restarted = new RewardService(ledger, truncatedRules)
    expect(restarted.completions.listMissingCards()).toHaveLength(legendaryCards.length - 1)
    restarted.setRules(truncatedRules, { confirmsRemovals })
    restarted.grantRewards(alex, 'gift', [legendaryCards[0]])
    expect(ledger.completions.listUnrewarded(alex.uuid).map(({ id }) => id)).toEqual(expected)
  },
)

const sam = { uuid: '00000000-0000-0000-0000-000000000002', name: 'Sam' }
const SERIES_REWARD = { 'trading-cards/data/series.yml': { halloween: { rewards: ['say <player> did it'] } } }

/** Returns a service in which the disabled series `halloween` has a reward, and the cards of that series. */
function createSeriesFixture(overrides = {}) {
  const ledger = Ledger.open(':memory:')
  const seriesRules = loadConfig({ ...SERIES_REWARD, ...overrides }).rules
  const rewardService = new RewardService(ledger, seriesRules)
  const cards = seriesRules.cards.cards
    .filter(({ series }) => series === 'halloween')
    .map(({ rarity, series, id }) => ({ kind: 'card', rarity, series, id, shiny: false, count: 1 }))
  const countRewards = (player) => listPendingRewards(ledger, player).filter(({ kind }) => kind === 'command').length
  const withdrawCards = (player, withdrawn) =>
    new CardService({ ledger, rewardService }, player).withdrawCards(withdrawn)
  return { ledger, rewardService, seriesRules, cards, countRewards, withdrawCards }
}

test.for([
  [true, 1],
  [false, 0],
])('with allow-rewards %s, all cards of a disabled series pay %i reward', ([isAllowed, expectedCount]) => {
  const general = { 'trading-cards/settings/general.yml': { 'allow-rewards': isAllowed } }
  const { rewardService, cards, countRewards } = createSeriesFixture(general)
  const completedGroups = []
  rewardService.on('completed', (_, group) => completedGroups.push(group))
  rewardService.grantRewards(alex, 'gift', cards.slice(1))
  expect([countRewards(alex), rewardService.getCollection(alex).getProgress({ series: 'halloween' })]).toEqual([
    0,
    { found: cards.length - 1, total: cards.length },
  ])
  for (const shiny of [false, true]) rewardService.grantRewards(alex, 'gift', [{ ...cards[0], shiny }])
  rewardService.completions.grantPendingRewards(alex)
  expect([countRewards(alex), completedGroups]).toEqual([expectedCount, [{ kind: 'series', id: 'halloween' }]])
})

test('a series still needs a card that a truncated file lacks', () => {
  const { ledger, seriesRules, cards, countRewards } = createSeriesFixture()
  const remaining = seriesRules.cards.cards.filter((card) => getCardPath(card) !== getCardPath(cards[0]))
  const restarted = new RewardService(ledger, { ...seriesRules, cards: { ...seriesRules.cards, cards: remaining } })
  restarted.grantRewards(alex, 'gift', cards.slice(1))
  expect(countRewards(alex)).toBe(0)
})

test('a deposited card counts only while it is in the album', () => {
  const { rewardService, cards, countRewards, withdrawCards } = createSeriesFixture()
  rewardService.grantRewards(sam, 'deposit', [cards[0]])
  withdrawCards(sam, [cards[0]])
  rewardService.grantRewards(sam, 'deposit', cards.slice(1))
  expect([countRewards(sam), rewardService.getCollection(sam).getProgress().found]).toEqual([0, cards.length - 1])
})

test('a reward binds one deposited copy of each card that the player has not found, and the audit replays that', () => {
  const { ledger, rewardService, cards, countRewards, withdrawCards } = createSeriesFixture()
  const [foundCard, duplicateCard, ...otherCards] = cards
  rewardService.grantRewards(sam, 'gift', [foundCard])
  const shinyCard = { ...duplicateCard, shiny: true }
  rewardService.grantRewards(sam, 'deposit', [...cards, duplicateCard, shinyCard])
  expect(countRewards(sam)).toBe(1)
  withdrawCards(sam, [foundCard, duplicateCard, shinyCard])
  for (const card of [duplicateCard, ...otherCards]) expect(() => withdrawCards(sam, [card])).toThrow('CHECK')
  expect(rewardService.getCollection(sam).getProgress({ series: 'halloween' }).found).toBe(cards.length)
  expect(audit(ledger).passed).toBe(true)
  ledger.sql.run('UPDATE album SET stored = stored + bound, bound = 0')
  expect(audit(ledger).passed).toBe(false)
})

test('a completion that release 0.1.0 rewarded is not rewarded again', () => {
  const file = join(directory, 'ledger.sqlite')
  copyFileSync(new URL('../fixtures/format-1/ledger.sqlite', import.meta.url), file)
  const database = new Sqlite(file)
  database.exec(`INSERT INTO completions VALUES ('${alex.uuid}', 'legendary', 1), ('${alex.uuid}', 'rare', 0)`)
  database.close()
  using ledger = Ledger.open(file)
  expect(ledger.completions.record(alex.uuid, { kind: 'rarity', id: 'legendary' }, true)).toBe(false)
  expect(ledger.completions.listUnrewarded(alex.uuid)).toEqual([{ kind: 'rarity', id: 'rare' }])
})
