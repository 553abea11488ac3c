import { createBaselineTables } from '../../engine/odds/baseline.ts'
import type { TableMap } from '../../engine/odds/odds.ts'
import type { Subject } from '../../engine/odds/subject.ts'
import type { Rules } from '../../engine/rules.ts'
import { diffRules, type RuleChange } from './diff-rules.ts'
import { diffTables, type OddsChange } from './diff-tables.ts'
import { createRulesSnapshot, type JsonObject } from './rules-snapshot.ts'

/** Everything that a player can get or must pay under one config. It does not depend on the date. */
export interface Baseline {
  rules: JsonObject
  tables: TableMap
}

export interface Comparison {
  passed: boolean
  ruleChanges: RuleChange[]
  changes: OddsChange[]
}

/** `subjects` limits the tables, but not the rules, because a list, a limit or a modifier can affect any subject. */
export function createBaseline(rules: Rules, subjects?: readonly Subject[]): Baseline {
  return { rules: createRulesSnapshot(rules), tables: createBaselineTables(rules, subjects) }
}

/** `tolerance` is relative, so it treats rare and common drops alike. It applies only to chances and multipliers. */
export function compareBaselines(before: Baseline, after: Baseline, tolerance = 0): Comparison {
  const ruleChanges = diffRules(before.rules, after.rules, tolerance)
  const changes = diffTables(before.tables, after.tables, tolerance)
  return { passed: ruleChanges.length === 0 && changes.length === 0, ruleChanges, changes }
}
