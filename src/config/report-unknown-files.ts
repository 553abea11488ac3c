import { readdirSync } from 'node:fs'
import { join, posix, sep } from 'node:path'
import type { ConfigDirectory } from './config-directory.ts'
import { CONFIG_PATHS, formatPathSuggestion, getStem, normalizeCardFilePath, suggestPaths } from './layout.ts'
import {
  CARD_ART_DIRECTORY,
  CARD_DEFINITIONS_DIRECTORY,
  DECKS_FILE,
  DROP_TYPES_DIRECTORY,
  IGNORED_CARD_FILES,
  IGNORED_LUCKY_FILES,
} from './paths.ts'
import { formatDidYouMean } from './suggest.ts'

const KNOWN_DIRECTORIES = [...CONFIG_PATHS.filter((path) => !path.endsWith('.yml')), DROP_TYPES_DIRECTORY]
const KNOWN_FILES = [...CONFIG_PATHS, DECKS_FILE, `${CARD_DEFINITIONS_DIRECTORY}/cards.yml`].filter((path) =>
  path.endsWith('.yml'),
)
const KNOWN_PATHS = new Set([
  ...KNOWN_DIRECTORIES,
  ...KNOWN_FILES,
  CARD_ART_DIRECTORY,
  ...IGNORED_CARD_FILES,
  ...IGNORED_LUCKY_FILES,
])

/** Matches a YAML file name whose extension is correct, missing, misspelled or extended by an editor. */
const PROBABLE_YAML_NAME = /^(?!readme|licen[cs]e|notes|changelog)([^.]+|.*\.(y[alm]{1,3}|txt|rtf)\s*)$/i
const DISABLED_PATH = /\.(bak|off)(\/|$)/i

/** Warns of files that were probably meant to be read, but have the wrong name or directory. */
export function reportUnknownFiles(directory: ConfigDirectory): void {
  // Skips systems with an unsupported layout, where every file would be reported.
  const unsupported = directory.diagnostics
    .filter(({ code }) => code === 'unsupported-layout')
    .map(({ file }) => file.split('/')[0])
  for (const parent of [
    '.',
    ...KNOWN_DIRECTORIES.filter((name) => directory.has(name) && !unsupported.includes(name.split('/')[0])),
  ]) {
    const paths = directory.listEntries(parent).map((entry) => posix.join(parent, entry))
    for (const path of paths.filter((name) => !isKnownPath(name, paths, directory) && !DISABLED_PATH.test(name))) {
      if (parent === '.') checkTopLevelPath(path, directory)
      else checkSystemPath(path, directory)
    }
  }
}

function isKnownPath(path: string, siblings: string[], directory: ConfigDirectory): boolean {
  if ([CARD_DEFINITIONS_DIRECTORY, DROP_TYPES_DIRECTORY].includes(posix.dirname(path))) return /\.ya?ml$/i.test(path)
  const [exactName, lowerCaseName] = [path, path.toLowerCase()].map((name) => name.replace(/\.yaml$/, '.yml')) as [
    string,
    string,
  ]
  // Windows and macOS find Rules.yml under the name rules.yml.
  const isFoundInAnyCase =
    KNOWN_PATHS.has(lowerCaseName) && directory.has(lowerCaseName) && !siblings.includes(path.toLowerCase())
  return KNOWN_PATHS.has(exactName) || isFoundInAnyCase
}

/** The top level may contain unrelated files, so `path` is reported only if it resembles a config path. */
function checkTopLevelPath(path: string, directory: ConfigDirectory): void {
  const isSameName = (name: string): boolean => path.includes('.') && getStem(name) === getStem(path).toLowerCase()
  const missingPaths = CONFIG_PATHS.filter((name) => !name.includes('/') && directory.findPath(name) === undefined)
  const suggestions = PROBABLE_YAML_NAME.test(path)
    ? suggestPaths(path, [...new Set([...KNOWN_FILES.filter(isSameName), ...missingPaths])])
    : []
  const hint = formatPathSuggestion(suggestions) || formatDidYouMean(path, missingPaths)
  if (hint) directory.report(path, 'warning', 'stray-file', `This file is not read.${hint}`)
}

function checkSystemPath(path: string, directory: ConfigDirectory): void {
  const [first, ...others] = listFilesRecursively(path, directory.path).filter((name) =>
    PROBABLE_YAML_NAME.test(posix.basename(name)),
  )
  if (first === undefined) return
  const cardsFile = normalizeCardFilePath(first)
  const hint =
    formatPathSuggestion(cardsFile ? [cardsFile] : suggestPaths(first, KNOWN_FILES)) ||
    ' Check its name and directory, or move it out of the config.'
  const suffix = others.length > 0 ? `, nor is the rest of ${path}/` : ''
  directory.report(first, 'warning', 'stray-file', `This file is not read${suffix}.${hint}`)
}

/** Returns the files under `path` that are neither hidden nor disabled, or `[path]` if it is not a directory. */
function listFilesRecursively(path: string, root: string): string[] {
  try {
    return readdirSync(join(root, path), { recursive: true, encoding: 'utf8' })
      .map((name) => `${path}/${name.replaceAll(sep, '/')}`)
      .filter((name) => !name.includes('/.') && !DISABLED_PATH.test(name) && posix.extname(name) !== '')
      .toSorted()
  } catch {
    return [path]
  }
}
