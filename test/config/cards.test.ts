import { expect, test } from 'vitest'
import { renderDiagnostics, requireConfig } from '../../src/config/load.ts'
import {
  summarizeDiagnostics,
  CARDS,
  CHANCES,
  getDiagnostics,
  MINIMAL_CARD_FILES,
  type Files,
  createConfigDirectory,
  GENERAL,
  PACKS,
  RARITIES,
  SERIES,
} from './fixtures.ts'

const POOLS = 'trading-cards/settings/drop-pools.yml'
const loadCardRules = (files: Files) =>
  requireConfig(createConfigDirectory({ ...MINIMAL_CARD_FILES, ...files })).rules.cards!
const withSchedule = (type: string, from: string, until: string, extraLine = ''): Files => ({
  [SERIES]: `default:\n  mode: scheduled\n  schedule:\n    type: ${type}\n    active-from: ${from}\n    active-until: ${until}\n    ${extraLine}`,
})

test('reports all problems at once, each with its position and a suggestion', () => {
  const diagnostics = getDiagnostics({
    ...MINIMAL_CARD_FILES,
    [CHANCES]: 'hostile-chanse: 5\nboss-chance: lots\ncommon: { hostle: 1 }\nraer: { boss: 1 }\n',
    [GENERAL]: 'card-material: PAPR\n',
    [POOLS]: 'zombei:\n  drops: { enabled: true, card_zomby: 1, rarity_rare: x }\n',
  })
  expect(
    diagnostics.map(({ code, line, column, message }) => [code, line, column, /mean "(.*)"/.exec(message)?.[1]]),
  ).toEqual([
    ['unknown-key', 1, 1, 'hostile-chance'],
    ['wrong-type', 2, 14, undefined],
    ['unknown-key', 3, 11, 'hostile'],
    ['unknown-rarity', 4, 1, 'rare'],
    ['unknown-mob', 1, 1, 'zombie'],
    ['unknown-card', 2, 27, 'zombie'],
    ['wrong-type', 2, 55, undefined],
    ['unknown-item', 1, 16, 'paper'],
  ])
  expect(renderDiagnostics(diagnostics.slice(-1)).split('\n')).toEqual([
    `${GENERAL}:1:16 error [unknown-item] Minecraft has no item "papr". Did you mean "paper"?`,
    '  1 | card-material: PAPR',
    '    |                ^',
  ])
})

test.each([RARITIES, SERIES, CARDS])('a syntax error in %s causes no other diagnostics', (name) => {
  expect(getDiagnostics({ ...MINIMAL_CARD_FILES, [name]: 'a: [' })).toMatchObject([{ code: 'yaml-syntax', file: name }])
})

test.each<[string, Files, string]>([
  [
    'a rarity with no active card',
    { [CARDS]: 'cards:\n  common:\n    zombie: { series: default }' },
    'warning empty-rarity 2:1',
  ],
  [
    'a card defined twice',
    { 'trading-cards/cards/more.yml': 'cards:\n  rare:\n    GHAST: { series: default }' },
    'error duplicate-card 3:5',
  ],
  ['a card with no series', { 'trading-cards/cards/more.yml': 'cards:\n  rare:\n    blaze:' }, 'warning no-series 3:5'],
  ['an unknown series', { [PACKS]: 'a:\n  content: [common:1:defualt]' }, 'error unknown-series 2:13'],
  ['a malformed pack line', { [PACKS]: 'a:\n  content: [common]' }, 'error bad-value 2:13'],
  [
    'a trade that pays for itself',
    { [PACKS]: 'a:\n  content: [common:9]\n  trade: [common:5]' },
    'error item-loop 3:3',
  ],
  ['a key from another plugin version', { [GENERAL]: 'schedule-cards: true' }, 'warning unknown-key 1:1'],
  [
    "the plugin's own keys",
    { [GENERAL]: 'deck-rows: 6\nvault-enabled: true', [PACKS]: 'a: { content: rare:1, price: 5 }' },
    'info ignored-keys 1:1',
  ],
  ['a day-first date', withSchedule('DATE', '01/02/2027', '2027-3-1'), 'error bad-value 5:18'],
  ['a date that does not exist', withSchedule('DATE', '2027-2-29', '2027-3-1'), 'error bad-value 5:18'],
  ['an end before the start', withSchedule('DATE', '2027-3-2', '2027-3-1'), 'error bad-value 6:19'],
  ['an unknown time zone', withSchedule('DAILY', '1:00', '2:00', 'time-zone: Europe/Berlim'), 'error bad-value 7:16'],
])('reports %s', (_name, files, expected) => {
  expect(summarizeDiagnostics(getDiagnostics({ ...MINIMAL_CARD_FILES, ...files }))).toEqual([expected])
})

