import type * as z from 'zod'
import type { DiagnosticCode, Severity } from '../diagnostics.ts'
import { findClosest, formatSuggestion } from '../suggest.ts'
import type { YamlCursor } from './yaml-cursor.ts'

interface Explanation {
  severity: Severity
  code: DiagnosticCode
  message: string
  onKey?: boolean
}

const TYPE_DESCRIPTIONS: Record<string, string> = {
  string: 'text',
  number: 'a number',
  int: 'a whole number',
  boolean: 'true or false',
  array: 'a list, with "- " before each entry',
  object: 'indented "key: value" lines',
  record: 'indented "key: value" lines',
}

/** Converts a zod issue to a diagnostic code and a message for the operator. */
export function explainIssue(issue: z.core.$ZodIssue, cursor: YamlCursor, lenient: boolean): Explanation {
  const createError = (code: DiagnosticCode, message: string): Explanation => ({
    severity: 'error',
    code,
    message,
  })
  const key = issue.path.findLast((part) => typeof part === 'string')
  const subject = key === undefined ? 'The file' : issue.path.at(-1) === key ? `"${key}"` : `An entry of "${key}"`
  const { value } = cursor.node

  if (!cursor.exists) return createError('missing-key', `${subject} is missing. Add it.`)
  switch (issue.code) {
    case 'custom':
      return issue.params?.knownKeys
        ? explainUnknownKey(cursor.node.key?.spelling ?? '', issue.params.knownKeys, lenient)
        : createError(issue.params?.code ?? 'bad-value', issue.message)
    case 'invalid_key':
      return { ...explainIssue({ ...issue.issues[0]!, path: [] }, cursor, lenient), onKey: true }
    case 'invalid_type': {
      const expected = TYPE_DESCRIPTIONS[issue.expected] ?? issue.expected
      if (value === null)
        return createError('wrong-type', `${subject} has no value. Give it ${expected}, or remove it.`)
      const actual = value instanceof Map ? 'a map' : Array.isArray(value) ? 'a list' : `"${value}"`
      const hint =
        issue.expected === 'string'
          ? ' Put text with brackets or colons in quotes.'
          : typeof value === 'string' && /^[\w-]+(:\S|\s*[=：])/.test(value)
            ? ' Write a plain colon and a space after each key.'
            : ''
      return createError('wrong-type', `${subject} must be ${expected}, not ${actual}.${hint}`)
    }
    case 'invalid_value':
      return typeof value === 'object'
        ? createError('wrong-type', `${subject} must be one of: ${issue.values.join(', ')}.`)
        : createError(
            'bad-value',
            `${subject} cannot be "${value}".${formatSuggestion(String(value), issue.values.map(String))}`,
          )
    case 'too_small':
      return createError(
        'out-of-range',
        `${subject} must ${formatBound(issue.origin, issue.inclusive ? 'at least' : 'above', issue.minimum)}.`,
      )
    case 'too_big':
      return createError(
        'out-of-range',
        `${subject} must ${formatBound(issue.origin, issue.inclusive ? 'at most' : 'below', issue.maximum)}.`,
      )
    default:
      return createError('bad-value', `${subject} is not valid. ${issue.message}.`)
  }
}

function formatBound(origin: string, relation: string, limit: number | bigint): string {
  if (origin === 'array') return `have ${relation} ${limit} ${limit === 1 ? 'entry' : 'entries'}`
  return origin === 'string'
    ? `have ${relation} ${limit} character${limit === 1 ? '' : 's'}`
    : `be ${relation} ${limit}`
}

/** With `lenient`, `key` may come from another plugin version, and is an error only if it resembles a known key. */
function explainUnknownKey(key: string, knownKeys: string[], lenient: boolean): Explanation {
  const isHarmless = lenient && findClosest(key, knownKeys) === undefined
  return {
    severity: isHarmless ? 'warning' : 'error',
    code: 'unknown-key',
    message: `Unknown key "${key}".${isHarmless ? ' It has no effect: check its indentation, or remove it.' : formatSuggestion(key, knownKeys)}`,
    onKey: true,
  }
}
