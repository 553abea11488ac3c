import { describe, expect, test } from 'vitest'
import { createControllerFixture } from '../support/controller-fixture.ts'
import { BOT_NAME } from '../support/server-fixture.ts'

const POSITION = { x: 500.5, y: 64, z: 500.5 }
const DISPLACING_COMMANDS = [
  `kill ${BOT_NAME}`,
  `tp ${BOT_NAME} -900 64 -900`,
  `execute in minecraft:the_nether run tp ${BOT_NAME} 500.5 64 500.5`,
]

describe('the witness returns after it is killed or teleported', { timeout: 20_000 }, () => {
  test.each([
    ['to witness.place', { place: { dimension: 'overworld', ...POSITION } }, POSITION],
    ['to the player whom it follows', { follow: 'Alex' }, POSITION],
    ['to where it joined', {}, { x: 0.5, y: 64, z: 0.5 }],
  ])('%s', async (_title, witness, position) => {
    const fixture = await createControllerFixture()
    const { sandbox } = fixture
    const alex = sandbox.simulatePlayer('Alex', position)
    const controller = await fixture.connectController({ settings: { witness } })
    const bot = sandbox.world.findPlayer(BOT_NAME)
    const isInPosition = () =>
      bot.alive &&
      bot.level === alex.player.level &&
      bot.position.distanceTo(alex.player.position) < 1 &&
      bot.camera === (witness.follow && alex.player)
    const mobs = []
    controller.on('observed', ({ mob }) => mobs.push(mob))

    await fixture.waitUntil(isInPosition)
    for (const command of DISPLACING_COMMANDS) {
      sandbox.console(command)
      expect(isInPosition()).toBe(false)
      await fixture.waitUntil(isInPosition)
      await fixture.waitUntilIdle(controller)
      alex.kill('zombie')
      await fixture.waitUntilIdle(controller)
      expect(mobs.splice(0), command).toEqual(['zombie'])
    }
  })
})
