import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { dirname, join, relative, sep } from 'node:path'
import { ConfigDirectory } from './config-directory.ts'
import { CONTROLLER_FILE } from './controller-file.ts'
import { FORTUNE_FILE } from './fortune/read-fortune.ts'
import { CARDS_DIRECTORY, LUCKY_DIRECTORY, SHIPPED_CONFIGS } from './paths.ts'

/** File contents, by path within a config directory. */
export type FileContents = Map<string, string | Buffer>

export function readDefaultFiles(): FileContents {
  const paths = readdirSync(SHIPPED_CONFIGS, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => relative(SHIPPED_CONFIGS, join(entry.parentPath, entry.name)).replaceAll(sep, '/'))
    // Skips .dropwright/: in a clone, running with this directory writes a ledger and a sign-in cache there.
    .filter((path) => /^[^.].*\.(yml|json)$/.test(path))
  const files: FileContents = new Map(paths.toSorted().map((path) => [path, readFileSync(join(SHIPPED_CONFIGS, path))]))
  // An offline vanilla server lower-cases the argument of `op` and `whitelist add` if that name has never joined.
  // Only new directories get the lower-case name: for an existing install it would be another account.
  const controllerText = String(files.get(CONTROLLER_FILE))
  return files.set(CONTROLLER_FILE, controllerText.replaceAll(/(?<=username: |\/op )Dropwright/g, 'dropwright'))
}

export interface WriteResult {
  written: string[]
  /** Files that already existed and were left unchanged. */
  kept: string[]
}

/** Writes those of `files` that do not exist in `configPath`. Never overwrites a file. */
export function writeNewFiles(configPath: string, files: FileContents): WriteResult {
  const directory = new ConfigDirectory(configPath)
  const kept = [...files.keys()].filter((path) => directory.has(path))
  const added = [...files].filter(([path]) => !kept.includes(path))
  for (const [path, contents] of added) {
    mkdirSync(dirname(join(configPath, path)), { recursive: true })
    writeFileSync(join(configPath, path), contents, { flag: 'wx' })
  }
  return { written: added.map(([path]) => path), kept }
}

/** Lists the enabled drop systems, each as the name of the file or directory that enables it. */
export function listEnabledSystems(directory: ConfigDirectory): string[] {
  return [CARDS_DIRECTORY, LUCKY_DIRECTORY, FORTUNE_FILE].filter((name) => directory.has(name))
}

/** Writes the missing default files. If the config is in use, `differences` lists the systems that this enables. */
export function writeDefaultFiles(configPath: string): WriteResult & { differences: string[] } {
  const directory = new ConfigDirectory(configPath)
  const before = listEnabledSystems(directory)
  const result = writeNewFiles(configPath, readDefaultFiles())
  const added = before.length > 0 ? listEnabledSystems(directory).filter((name) => !before.includes(name)) : []
  return {
    ...result,
    differences: added.map((name) => `${name} is new, and is now enabled. Remove it to disable it.`),
  }
}
