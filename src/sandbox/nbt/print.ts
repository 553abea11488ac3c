import type { GameVersion } from '../game-version.ts'
import { getTagType, isCompound, isNumeric, type NumericTag, type Tag, toNumber } from './tag.ts'

const SUFFIXES: Record<string, string> = { byte: 'b', short: 's', long: 'L', float: 'f', double: 'd' }
const CONTROL_ESCAPES: Record<string, string> = { '\b': 'b', '\t': 't', '\n': 'n', '\f': 'f', '\r': 'r' }

/** Prints compact SNBT with sorted keys, as used by macros and, before 26.1, by `nbt` text components. */
export function printTag(tag: Tag, version: GameVersion): string {
  if (typeof tag === 'string') return quoteString(tag, version)
  if (isNumeric(tag)) return formatNumber(tag) + getTypeSuffix(tag)
  if (Array.isArray(tag)) return `[${tag.map((element) => printTag(element, version)).join(',')}]`
  if (isCompound(tag)) {
    const entries = [...tag].sort(([left], [right]) => (left < right ? -1 : 1))
    return `{${entries.map(([key, value]) => `${printKey(key, version)}:${printTag(value, version)}`).join(',')}}`
  }
  const items = tag.items.map((item) => formatNumber(item) + getTypeSuffix(item).toUpperCase())
  return `[${tag.element.charAt(0).toUpperCase()};${items.join(',')}]`
}

/** Like `printTag`, but returns a string tag without quotes. */
export function tagAsString(tag: Tag, version: GameVersion): string {
  return typeof tag === 'string' ? tag : printTag(tag, version)
}

function printKey(key: string, version: GameVersion): string {
  const simple = version.modernNbt ? /^(?!(?:true|false)$)[a-z._][\w.+-]*$/i : /^[\w.+-]+$/
  return simple.test(key) ? key : quoteString(key, version)
}

/** Uses single quotes if the first quote character in `text` is a double quote, and double quotes otherwise. */
export function quoteString(text: string, version: GameVersion): string {
  const quote = /["']/.exec(text)?.[0] === '"' ? "'" : '"'
  const escaped = text.replaceAll(quote === '"' ? /["\\]/g : /['\\]/g, '\\$&')
  return quote + (version.modernNbt ? escaped.replaceAll(/[^ -\uffff]/g, escapeControl) : escaped) + quote
}

function escapeControl(character: string): string {
  const hex = character.charCodeAt(0).toString(16).toUpperCase().padStart(2, '0')
  return `\\${CONTROL_ESCAPES[character] ?? `x${hex}`}`
}

export function getTypeSuffix(tag: NumericTag): string {
  return SUFFIXES[getTagType(tag)] ?? ''
}

/** Formats `tag` as Java's `toString` does. */
export function formatNumber(tag: NumericTag): string {
  if (typeof tag !== 'object') return String(tag)
  if (tag.type === 'byte' || tag.type === 'short') return String(tag.value)
  const value = tag.type === 'float' ? roundToShortestFloat(tag.value) : tag.value
  const magnitude = Math.abs(value)
  if (magnitude === 0 || (magnitude >= 1e-3 && magnitude < 1e7))
    return Number.isInteger(value) ? `${value}.0` : String(value)
  return value
    .toExponential()
    .replace(/^(-?\d)e/, '$1.0e')
    .replace(/e\+?/, 'E')
}

function roundToShortestFloat(value: number): number {
  for (let digits = 1; digits < 9; digits++) {
    const candidate = Number(value.toPrecision(digits))
    if (Math.fround(candidate) === value) return candidate
  }
  return Number(value.toPrecision(9))
}

const MACRO_DECIMAL = new Intl.NumberFormat('en-US', { maximumFractionDigits: 15, useGrouping: false })

/** Formats a macro argument: without quotes, type suffix, or the leading zero of a fraction. */
export function formatMacroArgument(tag: Tag, version: GameVersion): string {
  if (!isNumeric(tag)) return tagAsString(tag, version)
  if (typeof tag !== 'object') return String(tag)
  return MACRO_DECIMAL.format(toNumber(tag)).replace(/^(-?)0\./, '$1.')
}
