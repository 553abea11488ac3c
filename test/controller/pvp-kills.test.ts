import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { requireConfig } from '../../src/config/load.ts'
import { buildDataPack } from '../../src/datapack/build-data-pack.ts'
import { hurt } from '../../src/sandbox/gameplay/damage.ts'
import { createControllerFixture } from '../support/controller-fixture.ts'
import { countItems } from '../support/server-fixture.ts'

const VERSION = '1.21.11'
const PLAYER_CARDS = 'cards: { rare: { sam: { display-name: Sam, series: player } } }'

test.each(['witness', 'datapack'])('with the %s, a victim gives one card, also across a restart', async (observer) => {
  const fixture = await createControllerFixture({ version: VERSION })
  writeFileSync(join(fixture.directory, 'trading-cards/cards/players.yml'), PLAYER_CARDS)
  if (observer === 'datapack') fixture.installDataPacks(buildDataPack(requireConfig(fixture.directory).rules, VERSION))
  const alex = fixture.addPlayer('Alex')

  for (const expectedReason of [undefined, 'pvp-cooldown']) {
    const controller = await fixture.connectController({ settings: { observer } })
    const sam = fixture.sandbox.simulatePlayer('Sam')
    sam.player.health = sam.player.maxHealth
    await fixture.waitUntilIdle(controller)
    hurt(sam.player, 1000, { type: 'player_attack', cause: alex.player, direct: alex.player })
    await fixture.waitUntilIdle(controller)

    const { events } = controller.ledger
    const { event } = events.get(events.getNextId() - 1)
    expect([event.victim, event.paused, countItems(alex, 'paper')]).toEqual([sam.player.uuid, expectedReason, 1])
    sam.leave()
    await controller.stop()
  }
})
