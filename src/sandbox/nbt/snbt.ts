import type { StringReader } from '../syntax/string-reader.ts'
import { parseScalar, readEscape, widen } from './snbt-scalars.ts'
import { type ArrayTag, type Compound, getTagType, isNumeric, type Tag } from './tag.ts'

const MAX_DEPTH = 512
const ARRAY_ELEMENTS: Record<string, ArrayTag['element']> = { B: 'byte', I: 'int', L: 'long' }

/** Reads one SNBT value by the rules of the reader's version. */
export function readTag(reader: StringReader, depth = 0): Tag {
  if (depth > MAX_DEPTH) throw reader.createError('arguments.nbtpath.too_deep')
  const next = reader.skipSpaces().peek()
  if (next === '{') return readCompoundTag(reader, depth)
  if (next === '[') return /^\w;/.test(reader.peek(1) + reader.peek(2)) ? readArray(reader) : readList(reader, depth)
  if (reader.isAtQuote) return readString(reader)
  const token = reader.readWord()
  if (token === '') throw reader.createError('argument.nbt.expected.value')
  return parseScalar(token, reader)
}

export function readCompoundTag(reader: StringReader, depth = 0): Compound {
  const result: Compound = new Map()
  reader.skipSpaces().expect('{')
  readEntries(reader, '}', () => {
    const key = readString(reader)
    if (key === '') throw reader.createError('argument.nbt.expected.key')
    reader.skipSpaces().expect(':')
    result.set(key, readTag(reader, depth + 1))
  })
  return result
}

/** Reads comma-separated entries and the closing bracket. A trailing comma is allowed. */
export function readEntries(reader: StringReader, close: string, readEntry: () => void): void {
  while (reader.skipSpaces().peek() !== close) {
    readEntry()
    if (!reader.skipSpaces().accept(',')) break
  }
  reader.expect(close)
}

function readString(reader: StringReader): string {
  return reader.readString(reader.version.modernNbt ? readEscape : undefined)
}

function readList(reader: StringReader, depth: number): Tag[] {
  const list: Tag[] = []
  reader.expect('[')
  readEntries(reader, ']', () => {
    const element = readTag(reader, depth + 1)
    const [first = element] = list
    if (!reader.version.modernNbt && getTagType(first) !== getTagType(element)) {
      throw reader.createError('argument.nbt.list.mixed', getTagType(element), getTagType(first))
    }
    list.push(element)
  })
  return list
}

function readArray(reader: StringReader): ArrayTag {
  const element = ARRAY_ELEMENTS[reader.peek(1)]
  if (!element) throw reader.createError('argument.nbt.array.invalid', reader.peek(1))
  const array: ArrayTag = { type: 'array', element, items: [] }
  reader.cursor += '[I;'.length
  readEntries(reader, ']', () => {
    const tag = parseScalar(reader.readWord(), reader)
    const item = getTagType(tag) === element ? tag : reader.version.modernNbt ? widen(tag, element) : undefined
    if (!isNumeric(item)) throw reader.createError('argument.nbt.array.mixed', getTagType(tag), getTagType(array))
    array.items.push(item)
  })
  return array
}
