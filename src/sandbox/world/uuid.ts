import { createHash } from 'node:crypto'
import { type ArrayTag, type Compound, intArray } from '../nbt/tag.ts'
import { readNumbers } from './fields.ts'

const formatUuid = (digits: string): string => digits.replace(/(.{8})(.{4})(.{4})(.{4})/, '$1-$2-$3-$4-')

/** The version 3 UUID that an offline-mode server derives from a name. */
export function getOfflineUuid(name: string): string {
  const bytes = createHash('md5').update(`OfflinePlayer:${name}`).digest()
  bytes.writeUInt8((bytes.readUInt8(6) & 0x0f) | 0x30, 6)
  bytes.writeUInt8((bytes.readUInt8(8) & 0x3f) | 0x80, 8)
  return formatUuid(bytes.toString('hex'))
}

export function readUuid(tag: Compound, key: string): string | undefined {
  const words = readNumbers(tag, key)
  if (words.length !== 4) return undefined
  return formatUuid(words.map((word) => (word >>> 0).toString(16).padStart(8, '0')).join(''))
}

export function uuidToTag(uuid: string): ArrayTag {
  const digits = uuid.replaceAll('-', '')
  return intArray([0, 8, 16, 24].map((start) => Number.parseInt(digits.slice(start, start + 8), 16) | 0))
}
