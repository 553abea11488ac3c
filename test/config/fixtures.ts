import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { onTestFinished } from 'vitest'
import { type Diagnostic, loadConfig } from '../../src/config/load.ts'
import { SHIPPED_CONFIGS } from '../../src/config/paths.ts'

export type Files = Record<string, string | Buffer>

export const CHANCES = 'trading-cards/settings/chances.yml'
export const GENERAL = 'trading-cards/settings/general.yml'
export const RARITIES = 'trading-cards/data/rarities.yml'
export const SERIES = 'trading-cards/data/series.yml'
export const PACKS = 'trading-cards/data/packs.yml'
export const CARDS = 'trading-cards/cards/cards.yml'

/** The smallest card config that has no diagnostics. */
export const MINIMAL_CARD_FILES: Files = {
  [CHANCES]: 'common: { hostile: 9, neutral: 1, passive: 1 }\nrare: { hostile: 1, boss: 1 }\n',
  [RARITIES]: 'rarities:\n  common:\n  rare:\n',
  [SERIES]: 'default: { mode: ACTIVE }\n',
  [CARDS]: 'cards:\n  common:\n    zombie: { series: default }\n  rare:\n    ghast: { series: default }\n',
}

export const MINIMAL_LUCKY_FILES: Files = {
  'lucky-drops/config.yml': 'tiers:\n  wood:\n  iron:\n  gold:\n',
  'lucky-drops/chances.yml': 'simple:\n  wood: { wood: 50, iron: 50 }\n  iron: { iron: 90, gold: 10 }\n',
  'lucky-drops/rewards.yml':
    'tiers:\n  wood: &all [{ weight: 1, type: ITEM, material: stick }]\n  iron: *all\n  gold: *all\n',
}

export function writeFiles(directory: string, files: Files): string {
  for (const [name, contents] of Object.entries(files)) {
    mkdirSync(dirname(join(directory, name)), { recursive: true })
    writeFileSync(join(directory, name), contents)
  }
  return directory
}

/** Creates a temporary directory with `files`, which is removed when the test finishes. */
export function createConfigDirectory(files: Files = {}): string {
  const directory = mkdtempSync(join(tmpdir(), 'dropwright-config-'))
  onTestFinished(() => rmSync(directory, { recursive: true }))
  return writeFiles(directory, files)
}

export function copyDefaultConfig(files: Files = {}): string {
  const directory = createConfigDirectory()
  cpSync(SHIPPED_CONFIGS, directory, { recursive: true })
  return writeFiles(directory, files)
}

export function readDefaultFile(name: string): string {
  return readFileSync(join(SHIPPED_CONFIGS, name), 'utf8')
}

export function getDiagnostics(files: Files): Diagnostic[] {
  return loadConfig(createConfigDirectory(files)).diagnostics
}

/** Formats each diagnostic as `severity code line:column`. */
export function summarizeDiagnostics(diagnostics: Diagnostic[]): string[] {
  return diagnostics.map(({ severity, code, line, column }) => `${severity} ${code} ${line}:${column}`)
}
