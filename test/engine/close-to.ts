import { expect } from 'vitest'

/** Matches a table with exactly these results, each within 1e-12. */
export function closeTo(table: Record<string, number>): Record<string, unknown> {
  return Object.fromEntries(Object.entries(table).map(([result, chance]) => [result, expect.closeTo(chance, 12)]))
}
