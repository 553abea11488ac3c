import { readFileSync } from 'node:fs'
import { expect, onTestFinished, test, vi } from 'vitest'
import { requireConfig } from '../../../src/config/load.ts'
import { TestEnvironment } from '../../../src/playtest/environment/test-environment.ts'
import { openDialogs } from '../../../src/sandbox/gameplay/dialogs.ts'
import { toPlainText } from '../../../src/sandbox/syntax/text.ts'
import { ClickRateLimiter } from '../../../src/ui/player-session.ts'
import { buildDefaultDataPack } from '../../support/build-default-data-pack.ts'
import { createControllerFixture } from '../../support/controller-fixture.ts'
import { replaceInDataPack } from '../../support/replace-in-data-pack.ts'
import { isPeriodicCommand } from '../../support/server-fixture.ts'

const VERSION = '1.21.11'
const DATA_PACK = buildDefaultDataPack(VERSION)

/** Starts a controller on Paper, with Alex online. Clicks are not paced, because Alex has no spam counter. */
async function createFixture({ version = VERSION, datapacks = [DATA_PACK], settings = {} } = {}) {
  const getDelayMs = vi.spyOn(ClickRateLimiter.prototype, 'getDelayMs').mockReturnValue(0)
  onTestFinished(() => getDelayMs.mockRestore())
  const fixture = await createControllerFixture({ version, profile: 'paper', datapacks })
  const controller = await fixture.connectController({ settings: { 'items-in-hand': false, ...settings } })
  const alex = await fixture.joinPlayer('Alex', controller)
  const { player } = alex
  const chat = []
  player.connection = {
    write: (name, params) => name === 'system_chat' && chat.push(JSON.stringify(params)),
    kick() {},
  }
  const formatText = (text) => toPlainText(text, player.world.version)
  const runTrigger = (argument = '') => player.world.scripting.runAsPlayer(player, `trigger dropwright${argument}`)
  /** Runs `sendClick`, and returns the title, text, items and button labels of the next dialog. */
  async function waitForDialog(sendClick) {
    const previousDialog = openDialogs.get(player)
    sendClick()
    await fixture.waitUntil(() => openDialogs.get(player) && openDialogs.get(player) !== previousDialog)
    const { title, body, actions = [] } = openDialogs.get(player)
    return {
      title: formatText(title),
      text: body.flatMap(({ contents }) => (contents ? formatText(contents) : [])).join('\n'),
      items: body.flatMap(({ item }) => item ?? []),
      labels: actions.map(({ label }) => formatText(label)),
    }
  }
  return {
    fixture,
    controller,
    alex,
    chat,
    runTrigger,
    waitForDialog,
    openMenu: () => waitForDialog(runTrigger),
    click: (label) => waitForDialog(() => alex.clickDialogButton(label)),
    waitForChat: (text) => fixture.waitUntil(() => chat.some((message) => message.includes(text))),
  }
}

test('an album page has each card as an item and as text, and takes at most 5 commands the second time', async () => {
  const { fixture, controller, alex, openMenu, click } = await createFixture()
  controller.ledger.profiles.setPreference(alex.player.uuid, 'toAlbum', true)
  for (const { rarity, series, id } of requireConfig(fixture.directory).rules.cards.cards.filter(
    (card) => card.rarity === 'common',
  ))
    controller.give(
      'Alex',
      [false, true].map((shiny) => ({ kind: 'card', rarity, series, id, shiny, count: 64 })),
    )
  await fixture.waitUntilIdle(controller)
  await openMenu()
  await click('[Album]')
  const page = await click('Common')
  expect(page.items).toHaveLength(8)
  expect(page.text.match(/✔/g)).toHaveLength(8)
  expect(page.items[0].components['minecraft:lore'].length).toBeGreaterThan(0)
  expect(page.labels.filter((label) => label.includes('✔'))).toHaveLength(32)

  await click('[Back]')
  await fixture.waitUntilIdle(controller)
  const commands = []
  fixture.sandbox.on(
    'command',
    (command, origin) => origin === 'player' && !isPeriodicCommand(command) && commands.push(command),
  )
  expect(await click('Common')).toEqual(page)
  // The session's own reads and heartbeats run on timers.
  const pageCommands = commands.filter((command) => /^minecraft:(?!tellraw @s|execute )/.test(command))
  expect(pageCommands.at(-1)).toContain('dialog/show')
  expect(pageCommands.length).toBeLessThanOrEqual(5)

  const [firstLabel] = page.labels
  expect((await click(firstLabel)).text).toContain('Cards on their way to your inventory: 1')
})

test('the pause screen opens the menu, whose pages keep decimal numbers intact', async () => {
  const { alex, click } = await createFixture()
  alex.openPauseScreenDialog()
  expect((await click('Continue')).text).toContain('Cards found: 0/')
  expect((await click('[Odds]')).text).toMatch(/\d\.\d+% \(1 in [\d,.]+\)/)
})

