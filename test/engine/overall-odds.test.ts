import { describe, expect, test } from 'vitest'
import { requireConfig } from '../../src/config/load.ts'
import { SHIPPED_CONFIGS } from '../../src/config/paths.ts'
import { Engine } from '../../src/engine/engine.ts'
import { tapAndOpen } from '../../src/engine/odds/odds-model.ts'
import { computeOdds } from '../../src/engine/odds/odds.ts'
import { Random } from '../../src/engine/random.ts'
import { getCardPath } from '../../src/engine/rewards.ts'
import { BY_ALEX, CARDS, createCard, createKillEvent, createRules } from './fixtures.ts'

const ZOMBIE = { kind: 'kill', mob: 'zombie' } as const

describe('the default config', () => {
  const engine = new Engine(requireConfig(SHIPPED_CONFIGS).rules)

  test('gives most legendary cards through lucky drops', () => {
    const { expected, routes, overall, tables } = computeOdds(engine, ZOMBIE, 0)
    expect(Math.round(1 / tables.rarity.legendary)).toBe(605_055)
    expect(Math.round(1 / expected.cards.legendary)).toBe(37_171)
    expect(routes.direct.cards.legendary + routes['lucky common'].cards.legendary).toBeCloseTo(
      expected.cards.legendary,
      15,
    )

    // The 4 legendary and 5 very rare cards decide the wait, and one kill almost never leads to two of them.
    const [legendary, veryRare] = [expected.cards.legendary / 4, expected.cards['very-rare'] / 5]
    let referenceMean = 0
    for (const [i, legendarySubsets] of [1, -4, 6, -4, 1].entries()) {
      for (const [j, veryRareSubsets] of [1, -5, 10, -10, 5, -1].entries()) {
        if (i + j > 0) referenceMean -= (legendarySubsets * veryRareSubsets) / (i * legendary + j * veryRare)
      }
    }
    expect(overall.completion.default.events / referenceMean).toBeCloseTo(1, 4)
    expect(overall.completion.default.error).toBeLessThan(10)
  })

  test('gives rare cards for bosses, also when they are named as a group', () => {
    const { expected, tables, group } = computeOdds(engine, { kind: 'kill', mob: 'boss' }, 0)
    expect([tables.rarity.rare, group]).toEqual([undefined, 'boss'])
    expect(expected.cards.rare).toBeCloseTo(0.08, 1)
  })
})

/** Returns a function that kills a zombie as one player, and opens every lucky drop and pack that the kill wins. */
function createPlayer(engine, random) {
  let droughts
  const open = (reward) => {
    if (reward.kind !== 'lucky' && reward.kind !== 'pack') return reward
    return Array.from({ length: reward.count }, () =>
      reward.kind === 'lucky'
        ? tapAndOpen(engine, reward.tier, 0, random)
        : engine.roll({ kind: 'pack', pack: reward.pack, ...BY_ALEX }, random),
    ).flatMap(({ rewards }) => rewards.flatMap(open))
  }
  return () => {
    const outcome = engine.roll(createKillEvent('zombie', { droughts }), random)
    droughts = outcome.droughts
    return outcome.rewards.flatMap(open)
  }
}

function createRoutedRules(cards, packChance = 0.05) {
  const rules = createRules({ chances: { ...CARDS.chances, hostile: 60_000 }, ...cards })
  const dragon = {
    kind: 'card',
    rarity: 'legendary',
    series: 'base',
    id: 'dragon',
    shiny: false,
    count: 1,
    fromSource: true,
  }
  const sources = [
    { chance: 0.1, reward: { kind: 'lucky', tier: 'wood', count: 2 } },
    { chance: packChance, reward: { kind: 'pack', pack: 'starter', count: 1 } },
    { chance: 0.01, reward: dragon },
  ]
  return { ...rules, sources: sources.map((source) => ({ on: 'kill', targets: ['zombie'], ...source })) }
}

const MANY_CARDS = [...CARDS.cards, ...Array.from({ length: 20 }, (_, index) => createCard('common', `c${index}`))]
const MULTI_CARD_POOL = {
  mob: 'zombie',
  chance: 30_000,
  minRolls: 1,
  maxRolls: 4,
  entries: [
    { pick: 'rarity', id: 'common', weight: 20 },
    { pick: 'card', id: 'fox', weight: 2 },
    { pick: 'rarity', id: 'legendary', weight: 1 },
  ],
}
const PITY = [
  { rarity: 'legendary', hard: 40 },
  { rarity: 'rare', soft: { after: 3, step: 0.1 } },
]
const MORE_LEGENDARIES = [...CARDS.cards, createCard('legendary', 'warden'), createCard('legendary', 'wither')]

