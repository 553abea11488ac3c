import { escapeForbidden, quoteString, replaceForbidden } from './characters.ts'
import type { Dialect } from './dialect.ts'

/** A number with an explicit NBT type: byte, short, float or double. */
export class TypedNumber {
  readonly value: number
  readonly suffix: 'b' | 's' | 'f' | 'd'

  constructor(value: number, suffix: TypedNumber['suffix']) {
    this.value = value
    this.suffix = suffix
  }
}

/** A boolean is written as a byte, a bigint as a long, and a number as an int if it fits, or else a double. */
export type Snbt = string | number | bigint | boolean | TypedNumber | Int32Array | readonly Snbt[] | Compound

/** Undefined entries are left out. */
export interface Compound {
  readonly [key: string]: Snbt | undefined
}

/** Matches a string that every version reads without quotes, and never as a number or a boolean. */
const UNQUOTED_STRING = /^(?!(true|false)$)[a-z_][\w.+-]*$/i

/**
 * Serializes `value` as compact SNBT. Characters that would get the sender kicked are escaped or, before 1.21.5 added
 * escapes, replaced by U+FFFD.
 */
export function writeSnbt(value: Snbt, dialect: Dialect): string {
  if (typeof value === 'string') return writeString(value, dialect)
  if (typeof value === 'boolean') return value ? '1b' : '0b'
  if (typeof value === 'bigint') return `${value}L`
  if (typeof value === 'number') return writeNumber(value, (value | 0) === value ? '' : 'd')
  if (value instanceof TypedNumber) return writeNumber(value.value, value.suffix)
  if (value instanceof Int32Array) return `[I;${value.join(',')}]`
  if (Array.isArray(value)) return `[${value.map((element: Snbt) => writeSnbt(element, dialect)).join(',')}]`
  return `{${writeEntries(value as Compound, ':', dialect)}}`
}

/** Serializes the entries of `compound` without braces. Item components use `=` as the `separator`. */
export function writeEntries(compound: Compound, separator: ':' | '=', dialect: Dialect): string {
  return Object.entries(compound)
    .flatMap(([key, value]) =>
      value === undefined ? [] : writeString(key, dialect) + separator + writeSnbt(value, dialect),
    )
    .join(',')
}

function writeString(text: string, dialect: Dialect): string {
  if (UNQUOTED_STRING.test(text)) return text
  return dialect.snbtEscapes ? escapeForbidden(quoteString(text)) : replaceForbidden(quoteString(text))
}

function writeNumber(value: number, suffix: string): string {
  if (!Number.isFinite(value)) throw new RangeError(`An SNBT number must be finite, not ${value}`)
  return `${value}${suffix}`
}
