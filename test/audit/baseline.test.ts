import * as fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { serializeBaseline } from '../../src/audit/baseline/baseline-file.ts'
import { compareBaselines, createBaseline } from '../../src/audit/baseline/baseline.ts'
import { diffRules } from '../../src/audit/baseline/diff-rules.ts'
import { diffTables } from '../../src/audit/baseline/diff-tables.ts'
import { createRulesSnapshot } from '../../src/audit/baseline/rules-snapshot.ts'
import { formatComparison } from '../../src/audit/text/comparison-text.ts'
import { requireConfig } from '../../src/config/load.ts'
import { SHIPPED_CONFIGS } from '../../src/config/paths.ts'
import { getPrizeNames } from '../../src/engine/odds/lucky-tables.ts'
import { ADVANCED, CARDS, createCard, createRules, createSeries, RULES } from '../engine/fixtures.ts'

const OCTOBER = { type: 'yearly', from: [10, 1, 0], until: [11, 1, 0], timeZone: 'UTC' }
const WEEKEND = { type: 'weekly', from: [5, 1080], until: [1, 0], timeZone: 'UTC' }
const BOOK = { kind: 'item', item: 'enchanted_book', count: 1 }

function editRules(rules, edit) {
  const copy = structuredClone(rules)
  edit(copy)
  return copy
}

const compareRules = (before, after, tolerance = 0) =>
  compareBaselines(createBaseline(before), createBaseline(after), tolerance)
const compareEdit = (rules, edit, tolerance = 0) => compareRules(rules, editRules(rules, edit), tolerance)

/** Sets the optional keys of the rules. Every weighted choice has two reachable options, so that each weight matters. */
const FULL_RULES = editRules(RULES, (rules) => {
  const { cards, lucky, fortune } = rules
  const cardDetails = { info: 'a', about: 'b', modelData: 1, buyPrice: 5, sellPrice: 2 }
  Object.assign(cards.cards[0], cardDetails, { spelling: { rarity: 'Common', series: 'Base', id: 'Pig' } })
  Object.assign(cards.series[1], { active: OCTOBER, completionCommands: ['say <player>'] })
  for (const rarity of cards.rarities) {
    Object.assign(rarity, { weights: { hostile: 3, neutral: 2, all: 1 }, completionCommands: ['say <player>'] })
  }
  Object.assign(cards.packs[0], { spelling: 'Starter', trade: [{ rarity: 'common', count: 5, series: 'base' }] })
  const entries = ['pig', 'fox'].map((id) => ({ pick: 'card', id, weight: 1 }))
  Object.assign(cards, {
    bossRarity: 'rare',
    pools: [{ mob: 'cow', mobName: 'Bessie', chance: 500, minRolls: 1, maxRolls: 2, entries }],
    pity: [{ rarity: 'rare', hard: 50, soft: { after: 20, step: 0.01 } }],
    playerCards: { series: 'retired', chance: 1000 },
    players: { whitelist: false, names: ['Sam'] },
    worlds: { whitelist: false, names: ['minecraft:the_end'] },
  })
  const prize = { ...BOOK, name: 'Tome', lore: ['Old'], enchantments: { mending: 1 }, modelData: 2, label: 'a tome' }
  for (const tier of lucky.tiers) tier.prizes.push({ weight: 1, prize: structuredClone(prize) })
  lucky.chances = structuredClone(ADVANCED)
  const chance = { formula: 'table', chances: [0.1, 0.2, 0.3, 0.4, 0.5] }
  const otherwise = { item: 'coal', amount: { formula: 'uniform', min: 1, max: 2 } }
  Object.assign(fortune.yields[0].drops[0], { chance, otherwise })
  const reward = { kind: 'card', rarity: 'rare', series: 'base', id: 'fox', shiny: false, count: 1, fromSource: true }
  rules.sources.push(
    { on: 'fish', targets: ['all'], chance: 1e-12, reward },
    { on: 'chest', targets: ['simple_dungeon'], chance: 1, reward: { kind: 'lucky', tier: 'iron', count: 1 } },
  )
  const conditions = { regions: ['spawn'], dimensions: ['a'], biomes: ['b'], mobs: ['cow'], ranks: ['vip'] }
  Object.assign(rules, {
    regions: [{ id: 'spawn', dimension: 'minecraft:overworld', x: [-9, 9], y: [0, 9], z: [-9, 9] }],
    modifiers: [
      { name: 'Bonus', ...conditions, schedule: WEEKEND, multiplier: 2, perLootingLevel: 0.1, appliesTo: ['cards'] },
    ],
    ignoreWolfKills: true,
    farmLimit: { kills: 200, radius: 16, seconds: 1800 },
    futureKey: { prices: [{ coins: 10 }] },
  })
})