test('the shop shows the cards to buy and to sell as items', async () => {
  const { controller, alex, openMenu, click } = await createFixture()
  controller.ledger.profiles.setPreference(alex.player.uuid, 'toAlbum', true)
  controller.give('Alex', [{ kind: 'card', rarity: 'common', series: 'default', id: 'zombie', shiny: false, count: 2 }])
  await openMenu()
  await click('[Shop]')
  expect((await click('[Buy cards]')).items).toHaveLength(8)
  await click('[Back]')
  expect((await click('[Sell cards]')).items).toHaveLength(1)
})

test('with items in hand, no page says that the player has no drops or packs', async () => {
  const { fixture, controller, openMenu, click } = await createFixture({ settings: { 'items-in-hand': true } })
  controller.give('Alex', [
    { kind: 'lucky', tier: 'common', count: 1 },
    { kind: 'pack', pack: 'starter-pack', count: 1 },
  ])
  await fixture.waitUntilIdle(controller)
  expect((await openMenu()).text).not.toContain('Lucky drops')
  expect((await click('[Packs')).text).toContain('right-click')
})

test('a notification stays in chat, and an expired button is answered with a dialog', async () => {
  const { controller, alex, runTrigger, waitForDialog, waitForChat } = await createFixture()
  controller.give('Alex', [{ kind: 'lucky', tier: 'common', count: 1 }])
  await waitForChat('Yours to open')
  expect(openDialogs.get(alex.player)).toBeUndefined()
  expect(await waitForDialog(() => runTrigger(' set 5'))).toMatchObject({
    text: expect.stringContaining('expired'),
    labels: ['[Menu]'],
  })
})

test('the choice of chat is stored, and ends the waiting screen', async () => {
  const { fixture, controller, alex, chat, runTrigger, openMenu, click, waitForChat } = await createFixture()
  await openMenu()
  expect(await click('Show in')).toMatchObject({ text: 'The menu continues in chat.', labels: [] })
  await waitForChat('[Album]')

  await controller.stop()
  await fixture.waitUntilIdle(await fixture.connectController())
  chat.length = 0
  openDialogs.delete(alex.player)
  runTrigger()
  await waitForChat('[Album]')
  expect(openDialogs.get(alex.player)).toBeUndefined()
})

test('a page falls back to chat if the server cannot decode its dialog', async () => {
  const brokenPack = replaceInDataPack(DATA_PACK, 'columns:2', 'columns:0')
  const { fixture, runTrigger, waitForChat } = await createFixture({ datapacks: [brokenPack] })
  runTrigger()
  await waitForChat('[Album]')
  expect(fixture.log.getLines('warn')).toContainEqual(expect.stringContaining('did not accept a dialog'))
})

test.each([
  ['Minecraft 1.21.5', { version: '1.21.5', datapacks: [buildDefaultDataPack('1.21.5')] }],
  ['the witness', { settings: { observer: 'witness' } }],
  ['the released pack', { version: '26.1', datapacks: [readFileSync('test/fixtures/format-1/datapack.zip')] }],
])('the menu is in chat with %s', async (_, options) => {
  const { alex, chat, runTrigger, waitForChat } = await createFixture(options)
  runTrigger()
  await waitForChat('[Album]')
  expect(openDialogs.get(alex.player)).toBeUndefined()
  expect(chat.join()).not.toMatch(/Show in|offline/)
})

test.each(['1.21.4', VERSION])('on %s, the pack answers each use of the trigger while offline', async (version) => {
  const { fixture, controller, chat, runTrigger, waitForChat } = await createFixture({
    version,
    datapacks: [buildDefaultDataPack(version)],
  })
  await controller.stop()
  await fixture.sandbox.ticks(2)
  expect(chat.join()).not.toContain('offline')
  for (const argument of ['', ' set 1234567']) {
    chat.length = 0
    runTrigger(argument)
    await waitForChat('The menu is offline')
  }

  await fixture.waitUntilIdle(await fixture.connectController({ settings: { observer: 'witness' } }))
  chat.length = 0
  runTrigger()
  await waitForChat('[Album]')
  await fixture.sandbox.ticks(2)
  expect(chat.join()).not.toContain('offline')
})

test('a client that clicks each dialog on arrival is not kicked for spam', async () => {
  await using environment = await TestEnvironment.open({ version: VERSION, observer: 'datapack' })
  const alex = await environment.addPlayer('Alex')
  await environment.waitUntilIdle()
  await alex.sendCommandAndWait('trigger dropwright')
  // The server kicks at the tenth command of a burst.
  for (let index = 0; index < 10; index++) await alex.click('[Card drops')
  await alex.client.roundTrip()
  expect(openDialogs.get(environment.sandbox.world.findPlayer('Alex')).after_action).toBe('wait_for_response')
  expect(alex.isOnline).toBe(true)
})
