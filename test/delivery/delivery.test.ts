import { once } from 'node:events'
import { expect, test, vi } from 'vitest'
import { buildDefaultDataPack } from '../support/build-default-data-pack.ts'
import { createControllerFixture, createFixtureWithPlayer, getDeliveryState } from '../support/controller-fixture.ts'
import { createCommandReward, createItemReward, ZOMBIE_CARD } from '../support/rewards.ts'
import { BOT_NAME, countItems } from '../support/server-fixture.ts'

const listGroundItems = ({ sandbox }) =>
  [...sandbox.world.overworld.entities].filter((entity) => entity.stack && entity.pickupDelay < 100)

test('delivers once if the connection ends before the receipt is read, and deletes the receipt', async () => {
  const { fixture, controller, alex } = await createFixtureWithPlayer()
  fixture.disconnectAfterCommand(/run give/)
  controller.give('Alex', [createItemReward('diamond', 3)])
  await once(controller, 'disconnected')
  expect([countItems(alex, 'diamond'), getDeliveryState(controller, 1)]).toEqual([3, 'sent'])
  const { receipt } = controller.ledger.deliveries.get(1)
  expect(fixture.sandbox.console('scoreboard players list').join()).toContain(receipt)
  await controller.settled()
  expect([countItems(alex, 'diamond'), getDeliveryState(controller, 1)]).toEqual([3, 'delivered'])
  await controller.stop()
  expect(fixture.sandbox.console('scoreboard players list').join()).not.toContain(receipt)
})

test('keeps a delivery pending if the inventory fills up after the state check', async () => {
  const { fixture, controller, alex } = await createFixtureWithPlayer()
  fixture.sandbox.on('command', function fillInventory(command) {
    if (!command.includes('run give')) return
    fixture.sandbox.off('command', fillInventory)
    fixture.sandbox.console(`give Alex stone ${35 * 64}`)
  })
  controller.give('Alex', [createItemReward('diamond')])
  await controller.settled()
  expect([countItems(alex, 'diamond'), listGroundItems(fixture).length, getDeliveryState(controller, 1)]).toEqual([
    0,
    0,
    'pending',
  ])
  fixture.sandbox.console('clear Alex stone')
  await once(controller, 'delivered')
  expect(countItems(alex, 'diamond')).toBe(1)
})

test.each([createItemReward('cake'), createCommandReward('give <player> cake')])(
  'does not send a reward of kind $kind that was written off during the state check',
  async (reward) => {
    const { fixture, controller, alex } = await createFixtureWithPlayer()
    const queries = controller.ledger.queries
    fixture.sandbox.on(
      'command',
      (command) => command.includes('Dimension') && queries.resolveUncertain('written-off', {}, [1]),
    )
    controller.give('Alex', [reward])
    await controller.settled()
    expect([countItems(alex, 'cake'), getDeliveryState(controller, 1)]).toEqual([0, 'written-off'])
  },
)

