import type { GameVersion } from '../game-version.ts'
import { append, type Text } from '../syntax/text.ts'
import { formatNumber, getTypeSuffix, quoteString } from './print.ts'
import { type Compound, isCompound, isNumeric, type Tag } from './tag.ts'

const MAX_DEPTH = 64
const MAX_ELEMENTS = 128

/** Formats `root` as `data get` does: coloured, and truncated at `MAX_DEPTH` and `MAX_ELEMENTS`. */
export function prettyPrintTag(root: Tag, version: GameVersion, plain = false): Text {
  const parts: Text[] = []
  const write = (text: string, color?: string): void => {
    if (text !== '') parts.push(color && !plain ? { text, color } : text)
  }
  const writeQuoted = (text: string, color: string): void => {
    const literal = quoteString(text, version)
    write(literal.charAt(0))
    write(literal.slice(1, -1), color)
    write(literal.charAt(0))
  }
  const writeAll = <T>(items: readonly T[], limit: number, writeItem: (item: T) => void): void => {
    items.slice(0, limit).forEach((item, index) => {
      writeItem(item)
      if (index < items.length - 1) write(', ')
    })
    if (items.length > limit) write('<...>', 'gray')
  }
  const visit = (tag: Tag, depth: number): void => {
    if (typeof tag === 'string') return writeQuoted(tag, 'green')
    if (isNumeric(tag)) {
      write(formatNumber(tag), 'gold')
      return write(getTypeSuffix(tag), 'red')
    }
    if (isCompound(tag)) {
      write('{')
      writeAll(sortByJavaHash(tag), depth < MAX_DEPTH ? Infinity : 0, ([key, value]) => {
        if (/^[\w.+-]+$/.test(key)) write(key, 'aqua')
        else writeQuoted(key, 'aqua')
        write(': ')
        visit(value, depth + 1)
      })
      return write('}')
    }
    write('[')
    const elements = Array.isArray(tag) ? tag : tag.items
    if (!Array.isArray(tag)) {
      write(tag.element.charAt(0).toUpperCase(), 'red')
      write(elements.length > 0 ? '; ' : ';')
    }
    writeAll(elements, depth < MAX_DEPTH ? MAX_ELEMENTS : 0, (element) => visit(element, depth + 1))
    write(']')
  }
  visit(root, 0)
  return append('', parts)
}

/**
 * Returns the entries in the order of a Java `HashMap`, as vanilla does, so that no caller relies on insertion order.
 */
function sortByJavaHash(tag: Compound): [string, Tag][] {
  let buckets = 16
  while (tag.size > buckets * 0.75) buckets *= 2
  const getBucket = (key: string): number => {
    let hash = 0
    for (let index = 0; index < key.length; index++) hash = (Math.imul(hash, 31) + key.charCodeAt(index)) | 0
    return (hash ^ (hash >>> 16)) & (buckets - 1)
  }
  return [...tag].sort(([left], [right]) => getBucket(left) - getBucket(right))
}
