import { describe, expect, test } from 'vitest'
import { DropwrightError } from '../../src/common/error.ts'
import type { CardRules, DropPool, Schedule } from '../../src/engine/cards/rules.ts'
import { isScheduled } from '../../src/engine/cards/schedule.ts'
import type { KillEvent } from '../../src/engine/events.ts'
import { computeOdds } from '../../src/engine/odds/odds.ts'
import { closeTo } from './close-to.ts'
import { BY_ALEX, CARDS, getCards, createEngine, createKillEvent, rollMany, createSeries } from './fixtures.ts'

function getKillTables(mob: string, cards?: Partial<CardRules>, mobName?: string) {
  return computeOdds(createEngine(cards), { kind: 'kill', mob, mobName }, 0).tables
}

describe('a kill', () => {
  test("rolls the group's chance, then a rarity by weight, then an active card", () => {
    expect(getKillTables('zombie')).toEqual({
      rarity: closeTo({ common: 0.16, rare: 0.038, legendary: 0.002, none: 0.8 }),
      card: closeTo({
        'common/base/pig': 0.08,
        'common/base/bat': 0.08,
        'rare/base/fox': 0.038,
        'legendary/base/dragon': 0.002,
        none: 0.8,
      }),
      shiny: closeTo({ plain: 0.99, shiny: 0.01 }),
    })
  })

  test.each<[string, string, Partial<CardRules>, Record<string, number>]>([
    ['a chance of 0 never drops', 'zombie', { chances: { ...CARDS.chances, hostile: 0 } }, { none: 1 }],
    ['a chance of 100,000 always drops', 'wither', {}, { rare: 2 / 3, legendary: 1 / 3 }],
    [
      'a chance may be a decimal',
      'cow',
      { chances: { ...CARDS.chances, passive: 0.5 } },
      { common: 5e-6, none: 1 - 5e-6 },
    ],
    ['a group that no rarity lists drops nothing', 'wolf', {}, { none: 1 }],
    ['a mob in no group is in "all"', 'constructor', {}, { common: 0.05, none: 0.95 }],
    ['an empty rarity drops nothing', 'wither', { cards: CARDS.cards.slice(0, -1) }, { rare: 2 / 3, none: 1 / 3 }],
    [
      'boss-drop always drops',
      'wither',
      { bossRarity: 'common', chances: { ...CARDS.chances, boss: 0 } },
      { common: 1 },
    ],
  ])('%s', (_name, mob, cards, expected) => {
    expect(getKillTables(mob, cards).rarity).toEqual(closeTo(expected))
  })

  test('only a card with a shiny version is ever shiny', () => {
    const cards = CARDS.cards.map((card) => ({ ...card, hasShiny: card.id === 'dragon' }))
    expect(getKillTables('wither', { cards, shinyChance: 100_000 }).shiny).toEqual(
      closeTo({ plain: 2 / 3, shiny: 1 / 3 }),
    )
  })

  test.each<[string, Partial<CardRules>, Partial<KillEvent>, string[]]>([
    ['no restriction', {}, {}, ['card', 'lucky']],
    ['a blacklisted player', { players: { whitelist: false, names: ['ALEX'] } }, {}, ['lucky']],
    ['a whitelisted player', { players: { whitelist: true, names: ['Alex'] } }, {}, ['card', 'lucky']],
    ['a world that is not on the whitelist', { worlds: { whitelist: true, names: ['minecraft:the_end'] } }, {}, []],
    ['a spawner mob', {}, { fromSpawner: true }, []],
    ['a spawner mob that is allowed', { blockSpawnerMobs: false }, { fromSpawner: true }, ['card', 'lucky']],
    ['card drops toggled off', {}, { paused: 'toggle' }, ['lucky']],
    ['the farm limit', {}, { paused: 'farm-limit' }, []],
  ])('with %s', (_name, cards, overrides, expectedKinds) => {
    const rewards = rollMany(createEngine(cards), createKillEvent('zombie', overrides)).flatMap(
      (outcome) => outcome.rewards,
    )
    expect(new Set(rewards.map(({ kind }) => kind))).toEqual(new Set(expectedKinds))
  })

  test("in PvP drops the victim's card, which is never shiny, unless the victim is the killer", () => {
    const engine = createEngine({
      playerCards: { series: 'retired', chance: 1_000_000 },
      shinyChance: 100_000,
    })
    const rollCards = (overrides: Partial<KillEvent>) =>
      getCards(rollMany(engine, createKillEvent('player', overrides), 1))
    expect(rollCards({ mobName: 'Sam' })).toMatchObject([{ id: 'sam', shiny: false }])
    expect(rollCards({ mobName: 'Pig' })).toEqual([])
    expect(rollCards({ mobName: 'Sam', player: { uuid: '', name: 'Sam' } })).toEqual([])
  })
})

