import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { loadConfig, requireConfig } from '../../src/config/load.ts'
import { SHIPPED_CONFIGS } from '../../src/config/paths.ts'
import { JAVA_EDITION_YIELDS } from '../../src/engine/fortune/java-edition.ts'
import {
  summarizeDiagnostics,
  CARDS,
  getDiagnostics,
  MINIMAL_CARD_FILES,
  MINIMAL_LUCKY_FILES,
  createConfigDirectory,
  GENERAL,
} from './fixtures.ts'

const MINIMAL_FILES = { ...MINIMAL_CARD_FILES, ...MINIMAL_LUCKY_FILES }

describe('fortune.yml', () => {
  const getDiagnosticCodes = (blocks: string) =>
    getDiagnostics({ 'fortune.yml': `blocks: { ${blocks} }` })
      .map(({ code }) => code)
      .filter((code) => code !== 'below-vanilla')

  test("binomial has default parameters, and a configured block replaces the preset's", () => {
    const text = 'preset: java-edition\nblocks:\n  minecraft:CARROTS: { item: carrot, Binomial: { min: 1 } }'
    const { yields = [] } = requireConfig(createConfigDirectory({ 'fortune.yml': text })).rules.fortune ?? {}
    expect(yields).toHaveLength(JAVA_EDITION_YIELDS.filter(({ block }) => block !== 'sweet_berry_bush').length)
    expect(yields.find(({ block }) => block === 'carrots')?.drops).toEqual([
      { item: 'carrot', amount: { formula: 'binomial', min: 1, minRolls: 3, chance: 4 / 7 } },
    ])
  })

  test.each([
    'diamond_ore: { item: diamond_ore, amount: 2 }',
    'gravel: { item: flint, chance: 0.9, otherwise: { item: gravel, weighted: { min: 1, maxBase: 1 } } }',
    'glowstone: { item: glowstone_dust, discrete: { min: 2, maxBase: 4 } }',
    'melon: { item: melon_slice, discrete: { min: 3, maxBase: 7 }, cap: 10 }',
    'creaking_heart: { item: resin_clump, amount: 10 }',
    'gravel: [{ item: gravel }, { item: diamond, chance: 0.01 }]',
    'gravel: { item: glowstone_dust, amount: 8 }, glowstone: { item: gravel }',
  ])('rejects the loop %s', (blocks) => {
    expect(new Set(getDiagnosticCodes(blocks))).toEqual(new Set(['item-loop']))
  })

  test.each([
    ['wheat: { item: wheat_seeds, amount: 9 }, nether_wart: { item: nether_wart, amount: 9 }', []],
    ['melon: { item: melon_slice, discrete: { min: 3, maxBase: 7 }, cap: 9 }', []],
    ['stone: { item: diamond }', ['drops-naturally']],
    ['diamond_or: { item: diamond }', ['unknown-block']],
    ['coal_ore: { item: coal, weighted: { min: 3, maxBase: 2 } }', ['out-of-range']],
    ['coal_ore: { item: coal, amount: 2, discrete: { min: 1, maxBase: 2 } }', ['conflicting-keys']],
    ['coal_ore: { item: coal, discrete: { min: 1.5, maxBase: 2 } }', ['wrong-type']],
  ])('diagnostics for %s', (blocks, expected) => expect(getDiagnosticCodes(blocks)).toEqual(expected))
})

describe('rules.yml', () => {
  test('sources expand their groups', () => {
    const text =
      'mob-groups: { boss: warden }\nsources:\n  - { kill: [boss, wither], chance: 5%, lucky: iron }\n  - { break: crops, chance: 1, lucky: wood }'
    const [killSource, breakSource] = requireConfig(createConfigDirectory({ ...MINIMAL_FILES, 'rules.yml': text }))
      .rules.sources
    expect(killSource).toEqual({
      on: 'kill',
      targets: ['ender_dragon', 'warden', 'wither'],
      chance: 0.05,
      reward: { kind: 'lucky', tier: 'iron', count: 1 },
    })
    expect(breakSource?.targets).toContain('wheat')
  })

  test.each([
    ['sources: [{ kill: zomby, chance: 1, lucky: wood }]', 'error unknown-mob 1:19'],
    ['sources: [{ break: gravel, chance: 1, lucky: wood }]', 'error item-loop 1:20'],
    ['sources: [{ break: stone, chance: 1, lucky: wood }]', 'error item-loop 1:20'],
    ['sources: [{ kill: cow, chance: 1, lucky: tin }]', 'error unknown-rarity 1:42'],
    ['sources: [{ kill: cow, chance: 1 }]', 'error missing-key 1:11'],
    ['mob-groups: { boss: [arrow] }', 'error unknown-mob 1:22'],
    ['mob-groups: { hostile: cow, boss: cow }', 'error conflicting-keys 1:35'],
    ['pity: { epic: { hard: 5 } }', 'error unknown-rarity 1:9'],
    ['farm-limit: maybe', 'error wrong-type 1:13'],
    ['colour: red', 'error unknown-key 1:1'],
  ])('rejects %s', (text, expected) =>
    expect(summarizeDiagnostics(getDiagnostics({ ...MINIMAL_FILES, 'rules.yml': text }))).toEqual([expected]),
  )

  test('an invalid list entry does not shift the position reported for the next', () => {
    const text = 'sources:\n  - { kill: cow, lucky: wood }\n  - { kill: kow, chance: 1, lucky: wood }'
    expect(summarizeDiagnostics(getDiagnostics({ ...MINIMAL_FILES, 'rules.yml': text }))).toEqual([
      'error missing-key 2:5',
      'error unknown-mob 3:13',
    ])
  })
})

