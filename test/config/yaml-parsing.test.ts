import { symlinkSync } from 'node:fs'
import { join } from 'node:path'
import * as fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { stringify } from 'yaml'
import { LIMITS } from '../../src/config/limits.ts'
import { loadConfig, requireConfig } from '../../src/config/load.ts'
import {
  summarizeDiagnostics,
  CARDS,
  CHANCES,
  getDiagnostics,
  MINIMAL_CARD_FILES,
  MINIMAL_LUCKY_FILES,
  type Files,
  createConfigDirectory,
  GENERAL,
  readDefaultFile,
  copyDefaultConfig,
  writeFiles,
} from './fixtures.ts'

const WEIGHTS = String(MINIMAL_CARD_FILES[CHANCES])
const loadRules = (files: Files) => requireConfig(createConfigDirectory({ ...MINIMAL_CARD_FILES, ...files })).rules
const withCardLine = (line: string): Files => ({
  [CARDS]: `${String(MINIMAL_CARD_FILES[CARDS])}    blaze:\n      series: default\n      ${line}\n`,
})

describe('equivalent notations', () => {
  const canonical = `hostile-chance: 25000\nboss-drop: true\nboss-drop-rarity: rare\n${WEIGHTS}`
  test.each([
    ['a byte order mark', `\uFEFF${canonical}`],
    ['CRLF', canonical.replaceAll('\n', '\r\n')],
    ['yes', canonical.replace('true', 'Yes')],
    ['underscores', canonical.replace('25000', '25_000')],
    ['a quoted number', canonical.replace('25000', '" 25000 "')],
    ['a percentage', canonical.replace('25000', '25 %')],
    ['upper case', canonical.toUpperCase()],
    ['stray spaces', canonical.replaceAll(': ', '  :   ').replaceAll('\n', ' \t\n')],
    ['no-break spaces', canonical.replaceAll(' ', '\u00A0')],
    ['full-width letters', canonical.replace(': rare', ': ｒａｒｅ').replace('25', '２５')],
    ['document markers', `---\n${canonical}...\n`],
    ['a merge key', canonical.replace('{ hostile: 9,', '{ <<: { hostile: 9, neutral: 7 },')],
  ])('accepts %s', (_name, text) => {
    expect(loadRules({ [CHANCES]: text })).toEqual(loadRules({ [CHANCES]: canonical }))
  })

  test('accepts .yaml instead of .yml, but not both', () => {
    const renamed = Object.fromEntries(
      Object.entries(MINIMAL_CARD_FILES).map(([name, text]) => [name.replace('.yml', '.yaml'), text]),
    )
    expect(requireConfig(createConfigDirectory(renamed)).rules).toEqual(loadRules({}))
    expect(getDiagnostics({ ...MINIMAL_CARD_FILES, [CARDS.replace('.yml', '.yaml')]: '#' })).toMatchObject([
      { code: 'ambiguous-file' },
    ])
  })

  test('ignores macOS resource fork files', () => {
    expect(getDiagnostics({ ...MINIMAL_CARD_FILES, 'trading-cards/cards/._cards.yml': '\0\u0005' })).toEqual([])
  })

  test.each(['No', '007', '1.50', '18:00', '2021-10-1', '§6金のカード', 'Tom & Jerry', '<#ff0000>Red'])(
    '%s stays text',
    (name) => {
      expect(loadRules(withCardLine(`display-name: ${name}`)).cards?.cards.at(-1)?.name).toBe(name)
    },
  )
})

