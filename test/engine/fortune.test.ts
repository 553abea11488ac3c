import * as fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { DropwrightError } from '../../src/common/error.ts'
import type { Distribution } from '../../src/engine/distribution.ts'
import { Engine } from '../../src/engine/engine.ts'
import * as formulas from '../../src/engine/fortune/formulas.ts'
import { couldBeNaturalDrop, NATURAL_DROPS, getNaturalDropRanges } from '../../src/engine/fortune/natural-drops.ts'
import { createYieldLoot } from '../../src/engine/fortune/yields.ts'
import { rollLoot } from '../../src/engine/loot.ts'
import { computeOdds } from '../../src/engine/odds/odds.ts'
import type { BreakSubject } from '../../src/engine/odds/subject.ts'
import { Random } from '../../src/engine/random.ts'
import { closeTo } from './close-to.ts'
import { createBreakEvent, rollMany, RULES } from './fixtures.ts'

const engine = new Engine(RULES)
const getBreakOdds = (block: string, overrides?: Partial<BreakSubject>) =>
  computeOdds(engine, { kind: 'break', block, ...overrides }, 0)

describe('formulas', () => {
  test.each<[string, Distribution<unknown>, Record<string, number>]>([
    ['weighted without Fortune', formulas.weighted(0, 2, 3), { 2: 0.5, 3: 0.5 }],
    ['weighted', formulas.weighted(3, 1, 1), { 1: 0.55, 2: 0.15, 3: 0.15, 4: 0.15 }],
    ['binomial by default', formulas.binomial(0, 1), { 1: 27 / 343, 2: 108 / 343, 3: 144 / 343, 4: 64 / 343 }],
    ['binomial', formulas.binomial(1, 0, 1, 0.5), { 0: 0.25, 1: 0.5, 2: 0.25 }],
    ['discrete', formulas.discrete(2, 4, 5), { 4: 0.25, 5: 0.25, 6: 0.25, 7: 0.25 }],
    ['bonusChanceDivisor', formulas.bonusChanceDivisor(2, 10, 3), { true: 0.25, false: 0.75 }],
    ['bonusChanceDivisor with a divisor below 1', formulas.bonusChanceDivisor(5, 10, 3), { true: 1 }],
    ['bonusChanceFixed', formulas.bonusChanceFixed(1, 0.25, 0.5), { true: 0.75, false: 0.25 }],
    ['bonusChanceFixed short of 1 by rounding', formulas.bonusChanceFixed(3, 0.1, 0.3), { true: 1 }],
    ['oreDrops', formulas.oreDrops(2, 1, 2), { 1: 0.25, 2: 0.375, 3: 0.125, 4: 0.125, 6: 0.125 }],
    ['uniformBonus', formulas.uniformBonus(1, 4, 5, 1), { 4: 0.25, 5: 0.5, 6: 0.25 }],
  ])('%s', (_name, distribution, expected) => {
    expect(Object.fromEntries(distribution.map(String))).toEqual(closeTo(expected))
  })

  test.each([
    () => formulas.weighted(-1, 1, 1),
    () => formulas.weighted(1, 3, 2),
    () => formulas.discrete(0.5, 1, 1),
    () => formulas.binomial(0, 0, 3, 55),
    () => formulas.binomial(0, 0, 1e9),
    () => formulas.bonusChanceDivisor(0, Number.NaN, 1),
    () => formulas.bonusChanceFixed(256, 0.1, 0.1),
  ])('reject invalid arguments (%#)', (call) => {
    expect(call).toThrow(DropwrightError)
  })
})

