import { expect } from 'vitest'
import { buildDefaultDataPack } from '../support/build-default-data-pack.ts'
import { createControllerFixture } from '../support/controller-fixture.ts'
import { countItems } from '../support/server-fixture.ts'

const VERSION = '1.21.11'

/** Creates a Paper sandbox with the data pack and the given `quirks`. */
export function createFixtureWithQuirks(quirks, options = {}) {
  const { version = VERSION } = options
  const datapacks = [buildDefaultDataPack(version)]
  return createControllerFixture({ version, profile: 'paper', viewDistance: 2, datapacks, quirks, ...options })
}

/** Asserts that a boss kill yields a card and that a Fortune III break yields diamonds by delivery. */
export async function expectRewardsDelivered(fixture, controller) {
  const { sandbox } = fixture
  const alex = await fixture.joinPlayer('Alex', controller)
  sandbox.console('enchant Alex fortune 3')
  const observed = []
  controller.on('observed', (event) => observed.push(event))
  alex.kill('wither')
  await fixture.waitUntilIdle(controller)
  alex.mine('diamond_ore')
  await fixture.waitUntilIdle(controller)
  expect(observed).toMatchObject([{ kind: 'kill' }, { kind: 'break', fortune: 3 }])
  expect(countItems(alex, 'paper')).toBe(1)
  expect(countItems(alex, 'diamond')).toBeGreaterThanOrEqual(1)
  expect(controller.health()).toMatchObject({ healthy: true, backlog: 0, uncertain: 0 })
}
