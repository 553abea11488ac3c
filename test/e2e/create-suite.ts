import { beforeAll, test, type TestContext } from 'vitest'
import type { EnvironmentOptions } from '../../src/playtest/environment/environment-options.ts'
import { TestEnvironment } from '../../src/playtest/environment/test-environment.ts'
import { SandboxRequiredFailure } from '../../src/playtest/failure.ts'
import { dropReplacementCases } from './cases/drop-replacement-cases.ts'
import { noFreeItemCases, silkTouchCases } from './cases/no-free-item-cases.ts'
import { fullInventoryCases, outageCases, dataPackOutageCases, paidOnceCases } from './cases/paid-once-cases.ts'
import { rangeCases } from './cases/range-cases.ts'
import { rewardCases, dialectCases } from './cases/reward-cases.ts'
import { DISTINCT_REWARDS_CONFIG, type TestCases } from './cases/support.ts'

export const SMOKE_CASES = { ...dialectCases, ...silkTouchCases, ...fullInventoryCases }
const COMMON_CASES = { ...SMOKE_CASES, ...rewardCases, ...noFreeItemCases, ...dropReplacementCases, ...paidOnceCases }

/** Returns the body of a `describe` that runs every case that applies to `options.observer`. */
export function createFullSuite(options: EnvironmentOptions): () => void {
  if (options.observer === 'witness') return createSuite(options, COMMON_CASES, outageCases)
  return createSuite(options, { ...COMMON_CASES, ...rangeCases }, { ...outageCases, ...dataPackOutageCases })
}

/** Returns the body of a `describe` whose cases share one server. A case that needs the sandbox is skipped on a jar. */
export function createSuite(options: EnvironmentOptions, concurrentCases: TestCases, sequentialCases: TestCases = {}) {
  return () => {
    let environment: TestEnvironment
    let playerCount = 0
    beforeAll(async () => {
      environment = await TestEnvironment.open({ ...options, overrides: DISTINCT_REWARDS_CONFIG, seed: 1 })
      return () => environment.close()
    })
    beforeAll(() => environment.disableMobLoot())

    const createTest = (runCase: TestCases[string]) => async (context: TestContext) => {
      const player = await environment.addPlayer(`Player${++playerCount}`)
      try {
        // Over RCON the controller does not learn of a join at once.
        await environment.waitUntilIdle([player])
        await runCase(player, environment)
      } catch (error) {
        context.skip(error instanceof SandboxRequiredFailure, 'uses sandbox internals')
        throw error
      } finally {
        for (const [name, joinedPlayer] of environment.players)
          if (name.split('_')[0] === player.name) await joinedPlayer.leave()
      }
    }
    for (const [name, runCase] of Object.entries(concurrentCases)) test.concurrent(name, createTest(runCase))
    for (const [name, runCase] of Object.entries(sequentialCases))
      test(name, { concurrent: false }, createTest(runCase))
  }
}