test("ignores a forged receipt that lacks the connection's secret", async () => {
  const { fixture, controller, alex } = await createFixtureWithPlayer({ version: '1.21.1' })
  let forgedCount = 0
  fixture.sandbox.on('command', (command) => {
    const [, secret, requestId] = /^tellraw @s \["(.{12})(\d+)".*dw\.rc/.exec(command) ?? []
    if (!secret) return
    forgedCount++
    fixture.sandbox.console(`tellraw ${BOT_NAME} "${secret.slice(0, 5)}guessed${requestId}|${secret.slice(0, 5)}1"`)
  })
  // This version lacks the item, so the real receipt is never 1.
  controller.give('Alex', [createItemReward('resin_clump')])
  await controller.settled()
  expect(forgedCount).toBeGreaterThan(0)
  expect([countItems(alex, 'resin_clump'), getDeliveryState(controller, 1)]).toEqual([0, 'pending'])
  expect(fixture.log.text).not.toContain('Trying again')
})

test('credits a yield whose removal was confirmed only on the next connection', async () => {
  const { fixture, controller, alex } = await createFixtureWithPlayer()
  fixture.disconnectAfterCommand(/run kill/)
  alex.mine('diamond_ore')
  await once(controller, 'disconnected')
  expect(controller.ledger.events.get(1).status).toBe('held')
  await controller.settled()
  expect([
    countItems(alex, 'diamond'),
    listGroundItems(fixture).length,
    controller.ledger.events.get(1).status,
  ]).toEqual([1, 0, 'credited'])
})

test('marks a command that may have run as uncertain, and does not resend it', async () => {
  const { fixture, controller, alex } = await createFixtureWithPlayer()
  fixture.disconnectAfterCommand(/ run give Alex cake/)
  controller.give('Alex', [createCommandReward('give <player> cake'), createCommandReward('give <player> apple')])
  await once(controller, 'disconnected')
  await controller.settled()
  expect([countItems(alex, 'cake'), countItems(alex, 'apple')]).toEqual([1, 1])
  expect([getDeliveryState(controller, 1), getDeliveryState(controller, 2)]).toEqual(['uncertain', 'delivered'])
  expect(controller.health().uncertain).toBe(1)
})

test.each(['a bot', 'RCON'])(
  'marks a command that the server cannot parse as uncertain, over %s',
  async (channelName) => {
    vi.stubEnv('DELIVERY_TEST_PASSWORD', 'sesame')
    const datapacks = [buildDefaultDataPack('26.1')]
    const fixture = await createControllerFixture({ datapacks, rcon: { password: 'sesame' } })
    const rcon = { port: fixture.sandbox.rconPort, 'password-variable': 'DELIVERY_TEST_PASSWORD' }
    const controller = await fixture.connectController({ settings: channelName === 'RCON' ? { rcon } : {} })
    for (const name of ['Alex', 'Sam']) await fixture.joinPlayer(name, controller)
    controller.give('Alex', [createCommandReward('gvie <player> cake'), createCommandReward('give <player> caek')])
    controller.give('Sam', [
      createCommandReward('tellraw @a "command.context.here"'),
      createCommandReward('give <player> cake'),
    ])
    await controller.settled()
    const states = [1, 2, 3, 4].map((id) => getDeliveryState(controller, id))
    expect(states).toEqual(['uncertain', 'uncertain', 'delivered', 'delivered'])
    expect(fixture.log.lines).toContainEqual(
      expect.stringMatching(/^warn: Delivery 1 .*"gvie <player> cake" failed: Unknown/),
    )
  },
)

test("warns at startup that cards exceed Paper's command limit, and delivers later rewards", async () => {
  const { fixture, controller, alex } = await createFixtureWithPlayer({ profile: 'paper' })
  expect(fixture.log.lines).toContainEqual(
    expect.stringMatching(/^warn: .*command limit.*dropwright datapack --minecraft 26\.1/),
  )
  controller.give('Alex', [ZOMBIE_CARD, createItemReward('diamond')])
  await controller.settled()
  expect([getDeliveryState(controller, 1), countItems(alex, 'diamond')]).toEqual(['pending', 1])
})

test('keeps an unknown item pending until the server is upgraded, and then uses the new syntax', async () => {
  const { fixture, controller, alex } = await createFixtureWithPlayer({ version: '1.21.1' })
  controller.give('Alex', [createItemReward('resin_clump'), createItemReward('apple')])
  await controller.settled()
  expect([getDeliveryState(controller, 1), countItems(alex, 'apple')]).toEqual(['pending', 1])
  expect(fixture.log.lines).toContainEqual(expect.stringContaining('refuses delivery 1 to Alex'))

  alex.leave()
  await fixture.waitUntilIdle(controller)
  controller.give('Alex', [ZOMBIE_CARD])
  const { port } = fixture.sandbox
  await fixture.sandbox.stop()
  await fixture.startSandbox({ port, version: '26.1' })
  await once(controller, 'ready')
  const rejoinedAlex = await fixture.joinPlayer('Alex', controller)
  expect(countItems(rejoinedAlex, 'resin_clump')).toBe(1)
  const card = rejoinedAlex.player.inventory.stacks.find(({ id }) => id === 'paper')
  expect(card.components.get('minecraft:custom_name')).toBeInstanceOf(Map)
})

test('delivers to a renamed player and to a Bedrock player', async () => {
  const fixture = await createControllerFixture()
  const controller = await fixture.connectController()
  const [alex, kim] = [await fixture.joinPlayer('Alex', controller), await fixture.joinPlayer('.Kim', controller)]
  alex.leave()
  await fixture.waitUntilIdle(controller)
  controller.give('Alex', [createItemReward('diamond')])
  controller.give('.Kim', [createItemReward('diamond')])
  // Offline servers derive the UUID from the name, so the test sets the name directly.
  const renamed = Object.assign(fixture.sandbox.loadPlayer('Alex'), { name: 'Alexandra' })
  fixture.sandbox.join(renamed)
  await fixture.waitUntilIdle(controller)
  expect([countItems({ player: renamed }, 'diamond'), countItems(kim, 'diamond')]).toEqual([1, 1])
  expect(controller.ledger.players.find(renamed.uuid).name).toBe('Alexandra')
})

test('wraps a chat command in execute to avoid signing, and sends no command for the name "*"', async () => {
  const { fixture, controller } = await createFixtureWithPlayer()
  fixture.sandbox.simulatePlayer('*')
  await fixture.waitUntilIdle(controller)
  const sayCommands = []
  fixture.sandbox.on('command', (command) => command.endsWith(' won') && sayCommands.push(command))
  for (const name of ['Alex', '*']) controller.give(name, [createCommandReward('say <player> won')])
  await controller.settled()
  expect(sayCommands).toEqual([expect.stringMatching(/^execute .*run say Alex won$/)])
  expect([getDeliveryState(controller, 1), getDeliveryState(controller, 2)]).toEqual(['delivered', 'pending'])
})
