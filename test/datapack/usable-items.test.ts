import { readFileSync } from 'node:fs'
import { Vec3 } from 'vec3'
import { describe, expect, test } from 'vitest'
import { audit } from '../../src/audit/audit.ts'
import { requireConfig } from '../../src/config/load.ts'
import { buildDataPack } from '../../src/datapack/build-data-pack.ts'
import { revokeEvent } from '../../src/operations/revoke.ts'
import { MAX_ISSUED_COUNT } from '../../src/rewards/usable-item-service.ts'
import { placeBlock } from '../../src/sandbox/gameplay/use-item.ts'
import { printTag } from '../../src/sandbox/nbt/print.ts'
import { createControllerFixture } from '../support/controller-fixture.ts'
import { countItems } from '../support/server-fixture.ts'

const DISC = 'music_disc_11'
const COMMON_DROP = { kind: 'lucky', tier: 'common', count: 1 }
const TEXTURES = { common: 'Y29tbW9u', rare: 'cmFyZQ==' }

/** Every drop takes two taps, ends as rare and holds one nether star. */
const OVERRIDES = {
  'rules.yml': null,
  'lucky-drops/config.yml': {
    settings: { 'max-clicks': 2 },
    tiers: {
      common: { material: 'PLAYER_HEAD', texture: TEXTURES.common },
      rare: { material: 'PLAYER_HEAD', texture: TEXTURES.rare },
    },
  },
  'lucky-drops/chances.yml': {
    mode: 'advanced',
    advanced: { 'per-click': { common: { 1: 0, 2: 1 } } },
  },
  'lucky-drops/rewards.yml': { tiers: { rare: [{ weight: 1, type: 'ITEM', material: 'nether_star' }] } },
}

async function setUp({ version = '1.21.11', futureVersion, settings = {}, dataPack } = {}) {
  const fixture = await createControllerFixture({ version, quirks: { futureVersion } })
  const datapacks = [
    dataPack ?? buildDataPack(requireConfig(fixture.directory, OVERRIDES).rules, futureVersion ?? version),
  ]
  fixture.installDataPacks(...datapacks)
  const connect = () => {
    const server = { host: '127.0.0.1', port: fixture.sandbox.port, protocol: version, minecraft: futureVersion }
    return fixture.connectController({
      overrides: { ...OVERRIDES, 'controller.yml': { 'items-in-hand': true, server, ...settings } },
    })
  }
  const game = {
    fixture,
    datapacks,
    connect,
    controller: await connect(),
    waitUntilIdle: () => fixture.waitUntilIdle(game.controller),
    async join(name) {
      const actor = await fixture.joinPlayer(name, game.controller)
      fixture.runCommand(`clear ${name}`)
      return actor
    },
    async give({ player }, reward) {
      game.controller.give(player.name, [reward])
      await game.waitUntilIdle()
    },
    async click(actor, { times = 1, ticks = 1, hand } = {}) {
      for (let index = 0; index < times; index++) {
        actor.useItem(hand)
        await fixture.sandbox.ticks(ticks)
        actor.releaseItem()
        await game.waitUntilIdle()
      }
      await game.waitUntilIdle()
    },
    listEventKinds: () =>
      [...game.controller.ledger.audit.iterateEvents({})].map(({ event }) => JSON.parse(event).kind),
  }
  return { game, fixture, alex: await game.join('Alex') }
}

function printComponent({ player }, component, slot = 0) {
  return printTag(player.inventory.slots[slot].components.get(`minecraft:${component}`), player.world.version)
}

function countFilledSegments(actor, slot = 0) {
  return printComponent(actor, 'custom_name', slot).split('●').length - 1
}

