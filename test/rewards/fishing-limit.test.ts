import { expect, test } from 'vitest'
import { Random } from '../../src/engine/random.ts'
import { Ledger } from '../../src/ledger/ledger.ts'
import { RewardService } from '../../src/rewards/reward-service.ts'
import { createKill, loadConfig } from './helpers.ts'

const HOUR_MS = 3_600_000
const ALEX = { uuid: 'uuid-alex', name: 'Alex' }
const { rules } = loadConfig({ 'rules.yml': { sources: [{ fish: 'all', chance: 1, lucky: 'common' }] } })

/** Fishes at `x`, with a new RewardService as after a restart, and returns the number of paid fish. */
function countPaidFish(ledger: Ledger, { startHour = 0, hours = 1, fishPerHour = 300, x = 0 }): number {
  const rewardService = new RewardService(ledger, rules)
  const place = { dimension: 'minecraft:overworld', x, y: 64, z: 0 }
  const rolls = Array.from({ length: hours * fishPerHour }, (_, index) =>
    rewardService.rollEvent({
      kind: 'fish',
      player: ALEX,
      place,
      at: Math.round((startHour + index / fishPerHour) * HOUR_MS),
    }),
  )
  const { event, outcome, id } = rolls.at(-1)!
  expect(rewardService.engine.roll(event, new Random(ledger.getSeed(id)))).toEqual(outcome)
  return rolls.filter((roll) => roll.outcome.rewards.length > 0).length
}

test('an hour with the best rod is paid in full on each evening', () => {
  using ledger = Ledger.open(':memory:')
  expect([0, 23].map((startHour) => countPaidFish(ledger, { startHour }))).toEqual([300, 300])
})

test('a slow farm stops earning for as long as it runs, also after a restart', () => {
  using ledger = Ledger.open(':memory:')
  expect(countPaidFish(ledger, { hours: 8, fishPerHour: 100 })).toBe(400)
  expect(countPaidFish(ledger, { startHour: 8, hours: 18, fishPerHour: 100 })).toBe(0)
  expect(countPaidFish(ledger, { startHour: 26, x: 100 })).toBe(300)
})

test('fish do not count toward the limit on kills', () => {
  using ledger = Ledger.open(':memory:')
  countPaidFish(ledger, { fishPerHour: 500 })
  expect(new RewardService(ledger, rules).rollEvent(createKill(ALEX, { at: HOUR_MS })).event).not.toHaveProperty(
    'paused',
  )
})
