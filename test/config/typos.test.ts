import { describe, expect, test } from 'vitest'
import { loadConfig, requireConfig } from '../../src/config/load.ts'
import {
  summarizeDiagnostics,
  CHANCES,
  getDiagnostics,
  MINIMAL_CARD_FILES,
  MINIMAL_LUCKY_FILES,
  type Files,
  createConfigDirectory,
  GENERAL,
  RARITIES,
} from './fixtures.ts'

const PLAYERS = 'trading-cards/lists/player-blacklist.yml'
const WORLDS = 'trading-cards/lists/world-blacklist.yml'
const POOLS = 'trading-cards/settings/drop-pools.yml'
const REWARDS = 'lucky-drops/rewards.yml'
const MINIMAL_FILES = { ...MINIMAL_CARD_FILES, ...MINIMAL_LUCKY_FILES }

const summarizeProblems = (files: Files) => summarizeDiagnostics(getDiagnostics({ ...MINIMAL_FILES, ...files }))
const withChanceLine = (line: string): Files => ({
  [CHANCES]: `${line}\n${String(MINIMAL_CARD_FILES[CHANCES])}`,
})
/** In `withPrizeCommands` and `withCompletionCommands`, `text` starts on line 5, after the key. */
const withPrizeCommands = (text: string): Files => ({
  [REWARDS]: `tiers:\n  wood: &all\n    weight: 1\n    type: COMMAND\n    commands:${text}\n  iron: *all\n  gold: *all`,
})
const withCompletionCommands = (text: string): Files => ({
  [RARITIES]: `rarities:\n  rare:\n  common:\n    name: common\n    rewards:${text}`,
})

describe.each([
  ['a prize', withPrizeCommands],
  ['a completion reward', withCompletionCommands],
])('the commands of %s', (_name, withCommands) => {
  test.each([
    ['\n    - clear <player> #minecraft:logs 5', 'needs-quotes 6:7'],
    ['\n    - say hi\n    - scoreboard players add #jackpots stats 1', 'needs-quotes 7:7'],
    ['\n      clear <player> #logs', 'needs-quotes 6:7'],
    ['\n      -give <player> diamond 1\n      -say hi', 'wrong-type 6:7'],
    ['\n      -say hi', 'wrong-type 6:7'],
    ['\n      give <player> diamond 1\n      say hi', 'wrong-type 6:7'],
    ['\n    - give <player> diamond 1\n      - say hi', 'bad-indentation 7:7'],
    ['\n    - give <player> diamond 1\n    -say hi', 'yaml-syntax 7:5'],
  ])('rejects %j', (text, expected) => expect(summarizeProblems(withCommands(text))).toEqual([`error ${expected}`]))

  test.each([
    'give %player_name% apple',
    'give {player} apple',
    'give <playr> apple',
    'give %player apple',
    'give $player apple',
    'give [player] apple',
    'give <player> apple <amount>',
    'tellraw @a {"text":"{PLAYER} won"}',
    'tellraw @a "Now %vault_eco_balance%"',
  ])('%s has an unknown placeholder', (command) => {
    expect(summarizeProblems(withCommands(`\n    - say hi\n    - ${command}`))).toEqual([
      'warning unknown-placeholder 7:7',
    ])
  })

  test.each([
    '"clear <player> #minecraft:logs 5" #quoted',
    'say hi # a comment',
    'say hi ## a comment',
    'tp <player> 100 70\n      -200',
    'give %PLAYER% stick[custom_data={},enchantments={levels:{sharpness:1}},unbreakable={}]',
    'tellraw @a[scores={wins=1..}] {"translate":"%s%s","with":["<Slayer> {vip}",{"selector":"<player>"}]}',
    'broadcast <gold><player> got 5% or 10% <bold>off</bold> <3',
    'say <Server> hello',
  ])('accepts %s', (command) => expect(summarizeProblems(withCommands(`\n    - ${command}`))).toEqual([]))
})

