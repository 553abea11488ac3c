import { type Compound, copyTag, getElements, getTagType, isCompound, isNumeric, type Tag, toNumber } from './tag.ts'

export function tagsEqual(left: Tag | undefined, right: Tag | undefined): boolean {
  if (left === right) return true
  if (typeof left !== 'object' || typeof right !== 'object' || getTagType(left) !== getTagType(right)) return false
  if (isNumeric(left) && isNumeric(right)) return toNumber(left) === toNumber(right)
  if (isCompound(left) && isCompound(right)) {
    return left.size === right.size && left.entries().every(([key, value]) => tagsEqual(value, right.get(key)))
  }
  const [first = [], second = []] = [getElements(left), getElements(right)]
  return first.length === second.length && first.every((element, index) => tagsEqual(element, second[index]))
}

/** Tests `actual` against an NBT filter. Extra keys and list elements are allowed, but `[]` matches only `[]`. */
export function tagMatches(pattern: Tag, actual: Tag | undefined): boolean {
  if (isCompound(pattern)) {
    return isCompound(actual) && pattern.entries().every(([key, value]) => tagMatches(value, actual.get(key)))
  }
  if (!Array.isArray(pattern)) return tagsEqual(pattern, actual)
  if (!Array.isArray(actual) || actual.length < pattern.length) return false
  if (pattern.length === 0) return actual.length === 0
  return pattern.every((expected) => actual.some((element) => tagMatches(expected, element)))
}

/** Merges `source` into `target` recursively. Returns whether `target` changed. */
export function mergeInto(target: Compound, source: Compound): boolean {
  let changed = false
  for (const [key, value] of source) {
    const existing = target.get(key)
    if (isCompound(value) && isCompound(existing)) {
      changed = mergeInto(existing, value) || changed
    } else if (!tagsEqual(existing, value)) {
      target.set(key, copyTag(value))
      changed = true
    }
  }
  return changed
}
