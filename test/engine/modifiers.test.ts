import * as fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { isOfRarity } from '../../src/engine/cards/pity.ts'
import { Engine } from '../../src/engine/engine.ts'
import { getChanceOfAny } from '../../src/engine/loot.ts'
import { RegionIndex } from '../../src/engine/regions.ts'
import { createBreakEvent, createKillEvent, createRules, getCards, rollMany, RULES } from './fixtures.ts'

const OVERWORLD = 'minecraft:overworld'
const SPAWN = { id: 'spawn', dimension: OVERWORLD, x: [-10, 10], z: [-10, 10] }
const WEEKEND = { type: 'date', from: [2027, 1, 9, 0, 0], until: [2027, 1, 11, 0, 0], timeZone: 'UTC' }
const FOX = { kind: 'card', rarity: 'rare', series: 'base', id: 'fox', shiny: false, count: 1, fromSource: true }

function createModifiedEngine(modifiers, rules = RULES) {
  return new Engine({
    ...rules,
    regions: [SPAWN],
    modifiers: modifiers.map((modifier) => ({ multiplier: 2, appliesTo: ['cards', 'sources'], ...modifier })),
  })
}

/** Returns the chance of a card and the chance of a source's reward. */
function getChances(engine, event) {
  const { direct, sources } = engine.getLoot(event)
  return [direct, sources].map((loot) => Number(getChanceOfAny(loot, () => true).toFixed(12)))
}

test('Looting raises the chances of a kill, but not those of a break', () => {
  const engine = createModifiedEngine([{ multiplier: 1, perLootingLevel: 0.5 }])
  const events = [createKillEvent('zombie'), createBreakEvent('diamond_ore')]
  expect(events.map((event) => engine.getLoot({ ...event, looting: 2 }).multipliers.sources)).toEqual([2, 1])
})

describe('a modifier', () => {
  test.each([
    [{ regions: ['spawn'] }, {}, { place: { dimension: OVERWORLD, x: 11, y: 64, z: 0 } }],
    [{ dimensions: [OVERWORLD] }, {}, { place: { dimension: 'minecraft:the_end', x: 0, y: 64, z: 0 } }],
    [{ biomes: ['swamp', 'plains'] }, { biome: 'plains' }, { biome: 'desert' }],
    [{ ranks: ['vip'] }, { ranks: ['builder', 'vip'] }, {}],
    [{ schedule: WEEKEND }, { at: Date.UTC(2027, 0, 9) }, { at: Date.UTC(2027, 0, 11) }],
    [{ ranks: ['vip'], biomes: ['plains'] }, { ranks: ['vip'], biome: 'plains' }, { ranks: ['vip'] }],
  ])('with %j applies to %j and not to %j', (conditions, matching, other) => {
    const engine = createModifiedEngine([conditions])
    expect(getChances(engine, createKillEvent('zombie', matching))).toEqual([0.4, 0.5])
    expect(getChances(engine, createKillEvent('zombie', other))).toEqual([0.2, 0.25])
  })

  test('for a mob applies to no other mob, and to no break', () => {
    const engine = createModifiedEngine([{ mobs: ['husk'] }])
    expect(getChances(engine, createKillEvent('husk'))).toEqual([0.4, 0])
    expect(getChances(engine, createKillEvent('zombie'))).toEqual([0.2, 0.25])
    expect(getChances(engine, createBreakEvent('diamond_ore'))).toEqual([1, 0.5])
  })

  test('multiplies with the others, scales with Looting, and stops at certainty', () => {
    const engine = createModifiedEngine([
      { multiplier: 1.25, appliesTo: ['cards'] },
      { multiplier: 1, perLootingLevel: 0.5 },
    ])
    expect(getChances(engine, createKillEvent('zombie', { looting: 2 }))).toEqual([0.5, 0.5])
    expect(getChances(engine, createKillEvent('zombie', { looting: 255 }))).toEqual([1, 1])
  })

  test('of 0 stops cards, sources and pity, and leaves the yield of a block', () => {
    const engine = createModifiedEngine([{ multiplier: 0 }], createRules({ pity: [{ rarity: 'rare', hard: 1 }] }))
    const outcomes = rollMany(engine, createKillEvent('zombie', { droughts: { rare: 5 } }))
    expect(outcomes.flatMap(({ rewards }) => rewards)).toEqual([])
    expect(getChances(engine, createBreakEvent('diamond_ore'))).toEqual([1, 0])
  })

  test('that does not apply leaves every roll as it was', () => {
    const event = createKillEvent('zombie')
    expect(rollMany(createModifiedEngine([{ ranks: ['vip'] }]), event)).toEqual(rollMany(new Engine(RULES), event))
  })
})

