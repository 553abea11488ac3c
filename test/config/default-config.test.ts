import { readdirSync } from 'node:fs'
import { join, posix } from 'node:path'
import { expect, test } from 'vitest'
import { parse } from 'yaml'
import * as z from 'zod'
import { createJsonSchemas } from '../../scripts/json-schemas.ts'
import { DIAGNOSTIC_CODES } from '../../src/config/diagnostics.ts'
import { readDefaultFiles } from '../../src/config/init.ts'
import { loadConfig, requireConfig } from '../../src/config/load.ts'
import { SHIPPED_CONFIGS } from '../../src/config/paths.ts'
import { CHANCES, createConfigDirectory, readDefaultFile } from './fixtures.ts'

const defaultConfig = requireConfig(SHIPPED_CONFIGS)

test('the default config has no diagnostics, and active cards of every rarity', () => {
  expect(defaultConfig.warnings).toEqual([])
  const active = defaultConfig.rules.cards?.cards.filter(({ series }) => series === 'default') ?? []
  expect(active.length).toBeGreaterThanOrEqual(40)
  expect([...new Set(active.map(({ rarity }) => rarity))]).toEqual([
    'common',
    'uncommon',
    'rare',
    'very-rare',
    'legendary',
  ])
  expect(defaultConfig.rules.cards?.pity).toEqual([])
})

test('without controller.yml and rules.yml the defaults apply, farm limit included', () => {
  const { settings, rules } = requireConfig(SHIPPED_CONFIGS, { 'controller.yml': null, 'rules.yml': null })
  expect(settings).toEqual({ ...defaultConfig.settings, itemsInHand: false })
  expect(rules.farmLimit).toEqual({ kills: 200, radius: 16, seconds: 1800, exemptMobs: ['ender_dragon', 'wither'] })
  expect(rules.sources).toEqual([])
})

test.each([
  ['trading-cards', 'cards'],
  ['lucky-drops', 'lucky'],
  ['fortune.yml', 'fortune'],
] as const)('removing %s disables its system and causes no warnings', (path, system) => {
  const { rules, warnings } = requireConfig(SHIPPED_CONFIGS, { [path]: null })
  expect(rules[system]).toBeUndefined()
  expect(warnings.filter(({ severity }) => severity !== 'info')).toEqual([])
})

test.each([CHANCES, 'lucky-drops/chances.yml'])(
  '%s alone uses the default files for the rest of its system',
  (name) => {
    const { rules, warnings } = requireConfig(createConfigDirectory({ [name]: readDefaultFile(name) }))
    expect(new Set(warnings.map(({ severity }) => severity))).toEqual(new Set(['info']))
    if (name === CHANCES) expect(rules.cards?.cards).toEqual(defaultConfig.rules.cards?.cards)
    else expect(rules.lucky?.chances).toEqual(defaultConfig.rules.lucky?.chances)
    expect([rules.cards, rules.lucky, rules.fortune].filter(Boolean)).toHaveLength(1)
  },
)

test('overrides merge maps, replace lists, remove keys and are checked', () => {
  const { rules } = requireConfig(SHIPPED_CONFIGS, {
    [CHANCES]: { 'Hostile-Chance': 100_000, common: { passive: null } },
    'rules.yml': { sources: [], 'farm-limit': false },
  })
  expect(rules.cards?.chances).toMatchObject({ hostile: 100_000, neutral: 5000 })
  expect(rules.cards?.rarities[0]?.weights).toEqual({ hostile: 100_000, neutral: 100_000 })
  expect([rules.sources, rules.farmLimit]).toEqual([[], undefined])
  const { diagnostics } = loadConfig(SHIPPED_CONFIGS, { [CHANCES]: { 'boss-chance': -1 } })
  expect(diagnostics).toMatchObject([{ code: 'out-of-range', file: CHANCES }])
})

test('the JSON Schemas are current: run scripts/write-schemas.ts', () => {
  const names = readdirSync(join(SHIPPED_CONFIGS, 'schemas'))
  expect(new Map(names.map((name) => [name, readDefaultFile(`schemas/${name}`)]))).toEqual(createJsonSchemas())
})

test('each default file names a schema that accepts it', () => {
  const files = [...readDefaultFiles().keys()].filter((name) => name.endsWith('.yml') && !name.startsWith('playtests/'))
  expect(files.length).toBeGreaterThan(15)
  for (const name of files) {
    const [, schemaPath = ''] = /\$schema=(\S+)/.exec(readDefaultFile(name)) ?? []
    const schema = z.fromJSONSchema(JSON.parse(readDefaultFile(posix.join(posix.dirname(name), schemaPath))))
    expect(schema.safeParse(parse(readDefaultFile(name))).error, name).toBeUndefined()
  }
})

test('the docs explain every diagnostic code', () => {
  const page = readDefaultFile('../docs/reference/validation.md')
  expect(DIAGNOSTIC_CODES.filter((code) => !page.includes(`\`${code}\``))).toEqual([])
})
