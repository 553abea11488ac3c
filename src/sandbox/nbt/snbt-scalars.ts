import type { StringReader } from '../syntax/string-reader.ts'
import { byte, castTo, double, float, type NumericTag, type NumericType, type Tag } from './tag.ts'

const BITS = { byte: 8, short: 16, int: 32, long: 64 } as const
const SUFFIXES: Record<string, keyof typeof BITS> = { b: 'byte', s: 'short', i: 'int', l: 'long' }
const ESCAPES: Record<string, string> = { b: '\b', s: ' ', t: '\t', n: '\n', f: '\f', r: '\r', '"': '"', "'": "'" }
const HEX_LENGTHS: Record<string, number> = { x: 2, u: 4, U: 8 }

const SMALL_INT = /^(?:0|-?[1-9]\d{0,8})$/
const LEGACY_INTEGER = /^([-+]?(?:0|[1-9]\d*))([bsl]?)$/i
const DECIMAL = /^([-+]?(?:\d+\.?|\d*\.\d+)(?:e[-+]?\d+)?)([fd]?)$/i
const MODERN_INTEGER = /^([-+]?)(0x[\da-f]+|0b[01]+|0|[1-9]\d*)(?:([su])?([bsil]))?$/i

/** Parses an unquoted `token`. Before 1.21.5, a token that is not a valid number is a string. */
export function parseScalar(token: string, reader: StringReader): Tag {
  if (SMALL_INT.test(token)) return Number(token)
  if (/^(?:true|false)$/i.test(token)) return byte(token.length === 4)
  if (!/^[\d.+-]/.test(token)) return token
  if (!reader.version.modernNbt) return parseLegacyInteger(token) ?? parseDecimal(token, /\.|[fd]$/i) ?? token
  const digits = token.replaceAll(/(?<=[\da-f])_+(?=[\da-f])/gi, '')
  const number = parseModernInteger(digits) ?? parseDecimal(digits, /[.e]|[fd]$/i)
  if (number === undefined) throw reader.createError('snbt.parser.number_parse_failure', token)
  return number
}

function parseLegacyInteger(token: string): NumericTag | undefined {
  const [, digits, suffix = ''] = LEGACY_INTEGER.exec(token) ?? []
  return digits === undefined ? undefined : createIntegerTag(BigInt(digits), suffix, true)
}

function parseModernInteger(token: string): NumericTag | undefined {
  const [, sign, digits, signedness, suffix = ''] = MODERN_INTEGER.exec(token) ?? []
  if (digits === undefined) return undefined
  const signed = signedness ? signedness.toLowerCase() === 's' : !/^0[xb]/i.test(digits)
  return createIntegerTag(sign === '-' ? -BigInt(digits) : BigInt(digits), suffix, signed)
}

function createIntegerTag(value: bigint, suffix: string, signed: boolean): NumericTag | undefined {
  const type = SUFFIXES[suffix.toLowerCase()] ?? 'int'
  const wrapped = BigInt.asIntN(BITS[type], value)
  if (value !== (signed ? wrapped : BigInt.asUintN(BITS[type], value))) return undefined
  return type === 'long' ? wrapped : castTo(type, Number(wrapped))
}

function parseDecimal(token: string, requiredMarker: RegExp): NumericTag | undefined {
  const [, digits, suffix = ''] = DECIMAL.exec(token) ?? []
  if (digits === undefined || !requiredMarker.test(token)) return undefined
  return (suffix.toLowerCase() === 'f' ? float : double)(Number(digits))
}

/** Since 1.21.5 an array takes elements of a narrower type, and unsuffixed ones that fit. */
export function widen(element: Tag, type: NumericType): NumericTag | undefined {
  const narrow = typeof element === 'object' && 'value' in element && /byte|short/.test(element.type)
  if (narrow && type !== 'byte') return castTo(type, element.value)
  return typeof element === 'number' ? createIntegerTag(BigInt(element), type.charAt(0), true) : undefined
}

/** Reads the escape sequence after a backslash, in the syntax of 1.21.5 and later. */
export function readEscape(reader: StringReader): string {
  const kind = reader.input.charAt(reader.cursor++)
  const simple = ESCAPES[kind]
  if (simple !== undefined) return simple
  const length = HEX_LENGTHS[kind]
  if (length === undefined) throw reader.createError('parsing.quote.escape', kind)
  const hex = reader.match(new RegExp(`[\\da-fA-F]{${length}}`, 'y'))
  if (hex === '') throw reader.createError('snbt.parser.expected_hex_escape', length)
  if (parseInt(hex, 16) > 0x10ffff) throw reader.createError('snbt.parser.invalid_codepoint', hex)
  return String.fromCodePoint(parseInt(hex, 16))
}
