import { once } from 'node:events'
import { Vec3 } from 'vec3'
import { afterAll, afterEach, beforeAll, expect, test } from 'vitest'
import { SHIPPED_CONFIGS } from '../../src/config/paths.ts'
import { type Controller, startController } from '../../src/controller/controller.ts'
import type { Roll } from '../../src/ledger/event-store.ts'
import { Client } from '../../src/playtest/client/client.ts'
import { attack, shoot, waitForDeaths } from '../../src/playtest/client/combat.ts'
import { readDialog } from '../../src/playtest/client/dialog.ts'
import { dig } from '../../src/playtest/client/digging.ts'
import { readStack, type Stack } from '../../src/playtest/client/stacks.ts'
import { openTestServer } from '../../src/playtest/environment/open-test-server.ts'
import type { TestServer } from '../../src/playtest/environment/test-server.ts'
import { recordScenarioCommands } from '../spyglass/coverage-scenario.ts'

const HOST = '127.0.0.1'
const MOB_NAME = '老🐉王🧟'
const TARGET = new Vec3(2, 64, 0)

const createGuaranteedPool = (card: string) => ({ drops: { enabled: true, dropchance: 100_000, [`card_${card}`]: 1 } })
const relic = {
  'display-name': `&#ff8c1a龙's "Relic" \\ é`,
  series: 'default',
  type: 'hostile',
  'has-shiny-version': true,
  'custom-model-data': 7,
  info: 'Tom & Jerry found it under a §cred§r rock by the sea.',
}

let minestom: TestServer
let controller: Controller
let alex: Client
const warnings: string[] = []
const rolls: Roll[] = []

beforeAll(async () => {
  minestom = await openTestServer({
    serverJar: process.env.HARNESS_JAR,
    version: '26.1',
    // The harness contains none of Mojang's code, so no EULA applies to it.
    acceptEula: true,
    note: (_source, line) => line.startsWith('refused') && warnings.push(line),
  })
  const { port } = minestom.address
  // Minestom's arrows collide with spectators, and Alex spawns where this one is.
  await minestom.commandRunner.run('tp @s 0 80 0')

  const recordWarning = (line: string) => void warnings.push(line)
  controller = startController({
    configDir: SHIPPED_CONFIGS,
    ledger: ':memory:',
    log: { debug() {}, info() {}, warn: recordWarning, error: recordWarning },
    overrides: {
      'controller.yml': {
        server: { host: HOST, port, 'command-limit': 32_767 },
        witness: { place: { dimension: 'overworld', x: 0, y: 70, z: 0 } },
      },
      'rules.yml': { sources: [] },
      'trading-cards/cards/cards.yml': { cards: { rare: { relic } } },
      'trading-cards/settings/chances.yml': { 'shiny-version-chance': 100_000 },
      'trading-cards/settings/drop-pools.yml': {
        husk: createGuaranteedPool('relic'),
        stray: createGuaranteedPool('skeleton'),
      },
    },
  })
  controller.on('rolled', (roll) => rolls.push(roll))
  await controller.ready()

  alex = new Client({ host: HOST, port, version: '26.1' }, 'Alex')
  await alex.waitUntil('Alex to join', () => alex.bot.entity && alex.bot.blockAt(TARGET))
  await alex.withPhysics(() => alex.waitUntil('Alex to land', () => alex.bot.entity.onGround))
  for (const tool of ['iron_sword', 'bow', 'diamond_pickaxe[enchantments={fortune:3}]', 'arrow']) {
    alex.sendCommand(`give @s ${tool} 1`)
  }
  await alex.roundTrip()
})

afterEach(() => expect(warnings).toEqual([]))

afterAll(async () => {
  try {
    await controller?.stop()
    await alex?.quit()
  } finally {
    await minestom?.close()
  }
})

async function summonAndKill(mob: string, hotbarSlot: number, attackFunction: typeof attack): Promise<void> {
  alex.bot.setQuickBarSlot(hotbarSlot)
  alex.sendCommand(`summon ${mob} ${TARGET.x + 0.5} ${TARGET.y} ${TARGET.z + 0.5} ${MOB_NAME}`)
  const victim = await alex.waitUntil(`a ${mob}`, () => alex.bot.nearestEntity(({ name }) => name === mob))
  await waitForDeaths(alex, [victim], () => attackFunction(alex, victim))
}

