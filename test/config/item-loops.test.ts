import * as fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { findProfitableCycle } from '../../src/config/find-profitable-cycle.ts'
import { Distribution } from '../../src/engine/distribution.ts'
import { Random } from '../../src/engine/random.ts'
import { CARDS, getDiagnostics, MINIMAL_CARD_FILES, MINIMAL_LUCKY_FILES, PACKS, SERIES } from './fixtures.ts'

const createConversion = (inputs, outputs) => ({
  inputs: new Map(Object.entries(inputs)),
  outputs: new Map(Object.entries(outputs)),
})
const listErrors = (files) =>
  getDiagnostics(files)
    .filter(({ severity }) => severity === 'error')
    .map(({ code, message }) => `${code} ${message}`)

describe('findProfitableCycle', () => {
  test('tells a gain of one in 257 from breaking even, in a cycle of 200 steps', () => {
    const createCycle = (lastCount) =>
      Array.from({ length: 200 }, (_, index) =>
        createConversion(
          { [index]: index < 100 ? 7 : 257 },
          { [(index + 1) % 200]: index < 100 ? 257 : index === 199 ? lastCount : 7 },
        ),
      )
    expect(findProfitableCycle(createCycle(7))).toBeUndefined()
    expect(findProfitableCycle(createCycle(7 + 7 / 257))).toEqual(createCycle(7 + 7 / 257))
  })

  /** Creates conversions of random resources, each returning 1 to 2 times its value at hidden prices. */
  function createInterlinked(count, inputCount) {
    const getValue = (amounts) => amounts.entries().reduce((sum, [key, amount]) => sum + amount * (1 + (key % 9)), 0)
    const random = new Random([1, 2, 3, 4])
    const [keys, counts, percents] = [
      [0, count / 2],
      [1, 9],
      [100, 200],
    ].map(([min, max]) => Distribution.between(min, max))
    const createAmounts = (length) =>
      new Map(Array.from({ length }, () => [String(keys.sample(random)), counts.sample(random)]))
    return Array.from({ length: count }, () => {
      const [inputs, outputs, percent] = [createAmounts(inputCount), createAmounts(3), percents.sample(random)]
      const scale = ((percent / 100) * getValue(inputs)) / getValue(outputs)
      return { inputs, outputs: new Map(outputs.entries().map(([key, amount]) => [key, amount * scale])) }
    })
  }

  test('finds a cycle among 600 interlinked conversions, within the default limit of operations', () => {
    const cycle = findProfitableCycle(createInterlinked(600, 1))
    expect(cycle).toBeInstanceOf(Array)
    expect(findProfitableCycle(cycle)).toBeInstanceOf(Array)
  })

  test('is undecided, and never reports "no cycle", once the limit of operations is reached', () => {
    const conversions = createInterlinked(100, 3)
    expect(findProfitableCycle(conversions)).toBeInstanceOf(Array)
    for (const limit of [0, 1000, 10_000]) expect(findProfitableCycle(conversions, limit)).toBe('undecided')
    expect(findProfitableCycle(createInterlinked(4000, 3))).toBe('undecided')
  })

  test('agrees with an exhaustive search of small systems', () => {
    const amounts = fc.dictionary(fc.constantFrom('a', 'b', 'c'), fc.integer({ min: 1, max: 2 }), { minKeys: 1 })
    const systems = fc.array(fc.tuple(amounts, amounts), { minLength: 3, maxLength: 3 })
    // The rates of an extreme ray are 2 × 2 determinants of net amounts from -2 to 2, so none exceeds 8.
    const rateVectors = Array.from({ length: 9 ** 3 }, (_, index) =>
      [1, 9, 81].map((unit) => Math.floor(index / unit) % 9),
    )
    const property = fc.property(systems, (system) => {
      const canGain = rateVectors.some((rates) => {
        const surpluses = ['a', 'b', 'c'].map((key) =>
          system.reduce(
            (sum, [inputs, outputs], index) => sum + rates[index] * ((outputs[key] ?? 0) - (inputs[key] ?? 0)),
            0,
          ),
        )
        return Math.min(...surpluses) >= 0 && Math.max(...surpluses) > 0
      })
      expect(
        findProfitableCycle(system.map(([inputs, outputs]) => createConversion(inputs, outputs))) !== undefined,
      ).toBe(canGain)
    })
    return fc.assert(property, { seed: 1, numRuns: 500 })
  })
})

