import { describe, expect, test, vi } from 'vitest'
import { clickDialogButton } from '../../src/sandbox/gameplay/dialogs.ts'
import { releaseItem, useItem } from '../../src/sandbox/gameplay/use-item.ts'
import { buildDefaultDataPack } from '../support/build-default-data-pack.ts'
import { replaceInDataPack } from '../support/replace-in-data-pack.ts'
import { BOT_NAME, countItems } from '../support/server-fixture.ts'
import {
  createBotPlayerFile,
  createDoctorFixture,
  createRconSettings,
  DATA_PACK,
  listChecksWithStatus,
  PASSWORD_VARIABLE,
  RCON_OPTIONS,
  readSavedState,
  runChecks,
} from './fixture.ts'

vi.stubEnv(PASSWORD_VARIABLE, RCON_OPTIONS.password)

const FUTURE_SERVER = { version: '26.1', quirks: { futureVersion: '26.4' } }
const ALEX_POSITION = { x: 200.5, y: 64, z: 200.5 }

async function createFixture(sandboxOptions) {
  const fixture = await createDoctorFixture({ rcon: RCON_OPTIONS, ...sandboxOptions })
  await createBotPlayerFile(fixture)
  const alex = fixture.sandbox.simulatePlayer('Alex', ALEX_POSITION)
  fixture.sandbox.console('item replace entity Alex weapon.mainhand with diamond_pickaxe')
  await fixture.sandbox.ticks(2)
  return { fixture, alex }
}

/** Runs the doctor for Alex, and calls `performActions` once the prompt has been sent and a spectating bot has its chunks. */
function runWithPlayer(fixture, performActions, options) {
  fixture.sandbox.on('command', (command) => {
    if (/^dialog show .*Confirm/.test(command))
      setImmediate(() => clickDialogButton(fixture.sandbox.world.findPlayer('Alex'), 'Confirm'))
    if (command.includes('Dropwright test:')) void fixture.sandbox.ticks(10).then(performActions)
  })
  fixture.sandbox.on('command', (command) => {
    if (command.includes('Dropwright item test:')) void rightClickWithDisc(fixture)
  })
  return runChecks(fixture, { player: 'Alex', actionTimeoutMs: 10_000, ...options })
}

async function rightClickWithDisc({ sandbox }) {
  const player = [...sandbox.world.players].find(({ name }) => name === 'Alex')
  player.inventory.selected = player.inventory.slots.findIndex((stack) => stack?.id === 'music_disc_11')
  useItem(player, player.inventory.selected)
  await sandbox.ticks(2)
  releaseItem(player)
}

function killAndMine(player) {
  player.kill('zombie')
  player.mine('diamond_ore')
}

function countDiamonds({ sandbox }, player) {
  const groundStacks = [...sandbox.world.entities.values()].filter(({ stack }) => stack?.id === 'diamond')
  return groundStacks.length + countItems(player, 'diamond')
}

describe('--player verifies a kill, a break and a delivery', () => {
  test.each([
    ['the witness', {}, false],
    ['the data pack on Paper', { profile: 'paper', datapacks: [DATA_PACK] }, false],
    ['RCON on an unverified Minecraft version', { ...FUTURE_SERVER, datapacks: [buildDefaultDataPack('26.4')] }, true],
  ])('with %s', async (_, sandboxOptions, useRcon) => {
    const { fixture, alex } = await createFixture(sandboxOptions)
    const stateBefore = await readSavedState(fixture)
    const objectivesBefore = fixture.sandbox.console('scoreboard objectives list')
    const results = await runWithPlayer(fixture, () => killAndMine(alex), {
      settings: useRcon ? createRconSettings(fixture) : {},
    })
    expect(listChecksWithStatus(results, 'failed')).toEqual([])
    expect(results.kills.message).toContain('saw Alex kill zombie')
    expect(results.breaks.message).toContain('saw Alex break diamond_ore with Fortune 0')
    expect(results['round-trip'].status).toBe('ok')
    expect(results['right-click']?.status).toBe(sandboxOptions.datapacks && 'ok')
    expect(countItems(alex, 'music_disc_11')).toBe(0)
    expect(results.dialog?.status).toBe(sandboxOptions.version === '26.1' ? 'ok' : undefined)
    expect(results.version.status).toBe(useRcon ? 'warning' : 'ok')

    expect(countDiamonds(fixture, alex)).toBe(1)
    expect(countItems(alex, 'paper')).toBe(0)
    const stateAfter = await readSavedState(fixture)
    expect(stateAfter.scripting.data).toEqual(stateBefore.scripting.data)
    expect(fixture.sandbox.console('scoreboard objectives list')).toEqual(objectivesBefore)
    const { position, gameMode } = fixture.sandbox.simulatePlayer(BOT_NAME).player
    expect([position, gameMode]).toEqual([fixture.sandbox.world.spawnPoint, 'survival'])
  })
})

