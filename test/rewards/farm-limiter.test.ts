import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { FarmLimiter } from '../../src/rewards/farm-limiter.ts'

test('limits exactly the kills that follow `kills` recent nearby kills by the same player', async () => {
  const coordinate = fc.integer({ min: -9, max: 9 })
  const killSequences = fc.array(
    fc.record({
      player: fc.constantFrom('a', 'b'),
      x: coordinate,
      z: coordinate,
      delayMs: fc.integer({ min: 800, max: 2000 }),
    }),
    { minLength: 60, maxLength: 120 },
  )
  await fc.assert(
    fc.property(killSequences, (sequence) => {
      const limiter = new FarmLimiter({ kills: 4, radius: 8, seconds: 30, exemptMobs: [] })
      const previousKills: { player: string; x: number; z: number; at: number }[] = []
      for (const { player, x, z, delayMs } of sequence) {
        const at = (previousKills.at(-1)?.at ?? 0) + delayMs
        const nearbyKills = previousKills.filter(
          (kill) => kill.player === player && kill.at > at - 30_000 && (kill.x - x) ** 2 + (kill.z - z) ** 2 <= 64,
        )
        const isLimited = limiter.recordEvent({ player, subject: 'cow', dimension: 'a', x, y: 0, z, at })
        expect(isLimited).toBe(nearbyKills.length >= 4)
        previousKills.push({ player, x, z, at })
      }
    }),
    { seed: 1 },
  )
})
