import { expect, test } from 'vitest'
import { BackOff } from '../../src/controller/back-off.ts'

test('doubles the delay up to 60 s, and resets it after a stable connection', () => {
  const backOff = new BackOff()
  const delaysMs = Array.from({ length: 10 }, () => backOff.next(0))
  expect(delaysMs).toEqual([250, 500, 1000, 2000, 4000, 8000, 16_000, 32_000, 60_000, 60_000])
  expect(backOff.next(60_000)).toBe(250)
})
