// Ledgers are audited by rolling their events again. If a digest here changes, old ledgers stop replaying:
// undo the change rather than update the digest.
import { hash } from 'node:crypto'
import { expect, test } from 'vitest'
import { Engine } from '../../src/engine/engine.ts'
import type { RollEvent } from '../../src/engine/events.ts'
import { JAVA_EDITION_YIELDS } from '../../src/engine/fortune/java-edition.ts'
import type { Rules } from '../../src/engine/rules.ts'
import { ADVANCED, createBreakEvent, BY_ALEX, createKillEvent, rollMany, RULES, createRules } from './fixtures.ts'

const drop = { start: 'wood', tier: 'wood', taps: 0 }
const pool = {
  mob: 'zombie',
  minRolls: 0,
  maxRolls: 4,
  entries: [{ pick: 'rarity', id: 'common', weight: 1 } as const],
}
const vanilla: Rules = { ...RULES, fortune: { yields: [...JAVA_EDITION_YIELDS] } }
const CASES: Record<string, [Rules, RollEvent]> = {
  kill: [RULES, createKillEvent('zombie')],
  pool: [createRules({ pools: [pool] }), createKillEvent('zombie')],
  pity: [
    createRules({ pity: [{ rarity: 'common', soft: { after: 1, step: 0.1 } }] }),
    createKillEvent('zombie', { droughts: { common: 4 } }),
  ],
  weighted: [RULES, createBreakEvent('diamond_ore')],
  binomial: [RULES, createBreakEvent('wheat')],
  discrete: [RULES, createBreakEvent('oak_leaves')],
  oreDrops: [vanilla, createBreakEvent('lapis_ore')],
  uniformBonus: [vanilla, createBreakEvent('melon')],
  eitherOr: [vanilla, createBreakEvent('gilded_blackstone', { fortune: 2 })],
  simpleTap: [RULES, { kind: 'tap', ...BY_ALEX, drop }],
  advancedTap: [createRules({}, { chances: ADVANCED }), { kind: 'tap', ...BY_ALEX, drop }],
  open: [RULES, { kind: 'open', ...BY_ALEX, drop: { ...drop, taps: 3 } }],
  cardPrize: [RULES, { kind: 'open', ...BY_ALEX, drop: { ...drop, tier: 'iron', taps: 3 } }],
  pack: [RULES, { kind: 'pack', ...BY_ALEX, pack: 'starter' }],
}

const roundTripJson = <T>(value: T): T => JSON.parse(JSON.stringify(value))

test('seeded rolls are frozen', () => {
  const digests = Object.entries(CASES).map(([name, [rules, event]]) => [
    name,
    hash('sha256', JSON.stringify(rollMany(new Engine(rules), event, 2000))).slice(0, 12),
  ])
  expect(Object.fromEntries(digests)).toMatchInlineSnapshot(`
    {
      "advancedTap": "f71fed14bce0",
      "binomial": "2c3e6764c9da",
      "cardPrize": "d336b246dd90",
      "discrete": "4ed9943bfecb",
      "eitherOr": "d659e4371a3c",
      "kill": "ebce2cfb7548",
      "open": "f156d818e59f",
      "oreDrops": "7a72a773fe3d",
      "pack": "92e94719f46a",
      "pity": "eb36160fa518",
      "pool": "e5915f1faecd",
      "simpleTap": "45bf38295607",
      "uniformBonus": "c9d22e987916",
      "weighted": "ff1a8a00f44d",
    }
  `)
})

test.each(Object.entries(CASES))(
  '%s gives the same outcomes after a JSON round trip of the rules and the event',
  (_name, [rules, event]) => {
    const outcomes = rollMany(new Engine(rules), event, 50)
    expect(roundTripJson(outcomes)).toStrictEqual(outcomes)
    expect(rollMany(new Engine(roundTripJson(rules)), roundTripJson(event), 50)).toStrictEqual(outcomes)
  },
)

test('changing an outcome does not change later ones', () => {
  const engine = new Engine(RULES)
  const outcomes = rollMany(engine, createKillEvent('wither'), 20)
  const snapshot = roundTripJson(outcomes)
  for (const { rewards } of outcomes) Object.assign(rewards[0]!, { count: 64 })
  expect(rollMany(engine, createKillEvent('wither'), 20)).toEqual(snapshot)
})
