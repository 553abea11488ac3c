import { MOB_GROUPS } from '../../engine/cards/rules.ts'
import { parseTableName } from '../../engine/odds/baseline.ts'
import type { TableMap } from '../../engine/odds/odds.ts'

interface ResultChange {
  change: 'moved' | 'appeared' | 'vanished'
  result: string
  before: number
  after: number
}

export interface OddsChange extends ResultChange {
  table: string
  /** The tables of other subjects that changed exactly as `table` did, such as those of the mobs in a group. */
  otherTables: string[]
}

/** Relative differences below this are floating-point error, and are ignored at any tolerance. */
const ROUNDING_TOLERANCE = 1e-9
const GROUP_SCOPES = new Set(MOB_GROUPS.map((group) => `kill ${group}`))

export function isWithinTolerance(before: number, after: number, tolerance: number): boolean {
  if (before === 0 || after === 0) return before === after
  return Math.abs(after - before) <= Math.abs(before) * (tolerance + ROUNDING_TOLERANCE)
}

/** A baseline omits a seasonal table that equals the table out of season. */
function getTable(tables: TableMap, table: string): Map<string, number> {
  return new Map(Object.entries(tables[table] ?? tables[parseTableName(table).baseTable] ?? {}))
}

function diffTable(before: TableMap, after: TableMap, table: string, tolerance: number): ResultChange[] {
  const [previous, current] = [getTable(before, table), getTable(after, table)]
  // An absent table of counts, such as that of a new source, means that the count is always 0.
  const isCountTable = [...previous.keys(), ...current.keys()].every((result) => /^\d+$/.test(result))
  for (const odds of [previous, current]) if (isCountTable && odds.size === 0) odds.set('0', 1)
  return [...new Set([...previous.keys(), ...current.keys()])].flatMap((result): ResultChange[] => {
    const [from, to] = [previous.get(result) ?? 0, current.get(result) ?? 0]
    if (isWithinTolerance(from, to, tolerance)) return []
    return [{ change: from === 0 ? 'appeared' : to === 0 ? 'vanished' : 'moved', result, before: from, after: to }]
  })
}

/** Removes the changes that `baseChanges` already reports: those of the same result by the same factor. */
function removeRepeats(changes: ResultChange[], baseChanges: ResultChange[]): ResultChange[] {
  const getKey = ({ result, before, after }: ResultChange): string => `${(after / before).toPrecision(9)} ${result}`
  const baseKeys = new Set(baseChanges.map(getKey))
  return changes.filter((change) => !baseKeys.has(getKey(change)))
}

/** Lists the probabilities that differ. Tables that changed in the same way are listed once. */
export function diffTables(before: TableMap, after: TableMap, tolerance: number): OddsChange[] {
  const tableDiffs = Object.keys({ ...before, ...after })
    .sort()
    .map((table) => {
      const { scope, season, name, baseTable } = parseTableName(table)
      const allChanges = diffTable(before, after, table, tolerance)
      const changes = season ? removeRepeats(allChanges, diffTable(before, after, baseTable, tolerance)) : allChanges
      return { table, scope, changes, key: JSON.stringify([scope.split(' ')[0], season, name, changes]) }
    })
  return [...Map.groupBy(tableDiffs, ({ key }) => key).values()].flatMap((group) => {
    const { table, changes } = group.find(({ scope }) => GROUP_SCOPES.has(scope)) ?? group[0]!
    const otherTables = group.map((diff) => diff.table).filter((other) => other !== table)
    return changes.map((change) => ({ ...change, table, otherTables }))
  })
}
