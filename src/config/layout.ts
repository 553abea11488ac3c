import { posix } from 'node:path'
import type { ConfigDirectory } from './config-directory.ts'
import { CONTROLLER_FILE } from './controller-file.ts'
import { FORTUNE_FILE } from './fortune/read-fortune.ts'
import {
  CARD_DEFINITIONS_DIRECTORY,
  CARD_FILES,
  CARDS_DIRECTORY,
  IGNORED_CARD_FILES,
  IGNORED_LUCKY_FILES,
  LUCKY_DIRECTORY,
  LUCKY_FILES,
} from './paths.ts'
import { MESSAGES_FILE } from './read-messages.ts'
import { RULES_FILE } from './rules/schema.ts'
import { findClosest } from './suggest.ts'

/** The paths of all files and directories that are read from a config directory. */
export const CONFIG_PATHS: readonly string[] = [
  ...new Set(
    [CONTROLLER_FILE, RULES_FILE, FORTUNE_FILE, MESSAGES_FILE, CARD_DEFINITIONS_DIRECTORY, CARDS_DIRECTORY]
      .concat(Object.values(CARD_FILES), Object.values(LUCKY_FILES))
      .flatMap((path) => (path.includes('/') ? [posix.dirname(path), path] : path)),
  ),
]

/** Reports the keys and files that only the plugins use, in one `ignored-keys` diagnostic per drop system. */
export function reportIgnoredKeys(directory: ConfigDirectory): void {
  for (const [system, files] of [
    [CARDS_DIRECTORY, IGNORED_CARD_FILES],
    [LUCKY_DIRECTORY, IGNORED_LUCKY_FILES],
  ] as const) {
    const cursors = directory.ignoredKeys.filter(({ source }) => source.name.startsWith(system))
    const ignoredFiles = files.filter((file) => directory.has(file))
    const names = new Set([
      ...cursors.map(({ spelling }) => spelling),
      ...ignoredFiles.map((file) => posix.relative(system, file)),
    ])
    const message = `These settings have no effect in Dropwright and can stay as they are: ${[...names].join(', ')}.`
    const first = cursors.find(({ isValid }) => isValid)
    if (first) first.report('info', 'ignored-keys', message)
    else if (ignoredFiles[0]) directory.report(ignoredFiles[0], 'info', 'ignored-keys', message)
  }
}

/** Returns the file name of `path` without its extensions, such as `.yaml` or `.yml.txt`. */
export function getStem(path: string): string {
  return posix.basename(path).replace(/(\.[a-z]+\s*)+$/i, '')
}

/** Returns the `knownPaths` with the stem closest to that of `path`, preferring those in the same drop system. */
export function suggestPaths(path: string, knownPaths: readonly string[]): string[] {
  const stem = findClosest(getStem(path), knownPaths.map(getStem))
  const sameStem = knownPaths.filter((candidate) => getStem(candidate) === stem)
  const sameSystem = sameStem.filter((candidate) => candidate.split('/')[0] === path.split('/')[0])
  return sameSystem.length > 0 ? sameSystem : sameStem
}

/** For a `path` under cards/, where any file name is valid, returns the path at which the file would be read. */
export function normalizeCardFilePath(path: string): string | undefined {
  return path.startsWith(`${CARD_DEFINITIONS_DIRECTORY}/`)
    ? `${CARD_DEFINITIONS_DIRECTORY}/${getStem(path)}.yml`
    : undefined
}

/** Returns a "Did you mean" sentence with a leading space, or '' if `paths` is empty. */
export function formatPathSuggestion(paths: string[]): string {
  return paths.length > 0 ? ` Did you mean "${paths.join('" or "')}"?` : ''
}
