import { describe, expect, test } from 'vitest'
import { audit } from '../../src/audit/audit.ts'
import { formatAudit } from '../../src/audit/text/verdict-text.ts'
import type { CardReward } from '../../src/engine/rewards.ts'
import { CardService } from '../../src/rewards/card-service.ts'
import { LuckyDropService } from '../../src/rewards/lucky-drop-service.ts'
import { listOffers } from '../../src/rewards/offers.ts'
import { TradeService } from '../../src/rewards/trade-service.ts'
import { ADVANCED, ALEX, BY_ALEX, CARDS, createKillEvent, LUCKY, createRules } from '../engine/fixtures.ts'
import { type LedgerFixture, createPopulatedLedger, SAM } from './ledger-fixture.ts'

const PIG: CardReward = { kind: 'card', rarity: 'common', series: 'base', id: 'pig', shiny: false, count: 1 }
const ALBUM_RULES = {
  albumByDefault: true,
  pity: [{ rarity: 'legendary', hard: 50 }],
  packs: [{ ...CARDS.packs[0]!, trade: [{ rarity: 'common', count: 2 }] }],
}

/** Creates a ledger in which Sam has a nonzero miss count and Alex has tapped a lucky drop once. */
async function createFixture(): Promise<LedgerFixture> {
  const fixture = createPopulatedLedger(5, ':memory:', createRules(ALBUM_RULES))
  const cardService = new CardService(fixture, ALEX)
  fixture.ledger.album.import(ALEX.uuid, PIG, false, 100)
  cardService.withdrawCards([{ ...PIG, count: 90 }])
  const tradeService = new TradeService(fixture, ALEX, { readCards: async () => [] })
  for (const offer of listOffers(fixture.rewardService.engine)) await tradeService.acceptOffer(offer)
  fixture.rewardService.grantRewards(ALEX, 'gift', [{ kind: 'lucky', tier: 'iron', count: 2 }])
  new LuckyDropService(fixture, ALEX).tapDrop()
  return fixture
}

describe('the audit of player state', () => {
  test('passes after imports, withdrawals, trades, toggles and a reload between taps', async () => {
    const fixture = await createFixture()
    const { ledger, rewardService } = fixture
    for (const paid of [true, false]) {
      rewardService.finalizeRoll(
        rewardService.holdRoll({ kind: 'pack', ...BY_ALEX, pack: 'starter', paid: 'inventory' }).id,
        paid,
      )
    }
    for (const cardsOn of [false, true]) {
      ledger.profiles.setPreference(SAM.uuid, 'cardsOn', cardsOn)
      for (const mob of ['zombie', 'cow']) rewardService.rollEvent(createKillEvent(mob, { player: SAM }))
    }
    rewardService.setRules(createRules({}, { tiers: LUCKY.tiers.toSpliced(1, 1), chances: ADVANCED }))
    rewardService.rollEvent(createKillEvent('zombie', { player: SAM }))
    new LuckyDropService(fixture, ALEX).openAllDrops()
    rewardService.setRules(createRules(ALBUM_RULES))
    rewardService.rollEvent(createKillEvent('zombie', { player: SAM }))
    for (const player of [undefined, ALEX.uuid, SAM.uuid]) {
      expect(audit(ledger, { player })).toMatchObject({ passed: true, holdingFaults: { rows: [] } })
    }
  })

  test.each([
    [`UPDATE profiles SET droughts = '{"legendary":49}'`, /^=Sam's pity counters should be .*5.*, not .*49/],
    ["UPDATE unopened SET count = 9 WHERE id = 'iron'", /^Alex's count of lucky iron should be 1, not 9/],
    ["DELETE FROM unopened WHERE id = 'iron'", /should be 1, not 0/],
    ["INSERT INTO unopened VALUES ('nobody', 'pack', 'starter', 3)", /^nobody's count of pack starter/],
    ["UPDATE album SET stored = stored + 1 WHERE card = 'pig'", /^Alex's count of card common\/base\/pig/],
    ["UPDATE drops_in_hand SET lucky_drop = json_set(lucky_drop, '$.destination', 'x')", /active lucky drop/],
    ["UPDATE drops_in_hand SET lucky_drop = '{'", /cannot be read/],
  ])('fails after %s', async (statement, problem) => {
    const { ledger } = await createFixture()
    ledger.sql.run(statement)
    const { passed, holdingFaults } = audit(ledger)
    expect(passed).toBe(false)
    expect(holdingFaults?.rows).toContainEqual({ problem: expect.stringMatching(problem) })
  })

  test.each<[string, (fixture: LedgerFixture) => unknown, string]>([
    [
      'a kill with a forged miss count',
      ({ ledger, rewardService }) => {
        ledger.profiles.setMissCounts(SAM.uuid, { legendary: 49 })
        rewardService.rollEvent(createKillEvent('zombie', { player: SAM }))
      },
      'its pity counters should be',
    ],
    [
      'a pack that was never won',
      ({ rewardService }) => rewardService.rollEvent({ kind: 'pack', player: SAM, at: 0, pack: 'starter' }),
      'it opens "pack starter", which the player did not have',
    ],
    [
      'a drop whose tier was edited between taps',
      (fixture) => {
        fixture.ledger.unopened.setActiveDrop(ALEX.uuid, { start: 'iron', tier: 'gold', taps: 3 })
        new LuckyDropService(fixture, ALEX).openDrop()
      },
      'its lucky drop should be',
    ],
  ])('reports %s, although the event replays', async (_name, tamper, problem) => {
    const fixture = await createFixture()
    tamper(fixture)
    const { replayFaults, holdingFaults, events } = audit(fixture.ledger)
    expect(replayFaults.count).toBe(0)
    expect(holdingFaults?.rows).toEqual([{ id: events, problem: expect.stringContaining(problem) }])
  })

  test('is reported as not checked when a filter excludes events', async () => {
    const result = audit((await createFixture()).ledger, { since: 3 })
    expect(result.passed).toBe(true)
    expect(formatAudit(result)).toContain('albums: not checked')
  })
})
