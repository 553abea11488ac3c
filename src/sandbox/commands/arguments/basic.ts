import { NbtPath } from '../../nbt/nbt-path.ts'
import { readCompoundTag, readTag } from '../../nbt/snbt.ts'
import type { Compound, Tag } from '../../nbt/tag.ts'
import { isRegistered, type RegistryName, stripNamespace } from '../../registries.ts'
import type { StringReader } from '../../syntax/string-reader.ts'
import type { Argument } from '../tree/grammar.ts'

export const word: Argument<string> = (reader) => reader.readWord()
export const string: Argument<string> = (reader) => reader.readString()
export const greedy: Argument<string> = (reader) => reader.readRemaining()
export const boolean: Argument<boolean> = (reader) => reader.readBoolean()
export const id: Argument<string> = (reader) => reader.readId()
export const nbtTag: Argument<Tag> = (reader) => readTag(reader)
export const nbtCompound: Argument<Compound> = (reader) => readCompoundTag(reader)
export const nbtPath: Argument<NbtPath> = (reader) => new NbtPath(reader)

function createBoundedParser(kind: 'integer' | 'double', min: number, max: number): Argument<number> {
  return (reader) => {
    const value = kind === 'integer' ? reader.readInt() : reader.readDouble()
    if (value < min) throw reader.createError(`argument.${kind}.low`, min, value)
    if (value > max) throw reader.createError(`argument.${kind}.big`, max, value)
    return value
  }
}

export const boundedInt = (min: number, max = Infinity): Argument<number> => createBoundedParser('integer', min, max)
export const boundedDouble = (min: number, max = Infinity): Argument<number> => createBoundedParser('double', min, max)
export const integer = boundedInt(-Infinity)
export const double = boundedDouble(-Infinity)

/** Parses one of the literal `choices`. */
export function oneOf<const T extends string>(
  choices: readonly T[],
  errorKey = 'command.unknown.argument',
): Argument<T> {
  return (reader) => {
    const start = reader.cursor
    const text = reader.readUntilSpace()
    if (choices.includes(text as T)) return text as T
    reader.cursor = start
    throw reader.createError(errorKey, text)
  }
}

export interface Range {
  readonly min: number
  readonly max: number
}

export const inRange = ({ min, max }: Range, value: number): boolean => value >= min && value <= max

export const doubleRange: Argument<Range> = (reader) => readRange(reader, /^-?(?:\d+\.?\d*|\.\d+)$/, 'double')
export const integerRange: Argument<Range> = (reader) => readRange(reader, /^-?\d+$/, 'int')

function readRange(reader: StringReader, pattern: RegExp, kind: 'int' | 'double'): Range {
  const readBound = (): number | undefined => {
    const text = reader.match(/(?:[\d-]|\.(?!\.))*/y)
    if (text === '') return undefined
    const value = Number(text)
    if (!pattern.test(text) || (kind === 'int' && value !== (value | 0)))
      throw reader.createError(`parsing.${kind}.invalid`, text)
    return value
  }
  const min = readBound()
  const max = reader.accept('..') ? readBound() : min
  if (min === undefined && max === undefined) throw reader.createError('argument.range.empty')
  const range = { min: min ?? -Infinity, max: max ?? Infinity }
  if (range.min > range.max) throw reader.createError('argument.range.swapped')
  return range
}

const TICKS_PER_UNIT: Record<string, number> = { '': 1, t: 1, s: 20, d: 24_000 }

export const ticks: Argument<number> = (reader) => {
  const duration = reader.readDouble()
  const unit = TICKS_PER_UNIT[reader.readWord()]
  if (typeof unit !== 'number') throw reader.createError('argument.time.invalid_unit')
  if (duration < 0) throw reader.createError('argument.time.tick_count_too_low', 0, duration)
  return Math.round(duration * unit)
}

/** Parses an entry of `registry`, and returns its id without the namespace. */
export function resource(registry: RegistryName, errorKey?: string): Argument<string> {
  return (reader) => {
    const name = reader.readId()
    if (isRegistered(reader.version, registry, stripNamespace(name))) return stripNamespace(name)
    if (errorKey) throw reader.createError(errorKey, name)
    throw reader.createError('argument.resource.not_found', name, `minecraft:${registry}`)
  }
}
