import { expect, onTestFinished, test, vi } from 'vitest'
import { RateLimiter } from '../../../src/connection/bot/rate-limiter.ts'

const RATE_LIMIT = { perSecond: 400, burst: 500 }
const WINDOW_SECONDS = 7

test('commands that a stalled server receives at once count against the next burst', async () => {
  vi.useFakeTimers()
  onTestFinished(() => void vi.useRealTimers())
  let sentCount = 0
  const limiter = new RateLimiter(RATE_LIMIT, (commands) => (sentCount += commands.length))
  const pushCommands = (count: number) => Array.from({ length: count }, () => limiter.push('list'))
  pushCommands(900)
  await vi.advanceTimersByTimeAsync(3000)
  expect(sentCount).toBe(900)

  limiter.recordServerActivity()
  pushCommands(5000)
  await vi.advanceTimersByTimeAsync(WINDOW_SECONDS * 1000)
  expect(sentCount).toBeCloseTo(RATE_LIMIT.burst + WINDOW_SECONDS * RATE_LIMIT.perSecond, -1)
})
