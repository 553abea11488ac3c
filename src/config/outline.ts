import { formatCount } from '../common/format.ts'
import type { YamlNode } from './yaml/yaml-node.ts'

/** The keys and list entries of a YAML node, without their values. */
export type Outline = Map<string, Outline> | Outline[] | 'scalar' | 'empty'

/** The outline of each config file, by its path in the config directory. */
export type FileOutlines = Map<string, Outline>

/** Something that one version of a config has, and the next lacks. */
export interface Removal {
  file: string
  /** The keys that lead to it. Empty for the whole file. */
  path: string[]
  /** If the list at `path` became shorter: the number of entries that it lost. */
  entryCount?: number
}

const MAX_LISTED_REMOVALS = 30

export function createOutline({ value }: YamlNode): Outline {
  if (value instanceof Map) return new Map(value.entries().map(([key, child]) => [key, createOutline(child)]))
  if (Array.isArray(value)) return value.map(createOutline)
  return value === null ? 'empty' : 'scalar'
}

/**
 * Lists the files, keys and list entries that `previous` has and `next` lacks. Comparing files rather than rules also
 * finds a lost key whose default would take its place.
 */
export function listRemovals(previous: FileOutlines, next: FileOutlines): Removal[] {
  return [...previous].flatMap(([file, outline]) => compareOutlines(outline, next.get(file), { file, path: [] }))
}

/** Formats one indented line for each of the first `MAX_LISTED_REMOVALS` removals. */
export function formatRemovals(removals: readonly Removal[]): string {
  const lines = removals.slice(0, MAX_LISTED_REMOVALS).map(({ file, path, entryCount }) => {
    const subject = path.join('.') || 'the whole file'
    return `  ${file}: ${entryCount ? `${formatCount(entryCount, 'item')} of the list ` : ''}${subject}`
  })
  if (removals.length > lines.length) lines.push(`  and ${removals.length - lines.length} more`)
  return lines.join('\n')
}

function compareOutlines(previous: Outline, next: Outline | undefined, location: Removal): Removal[] {
  if (next === undefined) return [location]
  const compareChild = (key: string, child: Outline, nextChild: Outline | undefined): Removal[] =>
    compareOutlines(child, nextChild, { ...location, path: [...location.path, key] })
  if (previous instanceof Map) {
    const nextChildren = next instanceof Map ? next : undefined
    return [...previous].flatMap(([key, child]) => compareChild(key, child, nextChildren?.get(key)))
  }
  if (!Array.isArray(previous)) return previous === 'scalar' && next === 'empty' ? [location] : []

  // A single value counts as a list of one.
  const entries = Array.isArray(next) ? next : next === 'empty' ? [] : [next]
  if (entries.length < previous.length) return [{ ...location, entryCount: previous.length - entries.length }]
  // Entries have no identity. Only the last one can be truncated, and one that gained a key was rewritten instead.
  const [last, nextLast] = [previous.at(-1), entries.at(-1)]
  if (!last || entries.length > previous.length) return []
  const isRewritten = last instanceof Map && nextLast instanceof Map && nextLast.keys().some((key) => !last.has(key))
  return isRewritten ? [] : compareChild(String(previous.length), last, nextLast)
}