test('the region index agrees with a test of every region', async () => {
  const range = fc.tuple(fc.integer({ min: -9000, max: 9000 }), fc.nat(12_000)).map(([min, size]) => [min, min + size])
  const region = fc.record({ dimension: fc.constantFrom('a', 'b'), x: range, z: range })
  await fc.assert(
    fc.property(
      fc.array(region, { minLength: 1 }),
      fc.constantFrom(-0.01, 0, 0.99, 1),
      fc.nat(1),
      (boxes, offset, end) => {
        const regions = boxes.map((box, index) => ({ ...box, id: String(index) }))
        const position = { dimension: 'a', x: boxes[0].x[end] + offset, y: 0, z: boxes[0].z[end] }
        const contains = ([min, max], coordinate) => min <= Math.floor(coordinate) && Math.floor(coordinate) <= max
        const expected = regions.filter(
          ({ dimension, x, z }) => dimension === 'a' && contains(x, position.x) && contains(z, position.z),
        )
        expect(new Set(new RegionIndex(regions).findRegionIds(position))).toEqual(new Set(expected.map(({ id }) => id)))
      },
    ),
    { seed: 1 },
  )
})

describe('a source', () => {
  const createSourceEngine = (on, target, rules = RULES) =>
    new Engine({ ...rules, sources: [{ on, targets: [target], chance: 1, reward: FOX }] })
  const { place, player } = createKillEvent('zombie')

  test('pays for a fish, unless the farm limit paused it', () => {
    const engine = createSourceEngine('fish', 'all')
    expect(rollMany(engine, { kind: 'fish', place, player, at: 0 }, 1)).toEqual([{ rewards: [FOX] }])
    expect(rollMany(engine, { kind: 'fish', place, player, at: 0, paused: 'farm-limit' }, 1)).toEqual([{ rewards: [] }])
  })

  test('pays for its own loot tables only', () => {
    const engine = createSourceEngine('chest', 'simple_dungeon')
    const getRewards = (table) => rollMany(engine, { kind: 'chest', table, place, player, at: 0 }, 1)[0].rewards
    expect([getRewards('simple_dungeon'), getRewards('igloo_chest')]).toEqual([[FOX], []])
  })

  test('gives a card that does not take the place of a pity card', () => {
    const engine = createSourceEngine('kill', 'zombie', createRules({ pity: [{ rarity: 'rare', hard: 1 }] }))
    const outcomes = rollMany(engine, createKillEvent('zombie', { droughts: { rare: 0 } }), 50)
    expect(getCards(outcomes).filter(isOfRarity('rare'))).toHaveLength(50)
    expect(getCards(outcomes).filter(({ fromSource }) => fromSource)).toHaveLength(50)
  })
})

test('a kill by a wolf pays unless the rules ignore it', () => {
  const event = createKillEvent('zombie', { byWolf: true })
  expect(getChances(new Engine(RULES), event)).toEqual([0.2, 0.25])
  expect(getChances(new Engine({ ...RULES, ignoreWolfKills: true }), event)).toEqual([0, 0])
})
