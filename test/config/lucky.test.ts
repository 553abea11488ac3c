import { expect, test } from 'vitest'
import { requireConfig } from '../../src/config/load.ts'
import {
  summarizeDiagnostics,
  getDiagnostics,
  MINIMAL_CARD_FILES,
  MINIMAL_LUCKY_FILES,
  type Files,
  createConfigDirectory,
} from './fixtures.ts'

const withChances = (text: string): Files => ({ 'lucky-drops/chances.yml': text })
const withSimpleMode = (extraLines: string): Files =>
  withChances(`simple:\n  wood: { wood: 50, iron: 50 }\n  ${extraLines}`)
const withAdvancedMode = (extraLines: string): Files =>
  withChances(`mode: Advanced\nadvanced:\n  upgrade-chances: { wood: 0.5, iron: 25% }\n${extraLines}`)
const withReward = (entry: string): Files => ({
  'lucky-drops/rewards.yml': `tiers:\n  wood: &all\n    - ${entry}\n  iron: *all\n  gold: *all`,
})
const loadLuckyRules = (files: Files) =>
  requireConfig(createConfigDirectory({ ...MINIMAL_CARD_FILES, ...MINIMAL_LUCKY_FILES, ...files })).rules.lucky!

test.each<[string, Files, string[]]>([
  ['an unknown rarity', withSimpleMode('iron: { gold: 100, glod: 0 }'), ['warning unknown-rarity 3:22']],
  [
    'an unknown rarity in the inactive section',
    withAdvancedMode('simple:\n  tin: { gold: 1 }'),
    ['warning unknown-rarity 5:3'],
  ],
  ['an invalid value in the inactive section', withAdvancedMode('simple:\n  iron: { wood: lots }'), []],
  ['a lower rarity', withSimpleMode('iron: { wood: 5, gold: 100 }'), ['warning lower-rarity 3:11']],
  ['a row off by over 0.5', withSimpleMode('iron: { iron: 50, gold: 49.4 }'), ['warning row-sum 3:3']],
  ['a row off by 0.5', withSimpleMode('iron: { iron: 50.1, gold: 49.4 }'), []],
  ['no row for a tier below the top', withSimpleMode(''), ['warning no-odds 1:1']],
  [
    'no chance for a tier below the top',
    withChances('mode: advanced\nadvanced:\n  upgrade-chances: { wood: 0, iron: 1 }'),
    ['warning no-odds 3:22'],
  ],
  [
    'too few clicks',
    { 'lucky-drops/config.yml': 'settings:\n  max-clicks: 1\ntiers: { wood, iron, gold }' },
    ['warning too-few-clicks 2:15'],
  ],
  [
    'few clicks in advanced mode',
    {
      ...withAdvancedMode(''),
      'lucky-drops/config.yml': 'settings:\n  max-clicks: 1\ntiers: { wood, iron, gold }',
    },
    [],
  ],
  ['a tap past the last', withAdvancedMode('  per-click: { wood: { 6: 1 } }'), ['warning unreachable-click 4:24']],
  ['tap 0', withAdvancedMode('  per-click: { wood: { 0: 1 } }'), ['error bad-value 4:24']],
  ['an advanced section and no mode', withSimpleMode('iron: { gold: 100 }\nadvanced:'), ['error missing-key 4:1']],
  ['a misspelled mode', withChances('mode: advnced'), ['error bad-value 1:7']],
  [
    'an empty pool',
    {
      'lucky-drops/rewards.yml':
        'tiers:\n  wood: &all { weight: 1, type: ITEM, material: stick }\n  iron: *all\n  gold: []',
    },
    ['warning empty-pool 4:3'],
  ],
  ['an item with no material', withReward('{ weight: 1, type: ITEM }'), ['error missing-key 3:7']],
  ['a weight of 0', withReward('{ weight: 0, type: ITEM, material: stick }'), ['error out-of-range 3:17']],
  [
    'an unknown enchantment',
    withReward('{ weight: 1, type: ITEM, material: bow, enchantments: { powr: 1 } }'),
    ['error unknown-enchantment 3:63'],
  ],
  [
    'a command of two lines',
    withReward('{ weight: 1, type: COMMAND, commands: "say a\\nop b" }'),
    ['error bad-value 3:45'],
  ],
  ['an unknown card', withReward('{ weight: 1, type: CARD, rarity: rare, card: gast }'), ['error unknown-card 3:52']],
])('diagnostics for %s', (_name, files, expected) => {
  expect(summarizeDiagnostics(getDiagnostics({ ...MINIMAL_CARD_FILES, ...MINIMAL_LUCKY_FILES, ...files }))).toEqual(
    expected,
  )
})

test('lower and unknown rarities are dropped from a row', () => {
  const rows = [
    [50, 50, 0],
    [0, 60, 20],
    [0, 0, 0],
  ]
  expect(loadLuckyRules(withSimpleMode('iron: { wood: 10, iron: 60, gold: 20%, tin: 10 }')).chances).toEqual({
    mode: 'simple',
    rows,
  })
})

test('per-click overrides single taps', () => {
  const perTap = [
    [0.8, 0.5, 0, 0.5, 0.5],
    [0.25, 0.25, 0.25, 0.25, 0.25],
    [0, 0, 0, 0, 0],
  ]
  expect(loadLuckyRules(withAdvancedMode('  per-click: { wood: { 1: 0.8, "3": 0 } }')).chances).toEqual({
    mode: 'advanced',
    perTap,
  })
})

test('tiers keep the order of the file, even with numeric ids', () => {
  const { tiers } = loadLuckyRules({ 'lucky-drops/config.yml': 'tiers:\n  wood:\n  3:\n  2:' })
  expect(tiers.map(({ id }) => id)).toEqual(['wood', '3', '2'])
})

test.each([
  [
    'type: item, material: DIAMOND_SWORD, lore: Sharp, enchantments: { SHARPNESS: 4 }',
    { kind: 'item', item: 'diamond_sword', count: 1, lore: ['Sharp'], enchantments: { sharpness: 4 } },
  ],
  [
    'type: COMMAND, source: PLAYER, commands: /me is <player>',
    { kind: 'command', source: 'player', commands: ['me is <player>'] },
  ],
  [
    'type: CARD, rarity: Rare, card: Ghast, amount: 2',
    { kind: 'card', rarity: 'rare', series: 'default', id: 'ghast', count: 2 },
  ],
])('parses the reward %s', (fields, prize) => {
  expect(loadLuckyRules(withReward(`{ weight: 0.5, ${fields} }`)).tiers[0]?.prizes).toEqual([{ weight: 0.5, prize }])
})
