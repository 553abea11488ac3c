import { isDeepStrictEqual } from 'node:util'
import { isWithinTolerance } from './diff-tables.ts'
import type { Json, JsonObject } from './rules-snapshot.ts'

/** A value that was added has no `before`, and one that was removed has no `after`. */
export interface RuleChange {
  /** Keys from the root, with the label of each array element: `cards.packs[starter-pack].trade[common].count`. */
  path: string
  before?: Json
  after?: Json
}

/** Matches the key paths of the numbers to which the tolerance applies. Prices, amounts and limits must be equal. */
const CHANCE_PATH_PATTERN = /chance|multiplier|perLootingLevel|soft\.step/i
/** Matches the key paths of the string arrays whose order matters. Other string arrays are sets. */
const ORDERED_PATH_PATTERN = /(commands|lore)$/i
const UNLABELLED_KEYS = new Set(['appliesTo', 'formula', 'kind', 'lore', 'pick', 'source'])
const MAX_LABEL_LIST_LENGTH = 2

interface Location {
  path: string
  /** Like `path`, but without labels. */
  keyPath: string
}

function isObject(value: Json | undefined): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value)
}

function listStrings(value: Json): string[] {
  if (typeof value === 'string') return [value]
  if (isObject(value))
    return Object.entries(value).flatMap(([key, child]) => (UNLABELLED_KEYS.has(key) ? [] : listStrings(child)))
  if (!Array.isArray(value)) return []
  const strings = value.filter((element) => typeof element === 'string')
  const omittedCount = strings.length - MAX_LABEL_LIST_LENGTH
  return omittedCount > 0 ? [...strings.slice(0, MAX_LABEL_LIST_LENGTH), `and ${omittedCount} more,`] : strings
}

/** Names an array element by its id, or else by the strings that it contains. */
function getLabel(element: Json): string {
  if (!isObject(element) || element.id === undefined) return listStrings(element).join(' ')
  return listStrings([element.rarity ?? null, element.series ?? null])
    .concat(listStrings(element.id))
    .join('/')
}

type Pair = [before: Json | undefined, after: Json | undefined]

/**
 * Pairs the elements of two arrays, whatever their order: first equal elements, which are omitted, then those with equal
 * labels. The rest are paired in order if they have no ids and are equally many. Otherwise they were removed or added.
 */
function pairElements(before: Json[], after: Json[]): Pair[] {
  const pairs: Pair[] = []
  let [removed, added] = [before, after]
  for (const getKey of [(element: Json) => JSON.stringify(element), getLabel]) {
    const candidates = Map.groupBy(added, getKey)
    removed = removed.filter((element) => {
      const match = candidates.get(getKey(element))?.shift()
      if (match !== undefined && getKey === getLabel) pairs.push([element, match])
      return match === undefined
    })
    added = [...candidates.values()].flat()
  }
  const isEdit = removed.length === added.length && removed.every((element) => isObject(element) && !element.id)
  if (isEdit) return [...pairs, ...removed.map((element, index): Pair => [element, added[index]])]
  return [
    ...pairs,
    ...removed.map((element): Pair => [element, undefined]),
    ...added.map((element): Pair => [undefined, element]),
  ]
}

function diffArrays(before: Json[], after: Json[], { path, keyPath }: Location, tolerance: number): RuleChange[] {
  const elements = [...before, ...after]
  if (elements.every(isObject)) {
    return pairElements(before, after).flatMap(([from, to]) =>
      diffValues(from, to, { path: `${path}[${getLabel((from ?? to)!)}]`, keyPath }, tolerance),
    )
  }
  if (elements.every((element) => typeof element === 'string') && !ORDERED_PATH_PATTERN.test(keyPath)) {
    const [from, to] = [new Set(before), new Set(after)]
    const [removed, added] = [[...from.difference(to)], [...to.difference(from)]]
    return [
      ...(removed.length > 0 ? [{ path, before: removed }] : []),
      ...(added.length > 0 ? [{ path, after: added }] : []),
    ]
  }
  const isEquivalent =
    before.length === after.length &&
    before.every((element, index) => diffValues(element, after[index], { path, keyPath }, tolerance).length === 0)
  return isEquivalent ? [] : [{ path, before, after }]
}

function diffValues(
  before: Json | undefined,
  after: Json | undefined,
  location: Location,
  tolerance: number,
): RuleChange[] {
  const { path, keyPath } = location
  if (isDeepStrictEqual(before, after)) return []
  if (isObject(before) && isObject(after)) {
    const [from, to] = [new Map(Object.entries(before)), new Map(Object.entries(after))]
    return [...new Set([...from.keys(), ...to.keys()])].flatMap((key) => {
      const child = { path: path ? `${path}.${key}` : key, keyPath: `${keyPath}.${key}` }
      return diffValues(from.get(key), to.get(key), child, tolerance)
    })
  }
  if (Array.isArray(before) && Array.isArray(after)) return diffArrays(before, after, location, tolerance)
  const list = before ?? after
  if ((before === undefined || after === undefined) && Array.isArray(list) && list.some(isObject))
    return diffValues(before ?? [], after ?? [], location, tolerance)
  const isChance = typeof before === 'number' && typeof after === 'number' && CHANCE_PATH_PATTERN.test(keyPath)
  return isChance && isWithinTolerance(before, after, tolerance) ? [] : [{ path, before, after }]
}

/** Lists the differences between two snapshots of rules. It depends on their structure, not on their schema. */
export function diffRules(before: JsonObject, after: JsonObject, tolerance: number): RuleChange[] {
  return diffValues(before, after, { path: '', keyPath: '' }, tolerance)
}