describe('a comment with no space after its #', () => {
  test.each<Files>([
    withChanceLine('hostile-chance: 5 #comment'),
    withChanceLine('hostile-chance: 20_000 #20%'),
    withChanceLine('boss-drop: no #2nd try\nboss-drop-rarity: rare #comment'),
    { [GENERAL]: 'card-material: PAPER #comment\ndisplay: #comment\nshiny-name:\n#comment' },
    { [PLAYERS]: 'players:\n  - Alex #griefer' },
    withCompletionCommands(' #none yet'),
  ])('is a comment in %j', (files) => expect(summarizeProblems(files)).toEqual([]))

  test.each([
    ['shiny-name: So #blessed', '1:13'],
    ['shiny-name: #blessed', '1:1'],
    ['shiny-name: -Foil- #new', '1:13'],
    ['shiny-name: 5 #stars', '1:13'],
    ['display:\n  title: My #card %name%', '2:10'],
  ])('needs quotes in %j', (text, position) => {
    expect(summarizeProblems({ [GENERAL]: text })).toEqual([`error needs-quotes ${position}`])
  })

  test('is not reported if an override replaces the value', () => {
    const directory = createConfigDirectory({ ...MINIMAL_CARD_FILES, [GENERAL]: 'shiny-name: So #blessed' })
    expect(loadConfig(directory, { [GENERAL]: { 'shiny-name': 'Foil' } }).diagnostics).toEqual([])
  })
})

describe('player and world lists', () => {
  test.each([
    [WORLDS, 'worlds: world_nether, world_the_end', 'bad-value 1:9', 'several'],
    [WORLDS, 'worlds:\n  - world_nether; world_the_end', 'bad-value 2:5', 'several'],
    [WORLDS, 'worlds:\n  world_nether\n  world_the_end', 'wrong-type 2:3', 'joins'],
    [PLAYERS, 'players: Alex, Steve', 'bad-value 1:10', 'several'],
    [PLAYERS, 'players: [Alex Steve]', 'bad-value 1:11', 'several'],
    [PLAYERS, 'players:\n  -Alex\n  -Steve', 'wrong-type 2:3', 'space after'],
    [PLAYERS, 'players:\n-Alex\n-Steve', 'yaml-syntax 2:1', 'space after'],
    [PLAYERS, 'players: [Alex, 0f8fad5b-d9cb-469f-a165-70867728950e]', 'bad-value 1:17', 'UUID'],
    [PLAYERS, 'players: 0F8FAD5BD9CB469FA16570867728950E', 'bad-value 1:10', 'UUID'],
  ])('%s rejects %j', (file, text, expected, cause) => {
    const diagnostics = getDiagnostics({ ...MINIMAL_CARD_FILES, [file]: text })
    expect(summarizeDiagnostics(diagnostics)).toEqual([`error ${expected}`])
    expect(diagnostics[0]?.message).toContain(cause)
  })

  test('accept a single name, a Bedrock name and a world name with a space', () => {
    const files = { ...MINIMAL_CARD_FILES, [PLAYERS]: 'players:\n  .Alex Two', [WORLDS]: 'worlds: Old World' }
    expect(requireConfig(createConfigDirectory(files)).rules.cards).toMatchObject({
      players: { names: ['.Alex Two'] },
      worlds: { names: ['minecraft:old_world'] },
    })
  })
})

test.each<[Files, string[]]>([
  [withChanceLine('hostile-chance: 0.2'), ['1:17']],
  [withChanceLine('hostile-chance: 0.20'), ['1:17']],
  [withChanceLine('boss-chance: 1.0'), ['1:14']],
  [withChanceLine('shiny-version-chance: 0.01'), ['1:23']],
  [{ [POOLS]: 'cow:\n  drops:\n    dropchance: 0.25\n    enabled: true\n    rarity_rare: 0.5' }, ['3:17']],
  [{ [GENERAL]: 'player-drops-card-rarity: "0.5"' }, ['1:27']],
  [withChanceLine('hostile-chance: 0.0005%\nboss-chance: 1\npassive-chance: 0.0'), []],
])('reports a card chance that looks like a probability: %j', (files, positions) => {
  expect(summarizeProblems(files)).toEqual(positions.map((position) => `info ambiguous-number ${position}`))
})
