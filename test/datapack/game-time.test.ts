import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { buildDefaultDataPack } from '../support/build-default-data-pack.ts'
import { createControllerFixture } from '../support/controller-fixture.ts'
import { BOT_NAME } from '../support/server-fixture.ts'

const DIMENSIONS = ['overworld', 'the_nether', 'the_end']
const HOUR_MS = 3_600_000

const VERSION = '1.21.11'
const RELEASED_PACK = readFileSync(new URL('../fixtures/format-1/datapack.zip', import.meta.url))

/** Creates a Paper sandbox with one player in each dimension, and a controller that has used `pack`. */
async function createFixture(pack) {
  const fixture = await createControllerFixture({ version: VERSION, profile: 'paper', datapacks: [pack] })
  const actors = DIMENSIONS.map((dimension, index) =>
    fixture.sandbox.simulatePlayer(`Player${index}`, { x: 0, y: 64, z: 0, dimension }),
  )
  const killInEachDimension = () => actors.forEach((actor) => actor.kill('zombie'))
  return { fixture, controller: await fixture.connectController(), killInEachDimension }
}

/** Returns the age of each event in whole hours, once the controller is idle. */
async function collectEventAges(fixture, controller) {
  const ages = []
  controller.on('observed', ({ at }) => ages.push(Math.round(Math.abs(Date.now() - at) / HOUR_MS)))
  await fixture.waitUntilIdle(controller)
  return ages
}

test.each([
  ['the current pack', buildDefaultDataPack(VERSION), false],
  ['the pack of release 0.1.0', RELEASED_PACK, true],
])('timestamps live kills in every Paper world with %s', async (_title, pack, isOutdated) => {
  const { fixture, controller, killInEachDimension } = await createFixture(pack)
  killInEachDimension()
  expect(await collectEventAges(fixture, controller)).toEqual([0, 0, 0])
  expect(fixture.log.lines.some((line) => line.includes('data pack is out of date'))).toBe(isOutdated)
})

test("timestamps queued kills with one clock, regardless of the bot's world", async () => {
  const { fixture, controller, killInEachDimension } = await createFixture(buildDefaultDataPack(VERSION))
  fixture.sandbox.console(`execute in minecraft:the_end run tp ${BOT_NAME} 0 64 0`)
  await controller.stop()
  killInEachDimension()
  fixture.sandbox.world.gameTime += (2 * HOUR_MS) / 50
  expect(await collectEventAges(fixture, fixture.startController())).toEqual([2, 2, 2])
})

test('timestamps kills queued by the pack of release 0.1.0 within the outage, after the pack is replaced', async () => {
  const { fixture, controller, killInEachDimension } = await createFixture(RELEASED_PACK)
  await controller.stop()
  killInEachDimension()
  fixture.installDataPacks(buildDefaultDataPack(VERSION))
  expect(await collectEventAges(fixture, fixture.startController())).toEqual([0, 0, 0])
})
