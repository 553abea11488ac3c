import { posix } from 'node:path'
import { ConfigDirectory, type ConfigOverrides } from './config-directory.ts'
import { createFileDiagnostic, type Diagnostic } from './diagnostics.ts'
import { CONFIG_PATHS, formatPathSuggestion, normalizeCardFilePath, suggestPaths } from './layout.ts'
import { CARD_DEFINITIONS_DIRECTORY, DROP_TYPES_DIRECTORY } from './paths.ts'

/** Returns an error for each key of `overrides` that is not a config path, and so would have no effect. */
export function validateOverridePaths(configPath: string, overrides: ConfigOverrides = {}): Diagnostic[] {
  return Object.entries(overrides).flatMap(([name, data]) => {
    const message = getOverrideError(name, data, configPath)
    return message ? createFileDiagnostic(name, 'error', 'unknown-key', message) : []
  })
}

function getOverrideError(name: string, data: unknown, configPath: string): string | undefined {
  if (CONFIG_PATHS.includes(name)) {
    return name.endsWith('.yml') || data === null
      ? undefined
      : `"${name}" is a directory, so its only valid override is null, which excludes it. To change a file in it, use the file's full path.`
  }
  if (posix.dirname(name) === DROP_TYPES_DIRECTORY && name.endsWith('.yml')) return undefined
  const path = posix.normalize(name.replaceAll('\\', '/'))
  const cardsFile = normalizeCardFilePath(path)
  // An override with data may add a card file, but null can only exclude one that exists.
  const validPaths = !cardsFile
    ? CONFIG_PATHS
    : data === null
      ? new ConfigDirectory(configPath).listYamlFiles(CARD_DEFINITIONS_DIRECTORY)
      : [cardsFile]
  if (validPaths.includes(name)) return undefined
  const hint =
    formatPathSuggestion(suggestPaths(path, validPaths)) ||
    ' Use a path relative to the config directory, such as trading-cards/settings/chances.yml.'
  return `A config has no file "${name}".${hint}`
}