describe('a lucky drop in hand', () => {
  test.each(['1.21.1', '1.21.4', '26.1'])('is tapped and opened from either hand on %s', async (version) => {
    const { game, alex } = await setUp({ version })
    await game.give(alex, COMMON_DROP)
    expect(countFilledSegments(alex)).toBe(0)
    expect(game.controller.ledger.unopened.list(alex.player.uuid)).toEqual([])

    await game.click(alex)
    expect(countFilledSegments(alex)).toBe(1)
    alex.player.inventory.swap(0, 40)
    await game.click(alex, { hand: 'offhand' })
    expect(countFilledSegments(alex, 40)).toBe(2)
    expect(printComponent(alex, 'custom_name', 40)).toContain('Rare')

    await game.click(alex, { hand: 'offhand' })
    expect([countItems(alex, DISC), countItems(alex, 'nether_star')]).toEqual([0, 1])
    expect(game.listEventKinds()).toEqual(['grant', 'grant', 'tap', 'tap', 'open'])
    expect(audit(game.controller.ledger).passed).toBe(true)
  })

  test('is renamed by a pack with the syntax of 26.3', async () => {
    const { game, alex } = await setUp({ version: '26.1', futureVersion: '26.4' })
    await game.give(alex, COMMON_DROP)
    await game.click(alex)
    expect(countFilledSegments(alex)).toBe(1)
  })

  test("gets the new tier's texture, sound and particles on an upgrade", async () => {
    const { game, fixture, alex } = await setUp()
    await game.give(alex, COMMON_DROP)
    await game.click(alex)
    expect(printComponent(alex, 'profile')).toContain(TEXTURES.common)
    const commands = []
    fixture.sandbox.on('command', (command) => commands.push(command))
    await game.click(alex)
    expect(printComponent(alex, 'profile')).toContain(TEXTURES.rare)
    expect(printComponent(alex, 'item_model')).toContain('player_head')
    expect(commands.join('\n')).toMatch(/playsound block.note_block.chime[^]*particle flame/)
  })

  test('counts a held button as one click', async () => {
    const { game, alex } = await setUp()
    await game.give(alex, COMMON_DROP)
    await game.click(alex, { ticks: 20 })
    expect(game.listEventKinds()).toEqual(['grant', 'grant', 'tap'])
  })

  test('is not placed, worn or consumed', async () => {
    const { game, alex } = await setUp()
    const { player } = alex
    await game.give(alex, COMMON_DROP)
    placeBlock(player, 0, player.position.floored().offset(2, -1, 0), new Vec3(0, 1, 0))
    await game.click(alex)
    expect(player.inventory.held).toMatchObject({ id: DISC, count: 1 })
    expect([...player.inventory.held.components.keys()]).toContain('!minecraft:jukebox_playable')
    expect(player.inventory.held.components.has('minecraft:equippable')).toBe(false)
  })

  test('keeps its progress when it is handed on, and pays the player who opens it', async () => {
    const { game, alex } = await setUp()
    const sam = await game.join('Sam')
    await game.give(alex, COMMON_DROP)
    await game.click(alex)
    sam.player.inventory.held = alex.player.inventory.take(0)
    await game.click(sam, { times: 2 })
    expect([countItems(alex, 'nether_star'), countItems(sam, 'nether_star')]).toEqual([0, 1])
    expect(audit(game.controller.ledger).passed).toBe(true)
  })

  test('pays once when it is copied, even if both copies are clicked in one tick', async () => {
    const { game, fixture, alex } = await setUp()
    const sam = await game.join('Sam')
    await game.give(alex, COMMON_DROP)
    await game.click(alex, { times: 2 })
    sam.player.inventory.held = alex.player.inventory.held
    await Promise.all([game.click(alex), game.click(sam)])
    expect([fixture.countItemsInWorld(DISC), fixture.countItemsInWorld('nether_star')]).toEqual([0, 1])
  })

  test('pays nothing for a forged serial, and ignores a forged name', async () => {
    const { game, fixture, alex } = await setUp({ version: '26.1' })
    for (const serial of ['[I;1,2,3,4]', `"it's \\"text\\""`, '{}']) {
      fixture.setHeldItem(alex, `stick[consumable={consume_seconds:99},custom_data={dropwright:{serial:${serial}}}]`)
      const commands = []
      fixture.sandbox.on('command', (command) => commands.push(command))
      await game.click(alex)
      expect(commands.join('\n')).toContain('not valid')
    }
    expect(game.listEventKinds()).toEqual([])

    fixture.runCommand('clear Alex')
    await game.give(alex, COMMON_DROP)
    fixture.runCommand(
      'item modify entity Alex weapon.mainhand {function:"set_components",components:{custom_name:"Mythic ● ●"}}',
    )
    await game.click(alex)
    expect(printComponent(alex, 'custom_name')).toContain('Common')
    expect(countFilledSegments(alex)).toBe(1)
  })

  test('pays once when a crash brings it back, and is then removed', async () => {
    const { game, fixture, alex } = await setUp()
    await game.give(alex, COMMON_DROP)
    const save = fixture.sandbox.save()
    await game.click(alex, { times: 3 })
    await game.controller.stop()
    await fixture.sandbox.stop()

    await fixture.startSandbox({ version: '1.21.11', datapacks: game.datapacks, save })
    game.controller = await game.connect()
    const restoredAlex = fixture.sandbox.simulatePlayer('Alex')
    await game.waitUntilIdle()
    expect(countItems(restoredAlex, DISC)).toBe(1)
    await game.click(restoredAlex, { times: 3 })
    expect(restoredAlex.player.inventory.stacks).toEqual([])
    expect(game.listEventKinds().filter((kind) => kind === 'open')).toHaveLength(1)
    expect(game.controller.ledger.deliveries.countUncertain()).toBe(1)
  })

  test('is unchanged by clicks while the controller is stopped', async () => {
    const { game, fixture, alex } = await setUp()
    await game.give(alex, COMMON_DROP)
    await game.controller.stop()
    alex.useItem()
    await fixture.sandbox.ticks(2)
    alex.releaseItem()
    game.controller = await game.connect()
    await game.waitUntilIdle()
    expect(game.listEventKinds()).toEqual(['grant', 'grant'])
  })

  test('is removed by a right-click, and pays nothing, after its gift is revoked', async () => {
    const { game, alex } = await setUp()
    await game.give(alex, COMMON_DROP)
    await game.click(alex, { times: 2 })
    revokeEvent(game.controller.context, 1, 'library')
    expect(countItems(alex, DISC)).toBe(1)
    await game.click(alex)
    expect([countItems(alex, DISC), countItems(alex, 'nether_star')]).toEqual([0, 0])
    expect(game.listEventKinds()).toEqual(['grant', 'grant', 'tap', 'tap', 'revocation'])
    expect(audit(game.controller.ledger).passed).toBe(true)
  })

  test('fails the audit if its stored state is edited', async () => {
    const { game, alex } = await setUp()
    await game.give(alex, COMMON_DROP)
    await game.click(alex, { times: 2 })
    const { ledger } = game.controller
    const [{ serial, state }] = ledger.usableItems.iterateRows()
    const stack = alex.player.inventory.held
    await game.click(alex)
    ledger.usableItems.set(serial, JSON.parse(state))
    expect(JSON.stringify(audit(ledger).holdingFaults)).toContain('should be {\\"kind\\":\\"spent\\"}')
    alex.player.inventory.held = stack
    await game.click(alex)
    expect(JSON.stringify(audit(ledger).holdingFaults)).toContain('already opened')
  })
})

test('a booster pack opens with one right-click', async () => {
  const { game, alex } = await setUp()
  await game.give(alex, { kind: 'pack', pack: 'starter-pack', count: 1 })
  await game.click(alex)
  expect(game.listEventKinds()).toEqual(['grant', 'grant', 'pack'])
  expect(countItems(alex, DISC)).toBe(0)
  expect(audit(game.controller.ledger).passed).toBe(true)
})

describe('drops stay in the menu', () => {
  const releasedPack = readFileSync(new URL('../fixtures/format-1/datapack.zip', import.meta.url))
  test.each([
    ['without items-in-hand', { settings: { 'items-in-hand': null } }, 1],
    ['with the witness', { settings: { observer: 'witness' } }, 1],
    ['with the released data pack', { dataPack: releasedPack }, 1],
    ['if there are more than a hotbar of them', {}, MAX_ISSUED_COUNT + 1],
  ])('%s', async (_title, options, count) => {
    const { game, alex } = await setUp(options)
    await game.give(alex, { ...COMMON_DROP, count })
    expect(game.controller.ledger.unopened.list(alex.player.uuid)).toEqual([{ kind: 'lucky', id: 'common', count }])
    expect(countItems(alex, DISC)).toBe(0)
  })
})
