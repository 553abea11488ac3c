import type { Outcome } from '../../engine/events.ts'
import type { OddsTable } from '../../engine/odds/odds-table.ts'

/** The observed and expected counts of one odds table. It is plain data, so that a worker thread can return it. */
export interface FrequencyTable extends Pick<OddsTable, 'scope' | 'name' | 'per'> {
  /** In an audit: the id of the config under which the events were rolled. */
  config?: number
  trials: number
  observed: Map<string, number>
  expected: Map<string, number>
}

function incrementCount(counts: Map<string, number>, result: string, amount: number): void {
  counts.set(result, (counts.get(result) ?? 0) + amount)
}

/** Sums the tables with equal config, scope and name. Their odds may differ, as with pity or schedules. */
export function mergeFrequencyTables(tables: readonly FrequencyTable[]): FrequencyTable[] {
  const mergedByKey = new Map<string, FrequencyTable>()
  for (const table of tables) {
    const key = JSON.stringify([table.config, table.scope, table.name, table.per])
    const merged = mergedByKey.getOrInsertComputed(key, () => ({
      ...table,
      trials: 0,
      observed: new Map(),
      expected: new Map(),
    }))
    merged.trials += table.trials
    for (const [result, count] of table.observed) incrementCount(merged.observed, result, count)
    for (const [result, count] of table.expected) incrementCount(merged.expected, result, count)
  }
  return [...mergedByKey.values()]
}

/** Counts the results of outcomes for each odds table. Memory use does not grow with the number of outcomes. */
export class FrequencyCounter {
  readonly #counts = new Map<OddsTable, Map<string, number>>()

  add(tables: readonly OddsTable[], outcome: Outcome, times = 1): void {
    if (times === 0) return
    for (const table of tables) {
      const counts = this.#counts.getOrInsertComputed(table, () => new Map())
      table.countResults(outcome, (result, count) => incrementCount(counts, result, count * times))
    }
  }

  getFrequencyTables(): FrequencyTable[] {
    return mergeFrequencyTables(
      [...this.#counts].map(([{ scope, name, per, odds }, observed]) => {
        const trials = [...observed.values()].reduce((sum, count) => sum + count, 0)
        const expected = new Map([...odds].map(([result, probability]) => [result, probability * trials]))
        return { scope, name, per, trials, observed, expected }
      }),
    )
  }
}
