import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { getDialect } from '../../src/minecraft/dialect.ts'
import { TESTED_VERSIONS } from '../../src/minecraft/versions.ts'
import { RewardService } from '../../src/rewards/reward-service.ts'
import { buildDefaultDataPack } from '../support/build-default-data-pack.ts'
import { createControllerFixture } from '../support/controller-fixture.ts'
import { DataPackFixture } from './fixture.ts'

const SEASON_RULES = {
  sources: [
    { fish: 'all', chance: 1, lucky: 'common' },
    { chest: ['simple_dungeon', 'mypack:vault'], chance: 1, pack: 'starter-pack' },
  ],
  modifiers: [
    { name: 'VIP', rank: ['vip+', 'mvp', 'staff'], multiplier: 2 },
    { name: 'Safe forest', biome: ['mypack:absent', 'desert', 'dark_forest'], multiplier: 0 },
    { 'per-looting-level': 0.1 },
  ],
  'wolf-kills': false,
}

async function openSeason(options = {}, rules: object = SEASON_RULES) {
  const fixture = (await DataPackFixture.open({ overrides: { 'rules.yml': rules }, ...options })).disposeAfterTest()
  return { fixture, alex: await fixture.joinPlayer('Alex') }
}

function killByWolf(fixture, { player }, mob: string): void {
  const [owner] = fixture.runCommand(`data get entity ${player.name} UUID`)
  fixture.runCommand(`execute at ${player.name} run summon wolf ~2 ~ ~ {Owner:${/\[I;.*]/.exec(owner)![0]}}`)
  fixture.runCommand(`execute at ${player.name} run summon ${mob} ~3 ~ ~ {Tags:["victim"]}`)
  fixture.runCommand('damage @e[tag=victim,limit=1] 100 mob_attack by @e[type=wolf,limit=1]')
}

describe.each([TESTED_VERSIONS[0], TESTED_VERSIONS.at(-1)])('modifier inputs on %s', (version) => {
  test.each(['datapack', 'witness'])('the %s reports them, with the position of the player', async (observer) => {
    const { fixture, alex } = await openSeason({ version, observer })
    const { x, y, z } = fixture.sandbox.world.findPlayer('Dropwright')!.position.floored()
    fixture.runCommand(`setblock ${x} ${y - 1} ${z} stone`)
    fixture.runCommand(`tp Alex ${x} ${y} ${z}`)
    const levels = '{looting:3}'
    const enchantments = getDialect(version).flatEnchantments ? levels : `{levels:${levels}}`
    fixture.setHeldItem(alex, `diamond_pickaxe[enchantments=${enchantments}]`)
    for (const rank of ['vip+', 'staff', 'unused']) fixture.runCommand(`tag Alex add dropwright.rank.${rank}`)
    fixture.runCommand('execute at Alex run fillbiome ~ ~ ~ ~ ~ ~ dark_forest')
    await fixture.sandbox.ticks(3)
    await fixture.waitUntilIdle()

    alex.kill('zombie')
    await fixture.waitUntilIdle()
    alex.mine('diamond_ore')
    await fixture.waitUntilIdle()

    const events = fixture.listRecordedEvents()
    expect(events.map(({ kind }) => kind)).toEqual(['kill', 'break'])
    for (const event of events) {
      expect(event).toMatchObject({ looting: 3, place: { x, y, z } })
      expect(event.ranks!.toSorted()).toEqual(['staff', 'vip+'])
      expect(event.biome).toBe(observer === 'datapack' ? 'dark_forest' : undefined)
      expect(event).not.toHaveProperty('byWolf')
    }

    killByWolf(fixture, alex, 'skeleton')
    await fixture.waitUntilIdle()
    expect(fixture.listRecordedEvents()[2]).toMatchObject({ mob: 'skeleton', byWolf: true })
  })
})

test('inputs that no modifier depends on, fish and chests are not recorded', async () => {
  const { fixture, alex } = await openSeason({}, { sources: [], modifiers: [] })
  fixture.runCommand('tag Alex add dropwright.rank.mvp')
  fixture.setHeldItem(alex, 'diamond_sword[enchantments={looting:3}]')
  alex.kill('zombie')
  alex.fish()
  alex.openChest('minecraft:chests/simple_dungeon')
  await fixture.waitUntilIdle()
  expect(fixture.listRecordedEvents().map((event) => Object.keys(event).toSorted())).toEqual([
    ['at', 'kind', 'mob', 'place', 'player'],
  ])
})

test('a wolf marks only its own kill, in either order of the advancements', async () => {
  const { fixture, alex } = await openSeason()
  for (let round = 0; round < 2; round++) {
    await fixture.waitUntil(() => fixture.sandbox.world.gameTime % 2 === round)
    alex.kill('zombie')
    killByWolf(fixture, alex, 'skeleton')
    alex.kill('zombie')
    await fixture.waitUntilIdle()
  }
  const expected = ['zombie undefined', 'skeleton true', 'zombie undefined']
  expect(fixture.listRecordedEvents().map(({ mob, byWolf }: any) => `${mob} ${byWolf}`)).toEqual([
    ...expected,
    ...expected,
  ])
})

test('the longest list of ranks fits in 256-character commands', async () => {
  const ranks = Array.from({ length: 1000 }, (_, index) => (36 ** 2 + index).toString(36))
  const { fixture, alex } = await openSeason({}, { modifiers: [{ rank: ranks, multiplier: 2 }] })
  fixture.runCommand(`tag Alex add dropwright.rank.${ranks.at(-1)}`)
  alex.kill('zombie')
  await fixture.waitUntilIdle()
  expect(fixture.listRecordedEvents()).toMatchObject([{ ranks: [ranks.at(-1)] }])
})