describe('a custom pool', () => {
  const entries: DropPool['entries'] = [
    { pick: 'card', id: 'dragon', weight: 1 },
    { pick: 'rarity', id: 'common', weight: 2 },
    { pick: 'card', id: 'dodo', weight: 1 },
  ]
  const pools: DropPool[] = [{ mob: 'zombie', mobName: 'King', chance: 50_000, minRolls: 1, maxRolls: 2, entries }]

  test('rolls several times, and a roll of an inactive card drops nothing', () => {
    const tables = getKillTables('zombie', { pools }, ' King ')
    expect(tables.cards).toEqual(closeTo({ 0: 37 / 64, 1: 18 / 64, 2: 9 / 64 }))
    expect(tables.rarity).toEqual(closeTo({ common: 16 / 64, legendary: 11 / 64, none: 37 / 64 }))
  })

  test("applies only to its mobName, and defaults to the group's chance", () => {
    expect(getKillTables('zombie', { pools }, 'Pawn')).toEqual(getKillTables('zombie'))
    const unnamedPools = [{ mob: 'zombie', minRolls: 1, maxRolls: 1, entries: entries.slice(0, 1) }]
    expect(getKillTables('zombie', { pools: unnamedPools }, 'Pawn').rarity).toEqual(
      closeTo({ legendary: 0.2, none: 0.8 }),
    )
  })
})

describe('packs and upgrades', () => {
  const engine = createEngine({ shinyChance: 100_000 })

  test('a pack contains its batches, even from a named series that is inactive', () => {
    for (const outcome of rollMany(engine, { kind: 'pack', ...BY_ALEX, pack: 'starter' }, 20)) {
      const cards = getCards([outcome])
      expect(cards.reduce((sum, { count }) => sum + count, 0)).toBe(5)
      expect(cards.at(-1)).toMatchObject({ id: 'sam', count: 1, shiny: true })
    }
  })

  test('an upgrade gives its whole result, stacked and never shiny', () => {
    const outcomes = rollMany(engine, { kind: 'upgrade', ...BY_ALEX, upgrade: 'up' }, 3)
    expect(getCards(outcomes)).toMatchObject(Array(3).fill({ id: 'fox', count: 2, shiny: false }))
  })

  test('an unknown pack throws a DropwrightError', () => {
    expect(() => rollMany(engine, { kind: 'pack', ...BY_ALEX, pack: 'gone' })).toThrow(DropwrightError)
  })
})

describe('a schedule', () => {
  test.each<[Schedule['type'], number[], number[], string, string[], string[]]>([
    ['date', [2026, 10, 1, 0], [2026, 11, 1, 0], 'UTC', ['2026-10-01T00:00'], ['2026-11-01T00:00', '2027-10-15T00:00']],
    ['yearly', [12, 20, 0], [1, 7, 0], 'Asia/Tokyo', ['2026-12-19T15:00', '2031-01-03T00:00'], ['2026-12-19T14:59']],
    ['monthly', [28, 0], [2, 0], 'UTC', ['2027-02-28T00:00', '2027-03-01T23:59'], ['2027-03-02T00:00']],
    ['weekly', [6, 0], [1, 0], 'UTC', ['2027-01-02T00:00', '2027-01-03T23:59'], ['2027-01-04T00:00']],
    ['daily', [1080], [1200], 'Europe/Berlin', ['2027-01-10T18:30', '2027-07-10T16:00'], ['2027-07-10T18:30']],
  ])('%s', (type, from, until, timeZone, activeTimes, inactiveTimes) => {
    const isActive = (time: string) => isScheduled({ type, from, until, timeZone }, Date.parse(`${time}Z`))
    expect([...activeTimes, ...inactiveTimes].filter(isActive)).toEqual(activeTimes)
  })

  // In 2027, Berlin skips 02:00 to 03:00 on 28 March, and repeats it on 31 October.
  test.each([
    ['2027-03-28', [false, false, false, false]],
    ['2027-10-31', [true, false, true, false]],
  ])('follows the wall clock through the daylight-saving change on %s', (date, expected) => {
    const schedule: Schedule = { type: 'daily', from: [120], until: [150], timeZone: 'Europe/Berlin' }
    const times = ['00:00', '00:30', '01:00', '01:30'].map((time) => Date.parse(`${date}T${time}Z`))
    expect(times.map((at) => isScheduled(schedule, at))).toEqual(expected)
  })

  test('is evaluated at the time of the event', () => {
    const morningSeries = createSeries('retired', { type: 'daily', from: [0], until: [720], timeZone: 'UTC' })
    const engine = createEngine({ series: [createSeries('base', true), morningSeries] })
    const dropsSam = (hour: number) =>
      getCards(rollMany(engine, createKillEvent('wither', { at: hour * 3_600_000 }))).some(({ id }) => id === 'sam')
    expect([1, 13, 25].map(dropsSam)).toEqual([true, false, true])
  })
})
