import { statSync } from 'node:fs'
import type { Rules } from '../engine/rules.ts'
import { ConfigDirectory, type ConfigOverrides } from './config-directory.ts'
import { readSettings } from './controller-file.ts'
import { createFileDiagnostic, type Diagnostic, hasErrors, sortDiagnostics, createConfigError } from './diagnostics.ts'
import { reportIgnoredKeys } from './layout.ts'
import type { Messages } from './messages.ts'
import type { FileOutlines } from './outline.ts'
import { readMessages } from './read-messages.ts'
import { reportUnknownFiles } from './report-unknown-files.ts'
import { reportUnreachableRewards } from './report-unreachable-rewards.ts'
import { readRules } from './rules/read-rules.ts'
import type { Settings } from './settings.ts'
import { validateOverridePaths } from './validate-override-paths.ts'

export { type Diagnostic, renderDiagnostics } from './diagnostics.ts'
export type { ConfigOverrides } from './config-directory.ts'

export interface Config {
  rules: Rules
  settings: Settings
  messages: Messages
  /** The diagnostics that are not errors: warnings and infos. */
  warnings: Diagnostic[]
  /** What the files contained, to find what a later version removes. */
  outlines: FileOutlines
}

export interface LoadResult {
  /** Present only if there is no error. */
  config?: Config
  diagnostics: Diagnostic[]
}

/** Reads and validates the config directory at `configPath`. Writes nothing. */
export function loadConfig(configPath: string, overrides?: ConfigOverrides): LoadResult {
  if (!statSync(configPath, { throwIfNoEntry: false })?.isDirectory()) {
    const message = `This config directory does not exist. Create it with \`dropwright init ${configPath}\`, or select another with --config.`
    return { diagnostics: [createFileDiagnostic(configPath, 'error', 'missing-folder', message)] }
  }

  const overrideErrors = validateOverridePaths(configPath, overrides)
  if (overrideErrors.length > 0) return { diagnostics: overrideErrors }

  const directory = new ConfigDirectory(configPath, overrides)
  const settings = readSettings(directory)
  const rules = readRules(directory, settings.server)
  const messages = readMessages(directory)
  reportUnknownFiles(directory)
  reportIgnoredKeys(directory)
  if (!hasErrors(directory.diagnostics)) reportUnreachableRewards(directory, rules)
  if (!rules.cards && !rules.lucky && !rules.fortune && !hasErrors(directory.diagnostics)) {
    const message =
      "Nothing will drop: this directory has no trading-cards/, lucky-drops/ or fortune.yml. Run `dropwright init`, and add --from to import a plugin's config."
    directory.report('.', 'warning', 'nothing-enabled', message)
  }

  const diagnostics = sortDiagnostics(directory.diagnostics)
  if (hasErrors(diagnostics)) return { diagnostics }
  return {
    config: { ...cloneAsJson({ rules, settings, messages }), warnings: diagnostics, outlines: directory.outlines },
    diagnostics,
  }
}

/** Like `loadConfig`, but throws a `DropwrightError` that holds the rendered errors. */
export function requireConfig(configPath: string, overrides?: ConfigOverrides): Config {
  const { config, diagnostics } = loadConfig(configPath, overrides)
  if (config) return config
  throw createConfigError(diagnostics)
}

/** Round-trips `value` through JSON, as the ledger does, so that a replay and the live roll use equal rules. */
function cloneAsJson<Value>(value: Value): Value {
  return JSON.parse(JSON.stringify(value))
}