test('a player over the fishing limit is told once', async () => {
  const { fixture } = await openSeason({}, { ...SEASON_RULES, 'farm-limit': { enabled: true } })
  const sam = await fixture.environment.addPlayer('Sam')
  const { x, y, z } = sam.home
  const place = { dimension: 'minecraft:overworld', x, y, z }
  const event = { kind: 'fish', player: { uuid: sam.bot._client.uuid, name: 'Sam' }, at: Date.now(), place } as const
  const earlierCatches = new RewardService(fixture.ledger, { ...fixture.environment.config.rules, sources: [] })
  for (let count = 0; count < 400; count++) earlierCatches.rollEvent(event)

  await sam.catchFish()
  await sam.client.waitUntil('the warning', () => sam.findMessages('so many fish').length > 0)
  await sam.catchFish()
  // Notifications are sent in order, so a second warning would arrive no later than this one.
  await fixture.giveRewards('Sam', { kind: 'pack', pack: 'starter-pack', count: 1 })
  await sam.client.waitUntil('the gift', () => sam.findMessages('[Open pack]').length > 0)
  expect(sam.findMessages('so many fish')).toHaveLength(1)
  expect(fixture.ledger.unopened.list(event.player.uuid)).toMatchObject([{ kind: 'pack' }])
})

test('a player above the build limit has the biome below', async () => {
  const { fixture, alex } = await openSeason()
  fixture.runCommand('fillbiome 0 255 0 0 255 0 desert')
  fixture.runCommand('tp Alex 0 320 0')
  alex.kill('zombie')
  await fixture.waitUntilIdle()
  expect(fixture.listRecordedEvents()).toMatchObject([{ biome: 'desert' }])
})

test('each fish and each first opening is recorded once, even while the controller is stopped', async () => {
  const { fixture, alex } = await openSeason()
  await fixture.environment.stopController()
  const actions = [
    () => alex.fish(),
    () => alex.fish('bowl'),
    () => alex.openChest('minecraft:chests/simple_dungeon'),
    () => alex.openChest(),
    () => alex.openChest('mypack:vault'),
    () => fixture.runCommand('advancement grant Alex everything'),
    () => fixture.runCommand('gamemode creative Alex'),
    () => alex.fish(),
    () => alex.openChest('minecraft:chests/simple_dungeon'),
  ]
  for (const action of actions) {
    action()
    await fixture.sandbox.ticks(1)
  }
  await fixture.environment.startController()
  await fixture.waitUntilIdle()
  expect(fixture.listRecordedEvents()).toMatchObject([
    { kind: 'fish' },
    { kind: 'chest', table: 'simple_dungeon' },
    { kind: 'chest', table: 'mypack:vault' },
    { kind: 'fish', paused: 'creative' },
    { kind: 'chest', paused: 'creative' },
  ])
  expect(fixture.ledger.unopened.list(alex.player.uuid)).toMatchObject([
    { kind: 'lucky', count: 1 },
    { kind: 'pack', count: 2 },
  ])
})

test.each([
  { observer: 'datapack', expectedEvents: [{ kind: 'fish', biome: 'plains' }], expectedWarnings: 0 },
  { observer: 'witness', expectedEvents: [], expectedWarnings: 1 },
])(
  'a reload that adds fishing and a biome needs no new pack ($observer)',
  async ({ observer, expectedEvents, expectedWarnings }) => {
    const fixture = await createControllerFixture({ version: '1.21.11', datapacks: [buildDefaultDataPack('1.21.11')] })
    const controller = await fixture.connectController({ settings: { observer } })
    const alex = await fixture.joinPlayer('Alex', controller)
    const events: object[] = []
    controller.on('observed', (event) => events.push(event))
    const rules = { sources: [SEASON_RULES.sources[0]], modifiers: [{ biome: 'plains', multiplier: 2 }] }
    writeFileSync(join(fixture.directory, 'rules.yml'), JSON.stringify(rules))
    controller.reload()
    await fixture.waitUntilIdle(controller)
    alex.fish()
    await fixture.waitUntilIdle(controller)
    expect(events).toMatchObject(expectedEvents)
    expect(fixture.log.getLines('warn').filter((line) => /cannot see|out of date/.test(line))).toHaveLength(
      expectedWarnings,
    )
  },
)

describe('rules that the observer cannot see', () => {
  const UNOBSERVED_BY_WITNESS = [
    'the "fish" sources never pay',
    'the "chest" sources never pay',
    'players still get the drops that these modifiers should reduce or stop: "Safe forest"',
  ]
  test.each([
    { observer: 'the witness', datapacks: [], expected: UNOBSERVED_BY_WITNESS },
    {
      observer: 'the released pack',
      datapacks: [readFileSync(new URL('../fixtures/format-1/datapack.zip', import.meta.url))],
      expected: [...UNOBSERVED_BY_WITNESS, 'never apply: "VIP"', 'level 0: number 3', 'despite "wolf-kills: false"'],
    },
  ])('are named for $observer', async ({ datapacks, expected }) => {
    const fixture = await createControllerFixture({ version: '1.21.11', datapacks })
    const server = { host: '127.0.0.1', port: fixture.sandbox.port }
    await fixture.connectController({ overrides: { 'controller.yml': { server }, 'rules.yml': SEASON_RULES } })
    const warnings = fixture.log.getLines('warn').join('\n')
    for (const text of expected) expect(warnings).toContain(text)
    expect(warnings.match(/It cannot see/g)).toHaveLength(expected.length)
  })
})