describe('mutating one key of the rules', () => {
  const COSMETIC_KEYS = [
    'announcements',
    'cards.broadcastCompletions',
    ...['about', 'info', 'modelData', 'name', 'type'].map((key) => `cards.cards.${key}`),
    'cards.packs.name',
    'cards.rarities.color',
    'cards.rarities.name',
    'cards.series.colors',
    'cards.series.name',
    'cards.style',
    ...['display', 'progress', 'sounds', 'tiers.color', 'tiers.name', 'tiers.particle'].map((key) => `lucky.${key}`),
    'lucky.tiers.material',
    'lucky.tiers.prizes.prize.label',
    'modifiers.name',
  ]

  function listLeafPaths(value, path = []) {
    if (typeof value !== 'object') return [path]
    return Object.entries(value).flatMap(([key, child]) => listLeafPaths(child, [...path, key]))
  }

  function mutateValue(value, amount) {
    if (typeof value === 'boolean') return !value
    if (typeof value === 'string') return `${value}${amount}`
    return Number.isInteger(value) ? value + amount : value * (1 + amount / 1e6)
  }

  const getKeyPath = (path) => path.filter((key) => !/^\d+$/.test(key)).join('.')
  const { rules: defaultRules } = requireConfig(SHIPPED_CONFIGS)

  test.each([
    // The default config has weights without an effect, such as those of its lucky drops' highest tier.
    ['the default config', defaultRules, /mobGroups|weights|rows/, 1],
    ['rules with every optional key', FULL_RULES, /^$/, 4],
  ])('of %s fails the check unless the key is cosmetic', async (_title, rules, skippedPattern, numRuns) => {
    const baseline = JSON.parse(serializeBaseline(createBaseline(rules)))
    const pathsByKey = Map.groupBy(listLeafPaths(rules), getKeyPath)
    expect(pathsByKey.size).toBeGreaterThan(80)
    for (const [keyPath, paths] of pathsByKey) {
      if (skippedPattern.test(keyPath)) continue
      const isCosmetic = COSMETIC_KEYS.some((key) => `${keyPath}.`.startsWith(`${key}.`))
      const property = fc.property(fc.constantFrom(...paths), fc.integer({ min: 1, max: 5 }), (path, amount) => {
        const mutated = editRules(rules, (copy) => {
          const parent = path.slice(0, -1).reduce((node, key) => node[key], copy)
          parent[path.at(-1)] = mutateValue(parent[path.at(-1)], amount)
        })
        // The engine rejects some mutations, such as an unknown formula, so tables are computed only if needed.
        const passed =
          diffRules(baseline.rules, createRulesSnapshot(mutated), 0).length === 0 &&
          compareBaselines(baseline, createBaseline(mutated)).passed
        expect(passed, path.join('.')).toBe(isCosmetic)
      })
      await fc.assert(property, { seed: 15, numRuns })
    }
  })
})