describe('controller.yml and messages.yml', () => {
  test('paths are relative to the config directory, and versions are read as strings', () => {
    const directory = createConfigDirectory({
      'controller.yml': 'ledger: ../drops.db\nserver: { minecraft: 26.10, protocol: 26.1 }\nhealth: { port: "8080" }',
    })
    expect(requireConfig(directory).settings).toMatchObject({
      ledger: join(directory, '../drops.db'),
      server: { minecraft: '26.10', protocol: '26.1' },
      health: { host: '127.0.0.1', port: 8080 },
    })
  })

  test.each([
    ['minecraft: 1.20.4', '2:14'],
    ['minecraft: 25.1', '2:14'],
    ['protocol: 1.20.4', '2:13'],
    ['protocol: 26.3', '2:13'],
  ])('%s is not supported', (line, position) => {
    expect(summarizeDiagnostics(getDiagnostics({ 'controller.yml': `server:\n  ${line}` }))).toEqual([
      `error unsupported-version ${position}`,
    ])
  })

  test("warns of ids that the server's Minecraft version lacks", () => {
    const files = {
      ...MINIMAL_FILES,
      'fortune.yml': 'blocks: { copper_ore: [{ item: copper_nugget }, { item: raw_copper, amount: 8 }] }',
      'lucky-drops/rewards.yml':
        'tiers:\n  wood: &all\n    material: copper_sword\n    enchantments: { lunge: 1, "my:own": 1 }\n    weight: 1\n    type: ITEM\n  iron: *all\n  gold: *all',
      [CARDS]: String(MINIMAL_CARD_FILES[CARDS]).replace('{', '{ material: resin_clump,'),
      [GENERAL]: 'card-material: resin_brick',
    }
    const summarizeVersion = (minecraftVersion: string) =>
      summarizeDiagnostics(getDiagnostics({ ...files, 'controller.yml': `server: { minecraft: ${minecraftVersion} }` }))
    expect(summarizeVersion('1.21.1')).toEqual([
      'warning unknown-item 1:32',
      'warning unknown-item 3:15',
      'warning unknown-enchantment 4:21',
      'warning unknown-item 3:25',
      'warning unknown-item 1:16',
    ])
    expect([summarizeVersion('1.21.11'), summarizeVersion('26.3'), getDiagnostics(files)]).toEqual([[], [], []])
  })

  test.each(['1.21', '1.21.2', '1.21.10', '26.1.2', '26.3'])('the default config is valid on %s', (minecraft) => {
    expect(loadConfig(SHIPPED_CONFIGS, { 'controller.yml': { server: { minecraft } } }).diagnostics).toEqual([])
  })

  test('witness accepts both follow and place', () => {
    const directory = createConfigDirectory({
      'controller.yml': 'witness: { follow: Alex, place: { x: 0, y: 80, z: 0 } }',
    })
    expect(requireConfig(directory).settings.witness).toMatchObject({ follow: 'Alex', place: { y: 80 } })
  })

  test('rejects a path that starts with "~"', () => {
    expect(summarizeDiagnostics(getDiagnostics({ 'controller.yml': 'ledger: ~/drops.db' }))).toEqual([
      'error bad-value 1:9',
    ])
  })

  test.each([
    'account:\n  login:\n    command: login hunter2',
    'account:\n  login:\n    command:\n      login hunter2',
    'account: { login: { command: login hunter2 } }',
    'account:\n  login: login hunter2',
    'account:\n  login:\n    password-variable: hunter2!',
  ])('rejects %j without printing the password', (text) => {
    const diagnostics = getDiagnostics({ 'controller.yml': text })
    expect(diagnostics).toMatchObject([{ severity: 'error' }])
    expect(JSON.stringify(diagnostics)).not.toContain('hunter2')
  })

  test('rejects a password and redacts it from the diagnostics', () => {
    const diagnostics = getDiagnostics({ 'controller.yml': 'rcon:\n  password: hunter2' })
    expect(summarizeDiagnostics(diagnostics)).toEqual(['error unknown-key 2:3'])
    expect(JSON.stringify(diagnostics)).not.toContain('hunter2')
  })

  test('a message replaces its default, and a misspelled placeholder is reported', () => {
    const { messages, warnings } = requireConfig(
      createConfigDirectory({ ...MINIMAL_FILES, 'messages.yml': 'menu-lucky: "<red>宝箱 <cuont>"' }),
    )
    expect(messages['menu-lucky']).toBe('<red>宝箱 <cuont>')
    expect(warnings).toMatchObject([
      { code: 'unknown-placeholder', message: expect.stringContaining('Did you mean <count>?') },
    ])
  })
})
