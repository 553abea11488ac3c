import { once } from 'node:events'
import { createServer } from 'node:net'
import { expect, onTestFinished, test } from 'vitest'
import { createControllerFixture, createFixtureWithPlayer } from '../support/controller-fixture.ts'
import { createItemReward } from '../support/rewards.ts'
import { countItems } from '../support/server-fixture.ts'

test('throws a DropwrightError from every method of a stopped controller, except stop', async () => {
  const fixture = await createControllerFixture()
  const controller = await fixture.connectController()
  await controller.stop()
  const expected = expect.objectContaining({ name: 'DropwrightError', code: 'stopped' })
  expect(() => controller.reload()).toThrow(expected)
  expect(() => controller.give('Alex', [createItemReward('cake')])).toThrow(expected)
  expect(() => controller.health()).toThrow(expected)
  await expect(controller.ready()).rejects.toEqual(expected)
  await expect(controller.settled()).rejects.toEqual(expected)
  await expect(controller.stop()).resolves.toBeUndefined()
})

test("rethrows a listener's error as an uncaught exception, and keeps running", async () => {
  const { fixture, controller, alex } = await createFixtureWithPlayer()
  const uncaughtMessages = []
  process.setUncaughtExceptionCaptureCallback(({ message }) => uncaughtMessages.push(message))
  onTestFinished(() => process.setUncaughtExceptionCaptureCallback(null))
  for (const event of ['observed', 'rolled', 'delivered']) {
    controller.once(event, () => {
      throw new Error(event)
    })
  }
  alex.kill('wither')
  await fixture.waitUntilIdle(controller)
  controller.give('Alex', [createItemReward('cake')])
  await controller.settled()
  expect(uncaughtMessages).toEqual(['observed', 'rolled', 'delivered'])
  expect([countItems(alex, 'paper'), countItems(alex, 'cake')]).toEqual([1, 1])
  expect(fixture.log.text).not.toContain('Trying again')

  await controller.stop()
  expect(() => controller.health()).toThrow(expect.objectContaining({ code: 'stopped' }))
})

test('names the setting when the health port is in use', async () => {
  const fixture = await createControllerFixture()
  const otherServer = createServer()
  await once(otherServer.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => void otherServer.close())
  const controller = fixture.startController({ settings: { health: { port: otherServer.address().port } } })
  await expect(controller.done).rejects.toThrow(/EADDRINUSE.*health in controller\.yml/)
})
