import { expect, test } from 'vitest'
import { Ledger } from '../../src/ledger/ledger.ts'

const DAY_MS = 86_400_000

test('a rank is extended from its expiry, restarts after it, and stays permanent once it is', () => {
  using ledger = Ledger.open(':memory:')
  const applyChange = (day, days) => ledger.ranks.applyChange('uuid', { rank: 'vip', days }, day * DAY_MS)
  const listExpiryDays = (day) =>
    ledger.ranks.listActive('uuid', day * DAY_MS).map(({ expiresAt }) => expiresAt && expiresAt / DAY_MS)

  applyChange(0, 30)
  applyChange(10, 30)
  expect([listExpiryDays(59), listExpiryDays(60)]).toEqual([[60], []])
  applyChange(100, 30)
  expect(listExpiryDays(100)).toEqual([130])
  applyChange(101, undefined)
  applyChange(102, 30)
  expect(listExpiryDays(1000)).toEqual([null])
  applyChange(103, 0)
  expect(listExpiryDays(103)).toEqual([])
})