describe('trades', () => {
  const listTradeErrors = (packs, upgrades = '{}', mode = 'mode: ACTIVE') =>
    listErrors({
      ...MINIMAL_CARD_FILES,
      [SERIES]: `default: { mode: ACTIVE }\nevent: { ${mode} }`,
      [CARDS]:
        'cards:\n  common: { zombie: { series: default }, bat: { series: event } }\n  rare: { ghast: { series: default } }',
      [PACKS]: packs,
      'trading-cards/data/upgrades.yml': upgrades,
    })
  const UPGRADE = 'up: { required: "common:8:default", result: "rare:1:default" }'
  const createPack = (price, content) => `a:\n  trade: [${price}]\n  content: [${content}]\n`

  test('names a cycle of a pack and an upgrade, without a pack that only spends its surplus', () => {
    const packs = `${createPack('rare:1', 'common:9:default')}b: { trade: "common:1:default", content: "common:5:event" }`
    expect(listTradeErrors(packs, UPGRADE)).toEqual([
      expect.stringContaining('item-loop The cycle pack "a" → upgrade "up" → pack "a" '),
    ])
  })

  test.for([
    ['breaks even', 'rare:1', 'common:8:default', 0],
    ['breaks even with a card left over', 'rare:1', 'common:8:default, common:1:event', 1],
    ['returns cards of another series', 'rare:1', 'common:99:event', 0],
    ['loses on average', 'rare:1', 'common:15', 0],
    ['gains on average', 'rare:1', 'common:17', 1],
    ['needs a card that nothing returns', 'rare:1, common:1:event', 'common:99:default', 0],
    ['returns both parts of its price', 'rare:1, common:1:event', 'common:9:default, common:1:event', 1],
    ['returns more cards, but not its price', 'common:18:default', 'common:9:default, rare:1, common:50:event', 0],
  ])('a pack that %s', ([, price, content, errorCount]) => {
    expect(listTradeErrors(createPack(price, content), UPGRADE)).toHaveLength(errorCount)
  })

  test('finds a cycle that gains only while a series is out of season', () => {
    const scheduled = 'mode: SCHEDULED, schedule: { type: DATE, active-from: "2027-3-1", active-until: "2027-4-1" }'
    expect(listTradeErrors(createPack('rare:1', 'common:9'), UPGRADE, scheduled)).toEqual([
      expect.stringMatching(/^item-loop/),
    ])
  })
})

