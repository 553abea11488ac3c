import { expect, test } from 'vitest'
import { getForcedChance, computeLongRunChance } from '../../../src/engine/cards/pity.ts'
import type { Pity } from '../../../src/engine/cards/rules.ts'
import type { Outcome } from '../../../src/engine/events.ts'
import { computeOdds } from '../../../src/engine/odds/odds.ts'
import { Random } from '../../../src/engine/random.ts'
import { getCards, createEngine, createKillEvent, rollMany } from '../fixtures.ts'

const PITY: Pity[] = [
  { rarity: 'rare', soft: { after: 10, step: 0.05 } },
  { rarity: 'legendary', hard: 50 },
]
const engine = createEngine({ pity: PITY })

test('soft pity starts after `after` misses, and hard pity forces a card on kill number `hard`', () => {
  expect([9, 10, 11, 40].map((missCount) => getForcedChance(PITY[0]!, missCount))).toEqual([0, 0.05, 0.1, 1])
  expect([48, 49, 500].map((missCount) => getForcedChance(PITY[1]!, missCount))).toEqual([0, 1, 1])
})

test('the long-run chance is the reciprocal of the mean kills between drops', () => {
  expect(computeLongRunChance({ rarity: '', hard: 2 }, 0.5)).toBeCloseTo(1 / 1.5, 12)
  expect(computeLongRunChance({ rarity: '', hard: 1 }, 1e-9)).toBe(1)
  expect(computeLongRunChance({ rarity: '', soft: { after: 0, step: 0.5 } }, 0.5)).toBeCloseTo(1 / 1.25, 12)
  expect(computeLongRunChance({ rarity: '', soft: { after: 5, step: 0 } }, 0.01)).toBe(0.01)
})

test('100,000 kills match the long-run odds, and no miss count reaches the hard limit', () => {
  const kills = 100_000
  const random = Random.fromSeed('pity')
  const outcomes: Outcome[] = []
  while (outcomes.length < kills) {
    outcomes.push(engine.roll(createKillEvent('zombie', { droughts: outcomes.at(-1)?.droughts }), random))
  }
  const { pity } = computeOdds(engine, { kind: 'kill', mob: 'zombie' }, 0)
  for (const { rarity } of PITY) {
    const foundCount = getCards(outcomes).filter((card) => card.rarity === rarity).length
    expect(Math.abs(foundCount / kills / pity![rarity]!.longRun - 1)).toBeLessThan(0.02)
  }
  expect(outcomes.reduce((longest, { droughts }) => Math.max(longest, droughts!.legendary!), 0)).toBe(49)
  expect(pity!.legendary).toMatchObject({ base: expect.closeTo(0.002, 12), kills: { 50: 50, 99: 50 } })
})

test.each<Pity>([
  { rarity: 'common', hard: 1 },
  { rarity: 'common', hard: 6 },
  { rarity: 'common', soft: { after: 3, step: 0.07 } },
  { rarity: 'common', soft: { after: 3, step: 0 } },
])("a card's waiting time under %j matches a Markov chain over miss counts", (pity) => {
  const [rarity, card] = [0.16, 0.08]
  const cardMissingChances: number[] = []
  for (let massByMissCount = [1]; cardMissingChances.length < 100;) {
    cardMissingChances.push(massByMissCount.reduce((a, b) => a + b))
    const forced = massByMissCount.map((mass, missCount) => mass * (1 - rarity) * getForcedChance(pity, missCount))
    const restarted = cardMissingChances.at(-1)! * (rarity - card) + forced.reduce((a, b) => a + b) / 2
    massByMissCount = [restarted, ...massByMissCount.map((mass, missCount) => mass * (1 - rarity) - forced[missCount]!)]
  }
  const odds = computeOdds(createEngine({ pity: [pity] }), { kind: 'kill', mob: 'zombie' }, 0).pity!.common!
  const { kills, longRun } = odds.cards['common/base/pig']!
  expect(Object.values(kills!)).toEqual(
    [0.5, 0.1, 0.01].map((tailProbability) => cardMissingChances.findIndex((mass) => mass <= tailProbability + 1e-12)),
  )
  expect(longRun).toBeCloseTo(odds.longRun / 2, 12)
})

test('two rarities that are forced on the same kill each drop once', () => {
  for (const outcome of rollMany(engine, createKillEvent('zombie', { droughts: { rare: 99, legendary: 99 } }))) {
    const rarities = getCards([outcome]).map(({ rarity }) => rarity)
    expect(rarities.filter((rarity) => rarity !== 'common').sort()).toEqual(['legendary', 'rare'])
    expect(outcome.droughts).toEqual({ rare: 0, legendary: 0 })
  }
})

test('a kill that cannot drop the rarity neither advances nor triggers pity', () => {
  const droughts = { legendary: 99 }
  for (const event of [
    createKillEvent('cow', { droughts }),
    createKillEvent('zombie', { droughts, paused: 'farm-limit' }),
  ]) {
    expect(rollMany(engine, event).filter((outcome) => outcome.droughts ?? outcome.pity)).toEqual([])
  }
})
