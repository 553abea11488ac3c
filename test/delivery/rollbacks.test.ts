import { once } from 'node:events'
import { copyFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { confirmRestoredLedger, createFixtureWithPlayer, getDeliveryState } from '../support/controller-fixture.ts'
import { createCommandReward, createItemReward } from '../support/rewards.ts'
import { BOT_NAME, countItems } from '../support/server-fixture.ts'

/** Asserts that the ledger in `file` is refused, then confirms it and connects. */
async function connectRestoredLedger(fixture, file) {
  await expect(fixture.startController({ ledger: file }).done).rejects.toMatchObject({ code: 'older-ledger' })
  confirmRestoredLedger(file)
  return fixture.connectController({ ledger: file })
}

/** Whether `command` writes a revision while delivery 1 is `sent` and `player` has not yet received its diamond. */
function isBeforeGive(controller, player, command) {
  return (
    command.includes('revisions.') && getDeliveryState(controller, 1) === 'sent' && countItems(player, 'diamond') === 0
  )
}

test('marks a delivery uncertain when a crash loses its unread receipt', async () => {
  const { fixture, controller, alex } = await createFixtureWithPlayer()
  controller.give('Alex', [createItemReward('apple')])
  await controller.settled()
  fixture.sandbox.save()
  fixture.disconnectAfterCommand(/run give/)
  controller.give('Alex', [createItemReward('diamond')])
  await once(controller, 'disconnected')
  await controller.stop()
  // A logout saves the player's file, and not the scoreboard.
  alex.leave()
  await fixture.startSandbox({ save: await fixture.sandbox.crash() })

  const nextController = await fixture.connectController()
  const rejoinedAlex = await fixture.joinPlayer('Alex', nextController)
  expect([countItems(rejoinedAlex, 'diamond'), getDeliveryState(nextController, 2)]).toEqual([1, 'uncertain'])
  expect(fixture.log.lines).toContainEqual(expect.stringContaining('unconfirmed deliveries (1)'))
})

test('marks an unconfirmed delivery uncertain when a crash returns to a save made just before it', async () => {
  const { fixture, controller, alex } = await createFixtureWithPlayer()
  const { scripting } = fixture.sandbox.world
  const runAsPlayer = scripting.runAsPlayer.bind(scripting)
  scripting.runAsPlayer = (player, command) => {
    if (isBeforeGive(controller, alex, command)) fixture.sandbox.save()
    return runAsPlayer(player, command)
  }
  fixture.disconnectAfterCommand(/run give/)
  controller.give('Alex', [createItemReward('diamond')])
  await once(controller, 'disconnected')
  expect([countItems(alex, 'diamond'), getDeliveryState(controller, 1)]).toEqual([1, 'sent'])
  await controller.stop()
  await fixture.startSandbox({ save: await fixture.sandbox.crash() })

  const nextController = await fixture.connectController()
  const rejoinedAlex = await fixture.joinPlayer('Alex', nextController)
  expect([countItems(rejoinedAlex, 'diamond'), getDeliveryState(nextController, 1)]).toEqual([0, 'uncertain'])
})

test('resends a delivery that never reached the server, even after a server restart', async () => {
  const { fixture, controller, alex } = await createFixtureWithPlayer()
  const { scripting } = fixture.sandbox.world
  const runAsPlayer = scripting.runAsPlayer.bind(scripting)
  scripting.runAsPlayer = (player, command) =>
    isBeforeGive(controller, alex, command) ? fixture.sandbox.console(`kick ${BOT_NAME}`) : runAsPlayer(player, command)
  controller.give('Alex', [createItemReward('diamond')])
  await once(controller, 'disconnected')
  expect([countItems(alex, 'diamond'), getDeliveryState(controller, 1)]).toEqual([0, 'sent'])
  await controller.stop()
  await fixture.startSandbox({ save: await fixture.sandbox.stop() })

  const nextController = await fixture.connectController()
  expect([
    countItems(await fixture.joinPlayer('Alex', nextController), 'diamond'),
    getDeliveryState(nextController, 1),
  ]).toEqual([1, 'delivered'])
})

test('a new ledger on an existing world replays no event and ignores old receipts', async () => {
  const { fixture, controller, alex } = await createFixtureWithPlayer()
  fixture.disconnectAfterCommand(/run give/)
  controller.give('Alex', [createItemReward('diamond')])
  await once(controller, 'disconnected')
  await controller.stop()
  alex.kill('wither')

  const newController = await fixture.connectController({ ledger: ':memory:' })
  newController.give('Alex', [createItemReward('diamond')])
  await newController.settled()
  expect([countItems(alex, 'diamond'), countItems(alex, 'paper')]).toEqual([2, 0])
})

test('a restored ledger does not resend its outstanding deliveries', async () => {
  const { fixture, controller, alex } = await createFixtureWithPlayer()
  const backupFile = `${fixture.ledgerFile}.backup`
  controller.give('Alex', [createItemReward('diamond')])
  controller.ledger.backUp(backupFile)
  await controller.settled()
  await controller.stop()

  const restoredController = await connectRestoredLedger(fixture, backupFile)
  restoredController.give('Alex', [createItemReward('cake')])
  await restoredController.settled()
  expect([countItems(alex, 'diamond'), countItems(alex, 'cake')]).toEqual([1, 1])
  expect(getDeliveryState(restoredController, 1)).toBe('uncertain')
  expect(fixture.log.lines).toContainEqual(
    expect.stringContaining('older than the server, so deliveries are now uncertain (1)'),
  )

  await restoredController.stop()
  alex.leave()
  const interimController = await fixture.connectController({ ledger: backupFile })
  interimController.give('Alex', [createItemReward('cake')])
  await interimController.stop()
  expect(getDeliveryState(await fixture.connectController({ ledger: backupFile }), 3)).toBe('pending')
})

test.each([createItemReward('cake'), createCommandReward('give <player> cake')])(
  'a restored ledger is detected after one unconfirmed reward of kind $kind',
  async (reward) => {
    const { fixture, controller, alex } = await createFixtureWithPlayer()
    const backupFile = `${fixture.ledgerFile}.backup`
    fixture.disconnectAfterCommand(/give \S+ \S*cake/)
    controller.give('Alex', [reward])
    controller.ledger.backUp(backupFile)
    await once(controller, 'disconnected')
    await controller.stop()

    const restoredController = await connectRestoredLedger(fixture, backupFile)
    await restoredController.settled()
    expect([countItems(alex, 'cake'), getDeliveryState(restoredController, 1)]).toEqual([1, 'uncertain'])
  },
)

test('a restored ledger does not resend a sent delivery whose receipt was deleted', async () => {
  const { fixture, controller, alex } = await createFixtureWithPlayer()
  const backupFile = `${fixture.ledgerFile}.backup`
  fixture.disconnectAfterCommand(/run give/)
  controller.give('Alex', [createItemReward('diamond')])
  await once(controller, 'disconnected')
  controller.ledger.backUp(backupFile)
  await controller.settled()
  await controller.stop()

  const restoredController = await connectRestoredLedger(fixture, backupFile)
  await restoredController.settled()
  expect([countItems(alex, 'diamond'), getDeliveryState(restoredController, 1)]).toEqual([1, 'uncertain'])
})

test('a backup that missed only a win is refused too, and a current copy of the ledger starts', async () => {
  const { fixture, controller } = await createFixtureWithPlayer()
  const [oldFile, currentFile] = ['old', 'current'].map((name) => `${fixture.ledgerFile}.${name}`)
  controller.ledger.backUp(oldFile)
  controller.give('Alex', [{ kind: 'lucky', tier: 'common', count: 1 }])
  await controller.stop()
  copyFileSync(fixture.ledgerFile, currentFile)

  await expect(fixture.startController({ ledger: oldFile }).done).rejects.toMatchObject({ code: 'older-ledger' })
  expect((await fixture.connectController({ ledger: currentFile })).health().healthy).toBe(true)
})

test.each(['receipts', 'commands'])('a backup is refused by the %s score of release 0.1.0', async (counter) => {
  const { fixture, controller } = await createFixtureWithPlayer()
  await controller.stop()
  fixture.runCommand('scoreboard objectives add dw.odometer dummy')
  fixture.runCommand(`scoreboard players set #${counter}.${controller.ledger.id} dw.odometer 7`)
  await (await connectRestoredLedger(fixture, fixture.ledgerFile)).stop()
  expect((await fixture.connectController()).health().healthy).toBe(true)
})

test("a backup is refused by a player's watermark when the world has lost its revision", async () => {
  const { fixture, controller } = await createFixtureWithPlayer()
  const backupFile = `${fixture.ledgerFile}.backup`
  controller.give('Alex', [createItemReward('diamond')])
  controller.ledger.backUp(backupFile)
  await controller.settled()
  await controller.stop()
  fixture.runCommand('data remove storage dropwright:data revisions')

  const restoredController = await connectRestoredLedger(fixture, backupFile)
  await restoredController.settled()
  expect([fixture.countItemsInWorld('diamond'), getDeliveryState(restoredController, 1)]).toEqual([1, 'uncertain'])
})
