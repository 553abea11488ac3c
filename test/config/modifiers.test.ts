import { expect, test } from 'vitest'
import { loadConfig } from '../../src/config/load.ts'
import { createConfigDirectory, getDiagnostics, MINIMAL_CARD_FILES, MINIMAL_LUCKY_FILES } from './fixtures.ts'

const createFiles = (rules) => ({ ...MINIMAL_CARD_FILES, ...MINIMAL_LUCKY_FILES, 'rules.yml': rules })

test('reads a season as an operator writes it', () => {
  const { config, diagnostics } = loadConfig(
    createConfigDirectory(
      createFiles(`
regions:
  Spawn: { from: [100, -100], to: [-100, 100], max-y: 120 }
modifiers:
  - { region: spawn, multiplier: 0 }
  - { rank: VIP, multiplier: 1.25, applies-to: cards }
  - { mob: [boss, zombie], biome: "minecraft:swamp", dimension: world_nether, per-looting-level: 0.1 }
  - name: Double drop weekend
    schedule: { type: WEEKLY, active-from: saturday 00:00, active-until: monday 00:00 }
    multiplier: 2
sources:
  - { fish: all, chance: 2%, lucky: wood }
  - { chest: ["minecraft:chests/simple_dungeon", village], chance: 0.5, lucky: wood }
  - { kill: wither, chance: 1, card: ghast }
wolf-kills: false
`),
    ),
  )
  expect(diagnostics).toEqual([])
  expect(config.rules).toMatchObject({
    regions: [{ id: 'spawn', dimension: 'minecraft:overworld', x: [-100, 100], z: [-100, 100] }],
    modifiers: [
      { regions: ['spawn'], multiplier: 0, appliesTo: ['cards', 'sources'] },
      { ranks: ['vip'], multiplier: 1.25, appliesTo: ['cards'] },
      {
        mobs: expect.arrayContaining(['wither', 'zombie']),
        biomes: ['swamp'],
        dimensions: ['minecraft:the_nether'],
        multiplier: 1,
        perLootingLevel: 0.1,
      },
      { name: 'Double drop weekend', schedule: { type: 'weekly', timeZone: 'UTC' } },
    ],
    sources: [
      { on: 'fish', chance: 0.02 },
      { on: 'chest', targets: expect.arrayContaining(['simple_dungeon', 'village/village_temple']) },
      { reward: { kind: 'card', rarity: 'rare', series: 'default', id: 'ghast' } },
    ],
    ignoreWolfKills: true,
  })
})

const BOX = '{ from: [0, 0], to: [9, 9] }'

test.each([
  [`regions: { spawn: ${BOX} }\nmodifiers: [{ region: spwan, multiplier: 0 }]`, 'error unknown-region', '"spawn"'],
  [`regions: { a: ${BOX}, b: { from: [9, 9], to: [20, 20] } }`, 'warning overlapping-regions', '"a"'],
  ['regions: { a: { from: [0, 0], to: [9, 9], min-y: 70, max-y: 60 } }', 'error empty-region', 'max-y'],
  ['regions: { a: { from: [0, 0], to: [0, 9] } }', 'warning empty-region', 'opposite corners'],
  ['regions: { a: { from: [0, 64, 0], to: [9, 9] } }', 'error bad-value', '[x, z]'],
  ['modifiers: [{ rank: vip }]', 'error missing-key', 'multiplier'],
  ['modifiers: [{ multiplier: -1 }]', 'error out-of-range', '0'],
  ['modifiers: [{ bioem: swamp, multiplier: 2 }]', 'error unknown-key', 'biome'],
  ['modifiers: [{ biome: swmap, multiplier: 2 }]', 'warning bad-value', '"swamp"'],
  ['modifiers: [{ dimension: nether, multiplier: 2 }]', 'warning bad-value', '"the_nether"'],
  [
    'modifiers: [{ multiplier: 2, schedule: { type: DATE, active-from: 2027-02-02, active-until: 2027-02-01 } }]',
    'error bad-value',
    'must end after it starts',
  ],
  ['sources: [{ chest: simple_dungon, chance: 1, lucky: wood }]', 'error bad-value', '"simple_dungeon"'],
  ['sources: [{ kill: wither, chance: 1, card: ghats }]', 'error unknown-card', '"ghast"'],
  ['sources: [{ kill: wither, fish: all, chance: 1, lucky: wood }]', 'error conflicting-keys', 'two sources'],
])('reports %s', (rules, summary, hint) => {
  expect(
    getDiagnostics(createFiles(rules)).map(({ severity, code, message }) => [`${severity} ${code}`, message]),
  ).toEqual([[summary, expect.stringContaining(hint)]])
})

test('refuses more ranks than the data pack can watch', () => {
  const ranks = Array.from({ length: 600 }, (_, index) => `rank_${1000 + index}`)
  const { diagnostics } = loadConfig(
    createConfigDirectory(createFiles(`modifiers: [{ rank: [${ranks.join()}], multiplier: 2 }]`)),
  )
  expect(diagnostics).toMatchObject([{ severity: 'error', message: expect.stringContaining('can watch only 5000') }])
})
