import {
  byte,
  type Compound,
  double,
  getElements,
  getTagType,
  isCompound,
  isNumeric,
  type Tag,
  toNumber,
} from './tag.ts'

/** Converts `tag` to JSON-like data. Numeric types are lost, as in vanilla's codecs. */
export function toPlain(tag: Tag): unknown {
  if (typeof tag === 'string') return tag
  if (isNumeric(tag)) return toNumber(tag)
  if (isCompound(tag)) return Object.fromEntries([...tag].map(([key, value]) => [key, toPlain(value)]))
  return getElements(tag)?.map(toPlain)
}

export function fromPlain(value: unknown): Tag {
  if (typeof value === 'string') return value
  if (typeof value === 'boolean') return byte(value)
  if (typeof value === 'number') return value === (value | 0) ? value : double(value)
  if (Array.isArray(value)) return value.map(fromPlain)
  const fields = value as Record<string, unknown>
  const result: Compound = new Map()
  for (const key in fields) if (fields[key] !== undefined) result.set(key, fromPlain(fields[key]))
  return result
}

/** A tag in the shape that prismarine-nbt and minecraft-protocol write. */
export interface WireTag {
  type: string
  value: unknown
}

export function toWire(tag: Tag): WireTag {
  return { type: getTagType(tag), value: toWireValue(tag) }
}

function toWireValue(tag: Tag): unknown {
  if (typeof tag === 'string') return tag
  if (typeof tag === 'bigint') return [Number(tag >> 32n), Number(BigInt.asIntN(32, tag))]
  if (isNumeric(tag)) return toNumber(tag)
  if (isCompound(tag)) return Object.fromEntries(tag.entries().map(([key, value]) => [key, toWire(value)]))
  if (!Array.isArray(tag)) return getElements(tag)?.map(toWireValue)
  const type = tag[0] === undefined ? 'end' : getTagType(tag[0])
  if (tag.every((element) => getTagType(element) === type)) return { type, value: tag.map(toWireValue) }
  // A binary list has a single element type, so a mixed list wraps its elements in compounds under the empty key.
  return {
    type: 'compound',
    value: tag.map((element) => (isCompound(element) ? toWireValue(element) : { '': toWire(element) })),
  }
}