test.each(['datapack', 'witness'])(
  'with the %s observer, the data pack queues every event except the test actions',
  async (observer) => {
    const { fixture, alex } = await createFixture({ datapacks: [DATA_PACK] })
    const settings = createRconSettings(fixture)
    await (await fixture.connectController({ settings })).stop()
    const sam = fixture.sandbox.simulatePlayer('Sam')
    alex.kill('cow')
    const performActions = () => {
      sam.kill('pig')
      killAndMine(alex)
    }
    expect((await runWithPlayer(fixture, performActions, { settings: { observer } })).kills.message).toContain('zombie')
    alex.kill('sheep')

    const observedIds = []
    await fixture.waitUntilIdle(
      fixture.startController({ settings }).on('observed', ({ mob, block }) => observedIds.push(mob ?? block)),
    )
    expect(observedIds).toEqual(['cow', 'pig', 'sheep'])
  },
)

test('the event capture expires if the doctor is killed', async () => {
  const { fixture, alex } = await createFixture({ datapacks: [DATA_PACK] })
  const controller = await fixture.connectController({ settings: createRconSettings(fixture) })
  const observedIds = []
  controller.on('observed', ({ mob }) => observedIds.push(mob))
  fixture.sandbox.console('scoreboard players set Alex dw.p.capture 2')
  alex.kill('zombie')
  await fixture.waitUntilIdle(controller)
  alex.kill('cow')
  await fixture.waitUntilIdle(controller)
  expect(observedIds).toEqual(['cow'])
})

test('fails the checks for an ambiguous kill and for a break that the data pack misses', async () => {
  const dataPack = replaceInDataPack(
    replaceInDataPack(buildDefaultDataPack('26.4'), /"entity_type": ".*"/g, ''),
    'PickupDelay:10s',
    'PickupDelay:9s',
  )
  const { fixture, alex } = await createFixture({ ...FUTURE_SERVER, datapacks: [dataPack] })
  const results = await runWithPlayer(fixture, () => killAndMine(alex), {
    settings: createRconSettings(fixture),
    actionTimeoutMs: 2500,
  })
  expect(listChecksWithStatus(results, 'failed')).toEqual(['kills', 'breaks'])
  expect(results.kills.message).toContain('several mob types')
  expect(results.breaks.message).toContain('did not report it')
})

test('fails the checks that need an action if the player does nothing before the timeout', async () => {
  const { fixture } = await createFixture({ datapacks: [DATA_PACK] })
  const results = await runChecks(fixture, { player: 'Alex', actionTimeoutMs: 1 })
  expect(listChecksWithStatus(results, 'failed')).toEqual(['kills', 'breaks', 'right-click'])
})

test('skips the checks that need an action with a timeout of 0', async () => {
  const { fixture } = await createFixture({ datapacks: [DATA_PACK] })
  const results = await runChecks(fixture, { player: 'Alex', actionTimeoutMs: 0 })
  expect(listChecksWithStatus(results, 'skipped')).toEqual(['kills', 'breaks', 'right-click', 'crash'])
})

test('a function that the server cannot load fails the pack check', async () => {
  const { fixture } = await createFixture({
    ...FUTURE_SERVER,
    datapacks: [replaceInDataPack(buildDefaultDataPack('26.4'), 'run give', 'run unknown')],
  })
  const { pack } = await runChecks(fixture, { settings: createRconSettings(fixture) })
  expect(pack).toMatchObject({ status: 'failed', message: expect.stringContaining('deliveries/hand_over') })
})