test.each([
  ['DATE', '2021-10-1', '2021/11/01 18:30', [2021, 10, 1, 0], [2021, 11, 1, 1110]],
  ['yearly', '2021-12-20', '2-29', [12, 20, 0], [2, 29, 0]],
  ['monthly', '31', '2 6:00', [31, 0], [2, 360]],
  ['weekly', 'Fri 18:00', 'SUNDAY 24:00', [5, 1080], [7, 1440]],
  ['daily', '22:00', '06:00', [1320], [360]],
])('parses a %s schedule', (type, from, until, fromFields, untilFields) => {
  const { series } = loadCardRules({
    ...withSchedule(type, from, until),
    'rules.yml': 'time-zone: europe/berlin',
  })
  expect(series[0]?.active).toEqual({
    type: type.toLowerCase(),
    from: fromFields,
    until: untilFields,
    timeZone: 'Europe/Berlin',
  })
})

test('pools accept both forms of weight, and strip colour codes from namecheck', () => {
  const text =
    'ZOMBIE:\n  namecheck: " &cJeff "\n  drops: { enabled: yes, dropmin: 2, card_Ghast: 3, rarity_COMMON: { dropchance: 0.5 } }\nhusk:\n  drops: { enabled: no }'
  const entries = [
    { pick: 'card', id: 'ghast', weight: 3 },
    { pick: 'rarity', id: 'common', weight: 0.5 },
  ]
  expect(loadCardRules({ [POOLS]: text }).pools).toEqual([
    { mob: 'zombie', mobName: 'Jeff', minRolls: 2, maxRolls: 2, entries },
  ])
})

test("ids are lower case, and keep their spelling for the plugin's item data", () => {
  const { cards } = loadCardRules({
    'trading-cards/cards/more.yml': 'Cards:\n  Rare:\n    panda_Playful: { Series: Default }',
  })
  expect(cards[0]?.spelling).toBeUndefined()
  expect(cards[2]).toMatchObject({
    id: 'panda_playful',
    spelling: { rarity: 'rare', series: 'default', id: 'panda_Playful' },
  })
})

test('completion rewards follow allow-rewards', () => {
  const rarities = { [RARITIES]: 'rarities:\n  common: { rewards: ["/say %player% did it", ""] }\n  rare:' }
  expect(loadCardRules(rarities).rarities[0]?.completionCommands).toEqual(['say <player> did it'])
  expect(loadCardRules({ ...rarities, [GENERAL]: 'allow-rewards: no' }).rarities[0]?.completionCommands).toEqual([])
})

test('the PvP card chance is capped at 100,000, and world names become dimension ids', () => {
  const cards = loadCardRules({
    [GENERAL]: 'player-series: default\nplayer-drops-card-rarity: 1000000',
    'controller.yml': 'server: { level-name: smp }',
    'trading-cards/lists/world-blacklist.yml': 'worlds: [smp, smp_nether, SMP_the_end, Creative, "sky:islands"]',
  })
  expect(cards.playerCards).toEqual({ series: 'default', chance: 100_000 })
  expect(cards.worlds.names).toEqual([
    'minecraft:overworld',
    'minecraft:the_nether',
    'minecraft:the_end',
    'minecraft:creative',
    'sky:islands',
  ])
})

test('mob groups come from rules.yml, then the plugin, then Minecraft categories', () => {
  const { mobGroups } = loadCardRules({ 'rules.yml': 'mob-groups: { boss: [minecraft:Ravager] }' })
  expect(mobGroups).toMatchObject({
    phantom: 'passive',
    strider: 'hostile',
    warden: 'hostile',
    frog: 'passive',
    ravager: 'boss',
  })
  expect(mobGroups).not.toHaveProperty('armor_stand')
})
