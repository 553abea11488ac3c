import { describe, expect, test } from 'vitest'
import { DropwrightError } from '../../src/common/error.ts'
import type { Engine } from '../../src/engine/engine.ts'
import type { LuckyDrop } from '../../src/engine/events.ts'
import type { LuckyRules } from '../../src/engine/lucky/rules.ts'
import { computeOdds } from '../../src/engine/odds/odds.ts'
import { closeTo } from './close-to.ts'
import { ADVANCED, BY_ALEX, getCards, createEngine, LUCKY, rollMany } from './fixtures.ts'

const createLuckyEngine = (lucky?: Partial<LuckyRules>): Engine => createEngine({}, lucky)
const getTables = (engine: Engine, tier: string) => computeOdds(engine, { kind: 'lucky', tier }, 0).tables
const getFinalTiers = (engine: Engine, drop: LuckyDrop) =>
  Object.fromEntries(engine.requireProgression().getFinalTierDistribution(drop))
const rollTaps = (engine: Engine, drop: LuckyDrop) =>
  rollMany(engine, { kind: 'tap', ...BY_ALEX, drop }).map((outcome) => outcome.drop!)

describe('simple mode', () => {
  test.each([1, 2, 3, 10])('matches the configured odds with %i taps', (maxTaps) => {
    expect(getTables(createLuckyEngine({ maxTaps }), 'wood').rarity).toEqual(
      closeTo({ wood: 0.5, iron: 0.3, gold: 0.2 }),
    )
  })

  test.each([1, 2, 3, 6])('sets the destination on the first of %i taps, and reaches it on the last', (maxTaps) => {
    const progression = createLuckyEngine({ maxTaps }).requireProgression()
    for (const first of progression.getTapDistribution({ start: 'wood', tier: 'wood', taps: 0 }).values) {
      let drops = [first]
      for (let tap = 1; tap < maxTaps; tap++) {
        expect(drops.filter((drop) => progression.isReadyToOpen(drop))).toEqual([])
        drops = drops.flatMap((drop) => progression.getTapDistribution(drop).values)
      }
      for (const drop of drops) expect([drop.tier, progression.isReadyToOpen(drop)]).toEqual([first.destination, true])
    }
  })

  test('spreads the upgrades evenly over the taps', () => {
    const tappedDrops = createLuckyEngine()
      .requireProgression()
      .getTapDistribution({ start: 'wood', tier: 'wood', taps: 0, destination: 'gold' })
    expect(Object.fromEntries(tappedDrops.map(({ tier }) => tier))).toEqual(closeTo({ wood: 1 / 3, iron: 2 / 3 }))
  })

  test('keeps the starting tier if its row is all zeros', () => {
    expect(getTables(createLuckyEngine(), 'gold').rarity).toEqual({ gold: 1 })
  })
})

test('advanced mode uses the chance of each tier and tap, and stops at the highest tier', () => {
  const wood = 0.2 * 0.5 * 0.5
  const iron = 0.8 * 0.75 * 0.75 + 0.2 * 0.5 * 0.75 + 0.2 * 0.5 * 0.5
  expect(getTables(createLuckyEngine({ chances: ADVANCED }), 'wood').rarity).toEqual(
    closeTo({ wood, iron, gold: 1 - wood - iron }),
  )
})

describe('opening', () => {
  const openDrops = (tier: string, taps = 3) =>
    rollMany(createLuckyEngine(), { kind: 'open', ...BY_ALEX, drop: { start: 'wood', tier, taps } })

  test('the odds of a prize include the odds of its tier', () => {
    expect(getTables(createLuckyEngine(), 'wood').prize).toEqual(
      closeTo({
        'wood/8 torch': 0.375,
        'wood//say hi /say bye': 0.125,
        'iron/2 common card': 0.3,
        'gold/1 diamond': 0.2,
      }),
    )
  })

  test('gives one prize and records its index', () => {
    for (const { rewards, prize } of openDrops('wood')) expect(rewards).toEqual([LUCKY.tiers[0]!.prizes[prize!]!.prize])
  })

  test('a card prize is drawn from the active cards', () => {
    expect(new Set(getCards(openDrops('iron')).map(({ id }) => id))).toEqual(new Set(['pig', 'bat']))
  })

  test('throws before the last tap', () => {
    expect(() => openDrops('wood', 2)).toThrow(DropwrightError)
  })
})

describe('after a reload', () => {
  const partlyTappedDrop: LuckyDrop = { start: 'wood', tier: 'iron', taps: 2, destination: 'gold' }

  test('a lower maxTaps leaves one more tap, which reaches the destination', () => {
    const engine = createLuckyEngine({ maxTaps: 1 })
    expect(engine.isReadyToOpen(partlyTappedDrop)).toBe(false)
    for (const drop of rollTaps(engine, partlyTappedDrop))
      expect([drop.tier, engine.isReadyToOpen(drop)]).toEqual(['gold', true])
  })

  test('advanced mode discards the destination, and simple mode rolls one from the current tier', () => {
    expect(getFinalTiers(createLuckyEngine({ chances: ADVANCED }), partlyTappedDrop)).toEqual(
      closeTo({ iron: 0.75, gold: 0.25 }),
    )
    expect(getFinalTiers(createLuckyEngine(), { start: 'wood', tier: 'iron', taps: 2 })).toEqual(
      closeTo({ iron: 0.9, gold: 0.1 }),
    )
  })

  test('a removed tier falls back to the starting tier, or else the lowest', () => {
    const progression = createLuckyEngine().requireProgression()
    expect(progression.normalize({ start: 'iron', tier: 'gone', taps: 1 }).tier).toBe('iron')
    expect(progression.normalize({ start: 'gone', tier: 'gone', taps: 1 }).tier).toBe('wood')
  })

  test('a removed destination is rolled again', () => {
    expect(getFinalTiers(createLuckyEngine(), { ...partlyTappedDrop, destination: 'gone' })).toEqual(
      closeTo({ iron: 0.9, gold: 0.1 }),
    )
  })
})