describe('error messages', () => {
  test.each([
    ['hostile-chance: 20,000', 'ambiguous-number 1:17', 'comma'],
    ['hostile-chance: 20.000', 'ambiguous-number 1:17', 'thousands'],
    ['hostile-chance: 20 000', 'ambiguous-number 1:17', 'thousands'],
    ['hostile-chance: 0500', 'ambiguous-number 1:17', 'octal'],
    ['hostile-chance:', 'wrong-type 1:1', 'no value'],
    ['hostile-chance: 200000', 'out-of-range 1:17', '100000'],
    ['boss-drop: true\nBoss-Drop: false', 'duplicate-key 2:1', 'line 1'],
    ['epic:\n\thostile: 1', 'bad-indentation 2:1', 'tab'],
    ['epic:\n\u3000hostile: 1', 'bad-indentation 2:1', 'wide'],
    ['Hostile-Chance: 20\nBoss-Chance: 100', 'unsupported-layout 1:1', 'before 5.4'],
    ['Chances:\n  Hostile-Chance: 20', 'unsupported-layout 1:1', 'before 5.4'],
    ['boss-drop: false\n---', 'yaml-syntax 2:1', 'second'],
  ])('names the cause for %j', (line, position, cause) => {
    const diagnostics = getDiagnostics({ ...MINIMAL_CARD_FILES, [CHANCES]: `${line}\n${WEIGHTS}` })
    expect(summarizeDiagnostics(diagnostics)).toEqual([`error ${position}`])
    expect(diagnostics[0]?.message).toContain(cause)
  })

  test.each([
    '&6Gold Card',
    '&6Gold',
    '&#ff0000Red',
    '&7[&fCard&7]&f x',
    '#ff0000',
    'Card #1',
    '%name%',
    '[Card] Blaze',
    '*Blaze*',
    '!Blaze hot',
    'Blaze: hot',
  ])('requires quotes around %s', (name) => {
    expect(getDiagnostics({ ...MINIMAL_CARD_FILES, ...withCardLine(`display-name: ${name}`) })).toMatchObject([
      { severity: 'error', code: 'needs-quotes', line: 8 },
    ])
  })

  test.each([
    ['simple:\n  wood:\n    wood: 31,64\n    iron: 68\n  iron: { gold: 100 }', 'comma'],
    ['simple:\n  wood: { wood: 0,4, iron: 100 }\n  iron: { gold: 100 }', 'comma'],
    ['mode: advanced\nadvanced:\n  upgrade-chances: { wood: 55, iron: 30% }', 'write 0.55'],
  ])('names the cause for %j', (text, cause) => {
    expect(getDiagnostics({ ...MINIMAL_LUCKY_FILES, 'lucky-drops/chances.yml': text })).toMatchObject([
      { severity: 'error', message: expect.stringContaining(cause) },
    ])
  })

  test.each([
    ['Windows-1252', Buffer.from('card-prefix: x\nshiny-name: Glänzend\n', 'latin1'), 2],
    ['UTF-16', Buffer.from('\uFEFFshiny-name: Shiny\n', 'utf16le'), 1],
    ['UTF-16 with no mark', Buffer.from('shiny-name: Shiny\n', 'utf16le'), 1],
  ])('rejects the encoding %s', (_name, bytes, line) => {
    expect(getDiagnostics({ ...MINIMAL_CARD_FILES, [GENERAL]: bytes })).toMatchObject([{ code: 'not-utf8', line }])
  })

  test('reports an empty file, a misnamed file and the legacy config.yml', () => {
    expect(getDiagnostics({ ...MINIMAL_CARD_FILES, [CARDS]: '' })).toMatchObject([
      { severity: 'error', code: 'empty-file' },
    ])
    expect(getDiagnostics({ ...MINIMAL_CARD_FILES, 'rules.yml.txt': '#' })).toMatchObject([
      { code: 'stray-file', file: 'rules.yml.txt' },
    ])
    expect(getDiagnostics({ 'TradingCards/settings/chances.yml': '#' }).map(({ code }) => code)).toContain('stray-file')
    expect(getDiagnostics({ 'trading-cards/config.yml': 'Chances:\n' })).toMatchObject([{ code: 'unsupported-layout' }])
  })
})