describe('the shop', () => {
  const listShopErrors = (
    { common = '', rare = '', zombie = '', packs = '{}', upgrades = '{}', isEnabled = true },
    files = {},
  ) =>
    listErrors({
      ...MINIMAL_CARD_FILES,
      'trading-cards/settings/general.yml': `shop-enabled: ${isEnabled}`,
      'trading-cards/data/rarities.yml': `rarities: { common: { ${common} }, rare: { ${rare} } }`,
      [SERIES]: 'default: { mode: ACTIVE }',
      [CARDS]: `cards:\n  common: { bat: { series: default }, zombie: { series: default, ${zombie} } }\n  rare: { ghast: { series: default } }`,
      [PACKS]: packs,
      'trading-cards/data/upgrades.yml': upgrades,
      ...files,
    })
  const upgrades = 'up: { required: "common:8:default", result: "rare:1:default" }'
  const createPack = (price, content = 'common:2') => `a: { price: ${price}, content: "${content}" }`

  test.for([
    ['a card that sells for more than it costs', { common: 'buy-price: 5, sell-price: 6' }, 'item-loop'],
    ['a card that sells for what it costs', { common: 'buy-price: 5, sell-price: 5' }],
    ['a card that is not for sale', { common: 'buy-price: 0, sell-price: 5' }],
    [
      "a card's price below its rarity's",
      { common: 'buy-price: 9, sell-price: 5', zombie: 'buy-price: 4' },
      'item-loop',
    ],
    [
      'a cheap card beside a valuable one',
      { common: 'buy-price: 2, sell-price: 1', zombie: 'buy-price: 99, sell-price: 50' },
    ],
    ['an upgrade that gains', { common: 'buy-price: 5, sell-price: 1', rare: 'sell-price: 41', upgrades }, 'item-loop'],
    ['an upgrade that breaks even', { common: 'buy-price: 5, sell-price: 1', rare: 'sell-price: 40', upgrades }],
    ['a pack that gains on average', { zombie: 'sell-price: 11', packs: createPack(10) }, 'item-loop'],
    ['a pack that gains only with luck', { zombie: 'sell-price: 9', packs: createPack(10) }],
    [
      'a pack whose cards gain once they are sorted',
      { zombie: 'sell-price: 8', rare: 'sell-price: 24', packs: createPack(10), upgrades },
      'item-loop',
    ],
    ['a fractional price', { common: 'sell-price: 2.5' }, 'bad-value'],
    ['a pack price that is no number', { packs: createPack('free') }, 'bad-value'],
    [
      'any price while it is off',
      { common: 'buy-price: 1, sell-price: 2.5', packs: createPack('free'), isEnabled: false },
    ],
  ])('judges %s', ([, options, code]) => {
    expect(listShopErrors(options).map((error) => error.split(' ')[0])).toEqual(code ? [code] : [])
  })

  test('accepts thousands of cards with prices of their own, in packs that lose', () => {
    const createCards = (rarityIndex) =>
      Array.from({ length: 1000 }, (_, index) => [
        `card-${index}`,
        { series: 'default', 'sell-price': 1 + index + rarityIndex, 'buy-price': 5000 },
      ])
    const packs = Array.from({ length: 30 }, (_, index) => [
      `pack-${index}`,
      { price: 9000, trade: [index % 2 ? 'rare:11' : 'common:11'], content: ['common:5', 'rare:4'] },
    ])
    const cards = { common: Object.fromEntries(createCards(0)), rare: Object.fromEntries(createCards(1)) }
    expect(
      listShopErrors({ packs: JSON.stringify(Object.fromEntries(packs)) }, { [CARDS]: JSON.stringify({ cards }) }),
    ).toEqual([])
  })

  test('names the steps of a cycle', () => {
    expect(listShopErrors({ zombie: 'sell-price: 11', packs: createPack(10) })).toEqual([
      expect.stringContaining('buying pack "a" → selling card "common/default/zombie" → buying pack "a"'),
    ])
  })
})

test.for([
  ['diamond_ore', 'diamond_ore: [{ item: diamond_ore }]', 1],
  ['ores', 'diamond_ore: [{ item: diamond_ore, chance: 0.5 }]', 1],
  ['diamond_ore', 'diamond_ore: [{ item: glowstone_dust }], glowstone: [{ item: diamond_ore }]', 1],
  ['diamond_ore', 'diamond_ore: [{ item: iron_ore }]', 0],
  ['iron_ore', 'diamond_ore: [{ item: diamond_ore }]', 0],
  ['[ores, crops, amethyst_cluster]', '', 0],
])('a source on %s with the yields { %s } has %i errors', ([target, blocks, errorCount]) => {
  const errors = listErrors({
    ...MINIMAL_LUCKY_FILES,
    'fortune.yml': `blocks: { ${blocks} }`,
    'rules.yml': `sources: [{ break: ${target}, chance: 1, lucky: wood }]`,
  })
  expect(errors).toEqual(Array(errorCount).fill(expect.stringMatching(/^item-loop What diamond_ore drops/)))
})
