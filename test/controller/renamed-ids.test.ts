import { readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { requireConfig } from '../../src/config/load.ts'
import { CardService, toCardReward } from '../../src/rewards/card-service.ts'
import { LuckyDropService } from '../../src/rewards/lucky-drop-service.ts'
import { RewardService } from '../../src/rewards/reward-service.ts'
import { createFixtureWithPlayer } from '../support/controller-fixture.ts'
import { ZOMBIE_CARD } from '../support/rewards.ts'
import { countItems } from '../support/server-fixture.ts'

/** Replaces `from` with `to` in the YAML files of `subdirectory`, reloads, and returns the arguments of a service. */
function replaceAndReload(fixture, controller, subdirectory, from, to) {
  for (const name of readdirSync(join(fixture.directory, subdirectory), { recursive: true })) {
    const file = join(fixture.directory, subdirectory, name)
    if (name.endsWith('.yml')) writeFileSync(file, readFileSync(file, 'utf8').replaceAll(from, to))
  }
  expect(controller.reload()).toBe(true)
  const { ledger } = controller
  const dependencies = { ledger, rewardService: new RewardService(ledger, requireConfig(fixture.directory).rules) }
  return { dependencies, player: ledger.players.require('Alex') }
}

test('keeps lucky drops and booster packs whose id was renamed, and logs a warning', async () => {
  const { fixture, controller } = await createFixtureWithPlayer()
  controller.give('Alex', [
    { kind: 'lucky', tier: 'mythic', count: 2 },
    { kind: 'pack', pack: 'starter-pack', count: 3 },
  ])
  replaceAndReload(fixture, controller, '.', 'starter-pack', 'first-pack')
  const { dependencies, player } = replaceAndReload(fixture, controller, '.', 'mythic', 'ultra')
  expect(new LuckyDropService(dependencies, player).openAllDrops()).toEqual([])
  expect(fixture.log.lines).toContainEqual(expect.stringContaining('no lucky tier "mythic". Players own 2 '))
  expect(fixture.log.lines).toContainEqual(expect.stringContaining('no booster pack "starter-pack". Players own 3 '))

  const restoredDependencies = replaceAndReload(fixture, controller, '.', 'ultra', 'mythic').dependencies
  expect(new LuckyDropService(restoredDependencies, player).getNextDrop()).toMatchObject({ tier: 'mythic' })
})

test('a card whose id was renamed can be withdrawn from the album', async () => {
  const { fixture, controller, alex } = await createFixtureWithPlayer()
  const { dependencies, player } = replaceAndReload(fixture, controller, 'trading-cards/cards', / zombie:/g, ' walker:')
  const card = { ...ZOMBIE_CARD, count: 2 }
  dependencies.ledger.album.import(player.uuid, card, false, 2)
  expect(dependencies.rewardService.engine.findCard(card)).toBeUndefined()

  const storedEntries = dependencies.rewardService.getCollection(player).listStoredEntries()
  new CardService(dependencies, player).withdrawCards(storedEntries.map((entry) => toCardReward(entry, entry.stored)))
  await controller.settled()
  expect(countItems(alex, 'paper')).toBe(2)
})
