import { expect, test } from 'vitest'
import { audit } from '../../src/audit/audit.ts'
import { giveRewards } from '../../src/operations/give.ts'
import { describePlayer } from '../../src/operations/player-text.ts'
import { getPlayerSummary } from '../../src/operations/players.ts'
import { revokeEvent, revokeReward } from '../../src/operations/revoke.ts'
import { LuckyDropService } from '../../src/rewards/lucky-drop-service.ts'
import { UsableItemService } from '../../src/rewards/usable-item-service.ts'
import { createCardRewards } from '../rewards/helpers.ts'
import { ALEX, createContext } from './fixture.ts'

const createDrops = (count) => ({ kind: 'lucky', tier: 'mythic', count })
const getSummary = ({ ledger, rewardService }) => getPlayerSummary(ledger, rewardService.engine, 'Alex', { limit: 10 })
const give = (context, ...rewards) => giveRewards(context, 'Alex', rewards, 'library').event

test('revoking a gift takes what is unopened, never more than it gave, and passes the audit', () => {
  const context = createContext()
  const giftId = give(context, createDrops(100))
  new LuckyDropService(context, ALEX).openAllDrops()
  expect(revokeEvent(context, giftId, 'library')).toMatchObject({
    debited: [createDrops(36)],
    unrecovered: [createDrops(64)],
  })
  give(context, createDrops(70))
  expect(revokeEvent(context, giftId, 'library').debited).toEqual([createDrops(64)])
  expect(() => revokeEvent(context, giftId, 'library')).toThrow('holds none of that')
  expect(getSummary(context).luckyDrops).toEqual({ mythic: 6 })
  expect(audit(context.ledger).passed).toBe(true)
})

test.each([true, false])('a revoked card is no longer found, with toAlbum %s', (toAlbum) => {
  const context = createContext()
  context.ledger.profiles.setPreference(ALEX.uuid, 'toAlbum', toAlbum)
  const giftId = give(context, createCardRewards(context.rewardService, 'common', 2)[0])
  expect(getSummary(context).album.found).toBe(1)
  revokeEvent(context, giftId, 'library')
  expect(getSummary(context)).toMatchObject({ album: { found: 0, cards: [] }, pending: { total: 0 } })
  expect(audit(context.ledger).passed).toBe(true)
})

test('a delivery that may have arrived is not revoked', () => {
  const context = createContext()
  const giftId = give(context, { kind: 'item', item: 'apple', count: 64 + 64 + 1 })
  context.ledger.deliveries.markSent(1, 'score', 'receipt')
  context.ledger.deliveries.setState(2, 'uncertain')
  expect(revokeEvent(context, giftId, 'library')).toMatchObject({
    cancelled: [{ count: 1 }],
    unrecovered: [{ count: 64 }, { count: 64 }],
  })
  expect(context.ledger.deliveries.listByEvents(giftId).map(({ state }) => state)).toEqual([
    'sent',
    'uncertain',
    'written-off',
  ])
})

test('revoking by name takes at most what the player has, and the audit notices an unrecorded debit', () => {
  const context = createContext()
  give(context, { kind: 'coins', count: 30 }, createDrops(1))
  expect(revokeReward(context, 'alex', { kind: 'coins', count: 50 }, 'library')).toMatchObject({
    debited: [{ count: 30 }],
    unrecovered: [{ count: 20 }],
  })
  expect(() => revokeReward(context, 'alex', createDrops(-1), 'library')).toThrow('from 1 up')
  expect(audit(context.ledger).passed).toBe(true)
  context.ledger.unopened.take(ALEX.uuid, 'lucky', 'mythic')
  expect(audit(context.ledger).passed).toBe(false)
})

function issueItems(context, ...rewards) {
  const giftId = give(context, ...rewards)
  new UsableItemService(context, ALEX).issueItems()
  return {
    giftId,
    issued: context.ledger.usableItems.listUnopened(ALEX.uuid).filter(({ eventId }) => eventId > giftId),
  }
}

test('revoking a gift invalidates its unopened items, tapped or not, and no earlier item', () => {
  const context = createContext()
  const service = new UsableItemService(context, ALEX)
  const drops = { kind: 'lucky', tier: 'rare', count: 3 }
  const earlier = issueItems(context, { ...drops, count: 1 }).issued
  const { giftId, issued } = issueItems(context, drops)
  const [opened, tapped, unsent] = issued
  while (service.useItem(opened.item.serial).kind === 'tapped');
  expect(service.useItem(tapped.item.serial).kind).toBe('tapped')
  expect(describePlayer(getSummary(context))['Lucky drops']).toEqual(['3 × rare in item form'])

  expect(revokeEvent(context, giftId, 'library')).toMatchObject({
    debited: [{ ...drops, count: 2 }],
    items: [tapped.item, unsent.item],
    unrecovered: [{ ...drops, count: 1 }],
  })
  expect(service.useItem(tapped.item.serial)).toEqual({ kind: 'revoked' })
  expect(context.ledger.deliveries.listByEvents(unsent.eventId)).toMatchObject([{ state: 'written-off' }])
  expect(() => revokeEvent(context, giftId, 'library')).toThrow('holds none of that')
  expect(context.ledger.usableItems.listUnopened(ALEX.uuid)).toEqual(earlier)
  expect(audit(context.ledger).passed).toBe(true)
})

test('revoking by name takes from the menu, then the newest items, and an issue event selects its own item', () => {
  const context = createContext()
  const createPacks = (count) => ({ kind: 'pack', pack: 'starter-pack', count })
  const [oldest, middle, newest] = issueItems(context, createPacks(3)).issued
  give(context, createPacks(10))
  expect(revokeReward(context, 'Alex', createPacks(11), 'library')).toMatchObject({
    debited: [createPacks(11)],
    items: [newest.item],
  })
  expect(revokeEvent(context, middle.eventId, 'library')).toMatchObject({
    debited: [createPacks(1)],
    items: [middle.item],
  })
  expect(context.ledger.usableItems.listUnopened(ALEX.uuid)).toEqual([oldest])
  expect(describePlayer(getSummary(context)).Packs).toEqual(['1 × starter-pack in item form'])
  expect(audit(context.ledger).passed).toBe(true)

  context.ledger.usableItems.set(newest.item.serial, { kind: 'pack', pack: 'starter-pack' })
  expect(new UsableItemService(context, ALEX).useItem(newest.item.serial).kind).toBe('opened')
  expect(audit(context.ledger).passed).toBe(false)
})
