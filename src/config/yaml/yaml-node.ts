import { normalizeId } from '../../minecraft/ids.ts'
import type { AmbiguousScalar } from './ambiguous-scalar.ts'

/** A YAML value and its offset in the file. Aliases are expanded, and map keys are normalized ids. */
export interface YamlNode {
  value: string | number | boolean | null | YamlNode[] | Map<string, YamlNode>
  offset: number
  /** For a value in a map: its key, as written. */
  key?: { spelling: string; offset: number }
  /** Set if YAML may have parsed the scalar differently than intended. */
  ambiguity?: AmbiguousScalar
  /** The node failed validation, and is excluded so that the rest of the file can be validated. */
  isRemoved?: boolean
  /** The node or one of its descendants has an error. */
  hasError?: boolean
}

export function getChild({ value }: YamlNode, key: PropertyKey): YamlNode | undefined {
  if (value instanceof Map) return value.get(normalizeId(String(key)))
  return Array.isArray(value) && typeof key === 'number' ? value[key] : undefined
}

export function toPlainData(node: YamlNode, readScalar = (scalar: YamlNode): unknown => scalar.value): unknown {
  const { value } = node
  if (Array.isArray(value)) return value.map((item) => toPlainData(item, readScalar))
  if (!(value instanceof Map)) return readScalar(node)
  const data: Record<string, unknown> = {}
  for (const [key, child] of value) if (!child.isRemoved) data[key] = toPlainData(child, readScalar)
  return data
}

/** Merges `data` into `base`. Maps merge by key, null removes a key, and any other value replaces the old one. */
export function applyOverride(base: YamlNode, data: unknown): YamlNode {
  const emptyNode: YamlNode = { value: null, offset: base.offset }
  if (Array.isArray(data)) return { ...base, value: data.map((item) => applyOverride(emptyNode, item)) }
  if (typeof data !== 'object' || data === null)
    return { ...base, value: data as YamlNode['value'], ambiguity: undefined }

  const children = new Map(base.value instanceof Map ? base.value : [])
  for (const [spelling, item] of Object.entries(data)) {
    const key = normalizeId(spelling)
    const child = children.get(key) ?? { ...emptyNode, key: { spelling, offset: base.offset } }
    if (item === null) children.delete(key)
    else if (item !== undefined) children.set(key, applyOverride(child, item))
  }
  return { ...base, value: children }
}
