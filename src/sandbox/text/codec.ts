import type { GameVersion } from '../game-version.ts'
import { fromPlain, toPlain, toWire, type WireTag } from '../nbt/convert.ts'
import { readTag } from '../nbt/snbt.ts'
import type { Tag } from '../nbt/tag.ts'
import { asCommandError, CommandError } from '../syntax/command-error.ts'
import { decode, parseJson } from '../syntax/schemas.ts'
import type { StringReader } from '../syntax/string-reader.ts'
import type { Text } from '../syntax/text.ts'
import { getTextSchema } from './schema.ts'

/** Reads a text component argument: JSON before 1.21.5, and SNBT from 1.21.5. */
export function readText(reader: StringReader): Text {
  const tag = reader.version.modernNbt ? readTag(reader) : readJsonSource(reader)
  try {
    return textFromTag(tag, reader.version)
  } catch (error) {
    throw reader.createError('argument.component.invalid', asCommandError(error).text)
  }
}

/** Parses a text component stored in NBT: a JSON string before 1.21.5, and an NBT structure from 1.21.5. */
export function textFromTag(tag: Tag, version: GameVersion): Text {
  if (version.modernNbt) return decode(getTextSchema(version), toPlain(tag))
  if (typeof tag !== 'string') throw new CommandError('Not a string')
  return decode(getTextSchema(version), parseJson(tag))
}

export function textToTag(text: Text, version: GameVersion): Tag {
  return version.modernNbt ? fromPlain(text) : JSON.stringify(text)
}

function readJsonSource(reader: StringReader): string {
  const start = reader.cursor
  let depth = 0
  do {
    const token = reader.match(/"(?:[^"\\]|\\.)*"|[^"[\]{}]+|./sy)
    if (token === '[' || token === '{') depth++
    else if (token === ']' || token === '}') depth--
  } while (depth > 0 && !reader.isAtEnd)
  return reader.input.slice(start, reader.cursor)
}

/** Converts `text` to network NBT. */
export function textToWire(text: Text): WireTag {
  return toWire(fromPlain(text))
}

/** Converts a text component stored in an item or entity to network NBT. */
export function storedTextToWire(tag: Tag, version: GameVersion): WireTag {
  return textToWire(textFromTag(tag, version))
}
