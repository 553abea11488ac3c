import type { Dialect } from './dialect.ts'
import type { Snbt } from './snbt.ts'
import { createTextTag, type Text, toSpans } from './text.ts'

/** The server rejects an item with more lore lines. */
const MAX_LORE_LINES = 256

/** The game renders names and lore in italics unless `italic` is false. */
export function disableItalic(text: Text, dialect: Dialect): Snbt {
  return createTextTag(toSpans(text, { italic: false }), dialect)
}

export function createLoreTag(lines: readonly Text[], dialect: Dialect): Snbt | undefined {
  return lines.length > 0 ? lines.slice(0, MAX_LORE_LINES).map((line) => disableItalic(line, dialect)) : undefined
}
