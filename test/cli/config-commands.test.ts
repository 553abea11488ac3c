import { existsSync, readFileSync } from 'node:fs'
import { join, relative } from 'node:path'
import { Command } from 'commander'
import { describe, expect, test, vi } from 'vitest'
import * as importCommand from '../../src/cli/import.ts'
import * as init from '../../src/cli/init.ts'
import * as validate from '../../src/cli/validate.ts'
import { requireConfig } from '../../src/config/load.ts'
import { Ledger } from '../../src/ledger/ledger.ts'
import {
  CARDS,
  CHANCES,
  MINIMAL_CARD_FILES,
  MINIMAL_LUCKY_FILES,
  type Files,
  createConfigDirectory,
  PACKS,
  RARITIES,
  SERIES,
  writeFiles,
} from '../config/fixtures.ts'

function runCommand(...args: string[]) {
  const program = new Command().option('--config <dir>').option('--ledger <file>').option('--json')
  for (const command of [init, validate, importCommand]) command.registerCommand(program)
  const log = vi.spyOn(console, 'log').mockImplementation(() => {})
  try {
    program.parse([...args, '--json'], { from: 'user' })
    return { status: process.exitCode ?? 0, ...JSON.parse(log.mock.calls.join('\n')) }
  } finally {
    log.mockRestore()
    process.exitCode = undefined
  }
}