describe.each([
  ['few cards', createRoutedRules({}), true],
  ['a pool that drops several cards', createRoutedRules({ pools: [MULTI_CARD_POOL] }), true],
  ['many cards, mostly from packs', createRoutedRules({ cards: MANY_CARDS }, 0.5), false],
  ['pity', createRoutedRules({ pity: PITY }), false],
  [
    'pity and a pool that drops several cards',
    createRoutedRules({ pity: PITY, cards: MORE_LEGENDARIES, pools: [MULTI_CARD_POOL] }),
    false,
  ],
])('seeded rolls with %s', (title, rules, isExact) => {
  const engine = new Engine(rules)
  const { expected, overall } = computeOdds(engine, ZOMBIE, 0)

  /** Returns the mean of `samples`, and four standard errors. */
  function summarize(samples) {
    const mean = samples.reduce((a, b) => a + b) / samples.length
    const variance = samples.reduce((sum, sample) => sum + (sample - mean) ** 2, 0) / samples.length
    return { mean, margin: 4 * Math.sqrt(variance / samples.length) }
  }

  test('match the expected counts', () => {
    const kill = createPlayer(engine, Random.fromSeed(title))
    const kills = Array.from({ length: 40_000 }, kill)
    expect(Object.keys(expected.items)).toEqual(['torch', 'diamond'])
    for (const [key, expectedMean] of Object.entries({ ...expected.cards, ...expected.items })) {
      const { mean, margin } = summarize(
        kills.map((rewards) =>
          rewards.reduce((sum, { rarity, item, count }) => sum + ((rarity ?? item) === key ? count : 0), 0),
        ),
      )
      expect(Math.abs(mean - expectedMean), key).toBeLessThan(margin)
    }
  })

  test('match the waiting times and the series completion', () => {
    const random = Random.fromSeed(title)
    const paths = rules.cards.cards.filter(({ series }) => series === 'base').map(getCardPath)
    const runs = Array.from({ length: 1500 }, () => {
      const kill = createPlayer(engine, random)
      const firstKills = new Map()
      for (let killCount = 1; !paths.every((path) => firstKills.has(path)); killCount++) {
        for (const card of kill().filter(({ kind }) => kind === 'card')) {
          for (const key of ['any', card.rarity, getCardPath(card)]) firstKills.getOrInsert(key, killCount)
        }
      }
      return firstKills
    })

    const { events, error } = overall.completion.base
    const { mean, margin } = summarize(runs.map((run) => Math.max(...paths.map((path) => run.get(path)))))
    expect(error === 0).toBe(isExact)
    expect(Math.abs(mean - events)).toBeLessThan(margin + Math.min(error, 0.02 * events))

    const targets = { any: overall.any, ...overall.rarity, ...overall.card }
    for (const key of ['any', 'rare', 'legendary', 'rare/base/fox', 'legendary/base/dragon']) {
      for (const percent of [50, 90]) {
        const getFraction = (limit) => runs.filter((run) => run.get(key) <= limit).length / runs.length
        const quantile = targets[key].events[percent]
        const tolerance = 4 * Math.sqrt((percent * (100 - percent)) / runs.length)
        expect(100 * getFraction(quantile), key).toBeGreaterThan(percent - tolerance)
        expect(100 * getFraction(quantile - 1), key).toBeLessThan(percent + tolerance)
      }
    }
  })
})

test('two cards that only hard pity gives are complete when it fires, not at the Poisson mean', () => {
  const pool = { ...MULTI_CARD_POOL, chance: 1e-3, maxRolls: 1, entries: MULTI_CARD_POOL.entries.slice(1) }
  const pity = ['rare', 'legendary'].map((rarity) => ({ rarity, hard: 1000 }))
  const engine = new Engine({ ...createRules({ pools: [pool], pity }), sources: [] })
  const { events, error } = computeOdds(engine, ZOMBIE, 0).overall.completion.base
  expect(Math.abs(events - 1000)).toBeLessThan(error)
  expect(error).toBeLessThan(30)
})