async function getReceivedStacks(predicate: (stack: Stack) => boolean): Promise<Stack[]> {
  await controller.settled()
  await alex.roundTrip()
  return alex.bot.inventory
    .items()
    .map((item) => readStack(alex.bot, item))
    .filter(predicate)
}

test('a melee kill delivers a card with its name, lore, glint, model and identity', async () => {
  await summonAndKill('husk', 0, attack)
  expect(await getReceivedStacks(({ card }) => card !== undefined)).toMatchObject([
    {
      item: 'paper',
      count: 1,
      name: `[Card] Shiny 龙's "Relic" \\ é`,
      ansiName: expect.stringContaining('38;2;255;140;26m'),
      lore: [
        'Type: Hostile',
        'Info: ',
        ' - Tom & Jerry found it under a red',
        ' - rock by the sea.',
        'Series: Field Guide',
        'Shiny Rare',
      ],
      card: { id: 'relic', rarity: 'rare', series: 'default', shiny: true },
      components: { enchantment_glint_override: true, custom_model_data: { floats: [7] } },
    },
  ])
})

test('an arrow credits its shooter, and the victim keeps its name', async () => {
  await summonAndKill('stray', 1, shoot)
  expect(await getReceivedStacks(({ card }) => card?.id === 'skeleton')).toMatchObject([{ count: 1 }])
  expect(rolls.at(-1)?.event).toMatchObject({
    mob: 'stray',
    mobName: MOB_NAME,
    player: { name: 'Alex' },
    place: { y: 64 },
  })
})

test('a Fortune III break has its natural drop replaced by the yield', async () => {
  alex.bot.setQuickBarSlot(2)
  alex.sendCommand(`setblock ${TARGET.x} ${TARGET.y} ${TARGET.z} diamond_ore`)
  await alex.waitUntil('the ore', () => alex.bot.blockAt(TARGET)?.name === 'diamond_ore')
  expect(await dig(alex, TARGET, 0)).toBe(true)

  const diamonds = await getReceivedStacks(({ item }) => item === 'diamond')
  const { event, outcome } = rolls.at(-1)!
  expect(event).toMatchObject({ block: 'diamond_ore', fortune: 3 })
  expect(outcome.rewards).toEqual([{ kind: 'item', item: 'diamond', count: diamonds[0]?.count }])
  expect(alex.bot.nearestEntity(({ name }) => name === 'item')).toBeNull()
})

test('an album dialog that the data pack assembled is decoded, and reaches the client', async () => {
  const steps = [
    { give: { player: 'Alex', card: 'common/default/zombie' } },
    { menu: { player: 'Alex' } },
    ...['[Album]', '[View]'].map((link) => ({ click: { player: 'Alex', link } })),
  ]
  const commands = await recordScenarioCommands(
    { name: 'Album', players: ['Alex'], steps },
    { version: '26.1', observer: 'datapack' },
  )
  const dialogs = []
  for (const command of commands) {
    if (!command.startsWith('dialog show')) continue
    const packet = once(alex.bot._client, 'show_dialog')
    alex.sendCommand(command)
    await alex.roundTrip()
    expect(warnings).toEqual([])
    dialogs.push((await packet)[0].dialog.data)
  }
  expect(readDialog(alex.bot, dialogs.at(-2)).links[0].label).toMatch(/^\[View] .* Common 1\/\d+$/)
  expect(readDialog(alex.bot, dialogs.at(-1)).text).toContain('✔ [Card] Zombie')
  expect(JSON.stringify(dialogs.at(-1))).toContain('minecraft:lore')
})

test.for(['stop', 'crash'] as const)('the JVM restarts on the same port after a %s', async (mode) => {
  await controller.stop()
  await minestom.lifecycle!.restart(mode)
  expect(alex.endReason).toBeDefined()
  alex = new Client(minestom.address, 'Alex')
  expect(await alex.waitUntil('Alex to join', () => alex.bot.game?.serverBrand)).toBe('Minestom')
})
