import { describe, expect, test } from 'vitest'
import { loadConfig, requireConfig } from '../../src/config/load.ts'
import { CARD_FILES, SHIPPED_CONFIGS } from '../../src/config/paths.ts'
import { JAVA_EDITION_YIELDS } from '../../src/engine/fortune/java-edition.ts'
import { CHANCES, getDiagnostics, MINIMAL_CARD_FILES, readDefaultFile, SERIES } from './fixtures.ts'

describe('below-vanilla', () => {
  const listMessages = (text: string) => getDiagnostics({ 'fortune.yml': text }).map(({ message }) => message)

  test("the default yields are Java Edition's", () => {
    expect(requireConfig(SHIPPED_CONFIGS).rules.fortune?.yields).toEqual(
      JAVA_EDITION_YIELDS.filter(({ block }) => block !== 'sweet_berry_bush'),
    )
  })

  test('the commented examples in the default fortune.yml are valid', () => {
    const text = readDefaultFile('fortune.yml').replaceAll(/^ {2}# /gm, '  ')
    expect(getDiagnostics({ 'fortune.yml': text })).toMatchObject([{ severity: 'info', code: 'below-vanilla' }])
  })

  test('the pocketmine preset gets one note, with the means', () => {
    const [message, ...others] = listMessages('preset: pocketmine')
    expect(others).toEqual([])
    expect(message).toContain('(deepslate_)diamond_ore 1.9 diamond against 2.2 at Fortune 3;')
    expect(message).toContain('potatoes 2.71 potato against 3.71')
    expect(message).not.toMatch(/redstone|leaves|gravel/)
  })

  test.each([
    'carrots: { item: carrot, binomial: { min: 2 } }',
    'diamond_ore: { item: diamond, amount: 3 }',
    'gravel: { item: flint }',
    'short_grass: { item: wheat_seeds, chance: 0 }',
  ])('%s is not reported', (block) => {
    expect(listMessages(`blocks: { ${block} }`)).toEqual([])
  })
})

describe('pays-nobody', () => {
  const ZERO_CHANCES = 'hostile-chance: 0\nneutral-chance: 0\npassive-chance: 0\nboss-chance: 0\ncommon: { hostile: 1 }'
  const listWarnings = (files: Record<string, string>) =>
    getDiagnostics({ ...MINIMAL_CARD_FILES, ...files }).filter(({ code }) => code === 'pays-nobody')

  test.each([
    [CARD_FILES.players, 'whitelist-mode: true\nplayers: []', '"players" is empty'],
    [CARD_FILES.worlds, 'whitelist-mode: true', '"worlds" is empty'],
    [CARD_FILES.worlds, 'worlds: [world, world_nether, world_the_end]', 'excludes the Overworld'],
    [CHANCES, ZERO_CHANCES, 'chance of 0'],
    [CHANCES, 'hostile-chance: 0\ncommon: { hostile: 1 }', 'has a weight'],
    [SERIES, 'default: { mode: DISABLED }', 'No series'],
  ])('%s with %j is reported', (file, text, reason) => {
    expect(listWarnings({ [file]: text })).toMatchObject([
      { file, severity: 'warning', message: expect.stringContaining(reason) },
    ])
  })

  test.each<Record<string, string>>([
    { [CARD_FILES.players]: 'whitelist-mode: true\nplayers: [Alex]' },
    {
      [SERIES]: "default: { mode: SCHEDULED, schedule: { type: DAILY, active-from: '18:00', active-until: '19:00' } }",
    },
    {
      [CHANCES]: ZERO_CHANCES,
      [CARD_FILES.pools]: 'zombie: { drops: { enabled: true, dropchance: 5, card_zombie: 1 } }',
    },
    { [CHANCES]: ZERO_CHANCES, [CARD_FILES.general]: 'player-series: default' },
  ])('%j is not reported', (files) => {
    expect(listWarnings(files)).toEqual([])
  })

  test('sources whose chances are all 0, and a config with no yield, are reported', () => {
    const sources = [{ kill: 'zombie', chance: 0, lucky: 'common' }]
    expect(loadConfig(SHIPPED_CONFIGS, { 'rules.yml': { sources } }).diagnostics).toMatchObject([
      { code: 'pays-nobody' },
    ])
    expect(getDiagnostics({ 'fortune.yml': 'preset: none' })).toMatchObject([{ code: 'pays-nobody' }])
  })
})