describe('limits', () => {
  const levels = Array.from({ length: 12 }, (_, n) => `l${n + 1}: &l${n + 1} [${Array(9).fill(`*l${n}`).join(', ')}]`)
  test.each([
    ['size', '#'.repeat(LIMITS.fileBytes + 1)],
    ['flow nesting', `a: ${'['.repeat(1_000_000)}`],
    ['block nesting', '- '.repeat(500_000)],
    ['aliases', ['l0: &l0 [x]', ...levels].join('\n')],
  ])('rejects a file above the limit on %s', (_name, text) => {
    expect(getDiagnostics({ 'fortune.yml': text })).toMatchObject([{ severity: 'error', code: 'limit-exceeded' }])
  })

  test('a broken symlink is an error and does not disable its system', () => {
    const directory = createConfigDirectory(MINIMAL_CARD_FILES)
    symlinkSync('nowhere.yml', join(directory, 'fortune.yml'))
    expect(loadConfig(directory).diagnostics).toContainEqual(
      expect.objectContaining({ severity: 'error', file: 'fortune.yml' }),
    )
  })

  test('rejects a formula parameter above the limit', () => {
    const text = 'blocks:\n  wheat: { item: wheat, binomial: { min: 0, minRolls: 1e9 } }'
    expect(getDiagnostics({ 'fortune.yml': text })).toMatchObject([
      { code: 'out-of-range', message: expect.stringContaining('256') },
    ])
  })
})

describe('properties', () => {
  test('any text and any chance are read unchanged', async () => {
    const directory = createConfigDirectory(MINIMAL_CARD_FILES)
    const name = fc.string({ unit: 'grapheme', minLength: 1 }).filter((text) => !/[\u00A0\uFEFF]|^(~|null)$/.test(text))
    const property = fc.property(name, fc.double({ min: 0, max: 100_000, noNaN: true }), (text, chance) => {
      writeFiles(directory, {
        [GENERAL]: stringify({ 'shiny-name': text }),
        [CHANCES]: `shiny-version-chance: ${chance}\n${WEIGHTS}`,
      })
      const { cards } = requireConfig(directory).rules
      expect([cards?.style.shinyName, cards?.shinyChance]).toEqual([text, chance])
    })
    await fc.assert(property, { seed: 1, numRuns: 60 })
  })

  test('a corrupted file yields a config or an error with a position, and never throws', async () => {
    const directory = copyDefaultConfig()
    const systems = ['trading-cards', 'lucky-drops', 'fortune.yml', 'rules.yml', 'controller.yml', 'messages.yml']
    const names = [
      CHANCES,
      'trading-cards/data/series.yml',
      'trading-cards/data/packs.yml',
      'lucky-drops/config.yml',
      'lucky-drops/chances.yml',
      'lucky-drops/rewards.yml',
      'fortune.yml',
      'rules.yml',
      'controller.yml',
    ]
    const invalidFragment = fc.constantFrom(
      '',
      '[]',
      '{}',
      '[[1]]',
      '{ a: b }',
      '-1',
      '1e999',
      'null',
      'constructor',
      '*x',
      '"',
      '\t',
      ': :',
      '- x',
    )
    const property = fc.property(
      fc.constantFrom(...names),
      fc.nat(),
      invalidFragment,
      fc.boolean(),
      (name, wordIndex, fragment, truncate) => {
        const text = readDefaultFile(name).replaceAll(/^\s*#.*\n/gm, '')
        const words = [...text.matchAll(/[\w.-]+/g)]
        const { index, 0: word } = words[wordIndex % words.length]!
        writeFiles(directory, {
          [name]: text.slice(0, index) + fragment + (truncate ? '' : text.slice(index + word.length)),
        })
        const others = systems.filter((system) => !name.startsWith(system)).map((system) => [system, null])
        const { config, diagnostics } = loadConfig(directory, Object.fromEntries(others))
        writeFiles(directory, { [name]: text })
        expect(config === undefined).toBe(diagnostics.some(({ severity }) => severity === 'error'))
        for (const { line, column } of diagnostics) expect(Math.min(line, column)).toBeGreaterThanOrEqual(1)
      },
    )
    await fc.assert(property, { seed: 1, numRuns: 120 })
  })
})
