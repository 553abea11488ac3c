import { type Document, parseDocument } from 'yaml'
import type { ConfigDirectory } from '../config-directory.ts'
import { CARDS_DIRECTORY, DECKS_FILE } from '../paths.ts'
import type { YamlCursor } from '../yaml/yaml-cursor.ts'

const REQUIRED_RARITY_KEYS = ['name', 'display-name', 'default-color', 'rewards']

/**
 * Lists the paths at which TradingCards has kept the config file `name`, newest first. Before 5.6, the definitions in
 * data/ were in settings/. Before 5.4, decks.yml was in the plugin's directory itself.
 */
export function listPluginPaths(name: string): [current: string, ...previous: string[]] {
  const current = name.slice(CARDS_DIRECTORY.length + 1)
  if (!current.startsWith('data/')) return [current]
  return [current, current.replace('data/', name === DECKS_FILE ? '' : 'settings/')]
}

/** Returns the newest path of `name` that exists in the plugin's directory, or its current path if none does. */
export function getPluginPath(plugin: ConfigDirectory, name: string): string {
  const paths = listPluginPaths(name)
  return paths.find((path) => plugin.has(path)) ?? paths[0]
}

export function openPluginFile(plugin: ConfigDirectory, name: string): YamlCursor | undefined {
  return plugin.openFile(getPluginPath(plugin, name))
}

export function findDecksFile(plugin: ConfigDirectory): string | undefined {
  return plugin.findPath(getPluginPath(plugin, DECKS_FILE))
}

/** Lists the keys whose absence makes the plugin discard `rarity`. It recognizes them only in lower case. */
export function listMissingRarityKeys(rarity: YamlCursor): string[] {
  return REQUIRED_RARITY_KEYS.filter((key) => rarity.at(key).spelling !== key)
}

/** Edits the copy of one plugin file. Comments and the letter case of existing keys are preserved. */
export class YamlEditor {
  /** The file before any edit. Undefined if the plugin has no such file. */
  readonly root: YamlCursor | undefined
  readonly #document: Document
  isModified = false

  constructor(root: YamlCursor | undefined) {
    this.root = root
    this.#document = parseDocument(root?.source.text ?? '', { schema: 'failsafe' })
  }

  setValue(path: string[], value: string | string[]): void {
    this.#document.setIn(this.#restoreSpelling(path), value)
    this.isModified = true
  }

  deleteKey(path: string[]): void {
    if (!this.root?.at(...path).exists) return
    this.#document.deleteIn(this.#restoreSpelling(path))
    this.isModified = true
  }

  toString(): string {
    return this.#document.toString({ lineWidth: 0 })
  }

  #restoreSpelling(path: string[]): string[] {
    return path.map((key, depth) => this.root?.at(...path.slice(0, depth + 1)).spelling ?? key)
  }
}
