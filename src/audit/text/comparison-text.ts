import { formatCount, formatNumber, formatPercent } from '../../common/format.ts'
import { parseTableName } from '../../engine/odds/baseline.ts'
import type { Comparison } from '../baseline/baseline.ts'
import type { RuleChange } from '../baseline/diff-rules.ts'
import type { OddsChange } from '../baseline/diff-tables.ts'
import { formatColumns, joinParagraphs } from './layout.ts'

const MAX_LISTED_SCOPES = 3
const MAX_VALUE_LENGTH = 200

export function formatRuleChange({ path, before, after }: RuleChange): string {
  if (before !== undefined && after !== undefined)
    return `  ${path}: ${JSON.stringify(before)} -> ${JSON.stringify(after)}`
  const json = JSON.stringify(before ?? after)
  const value = json.length > MAX_VALUE_LENGTH ? `${json.slice(0, MAX_VALUE_LENGTH)}…` : json
  return `  ${path}: ${before === undefined ? 'added' : 'removed'} ${value}`
}

function formatTitle({ table, otherTables }: OddsChange): string {
  if (otherTables.length === 0) return table
  const scopes = otherTables.slice(0, MAX_LISTED_SCOPES).map((other) => parseTableName(other).scope)
  const omittedCount = otherTables.length - scopes.length
  return `${table}   (also ${scopes.join(', ')}${omittedCount > 0 ? ` and ${omittedCount} more` : ''})`
}

/** Formats the changes of one table. Cards of one rarity that moved between the same two chances share a row. */
function formatTableChanges(changes: OddsChange[]): string[] {
  const isCardTable = parseTableName(changes[0]!.table).name === 'card'
  const getRarity = (result: string): string => result.split('/')[0]!
  const groups = Map.groupBy(changes, ({ change, result, before, after }) =>
    isCardTable && change === 'moved'
      ? [getRarity(result), before.toPrecision(9), after.toPrecision(9)].join()
      : result,
  )
  const rows = [...groups.values()].map((group) => {
    const { change, result, before, after } = group[0]!
    const relative = `${after > before ? '+' : '-'}${formatNumber(Math.abs(after / before - 1) * 100)}%`
    return [
      group.length > 1 ? `each of ${formatNumber(group.length)} ${getRarity(result)}` : result,
      formatPercent(before),
      '->',
      formatPercent(after),
      change === 'moved' ? `moved ${relative}` : change,
    ]
  })
  return [formatTitle(changes[0]!), ...formatColumns('lrlrl', rows)]
}

export function formatComparison({ passed, ruleChanges, changes }: Comparison): string {
  if (passed) return 'No odds changed. The prizes, prices and limits are also the same.'
  const changesByTable = Map.groupBy(changes, ({ table }) => table)
  return joinParagraphs([
    ruleChanges.length > 0 ? ['rules', ...ruleChanges.map(formatRuleChange)] : [],
    ...[...changesByTable.values()].map(formatTableChanges),
    [`${formatCount(ruleChanges.length, 'rule')} and ${formatCount(changesByTable.size, 'odds table')} changed.`],
  ])
}