/** Creates a plugin directory with `files`, each without its drop system prefix. */
function createPluginDirectory(files: Files): string {
  return createConfigDirectory(
    Object.fromEntries(Object.entries(files).map(([name, text]) => [name.replace(/^[^/]+\//, ''), text])),
  )
}

test('init writes a directory that validates strictly, and never overwrites', () => {
  const directory = createConfigDirectory({ 'fortune.yaml': 'preset: java-edition', 'rules.yml': '# mine' })
  expect(runCommand('init', directory)).toMatchObject({ status: 0, kept: ['fortune.yml', 'rules.yml'] })
  expect(readFileSync(join(directory, 'rules.yml'), 'utf8')).toBe('# mine')
  expect(runCommand('init', directory).written).toEqual([])
  expect(runCommand('validate', '--strict', '--config', directory)).toEqual({
    status: 0,
    passed: true,
    diagnostics: [],
  })
})

test('init lists the systems that it enables in an existing config', () => {
  expect(runCommand('init', createConfigDirectory()).differences).toEqual([])
  expect(runCommand('init', createConfigDirectory(MINIMAL_CARD_FILES)).differences).toEqual([
    expect.stringContaining('lucky-drops is new'),
    expect.stringContaining('fortune.yml is new'),
  ])
})

test('validate fails on errors, and on warnings only with --strict', () => {
  const directory = createConfigDirectory({ 'fortune.yml': 'blocks: { stone: { item: diamond } }' })
  expect(runCommand('validate', '--config', directory).status).toBe(0)
  expect(runCommand('validate', '--strict', '--config', directory).status).toBe(1)
  expect(runCommand('validate', '--config', join(directory, 'nowhere'))).toMatchObject({
    status: 1,
    diagnostics: [{ code: 'missing-folder' }],
  })
})

describe('init --from', () => {
  const inactiveSettings: Files = {
    ...MINIMAL_CARD_FILES,
    [CHANCES]: '# Ours\nBoss-Drop: yes\nboss-drop-rarity: 5000\ncommon: { hostile: 200000, all: 1 }\n',
    [RARITIES]: 'rarities:\n  common: { rewards: [eco give %player% 100] }\n  rare:',
    [SERIES]: 'default: { mode: ACTIVE }\nSpring:\n  mode: scheduled\n',
    [PACKS]:
      'gift: { content: [common:1:default], price: 100.00 }\nswap: { content: [rare:1], price: 5, trade: [common:9:default] }',
    'trading-cards/settings/storage.yml': 'storage-type: MYSQL\ndatabase: { password: hunter2 }',
  }

  test('enables nothing that was inactive in TradingCards, and lists the differences', () => {
    const directory = createConfigDirectory()
    const { status, differences, written } = runCommand(
      'init',
      directory,
      '--from',
      createPluginDirectory(inactiveSettings),
    )
    const { cards, ...others } = requireConfig(directory).rules
    expect(status).toBe(0)
    expect(others).toEqual({
      sources: [],
      farmLimit: expect.anything(),
      announcements: { rarities: [], tiers: [], shiny: false },
    })
    expect(cards).toMatchObject({
      chances: { all: 0 },
      mobGroups: { warden: 'all' },
      series: [{ active: true }, { active: false }],
    })
    expect([cards?.bossRarity, cards?.rarities[0]?.completionCommands]).toEqual([undefined, []])
    expect(cards?.broadcastCompletions).toBe(false)
    expect(readFileSync(join(directory, CHANCES), 'utf8')).toContain('# Ours')
    expect(written).not.toContain('trading-cards/settings/storage.yml')
    for (const topic of [
      '"gift" had only a money price',
      '"swap" cost 5',
      'before 5.7.12',
      'boss-drop',
      'DISABLED: spring',
      'MySQL',
      'Install the data pack',
      'weight above',
      'a neutral weight',
    ]) {
      expect(differences.join('\n')).toContain(topic)
    }
  })

  test('imports both plugins into one directory, with no old-version notice for a current config', () => {
    const directory = createConfigDirectory()
    expect(runCommand('init', directory, '--from', createPluginDirectory(MINIMAL_LUCKY_FILES)).diagnostics).toEqual([])
    expect(Object.keys(requireConfig(directory).rules)).toEqual(['lucky', 'sources', 'farmLimit', 'announcements'])
    expect(
      runCommand('init', directory, '--from', createPluginDirectory(MINIMAL_CARD_FILES)).differences.join(),
    ).not.toContain('5.7.12')
    expect(requireConfig(directory).rules.cards?.mobGroups.warden).toBe('all')
    expect(() => runCommand('init', directory, '--from', createPluginDirectory(MINIMAL_CARD_FILES))).toThrow(
      'never overwrites',
    )
  })

  test('--compare lists what an error in the copy hid, and writes nothing', () => {
    const plugin = createPluginDirectory({
      ...inactiveSettings,
      [CARDS]: 'cards: { rare: { ghast: { series: gone } } }',
    })
    const directory = createConfigDirectory()
    expect(() => runCommand('init', directory, '--from', plugin, '--compare')).toThrow('no copy')
    const first = runCommand('init', directory, '--from', plugin)
    expect(first).toMatchObject({
      status: 1,
      differences: expect.arrayContaining([expect.stringContaining('--compare')]),
    })
    writeFiles(directory, { [CARDS]: MINIMAL_CARD_FILES[CARDS]! })
    expect(() => runCommand('init', directory, '--from', plugin)).toThrow('--compare')
    const { status, written, differences } = runCommand('init', directory, '--from', plugin, '--compare')
    expect([status, written]).toEqual([0, []])
    expect(differences.join()).toMatch(/weight above.*"swap" has a line with ACTIVE/)
  })

  test('lists a rarity that the plugin discarded', () => {
    const keys = 'display-name: A, default-color: "&7"'
    const rarities = `rarities:\n  common: { name: common, ${keys}, rewards: [] }\n  rare: { name: rare, ${keys} }`
    const { differences } = runCommand(
      'init',
      createConfigDirectory(),
      '--from',
      createPluginDirectory({ ...MINIMAL_CARD_FILES, [RARITIES]: rarities }),
    )
    expect(differences.filter((line: string) => line.includes('discarded'))).toEqual([
      expect.stringContaining('"rare" has no "rewards"'),
    ])
  })

  test.each<[Files, string]>([
    [{ 'config.yml': 'Chances:\n  Hostile-Chance: 20' }, 'before 5.4'],
    [{ 'settings/chances.yml': 'boss-drop: [' }, 'settings/chances.yml:'],
    [{}, 'neither'],
  ])('rejects %j and writes nothing', (files, reason) => {
    const directory = join(createConfigDirectory(), 'new')
    expect(() => runCommand('init', directory, '--from', createConfigDirectory(files))).toThrow(reason)
    expect(existsSync(directory)).toBe(false)
  })
})

describe('import', () => {
  const ALEX = '0f8fad5b-d9cb-469f-a165-70867728950e'
  const withDecks = (...lines: string[]): Files => ({
    'trading-cards/data/decks.yml': `decks:\n  inventories:\n    ${ALEX.toUpperCase()}:\n      '0': ['common,zombie,3,false,default']\n      '1': ${JSON.stringify(lines)}`,
  })

  test('credits decks and the collector book once, and a dry run changes nothing', () => {
    const directory = createConfigDirectory({
      ...MINIMAL_CARD_FILES,
      ...withDecks('Common,Zombie,2,no,default', 'rare,ghast,1,yes', 'rare,blaze,4,no,default'),
    })
    const { ledger: file } = requireConfig(directory).settings
    expect(runCommand('import', '--dry-run', '--config', directory)).toMatchObject({
      credited: 6,
      diagnostics: [{ code: 'unknown-card', line: 5 }],
    })
    expect(existsSync(file)).toBe(false)
    expect(runCommand('import', '--config', directory)).toMatchObject({ credited: 6, players: { [ALEX]: 6 } })
    expect(runCommand('import', '--config', directory)).toMatchObject({ credited: 0, alreadyCredited: 6 })

    writeFiles(directory, {
      'trading-cards/cards/more.yml': 'cards: { rare: { blaze: { series: default } } }',
    })
    const openLedger = Ledger.open(file)
    expect(runCommand('import', '--dry-run', '--config', directory).credited).toBe(4)
    expect(runCommand('import', '--config', directory).credited).toBe(4)
    const stored = openLedger.album.listEntries(ALEX).map(({ id, shiny, stored: count }) => `${id} ${shiny} ${count}`)
    expect(openLedger.completions.listUnrewarded(ALEX).map(({ id }) => id)).toEqual(['common', 'rare', 'default'])
    openLedger.close()
    expect(stored.toSorted()).toEqual(['blaze false 4', 'ghast true 1', 'zombie false 5'])
  })

  test('init suggests importing from the plugin directory, whose decks may be newer than the copy', () => {
    const [directory, plugin] = [
      createConfigDirectory(),
      createPluginDirectory({ ...MINIMAL_CARD_FILES, ...withDecks() }),
    ]
    expect(runCommand('init', directory, '--from', plugin).differences.join()).toContain(`dropwright import ${plugin}`)
    const updatedPlugin = createPluginDirectory(withDecks('rare,ghast,1,yes'))
    expect(runCommand('import', updatedPlugin, '--config', directory).credited).toBe(4)
  })

  test('init suggests an import command with an absolute path', () => {
    const plugin = createPluginDirectory({ ...MINIMAL_CARD_FILES, ...withDecks() })
    const { differences } = runCommand('init', createConfigDirectory(), '--from', relative('.', plugin))
    expect(differences.join()).toContain(`dropwright import ${plugin}`)
  })

  test('a malformed line stops the whole import', () => {
    const directory = createConfigDirectory({
      ...MINIMAL_CARD_FILES,
      ...withDecks('rare,ghast,many,no,default'),
    })
    expect(() => runCommand('import', '--config', directory)).toThrow('decks.yml:5:13')
    expect(existsSync(requireConfig(directory).settings.ledger)).toBe(false)
  })
})
