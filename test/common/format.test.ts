import { expect, test } from 'vitest'
import { formatNumber, formatOneIn, formatPercent } from '../../src/common/format.ts'

test('very small and very large numbers are formatted without losing their meaning', () => {
  expect([0.2, 1e-9, 1 - 1e-6, 0, 1].map(formatPercent)).toEqual(['20%', '0.0000001%', '99.9999%', '0%', '100%'])
  expect([1e-9, 0.165274, 0, 1].map(formatOneIn)).toEqual(['1 in 1,000,000,000', '1 in 6.05', 'never', 'always'])
  expect([formatNumber(1234.5678, 6), formatNumber(999.9), formatNumber(1.234e-7)]).toEqual([
    '1,234.57',
    '1,000',
    '0.000000123',
  ])
})
