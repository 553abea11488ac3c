/** NBT in memory: an int is a `number`, a long a `bigint`, a list an array and a compound a `Map`. */
export type Tag = string | NumericTag | ArrayTag | Tag[] | Compound
export type Compound = Map<string, Tag>
export type NumericTag = number | bigint | BoxedNumber
export type NumericType = 'byte' | 'short' | 'int' | 'long' | 'float' | 'double'

interface BoxedNumber {
  readonly type: 'byte' | 'short' | 'float' | 'double'
  readonly value: number
}

export interface ArrayTag {
  readonly type: 'array'
  readonly element: 'byte' | 'int' | 'long'
  items: NumericTag[]
}

export const byte = (value: number | boolean): BoxedNumber => ({ type: 'byte', value: (+value << 24) >> 24 })
export const short = (value: number): BoxedNumber => ({ type: 'short', value: (value << 16) >> 16 })
export const float = (value: number): BoxedNumber => ({ type: 'float', value: Math.fround(value) })
export const double = (value: number): BoxedNumber => ({ type: 'double', value })
export const intArray = (items: number[]): ArrayTag => ({ type: 'array', element: 'int', items })

/** Builds a compound from an object's properties, leaving out those that are `undefined`. */
export function compound(fields: Record<string, Tag | undefined> = {}): Compound {
  const result: Compound = new Map()
  for (const key in fields) if (fields[key] !== undefined) result.set(key, fields[key])
  return result
}

export function isCompound(tag: Tag | undefined): tag is Compound {
  return tag instanceof Map
}

export function isArrayTag(tag: Tag | undefined): tag is ArrayTag {
  return typeof tag === 'object' && 'element' in tag
}

export function isNumeric(tag: Tag | undefined): tag is NumericTag {
  return typeof tag === 'number' || typeof tag === 'bigint' || (typeof tag === 'object' && 'value' in tag)
}

export function getTagType(tag: Tag): NumericType | 'string' | 'list' | 'compound' | `${ArrayTag['element']}Array` {
  if (typeof tag === 'string') return 'string'
  if (typeof tag === 'number') return 'int'
  if (typeof tag === 'bigint') return 'long'
  if (tag instanceof Map) return 'compound'
  if (Array.isArray(tag)) return 'list'
  return tag.type === 'array' ? `${tag.element}Array` : tag.type
}

export function toNumber(tag: NumericTag): number {
  return typeof tag === 'object' ? tag.value : Number(tag)
}

/** Java's cast from double to int: toward zero, and saturating. */
export function toInt(value: number): number {
  return Math.max(-0x8000_0000, Math.min(0x7fff_ffff, value)) | 0
}

/** Java's cast from double to the given type. */
export function castTo(type: NumericType, value: number): NumericTag {
  if (type === 'int') return toInt(value)
  if (type === 'long') return BigInt.asIntN(64, BigInt(Math.trunc(value)))
  if (type === 'byte') return byte(toInt(value))
  if (type === 'short') return short(toInt(value))
  return type === 'float' ? float(value) : double(value)
}

/** The elements of a list or of a typed array. */
export function getElements(tag: Tag | undefined): Tag[] | undefined {
  return Array.isArray(tag) ? tag : isArrayTag(tag) ? tag.items : undefined
}

export function copyTag<T extends Tag>(tag: T): T
export function copyTag(tag: Tag): Tag {
  if (typeof tag !== 'object') return tag
  if (Array.isArray(tag)) return tag.map(copyTag)
  if (!(tag instanceof Map)) return tag.type === 'array' ? { ...tag, items: [...tag.items] } : tag
  const copy: Compound = new Map()
  for (const [key, value] of tag) copy.set(key, copyTag(value))
  return copy
}
