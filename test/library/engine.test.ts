import { execFileSync } from 'node:child_process'
import loadItem from 'prismarine-item'
import { describe, expect, test } from 'vitest'
import { testRewardTotals } from '../../src/audit/reward-totals.ts'
import { Engine } from '../../src/engine/engine.ts'
import * as library from '../../src/library/engine.ts'

const { rules } = library.requireConfig(library.SHIPPED_CONFIGS)

test('only the main entry loads mineflayer and SQLite', () => {
  const listHeavyModules = (entry: string): string[] => {
    const script = `import(${JSON.stringify(entry)}).then(() => console.log(Object.keys(require.cache).join()))`
    const loaded = execFileSync(process.execPath, ['-e', script], { encoding: 'utf8' })
    return ['mineflayer', 'minecraft-protocol', 'better-sqlite3'].filter((name) => loaded.includes(name))
  }
  expect(listHeavyModules('dropwright/engine')).toEqual([])
  expect(listHeavyModules('dropwright')).toHaveLength(3)
})

describe('roll', () => {
  const subjects: library.Subject[] = [
    { kind: 'kill', mob: 'zombie' },
    { kind: 'break', block: 'lapis_ore', fortune: 2 },
    { kind: 'lucky', tier: 'common' },
    { kind: 'pack', pack: 'starter-pack' },
  ]
  const rollSeries = (subject: library.Subject, seed: number) => {
    const random = library.Random.fromSeed(seed)
    return Array.from({ length: 2000 }, () => library.roll(rules, subject, random)).flat()
  }

  test.each(subjects)('of a $kind repeats with its seed, and fits the exact odds', (subject) => {
    const rewards = rollSeries(subject, 1)
    expect(rollSeries(subject, 1)).toEqual(rewards)
    expect(rollSeries(subject, 2)).not.toEqual(rewards)
    expect(testRewardTotals(new Engine(rules), subject, 2000, rewards).findings).toEqual([])
  })

  test.each([undefined, null, Number.NaN, Math.random])('rejects the seed %s', (seed) => {
    expect(() => library.roll(rules, subjects[0]!, seed as never)).toThrow('Pass a seed')
  })

  test('distinguishes the vanilla yield from the configured one', () => {
    const overrides = { 'fortune.yml': { blocks: { coal_ore: [{ item: 'emerald' }] } } }
    const { rules: changed } = library.requireConfig(library.SHIPPED_CONFIGS, overrides)
    const rollFirstReward = (vanilla: boolean) =>
      library.roll(changed, { kind: 'break', block: 'coal_ore', vanilla }, 1)[0]
    expect([rollFirstReward(false), rollFirstReward(true)]).toMatchObject([{ item: 'emerald' }, { item: 'coal' }])
  })

  test('gives rewards that the caller may change', () => {
    const ore = { kind: 'break', block: 'coal_ore' } as const
    Object.assign(library.roll(rules, ore, 1)[0]!, { count: 99 })
    expect(library.roll(rules, ore, 1)).toEqual([{ kind: 'item', item: 'coal', count: 1 }])
  })
})

test('ids may have a namespace and any letter case, and an unknown id is rejected', () => {
  const getOdds = (mob: string) => library.odds(rules, { kind: 'kill', mob })
  expect(getOdds('Minecraft:Zombie')).toEqual(getOdds('zombie'))
  expect(() => getOdds('zombi')).toThrow(/Did you mean "zombie"/)
  expect(() => library.roll(rules, { kind: 'break', block: 'dimond_ore' }, 1)).toThrow(library.DropwrightError)
})

test('simulate reads ids as odds does', async () => {
  const run = (mob: string) => library.simulate(rules, { kind: 'kill', mob }, { trials: 100, seed: 1 })
  expect((await run('Minecraft:Zombie')).tables).toEqual((await run('zombie')).tables)
  await expect(run('zombi')).rejects.toThrow(/Did you mean "zombie"/)
})

test.each([{ seed: library.Random.fromSeed(1) }, { falseAlarmRate: 5 }])('simulate rejects %j', async (options) => {
  const run = library.simulate(rules, { kind: 'kill', mob: 'zombie' }, options as never)
  await expect(run).rejects.toMatchObject({ code: 'bad-argument' })
})

test.each([
  ['a config instead of its rules', () => library.odds({ rules } as never, { kind: 'kill', mob: 'zombie' })],
  ['a subject without a kind', () => library.odds(rules, 'kill zombie' as never)],
  ['a subject without its id', () => library.roll(rules, { kind: 'kill' } as never, 1)],
  ['a time as text', () => library.odds(rules, { kind: 'kill', mob: 'zombie' }, '2027-10-26' as never)],
  ['a seed instead of a state', () => new library.Random(42 as never)],
  ['a yield of millions', () => library.weighted(255, 1, 65_536)],
  ['a level as text', () => library.weighted('3' as never, 1, 1)],
  ['an object that is not a tool', () => library.weighted({ fortune: 3 } as never, 1, 1)],
])('%s is a bad argument', (_, call) => {
  expect(call).toThrow(expect.objectContaining({ code: 'bad-argument' }))
})

describe.each(['1.21.1', '26.1'])('a prismarine-item tool on %s', (version) => {
  const Item = loadItem(version)
  const createServerItem = (enchantments: { id: number; level: number }[]) => {
    const components = enchantments.length > 0 ? [{ type: 'enchantments', data: { enchantments } }] : []
    return Item.fromNotch({ itemId: 900, itemCount: 1, components, removeComponents: [] })
  }
  const EFFICIENCY = { id: 8, level: 5 }
  const FORTUNE = { id: 13, level: 3 }

  test('is accepted as a Fortune level by all five functions', () => {
    const tool = createServerItem([EFFICIENCY, FORTUNE])
    expect(library.weighted(tool, 1, 2)).toEqual(library.weighted(3, 1, 2))
    expect(library.binomial(tool, 1).values).toEqual([1, 2, 3, 4, 5, 6, 7])
    expect(library.discrete(tool, 1, 2).values).toEqual([1, 2, 3, 4, 5])
    expect(library.bonusChanceDivisor(tool, 10, 2).chanceOf(Boolean)).toBe(0.25)
    expect(library.bonusChanceFixed(tool, 0.125, 0.125).chanceOf(Boolean)).toBe(0.5)
  })

  test('is level 0 without Fortune', () => {
    expect(
      [createServerItem([]), createServerItem([EFFICIENCY]), null].map((tool) => library.fortuneLevel(tool)),
    ).toEqual([0, 0, 0])
  })

  test('may have its enchants assigned directly', () => {
    const tool = new Item(900, 1)
    tool.enchants = [{ name: 'fortune', lvl: 2 }]
    expect(library.fortuneLevel(tool)).toBe(2)
  })

  test("is decoded with the server's registry when that is passed", () => {
    const registry = [...Array<string>(8).fill('pack:other'), 'minecraft:fortune']
    expect(library.fortuneLevel(createServerItem([EFFICIENCY, FORTUNE]), registry)).toBe(5)
  })
})
