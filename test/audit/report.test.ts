import { parseHTML } from 'linkedom'
import { expect, test } from 'vitest'
import { audit } from '../../src/audit/audit.ts'
import { renderReport } from '../../src/audit/report/report.ts'
import { CARDS, LUCKY, RULES, createRules } from '../engine/fixtures.ts'
import { createPopulatedLedger } from './ledger-fixture.ts'

function createTextQuery(page: string) {
  const { document } = parseHTML(page)
  return (selector: string): string[] => [...document.querySelectorAll(selector)].map((node) => node.textContent ?? '')
}

test("shows each system's odds and the audit, without scripts or external resources", () => {
  const queryTexts = createTextQuery(renderReport(RULES, 0, audit(createPopulatedLedger(20).ledger)))
  expect(queryTexts('h2')).toEqual([
    'The ledger passes its audit',
    'Cards',
    'How lucky drops and packs are won',
    'Booster packs',
    'Lucky drops',
    'Fortune yields',
    'Observed rates',
    'Gallery',
  ])
  // A zombie's common cards: 0.2 × 0.8 directly, and 0.25 × 0.3 × 2 in lucky drops.
  expect(queryTexts('td')).toContain('common1 in 3.23direct 51.6%lucky wood 48.4%')
  expect(queryTexts('.yields tr')).toEqual(expect.arrayContaining(['ours11.171.51.9', 'vanilla11.331.752.2']))
  expect(queryTexts('svg[aria-label^="95% interval"]').length).toBeGreaterThan(10)
  expect(queryTexts('script, link, [src]:not([src^="data:image/png;"]), [href]')).toEqual([])
})

test('a failed audit lists its problems before the odds', () => {
  const result = audit(createPopulatedLedger(1).ledger)
  const replayFaults = { count: 1, rows: [{ id: 4, problem: 'it cannot be replayed' }] }
  const queryTexts = createTextQuery(renderReport(RULES, 0, { ...result, passed: false, replayFaults }))
  expect(queryTexts('h2')[0]).toBe('The ledger fails its audit')
  expect(queryTexts('.verdict.failed li')).toEqual(['event 4: it cannot be replayed'])
})

const SEASON_RULES = {
  ...RULES,
  sources: [
    { on: 'fish', targets: ['all'], chance: 0.05, reward: { kind: 'lucky', tier: 'wood', count: 1 } },
    { on: 'chest', targets: ['simple_dungeon'], chance: 0.6, reward: { kind: 'pack', pack: 'starter', count: 2 } },
  ],
  modifiers: [
    { name: '<b>VIP', ranks: ['vip'], multiplier: 1.25, appliesTo: ['cards'] },
    {
      name: 'Weekend',
      schedule: { type: 'weekly', from: [6, 0], until: [1, 0], timeZone: 'UTC' },
      multiplier: 2,
      appliesTo: ['sources'],
    },
  ],
}

test('shows the sources of fish and chests, and the odds without and with each modifier', () => {
  const queryTexts = createTextQuery(renderReport(SEASON_RULES, Date.parse('2027-01-06')))
  expect(queryTexts('tr')).toEqual(
    expect.arrayContaining([
      'Wood lucky dropfish5%1 in 20',
      '2 × Starterchest simple_dungeon60%1 in 1.67',
      // 0.2 × 0.8, and 1.25 times that.
      'common1 in 6.251 in 5',
      'Wood lucky dropfish5%10%',
      '2 × Starterchest simple_dungeon60%100%',
    ]),
  )
  expect(queryTexts('h3')).toContain('<b>VIP')
  expect(queryTexts('.rows .label')).toEqual(expect.arrayContaining(['fish', 'chest simple_dungeon']))
})

test('names a scheduled modifier that the figures include, and does not apply it twice', () => {
  const queryTexts = createTextQuery(renderReport(SEASON_RULES, Date.parse('2027-01-09')))
  expect(queryTexts('header p')[0]).toContain('The figures include Weekend (× 2).')
  expect(queryTexts('tr')).toEqual(
    expect.arrayContaining(['Wood lucky dropfish10%1 in 10', 'Wood lucky dropfish5%10%']),
  )
})

test('omits disabled systems', () => {
  expect(
    createTextQuery(renderReport({ ...RULES, cards: undefined, fortune: undefined, sources: [] }, 0))('h2'),
  ).toEqual(['Lucky drops'])
})

test('escapes HTML in text from the config', () => {
  const name = '<img src=x> "Tom & Jerry" 龍'
  const rules = createRules(
    {
      rarities: CARDS.rarities.map((rarity) => ({ ...rarity, name })),
      pools: [
        {
          mob: 'zombie',
          mobName: name,
          minRolls: 1,
          maxRolls: 1,
          entries: [{ pick: 'card', id: 'pig', weight: 1 }],
        },
      ],
    },
    { tiers: LUCKY.tiers.map((tier) => ({ ...tier, name })) },
  )
  const queryTexts = createTextQuery(renderReport(rules, 0))
  expect(queryTexts('img[src="x"]')).toEqual([])
  expect(queryTexts('.swatch')).toContain(name)
  expect(queryTexts('.rows .label')).toEqual(expect.arrayContaining([`from ${name}`, `zombie “${name}”`]))
})
