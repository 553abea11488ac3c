import { once } from 'node:events'
import { expect, onTestFinished, test, vi } from 'vitest'
import { buildDefaultDataPack } from '../support/build-default-data-pack.ts'
import { createControllerFixture, waitForDisconnect } from '../support/controller-fixture.ts'

const MISSING_PACK_PATTERN = /data pack .* is missing/

test('reports a removed data pack until it is reinstalled or observer is witness', { timeout: 30_000 }, async () => {
  const dataPack = buildDefaultDataPack('26.1')
  const fixture = await createControllerFixture({ datapacks: [dataPack] })
  let controller = await fixture.connectController()
  const installAndReconnect = async (dataPacks) => {
    fixture.installDataPacks(...dataPacks)
    await once(controller, 'ready')
  }
  const restartController = async (settings) => {
    await controller.stop()
    controller = await fixture.connectController({ settings })
  }
  const takeErrors = () => fixture.log.lines.splice(0).filter((line) => line.startsWith('error'))
  const expectError = () => {
    const problem = expect.stringMatching(MISSING_PACK_PATTERN)
    expect(controller.health()).toMatchObject({
      healthy: false,
      connected: true,
      observer: 'witness',
      problem,
    })
    expect(takeErrors()).toEqual([problem])
  }

  await installAndReconnect([])
  expectError()
  await restartController({})
  expectError()
  await installAndReconnect([dataPack])
  expect(controller.health()).toMatchObject({ healthy: true, observer: 'datapack' })
  await installAndReconnect([])
  expectError()
  await restartController({ observer: 'witness' })
  expect([controller.health().healthy, takeErrors()]).toEqual([true, []])
})

test('logs a missing pack once over RCON, where there is no witness to fall back to', async () => {
  vi.stubEnv('DROPWRIGHT_RCON_PASSWORD', 'secret')
  onTestFinished(() => void vi.unstubAllEnvs())
  const fixture = await createControllerFixture({
    datapacks: [buildDefaultDataPack('26.1')],
    rcon: { password: 'secret' },
  })
  const settings = { rcon: { port: fixture.sandbox.rconPort } }
  await (await fixture.connectController({ settings })).stop()
  fixture.installDataPacks()
  const controller = fixture.startController({ settings })
  await waitForDisconnect(controller)
  await waitForDisconnect(controller)
  expect(controller.health()).toMatchObject({ healthy: false, problem: expect.stringContaining('data pack') })
  expect(fixture.log.getLines('error')).toEqual([expect.stringMatching(MISSING_PACK_PATTERN)])
})

test('reports no fault for a kill that was made while the data pack was absent', async () => {
  const dataPack = buildDefaultDataPack('26.1')
  const fixture = await createControllerFixture({ datapacks: [dataPack] })
  const controller = await fixture.connectController()
  const alex = await fixture.joinPlayer('Alex', controller)
  await controller.stop()
  fixture.installDataPacks()
  alex.kill('zombie')
  fixture.installDataPacks(dataPack)
  await fixture.waitUntilIdle(await fixture.connectController())
  expect(fixture.log.getLines('error')).toEqual([])
})
