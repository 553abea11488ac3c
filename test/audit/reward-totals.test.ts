import { describe, expect, test } from 'vitest'
import { testRewardTotals } from '../../src/audit/reward-totals.ts'
import { Engine } from '../../src/engine/engine.ts'
import type { Subject } from '../../src/engine/odds/subject.ts'
import { createBreakEvent, BY_ALEX, createEngine, createKillEvent, rollMany, RULES } from '../engine/fixtures.ts'

const ZOMBIE: Subject = { kind: 'kill', mob: 'zombie' }
const engine = new Engine(RULES)

describe('testRewardTotals', () => {
  const rollRewards = (...roll: Parameters<typeof rollMany>) => rollMany(...roll).flatMap(({ rewards }) => rewards)

  test('passes for the right Fortune level, and fails for another level or the vanilla yield', () => {
    const diamonds = rollRewards(engine, createBreakEvent('diamond_ore'), 1000)
    const testDiamonds = (overrides: object) =>
      testRewardTotals(engine, { kind: 'break', block: 'diamond_ore', ...overrides }, 1000, diamonds)
    expect(testDiamonds({ fortune: 3 })).toEqual({ passed: true, findings: [] })
    expect(testDiamonds({ fortune: 2 }).findings).toEqual([
      expect.stringMatching(/^diamond: received \d+, expected about 1,500/),
    ])
    expect(testDiamonds({ fortune: 3, vanilla: true }).passed).toBe(false)
  })

  test('fails for too few cards, and for too many unless pity can add them', () => {
    const cards = rollRewards(engine, createKillEvent('zombie'))
    const withExtraCards = [
      ...cards,
      { kind: 'card', rarity: 'legendary', series: 'base', id: 'dragon', shiny: false, count: 15 } as const,
    ]
    const pityEngine = createEngine({ pity: [{ rarity: 'legendary', hard: 20 }] })
    const verdicts = [cards, [], withExtraCards].map((rewards) => testRewardTotals(engine, ZOMBIE, 300, rewards).passed)
    expect([...verdicts, testRewardTotals(pityEngine, ZOMBIE, 300, withExtraCards).passed]).toEqual([
      true,
      false,
      false,
      true,
    ])
  })

  test('passes for the prizes of the right lucky tier only', () => {
    const prizes = rollRewards(engine, {
      kind: 'open',
      ...BY_ALEX,
      drop: { start: 'gold', tier: 'gold', taps: 3 },
    })
    expect(
      ['gold', 'wood'].map((tier) => testRewardTotals(engine, { kind: 'lucky', tier }, 300, prizes).passed),
    ).toEqual([true, false])
  })
})
