import { join } from 'node:path'
import * as fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { stringify } from 'yaml'
import { ConfigDirectory } from '../../src/config/config-directory.ts'
import { requireConfig } from '../../src/config/load.ts'
import { compareWithPlugin, importPluginConfig } from '../../src/config/migrate/import-plugin-config.ts'
import { findDecksFile } from '../../src/config/migrate/plugin-files.ts'
import { readDecks } from '../../src/config/migrate/read-decks.ts'
import { Engine } from '../../src/engine/engine.ts'
import { getChanceOfAny } from '../../src/engine/loot.ts'
import { createConfigDirectory, type Files } from './fixtures.ts'

const RARITY_IDS = ['common', 'uncommon', 'rare', 'legendary']

const mapRarities = <Value>(getValue: (id: string, index: number) => Value) =>
  Object.fromEntries(RARITY_IDS.map((id, index) => [id, getValue(id, index)]))

const BASE_FILES: Files = {
  'settings/chances.yml': 'boss-drop-rarity: 5000\ncommon: { hostile: 100000 }\nuncommon: { hostile: 20000 }',
  'settings/rarities.yml': stringify({
    rarities: mapRarities((name) => ({ name, 'display-name': name, 'default-color': '&7', rewards: [] })),
  }),
  'cards/cards.yml': stringify({ cards: mapRarities(() => ({ zombie: { series: 'default' } })) }),
}

function importFiles(files: Files, thresholdRelease?: string) {
  const [plugin, directory] = [createConfigDirectory({ ...BASE_FILES, ...files }), createConfigDirectory()]
  const { differences, diagnostics } = importPluginConfig(plugin, directory, thresholdRelease)
  return { plugin, directory, diagnostics, differences: differences.join('\n'), rules: requireConfig(directory).rules }
}

describe('--convert-thresholds', () => {
  /** Runs the plugin's search for each of the 100,000 draws, and counts the draws that choose each rarity. */
  function countDraws(order: string[], thresholds: Record<string, number | undefined>) {
    const counts = mapRarities(() => 0)
    for (let draw = 1; draw <= 100_000; draw++) {
      for (const id of order) {
        const threshold = thresholds[id]
        if (threshold === undefined || threshold > 100_000) break
        if (draw >= threshold) continue
        counts[id]!++
        break
      }
    }
    return counts
  }

  const thresholdArbitrary = fc.oneof(
    { weight: 4, arbitrary: fc.integer({ min: 0, max: 100_000 }) },
    { weight: 1, arbitrary: fc.constantFrom(0, 1, 2, 100_000, 100_001, undefined) },
  )

  test.each([
    ['5.4.0', ['uncommon', 'rare', 'legendary', 'common'], false],
    ['5.6.2', ['uncommon', 'rare', 'legendary', 'common'], true],
    ['5.7.11', RARITY_IDS, true],
  ])('keeps the chance per kill of each rarity in %s', async (release, order, appliesGroupChance) => {
    const property = fc.property(
      fc.array(thresholdArbitrary, { minLength: 4, maxLength: 4 }),
      fc.integer({ min: 0, max: 100_000 }),
      (values, groupChance) => {
        const blocks = mapRarities((_id, index) =>
          values[index] === undefined ? undefined : { hostile: values[index] },
        )
        const text = stringify({ 'hostile-chance': groupChance, ...blocks })
        const { rules } = importFiles({ 'settings/chances.yml': text }, release)
        const { direct } = new Engine(rules).getLoot({ kind: 'kill', mob: 'zombie', at: 0 })
        const counts = countDraws(
          order,
          mapRarities((_id, index) => values[index]),
        )
        const gateChance = appliesGroupChance ? groupChance / 100_000 : 1
        expect(
          mapRarities((id) => getChanceOfAny(direct, (reward) => reward.kind === 'card' && reward.rarity === id)),
        ).toEqual(mapRarities((id) => expect.closeTo((gateChance * counts[id]!) / 100_000, 13)))
      },
    )
    await fc.assert(property, { seed: 1, numRuns: 15, examples: [[[100_000, 20_000, 1000, 1], 20_000]] })
  })

  test('is offered until the numbers are converted', () => {
    expect(importFiles({}).differences).toContain('--convert-thresholds')
    const { plugin, directory, differences } = importFiles({}, '5.7.2')
    expect(differences).toContain('20% of hostile kills drop a card: common 100%.')
    expect(compareWithPlugin(plugin, directory).differences.join()).not.toContain('--convert-thresholds')
  })

  test.each(['5.7.12', '5.8.0', '5.3.0', '5.7', 'old'])('rejects the release %s', (release) => {
    expect(() => importFiles({}, release)).toThrow('from 5.4.0 to 5.7.11')
  })
})

