import type { GameVersion } from '../game-version.ts'
import { tagMatches, tagsEqual } from './compare.ts'
import {
  castTo,
  type Compound,
  copyTag,
  getElements,
  getTagType,
  isArrayTag,
  isCompound,
  isNumeric,
  type Tag,
  toNumber,
} from './tag.ts'

/** One step of an NBT path, from a parent to some of its children. */
export interface PathStep {
  /** Appends the selected children to `results`. If `create` is given, a missing child is created first. */
  collect(parent: Tag, results: Tag[], create?: () => Tag): void
  /** Stores `value` in the first selected child, and copies in the others. Returns the number changed. */
  set(parent: Tag, value: Tag): number
  remove(parent: Tag): number
  /** Creates an empty parent of the type that this step requires. */
  readonly createParent: () => Tag
}

const createCompound = (): Tag => new Map()
const createList = (): Tag => []

/** Converts `value` to the element type of `collection`. Returns `undefined` if the types are incompatible. */
export function coerceElement(collection: Tag, value: Tag, version: GameVersion): Tag | undefined {
  if (isArrayTag(collection)) {
    if (!isNumeric(value)) return undefined
    return getTagType(value) === collection.element ? value : castTo(collection.element, toNumber(value))
  }
  const first = getElements(collection)?.[0] ?? value
  return version.modernNbt || getTagType(first) === getTagType(value) ? value : undefined
}

export function createRootStep(filter: Compound): PathStep {
  return {
    collect(parent, results) {
      if (tagMatches(filter, parent)) results.push(parent)
    },
    set: () => 0,
    remove: () => 0,
    createParent: createCompound,
  }
}

export function createKeyStep(key: string, filter?: Compound): PathStep {
  const selects = (parent: Tag): parent is Compound =>
    isCompound(parent) && (!filter || tagMatches(filter, parent.get(key)))
  return {
    collect(parent, results, create) {
      if (create && isCompound(parent) && !parent.has(key)) parent.set(key, filter ? copyTag(filter) : create())
      const child = selects(parent) ? parent.get(key) : undefined
      if (child !== undefined) results.push(child)
    },
    set(parent, value) {
      if (!selects(parent) || tagsEqual(parent.get(key), value)) return 0
      parent.set(key, value)
      return 1
    },
    remove: (parent) => (selects(parent) && parent.delete(key) ? 1 : 0),
    createParent: createCompound,
  }
}

/** `[n]`, counted from the end when negative; `[{…}]`; or `[]` for every element. */
export function createElementStep(selector: number | Compound | undefined, version: GameVersion): PathStep {
  const findIndexes = (parent: Tag, elements: Tag[], create?: () => Tag): number[] => {
    if (typeof selector === 'number') {
      const index = selector < 0 ? elements.length + selector : selector
      return index >= 0 && index < elements.length ? [index] : []
    }
    const matches = [...elements.keys()].filter((index) => !selector || tagMatches(selector, elements[index]))
    const created =
      matches.length === 0 && create ? coerceElement(parent, copyTag(selector ?? create()), version) : undefined
    return created === undefined ? matches : [elements.push(created) - 1]
  }
  return {
    collect(parent, results, create) {
      const elements = getElements(parent)
      if (elements) for (const index of findIndexes(parent, elements, create)) results.push(elements[index] as Tag)
    },
    set(parent, value) {
      const elements = getElements(parent)
      if (!elements) return 0
      const previousLength = elements.length
      let changedCount = 0
      for (const index of findIndexes(parent, elements, () => selector ?? value)) {
        const element = coerceElement(parent, changedCount > 0 ? copyTag(value) : value, version)
        if (element === undefined || (index < previousLength && tagsEqual(elements[index], element))) continue
        elements[index] = element
        changedCount++
      }
      return changedCount
    },
    remove(parent) {
      const elements = getElements(parent) ?? []
      const removed = findIndexes(parent, elements).reverse()
      for (const index of removed) elements.splice(index, 1)
      return removed.length
    },
    createParent: createList,
  }
}