describe('a comparison', () => {
  test('ignores scaled weights and the order of lists', () => {
    const comparison = compareEdit(FULL_RULES, ({ cards, lucky, sources }) => {
      for (const prize of lucky.tiers[0].prizes) prize.weight *= 3
      for (const list of [cards.cards, sources, lucky.tiers[0].prizes]) list.reverse()
    })
    expect(comparison).toEqual({ passed: true, ruleChanges: [], changes: [] })
  })

  test('detects reordered commands, and a changed weight in simple mode', () => {
    expect(compareEdit(RULES, ({ lucky }) => lucky.tiers[0].prizes[1].prize.commands.reverse()).ruleChanges).toEqual([
      expect.objectContaining({ after: ['say bye', 'say hi'] }),
    ])
    expect(compareEdit(RULES, ({ lucky }) => lucky.chances.rows[0][2]++).passed).toBe(false)
  })

  test('names each changed rule, and applies the tolerance to chances but not to prices', () => {
    const edit = (rules) => {
      rules.cards.packs[0].trade[0].count = 4
      rules.cards.players.names = ['Alex', 'Sam']
      rules.cards.chances.hostile = 20_100
      rules.modifiers[0].schedule.from = [6, 30]
      rules.modifiers[0].multiplier = 2.01
      delete rules.farmLimit
    }
    expect(formatComparison(compareEdit(FULL_RULES, edit, 0.5)).split('\n')).toEqual([
      'rules',
      '  cards.packs[starter].trade[common base].count: 5 -> 4',
      '  cards.players.names: added ["Alex"]',
      expect.stringContaining('"weekly from friday 18:00 until monday 00:00 UTC" -> "weekly from saturday 00:30 until'),
      '  farmLimit: removed {"kills":200,"radius":16,"seconds":1800}',
      '',
      '4 rules and 0 odds tables changed.',
    ])
  })

  test('lists each added modifier, and compares a new source with a count of 0', () => {
    const { ruleChanges, changes } = compareEdit(RULES, (rules) => {
      rules.modifiers = [{ ranks: ['vip'], multiplier: 2, appliesTo: ['cards'] }]
      rules.sources.push({ ...rules.sources[0], on: 'fish', targets: ['all'] })
    })
    expect(ruleChanges.map(({ path }) => path)).toEqual(['sources[fish all wood]', 'modifiers[vip]'])
    expect(changes).toMatchObject([
      { table: 'fish: lucky wood', result: '0', before: 1, after: 0.75 },
      { table: 'fish: lucky wood', result: '1', before: 0, after: 0.25 },
    ])
  })

  test('of one subject covers the lucky drops that it wins, and its cards through every route', () => {
    const edited = editRules(RULES, ({ lucky }) => (lucky.chances.rows[0][1] *= 2))
    const [before, after] = [RULES, edited].map((rules) => createBaseline(rules, [{ kind: 'kill', mob: 'zombie' }]))
    const { ruleChanges, changes } = compareBaselines(before, after)
    expect(ruleChanges).toEqual([])
    expect(new Set(changes.map(({ table }) => table))).toEqual(
      new Set(['kill zombie: a card through every route', 'lucky wood: prize', 'lucky wood: rarity']),
    )
  })

  test('has a relative tolerance, which also detects changes to rare drops', () => {
    const changes = diffTables({ t: { rare: 1e-9, none: 0.5 } }, { t: { rare: 2e-9, none: 0.52 } }, 0.05)
    expect(changes.map(({ result }) => result)).toEqual(['rare'])
  })

  test('lists the results that moved, appeared and vanished, once for a mob group', () => {
    const cards = [...CARDS.cards.slice(0, -1), createCard('legendary', 'warden')]
    const { changes } = compareRules(RULES, createRules({ cards, chances: { ...CARDS.chances, hostile: 21_000 } }))
    expect(changes.map(({ change, table, result }) => `${change} ${table} ${result}`)).toEqual(
      expect.arrayContaining([
        'vanished kill boss: card legendary/base/dragon',
        'appeared kill boss: card legendary/base/warden',
      ]),
    )
    expect(changes.filter(({ table, result }) => table.endsWith('rarity') && result === 'none')).toMatchObject([
      { change: 'moved', table: 'kill hostile: rarity', otherTables: ['kill husk: rarity', 'kill zombie: rarity'] },
    ])
  })

  test('detects swapped weights of prizes that differ only in enchantments or lore', () => {
    for (const details of [{ enchantments: { mending: 1 } }, { lore: ['Soulbound'] }]) {
      const [before, after] = [
        [{ ...BOOK, ...details }, BOOK],
        [BOOK, { ...BOOK, ...details }],
      ].map(([rare, common]) =>
        editRules(RULES, ({ lucky }) => {
          lucky.tiers[2].prizes = [
            { weight: 1, prize: rare },
            { weight: 99, prize: common },
          ]
        }),
      )
      expect(formatComparison(compareRules(before, after))).toMatch(/(mending 1|Soulbound).* 1% +-> +99%/)
    }
  })
})

describe('a scheduled series', () => {
  const addSeries = (rules, id) =>
    editRules(rules, ({ cards }) => {
      cards.series.push(createSeries(id, OCTOBER))
      cards.cards.push(createCard('rare', `${id}-card`, id))
    })
  const autumnRules = addSeries(RULES, 'autumn')

  test('is compared with the odds out of season when it is added, and without other scheduled series', () => {
    const { changes } = compareRules(autumnRules, addSeries(autumnRules, 'winter'))
    expect(changes.filter(({ table }) => table.startsWith('kill hostile'))).toMatchObject([
      { table: 'kill hostile (winter in season): card', result: 'rare/base/fox', after: expect.closeTo(0.019, 9) },
      { table: 'kill hostile (winter in season): card', result: 'rare/winter/winter-card', change: 'appeared' },
    ])
    expect(changes.filter(({ table }) => !table.includes('winter'))).toEqual([])
  })

  test('does not repeat the changes that apply all year', () => {
    const { changes } = compareEdit(autumnRules, ({ cards }) => (cards.chances.hostile = 21_000))
    expect(changes.filter(({ table }) => table.includes('in season')).map(({ result }) => result)).toEqual([
      'rare/autumn/autumn-card',
    ])
  })
})

test("a baseline's tables sum to 1", () => {
  const { tables } = createBaseline(FULL_RULES)
  expect(Object.keys(tables)).toEqual(
    expect.arrayContaining([
      'kill zombie: lucky wood',
      'break wheat --fortune 3: wheat',
      'pack starter: cards',
      'upgrade up: rarity',
      'chest simple_dungeon: lucky iron',
    ]),
  )
  for (const table of Object.values(tables)) expect(Object.values(table).reduce((a, b) => a + b)).toBeCloseTo(1, 12)
})

test('prize names include the display name, the enchantments and the series', () => {
  const prizes = [
    { ...BOOK, name: '<gold>Tome', enchantments: { unbreaking: 3, mending: 1 } },
    { kind: 'card', rarity: 'rare', series: 'base', count: 2 },
    BOOK,
    BOOK,
  ].map((prize) => ({ weight: 1, prize }))
  expect(getPrizeNames({ id: 'gold', prizes })).toEqual([
    'gold/1 enchanted_book "Tome" (mending 1, unbreaking 3)',
    'gold/2 rare card of base',
    'gold/1 enchanted_book',
    'gold/1 enchanted_book #2',
  ])
})