test('the settings of 5.4.0 move to their current keys', () => {
  const { rules, diagnostics, differences } = importFiles({
    'settings/chances.yml': 'common: { hostile: 1 }',
    'settings/general.yml':
      "active-series: ['2021']\ncolors: { type: '&1' }\ndisplay: { type: Kind }\nschedule-cards: true\nschedule-card-mob: COW",
    'settings/packs.yml': "gift: { content: ['common:2'], series: Winter }",
    'cards/cards.yml': "cards: { common: { cow: { series: '2021', type: Animal }, pig: { series: Winter } } }",
  })
  expect(diagnostics.filter(({ severity }) => severity !== 'info')).toEqual([])
  expect(rules.cards).toMatchObject({
    series: [
      { id: '2021', active: true, colors: { type: '&1' } },
      { id: 'winter', name: 'Winter', active: false },
    ],
    cards: [{ type: 'Animal' }, { type: 'Passive' }],
    packs: [{ content: [{ rarity: 'common', count: 2, series: 'winter' }] }],
    style: { labels: { type: 'Kind: &f' } },
  })
  expect(differences).toContain('Timed giveaways')
})

test('series.yml takes precedence over general.yml, whose colours fill its gaps', () => {
  const { rules } = importFiles({
    'settings/general.yml':
      "active-series: [other]\ncolors: { series: { default: { info: '&1' }, winter: { info: '&2' } } }",
    'settings/series.yml':
      "default: { mode: ACTIVE }\nwinter: { mode: ACTIVE }\nother: { mode: DISABLED, colors: { info: '&3' } }",
  })
  expect(rules.cards?.series.map(({ active, colors }) => `${active === true} ${colors.info}`)).toEqual([
    'true &1',
    'true &2',
    'false &3',
  ])
})

test('superseded files are listed as differences', () => {
  const { differences } = importFiles({
    'data/rarities.yml': BASE_FILES['settings/rarities.yml']!,
    'data/decks.yml': 'decks: { inventories: [] }',
    'decks.yml': 'Decks: { Inventories: [] }',
    'config.yml': 'General: {}',
  })
  expect(differences).toContain('settings/rarities.yml, decks.yml, config.yml')
})

test('the decks of a release before 5.4 are found and read', () => {
  const uuid = '0f8fad5b-d9cb-469f-a165-70867728950e'
  const plugin = createConfigDirectory({
    'decks.yml': `Decks: { Inventories: { ${uuid}: { '1': ['Rare,Zombie,2,yes'] } } }`,
  })
  const path = findDecksFile(new ConfigDirectory(plugin))
  expect(path).toBe(join(plugin, 'decks.yml'))
  expect(readDecks(path!, importFiles({}).rules.cards!.cards, [])).toEqual([
    { uuid, card: { rarity: 'rare', series: 'default', id: 'zombie' }, shiny: true, total: 2 },
  ])
})

test('a decks.yml with both "Decks" and "decks" imports what the plugin shows, and warns of the rest', () => {
  const uuid = '0f8fad5b-d9cb-469f-a165-70867728950e'
  const plugin = createConfigDirectory({
    'decks.yml': [
      `Decks: { Inventories: { ${uuid}: { '1': ['Rare,Zombie,2,yes'] } } }`,
      `decks: { inventories: { ${uuid}: { '1': ['rare,zombie,3,false,default'] } } }`,
    ].join('\n'),
  })
  const diagnostics = []
  const cardCounts = readDecks(join(plugin, 'decks.yml'), importFiles({}).rules.cards!.cards, diagnostics)
  expect(cardCounts).toMatchObject([{ uuid, shiny: false, total: 3 }])
  expect(diagnostics).toMatchObject([{ severity: 'warning', code: 'unknown-key', line: 1 }])
})
