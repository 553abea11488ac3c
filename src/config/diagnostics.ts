import { DropwrightError } from '../common/error.ts'

/** The stable code of each kind of config problem. The validation reference in docs/ explains them. */
export const DIAGNOSTIC_CODES = [
  // Files and directories
  'missing-folder',
  'missing-file',
  'unreadable-file',
  'ambiguous-file',
  'stray-file',
  'bad-picture',
  'unsupported-layout',
  'nothing-enabled',
  'borrowed-files',
  'ignored-keys',
  // Encoding and YAML syntax
  'not-utf8',
  'empty-file',
  'yaml-syntax',
  'bad-indentation',
  'needs-quotes',
  'duplicate-key',
  'limit-exceeded',
  // Single values
  'unknown-key',
  'missing-key',
  'wrong-type',
  'bad-value',
  'ambiguous-number',
  'out-of-range',
  'conflicting-keys',
  'unsupported-version',
  // Ids and references
  'unknown-item',
  'unknown-block',
  'unknown-mob',
  'unknown-enchantment',
  'unknown-particle',
  'unknown-sound',
  'unknown-rarity',
  'unknown-series',
  'unknown-region',
  'empty-region',
  'overlapping-regions',
  'unknown-card',
  'unknown-type',
  'unknown-pack',
  'unknown-placeholder',
  'plugin-command',
  // Consistency of the rules
  'system-off',
  'duplicate-card',
  'no-series',
  'empty-rarity',
  'empty-pool',
  'no-weights',
  'lower-rarity',
  'row-sum',
  'no-odds',
  'too-few-clicks',
  'unreachable-click',
  'item-loop',
  'drops-naturally',
  'below-vanilla',
  'pays-nobody',
] as const

export type DiagnosticCode = (typeof DIAGNOSTIC_CODES)[number]

/** An error prevents the config from loading. A warning marks a probable mistake. An info is only a notice. */
export type Severity = 'error' | 'warning' | 'info'

export interface Diagnostic {
  severity: Severity
  code: DiagnosticCode
  /** Relative to the config directory. */
  file: string
  /** `line` and `column` are 1-based. */
  line: number
  column: number
  /** What is wrong, and what to do. */
  message: string
  /** The source text of `line`. */
  source?: string
}

export function hasErrors(diagnostics: readonly Diagnostic[]): boolean {
  return diagnostics.some(({ severity }) => severity === 'error')
}

/** Creates a diagnostic for a whole file or directory, positioned at 1:1. */
export function createFileDiagnostic(
  file: string,
  severity: Severity,
  code: DiagnosticCode,
  message: string,
): Diagnostic {
  return { severity, code, file, line: 1, column: 1, message }
}

/** Sorts by position and removes duplicates, which occur when several aliases refer to one invalid value. */
export function sortDiagnostics(diagnostics: readonly Diagnostic[]): Diagnostic[] {
  const distinct = new Map(diagnostics.map((diagnostic) => [JSON.stringify(diagnostic), diagnostic]))
  return [...distinct.values()].toSorted((a, b) =>
    a.file === b.file ? a.line - b.line || a.column - b.column : a.file < b.file ? -1 : 1,
  )
}

/** Formats in compiler style: position and message, then the source line with a caret under `column`. */
export function renderDiagnostics(diagnostics: readonly Diagnostic[]): string {
  return diagnostics.map(renderDiagnostic).join('\n\n')
}

/** Creates the `bad-config` error whose message lists the errors among `diagnostics`. */
export function createConfigError(diagnostics: readonly Diagnostic[]): DropwrightError {
  const errors = diagnostics.filter(({ severity }) => severity === 'error')
  return new DropwrightError('bad-config', renderDiagnostics(sortDiagnostics(errors)))
}

function renderDiagnostic({ severity, code, file, line, column, message, source }: Diagnostic): string {
  const heading = `${file}:${line}:${column} ${severity} [${code}] ${message}`.replaceAll(/\p{Cc}/gu, ' ')
  if (!source?.trim()) return heading
  const gutter = `  ${line} | `
  const caret = column <= source.length + 1 ? `\n${'| '.padStart(gutter.length)}${'^'.padStart(column)}` : ''
  return `${heading}\n${gutter}${source.replaceAll(/\p{Cc}/gu, ' ')}${caret}`
}
