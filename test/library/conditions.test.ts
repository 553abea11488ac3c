import { describe, expect, test } from 'vitest'
import { formatOdds } from '../../src/audit/text/odds-text.ts'
import { computeHourlyOutput } from '../../src/engine/odds/odds.ts'
import { odds, roll, simulate } from '../../src/library/engine.ts'
import { CARDS, RULES } from '../engine/fixtures.ts'

const appliesTo = ['cards', 'sources']
const rules = {
  ...RULES,
  cards: { ...CARDS, worlds: { whitelist: false, names: ['minecraft:the_end'] } },
  sources: [
    ...RULES.sources,
    { on: 'fish', targets: ['all'], chance: 0.1, reward: { kind: 'lucky', tier: 'gold', count: 1 } },
    { on: 'chest', targets: ['simple_dungeon'], chance: 0.5, reward: { kind: 'pack', pack: 'starter', count: 1 } },
    { on: 'break', targets: ['spawner'], chance: 0.5, reward: { kind: 'lucky', tier: 'gold', count: 1 } },
  ],
  farmLimit: { kills: 100, radius: 16, seconds: 1800, exemptMobs: ['wither'] },
  regions: [{ id: 'spawn', dimension: 'minecraft:overworld', x: [0, 9], z: [0, 9] }],
  modifiers: [
    { regions: ['spawn'], multiplier: 0, appliesTo },
    { name: 'VIP', ranks: ['vip'], multiplier: 1.25, appliesTo },
    { biomes: ['desert'], multiplier: 3, appliesTo },
    { dimensions: ['minecraft:the_nether'], multiplier: 2, appliesTo },
    { multiplier: 1, perLootingLevel: 0.1, appliesTo: ['cards'] },
    { schedule: { type: 'daily', from: [60], until: [120], timeZone: 'UTC' }, multiplier: 10, appliesTo },
  ],
}
const ZOMBIE = { kind: 'kill', mob: 'zombie' }
const BONUS_TIME = 90 * 60_000

describe('odds under modifiers', () => {
  test.each([
    [{}, 1, 1],
    [{ ranks: ['VIP'], looting: 3 }, 1.25 * 1.3, 1.25],
    [{ biome: 'minecraft:desert' }, 3, 3],
    [{ dimension: 'the_nether' }, 2, 2],
    [{ dimension: 'the_end' }, 0, 0],
    [{ regions: ['spawn'], ranks: ['vip'] }, 0, 0],
  ])('%o scales the direct drop by %f and the sources by %f', async (conditions, cards, sources) => {
    const subject = { ...ZOMBIE, ...conditions }
    const { tables, expected, modifiers } = odds(rules, subject, 0)
    expect(tables.rarity.none).toBeCloseTo(1 - 0.2 * cards, 12)
    expect(expected.cards.common ?? 0).toBeCloseTo(0.16 * cards + 0.15 * sources, 12)
    const simulation = await simulate(rules, subject, { at: 0, seed: 1, trials: 100_000 })
    expect(simulation).toMatchObject({ passed: true, modifiers })
    expect(simulation.tables.rarity.none / 100_000).toBeCloseTo(1 - 0.2 * cards, 2)
  })

  test('cover fish, chests, and blocks that have only sources', async () => {
    expect(odds(rules, { kind: 'fish', ranks: ['vip'] }, 0).expected.items).toEqual({ diamond: 0.125 })
    expect(odds(rules, { kind: 'break', block: 'spawner' }, 0).expected.items).toEqual({ diamond: 0.5 })
    const chest = { kind: 'chest', table: 'minecraft:chests/simple_dungeon' }
    expect(odds(rules, chest, 0).expected.cards).toEqual({ common: expect.closeTo(2), rare: expect.closeTo(0.5) })
    const { sources } = await simulate(rules, chest, { at: 0, seed: 1, trials: 100_000 })
    expect(sources['pack starter'][1] / 100_000).toBeCloseTo(0.5, 2)
  })

  test('follow a schedule in `roll`', () => {
    const countWins = (at) =>
      Array.from({ length: 50 }, (_, seed) => roll(rules, { kind: 'fish' }, seed, at)).flat().length
    expect(countWins(0)).toBeLessThan(20)
    expect(countWins(BONUS_TIME)).toBe(50)
  })

  test.each([
    [{ ranks: ['vipp'] }, 'Did you mean "vip"?'],
    [{ ranks: 'vip' }, 'arrays of strings'],
    [{ regions: ['spwan'] }, 'There is no region'],
    [{ biome: 'dessert' }, 'There is no biome'],
    [{ dimension: 'moon' }, 'There is no dimension'],
    [{ looting: -1 }, 'whole number'],
    [{ regions: ['spawn'], dimension: 'the_end' }, 'cannot be in both'],
  ])('reject %o', (conditions, message) => {
    expect(() => odds(rules, { ...ZOMBIE, ...conditions })).toThrow(message)
  })
})

test('the text shows the group, the modifiers, the limits and the output per hour', () => {
  const result = odds(rules, { ...ZOMBIE, ranks: ['vip'] }, 0)
  const text = formatOdds({ ...result, perHour: computeHourlyOutput(result.expected, 400) })
  expect(text).toContain('kill zombie --rank vip (group: hostile)')
  expect(text).toMatch(/VIP +× 1\.25 +on cards and sources/)
  expect(text).toMatch(/farm limit .* 100 kills[^]*world list .*the_end[^]*spawner block/)
  expect(text).toMatch(/common cards +155\n[^]*farm limit above 200 kills an hour/)
})