describe('yields', () => {
  test('a cap clamps the counts above it', () => {
    expect(getBreakOdds('oak_leaves', { fortune: 3 }).tables).toEqual({
      apple: closeTo({ 0: 0.2, 1: 0.2, 2: 0.6 }),
    })
  })

  test('the odds include the configured and the vanilla mean', () => {
    expect(getBreakOdds('diamond_ore', { fortune: 3 }).means).toEqual({
      diamond: closeTo({ ours: 1.9, vanilla: 2.2 }),
    })
  })

  test('the odds have a note when they do not apply in the game', () => {
    expect(getBreakOdds('diamond_ore').notes).toEqual([])
    expect(getBreakOdds('oak_leaves').notes).toEqual([expect.stringContaining('drops naturally')])
    expect(getBreakOdds('coal_ore').notes).toEqual([expect.stringContaining("vanilla's")])
  })

  test("Silk Touch gives the block, or a crop's natural drop, and wins nothing", () => {
    const ore = getBreakOdds('diamond_ore', { silkTouch: true })
    expect([ore.tables, ore.sources]).toEqual([{ diamond_ore: { 1: 1 } }, {}])
    expect(getBreakOdds('wheat', { silkTouch: true }).tables).toEqual(getBreakOdds('wheat', { vanilla: true }).tables)
  })

  test('a count of zero gives no reward', () => {
    const outcomes = rollMany(engine, createBreakEvent('wheat', { fortune: 0 }))
    expect(new Set(outcomes.map(({ rewards }) => rewards.length))).toEqual(new Set([1, 2]))
    expect(outcomes.flatMap(({ rewards }) => rewards)).not.toContainEqual(expect.objectContaining({ count: 0 }))
  })

  test('a break that dropped naturally rolls only its sources', () => {
    const outcomes = rollMany(engine, createBreakEvent('diamond_ore', { droppedNaturally: true }))
    expect(new Set(outcomes.flatMap(({ rewards }) => rewards.map(({ kind }) => kind)))).toEqual(new Set(['pack']))
  })
})

describe('natural drops', () => {
  test('consumed and alwaysDrops are set for the right blocks', () => {
    const blocks = ['iron_ore', 'wheat', 'glowstone', 'melon', 'gravel', 'oak_leaves']
    expect(blocks.filter((block) => NATURAL_DROPS.get(block)?.consumed)).toEqual(['iron_ore', 'wheat'])
    expect(blocks.filter((block) => !NATURAL_DROPS.get(block)?.alwaysDrops)).toEqual(['oak_leaves'])
  })

  test('count ranges depend on the Fortune level', () => {
    expect(getNaturalDropRanges('lapis_ore', 3)).toEqual([{ item: 'lapis_lazuli', min: 4, max: 36 }])
    expect(getNaturalDropRanges('stone', 0)).toEqual([])
  })

  test.each<[string, number, number, Record<string, number>, boolean]>([
    ['diamond_ore', 0, 1, { diamond: 1 }, true],
    ['diamond_ore', 0, 1, { diamond: 2 }, false],
    ['diamond_ore', 3, 2, { diamond: 1 }, false],
    ['diamond_ore', 3, 1, {}, false],
    ['diamond_ore', 3, 1, { diamond_ore: 1 }, false],
    ['lapis_ore', 1, 1, { lapis_lazuli: 11 }, false],
    ['amethyst_cluster', 3, 1, { amethyst_shard: 2 }, false],
    ['wheat', 0, 1, { wheat_seeds: 1 }, false],
    ['carrots', 0, 1, { carrot: 1 }, false],
    ['gravel', 0, 3, { flint: 1, gravel: 2 }, true],
    ['gravel', 0, 2, { flint: 1, gravel: 2 }, false],
    ['gravel', 3, 1, { gravel: 1 }, false],
  ])('%s at level %i, %i breaks, %j: %s', (block, level, breaks, itemCounts, expected) => {
    const stacks = Object.entries(itemCounts).map(([item, count]) => ({ item, count }))
    expect(couldBeNaturalDrop(block, level, stacks, breaks)).toBe(expected)
  })

  test('couldBeNaturalDrop accepts every vanilla roll', async () => {
    const blocks = fc.constantFrom(...NATURAL_DROPS.values())
    await fc.assert(
      fc.property(blocks, fc.nat(5), fc.integer({ min: 1, max: 6 }), fc.nat(), (naturalDrop, level, breaks, seed) => {
        const loot = Array.from({ length: breaks }, () => createYieldLoot(naturalDrop, level)).flat()
        const stacks = rollLoot(loot, Random.fromSeed(seed)).filter((reward) => reward.kind === 'item')
        return couldBeNaturalDrop(naturalDrop.block, level, stacks, breaks)
      }),
      { seed: 1, numRuns: 400 },
    )
  })
})
