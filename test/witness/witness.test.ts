import { Vec3 } from 'vec3'
import { afterAll, afterEach, beforeAll, describe, expect, onTestFinished, test } from 'vitest'
import { breakBlock } from '../../src/sandbox/gameplay/break-block.ts'
import { hurt } from '../../src/sandbox/gameplay/damage.ts'
import { respawn } from '../../src/sandbox/gameplay/death.ts'
import { finishDigging, startDigging } from '../../src/sandbox/gameplay/digging.ts'
import type { SandboxOptions, SandboxPlugin } from '../../src/sandbox/types.ts'
import type { Packets } from '../../src/witness/observer/packets.ts'
import { BOT_NAME } from '../support/server-fixture.ts'
import { EVENT_FILTER, WitnessFixture } from './fixture.ts'

const RIPE = { age: '7' }
const BLOCK_POSITION = new Vec3(10, 64, 1)
const FORTUNE_PICKAXE = 'diamond_pickaxe[enchantments={fortune:3,efficiency:5}]'

const SERVER_CASES: [string, SandboxOptions][] = [
  ['with scores pushed', { version: '1.21.1' }],
  ['with score packets suppressed', { version: '26.1', profile: 'paper', quirks: { sidebarPlugin: true } }],
]

describe.each(SERVER_CASES)('%s', (_, options) => {
  const isPolled = options.quirks !== undefined
  let fixture: WitnessFixture
  beforeAll(async () => void (fixture = await WitnessFixture.open(options)))
  afterAll(() => fixture[Symbol.asyncDispose]())
  afterEach(() => {
    fixture.sandbox.world.entities.forEach((entity) => entity.type === 'player' || fixture.sandbox.world.remove(entity))
    expect(fixture.log.getLines('error')).toEqual([])
  })

  const installPlugin = (plugin: SandboxPlugin) => onTestFinished(fixture.sandbox.addPlugin(plugin))
  const setBlock = (block: string) =>
    fixture.runCommand(`setblock ${BLOCK_POSITION.x} ${BLOCK_POSITION.y} ${BLOCK_POSITION.z} ${block}`)
  const runInCreative = (callback: () => void) => {
    fixture.runCommand('gamemode creative Ann')
    onTestFinished(() => void fixture.runCommand('gamemode survival Ann'))
    callback()
  }

  /** Breaks `block` with a digging phase, so that the server broadcasts who is digging. */
  function digSlowly(block: string): void {
    const { player } = fixture.ann
    setBlock(block)
    startDigging(player, BLOCK_POSITION)
    player.digging!.startedAt -= 1000
    finishDigging(player, BLOCK_POSITION)
  }

  describe('kills', () => {
    test('a sweep counts each victim, for each player', async () => {
      for (const mob of ['zombie', 'cow', 'zombie']) fixture.ann.kill(mob)
      fixture.bob.kill('pig')
      expect(await fixture.takeActions()).toEqual(['Ann zombie', 'Ann cow', 'Ann zombie', '.Bob pig'])
    })

    test("include the custom name, the killer's position and, on Paper, the spawner flag", async () => {
      const name = options.version === '26.1' ? '{text:"老",extra:["王"]}' : `'{"text":"老","extra":["王"]}'`
      fixture.runCommand(`summon husk 0 64 0 {CustomName:${name},"Paper.SpawnReason":"SPAWNER"}`)
      fixture.runCommand('tp @e[type=husk] -3.25 64 2.5')
      fixture.runCommand('damage @e[type=husk,limit=1] 100 player_attack by Ann')
      const [{ event } = expect.unreachable()] = await fixture.takeObservations()
      expect(event).toMatchObject({ mob: 'husk', mobName: '老王', place: { x: 8, y: 64, z: 0 } })
      expect('fromSpawner' in event).toBe(options.profile === 'paper')
    })

    test('a stronger hit during invulnerability gets the kill credit, although no packet reports it', async () => {
      const zombie = fixture.summonMob('zombie')
      fixture.attackEntity(fixture.ann, zombie, 1)
      fixture.attackEntity(fixture.bob, zombie)
      expect(await fixture.takeActions()).toEqual(['.Bob zombie'])
    })

    test('a fatal fall counts only until the kill credit expires', async () => {
      const [recentVictim, expiredVictim] = [fixture.summonMob('cow'), fixture.summonMob('pig')]
      for (const mob of [recentVictim, expiredVictim]) fixture.attackEntity(fixture.ann, mob, 1)
      Object.assign(expiredVictim, { creditTicks: 1, attackedAt: -1000 })
      await fixture.sandbox.ticks(2)
      hurt(expiredVictim, 100, { type: 'fall' })
      expect(await fixture.takeActions()).toEqual([])
      hurt(recentVictim, 100, { type: 'fall' })
      expect(await fixture.takeActions()).toEqual(['Ann cow'])
    })

    test('a kill out of view is not attributed to a death in view', async () => {
      fixture.attackEntity(fixture.ann, fixture.summonMob('cow', new Vec3(500, 64, 0)))
      hurt(fixture.summonMob('wither_skeleton'), 100, { type: 'fall' })
      expect(await fixture.takeActions()).toEqual([])
      fixture.ann.kill('pig')
      expect(await fixture.takeActions()).toEqual(['Ann pig'])
    })

    test("a distant player's kill is not attributed to a death without a damage packet", async () => {
      const distantPlayer = fixture.sandbox.simulatePlayer('Far', { x: 500, y: 64, z: 0 })
      onTestFinished(() => distantPlayer.leave())
      const hurtMob = fixture.summonMob('wither_skeleton')
      hurt(hurtMob, 1, { type: 'fall' })
      distantPlayer.kill('cow')
      hurt(hurtMob, 100, { type: 'fall' })
      expect(await fixture.takeActions()).toEqual([])
    })

    test('two players sharing two victims are paid only if the order of scores is known', async () => {
      const [cow, pig] = [fixture.summonMob('cow'), fixture.summonMob('pig')]
      fixture.attackEntity(fixture.bob, cow, 1)
      fixture.attackEntity(fixture.ann, pig, 1)
      cow.invulnerableTicks = pig.invulnerableTicks = 0
      fixture.attackEntity(fixture.ann, cow)
      fixture.attackEntity(fixture.bob, pig)
      expect(await fixture.takeActions()).toEqual(isPolled ? [] : ['Ann cow', '.Bob pig'])
    })

    test('a killed player is reported by name and UUID', async () => {
      const victim = fixture.sandbox.simulatePlayer('Cid', { x: 6, y: 64, z: 0 })
      onTestFinished(() => victim.leave())
      await fixture.waitUntil(() => fixture.view.playersInView.length === 3)
      fixture.attackEntity(fixture.ann, victim.player)
      expect(await fixture.takeObservations()).toMatchObject([
        { event: { mob: 'player', mobName: 'Cid', victim: victim.player.uuid, player: { name: 'Ann' } } },
      ])
    })

    test('a creative kill is paused, and a cancelled death is not reported', async () => {
      runInCreative(() => fixture.ann.kill('zombie'))
      installPlugin({ entityDeath: (event) => (event.cancelled = true) })
      fixture.bob.kill('zombie')
      expect(await fixture.takeObservations()).toMatchObject([{ event: { paused: 'creative' } }])
    })
  })

  describe('breaks', () => {
    test('include the Fortune level and the dropped stacks', async () => {
      await fixture.equipItem(fixture.ann, FORTUNE_PICKAXE)
      digSlowly('deepslate_lapis_ore')
      const groundItems = [...fixture.sandbox.world.entitiesByUuid.values()].filter(({ type }) => type === 'item')
      expect(await fixture.takeObservations()).toMatchObject([
        {
          event: { block: 'deepslate_lapis_ore', fortune: 3, place: { x: 8, z: 0 } },
          groundStacks: groundItems.map(({ uuid }) => ({ uuid, item: 'lapis_lazuli' })),
        },
      ])
    })

    test('several instant breaks in one tick count, except for unripe crops', async () => {
      fixture.ann.mine('wheat', RIPE)
      fixture.ann.mine('carrots', { age: '6' })
      fixture.ann.mine('carrots', RIPE)
      fixture.ann.mine('deepslate_diamond_ore')
      expect(await fixture.takeActions()).toEqual(['Ann wheat', 'Ann carrots', 'Ann deepslate_diamond_ore'])
    })

    test('simultaneous breaks are attributed to the correct player, or to nobody if ambiguous', async () => {
      fixture.ann.mine('wheat', RIPE)
      fixture.bob.mine('wheat', RIPE)
      fixture.bob.mine('potatoes', RIPE)
      expect(await fixture.takeActions()).toEqual([...(isPolled ? [] : ['Ann wheat', '.Bob wheat']), '.Bob potatoes'])
    })

    test("a piston's break is not attributed to a player who breaks the same block type in that tick", async () => {
      setBlock('wheat[age=7]')
      fixture.sandbox.breakByPiston(BLOCK_POSITION)
      fixture.bob.mine('wheat', RIPE)
      const positions = (await fixture.takeObservations()).map(({ event }) => event.place)
      expect(positions).toHaveLength(isPolled ? 0 : 1)
      expect(positions).not.toContainEqual(expect.objectContaining({ x: BLOCK_POSITION.x, z: BLOCK_POSITION.z }))
    })

    test('a break during the score poll of an earlier break is not attributed to the earlier one', async () => {
      const mineDuringPoll = async () => {
        fixture.sandbox.once('command', () => fixture.ann.mine('deepslate_gold_ore'))
        await fixture.sandbox.ticks(1)
      }
      setBlock('deepslate_gold_ore')
      fixture.sandbox.breakByPiston(BLOCK_POSITION)
      await mineDuringPoll()
      expect(await fixture.takeActions()).toEqual([])
      fixture.ann.mine('deepslate_gold_ore')
      await mineDuringPoll()
      expect(await fixture.takeActions()).toEqual(['Ann deepslate_gold_ore', 'Ann deepslate_gold_ore'])
    })

    test('a break out of view is not matched to a later piston break', async () => {
      fixture.runCommand('tp Ann 500 64 0')
      await fixture.waitUntil(() => fixture.view.playersInView.length === 1)
      fixture.ann.mine('deepslate_coal_ore')
      fixture.runCommand('tp Ann 8.5 64 0.5')
      await fixture.waitUntil(() => fixture.view.playersInView.length === 2)
      setBlock('deepslate_coal_ore')
      fixture.sandbox.breakByPiston(BLOCK_POSITION)
      expect(await fixture.takeActions()).toEqual([])
    })

    test('a break is attributed to the player who finished it, not to another who was digging', async () => {
      await fixture.equipItem(fixture.bob, 'iron_pickaxe')
      setBlock('coal_ore')
      startDigging(fixture.ann.player, BLOCK_POSITION)
      breakBlock(fixture.bob.player, BLOCK_POSITION)
      expect(await fixture.takeActions()).toEqual(['.Bob coal_ore'])
    })

    test('a slow break keeps its Fortune level when the tool is switched immediately afterwards', async () => {
      digSlowly('diamond_ore')
      await fixture.equipItem(fixture.ann, 'stick')
      expect(await fixture.takeObservations()).toMatchObject([{ event: { fortune: 3 } }])
    })

    test('an instant break in the same tick as a tool change is ignored', async () => {
      await fixture.equipItem(fixture.ann, FORTUNE_PICKAXE)
      void fixture.equipItem(fixture.ann, 'stick')
      fixture.ann.mine('wheat', RIPE)
      expect(await fixture.takeActions()).toEqual([])
    })

    test('enchantments read from the server override an obfuscated equipment packet', async () => {
      const silkTouch = fixture.view.enchantments.indexOf('minecraft:silk_touch')
      const obfuscate = ({ equipments }: Packets['entity_equipment']) => {
        equipments[0]!.item.components = [
          { type: 'enchantments', data: { enchantments: [{ id: silkTouch, level: 1 }] } },
        ]
      }
      fixture.client.prependListener('entity_equipment', obfuscate)
      onTestFinished(() => void fixture.client.off('entity_equipment', obfuscate))
      await fixture.equipItem(fixture.ann, FORTUNE_PICKAXE)
      digSlowly('diamond_ore')
      expect(await fixture.takeObservations()).toMatchObject([{ event: { fortune: 3 } }])
    })

    test.each([
      ['diamond_pickaxe[enchantments={silk_touch:1}]', 'diamond_ore'],
      ['diamond_pickaxe[enchantments={silk_touch:1}]', 'wheat[age=7]'],
      ['wooden_pickaxe', 'diamond_ore'],
    ])('%s earns nothing from %s', async (tool, block) => {
      await fixture.equipItem(fixture.bob, tool)
      setBlock(block)
      breakBlock(fixture.bob.player, BLOCK_POSITION)
      expect(await fixture.takeActions()).toEqual([])
    })

    test.each<[string, SandboxPlugin['blockBreak']]>([
      ['cancelled', (event) => (event.cancelled = true)],
      ['left without drops', (event) => (event.drops = [])],
      ['multiplied', (event) => (event.drops = event.drops.flatMap((stack) => Array(5).fill(stack)))],
      ['smelted', (event) => (event.drops = event.drops.map((stack) => ({ ...stack, id: 'iron_ingot' })))],
    ])('a break that a plugin %s earns nothing', async (_description, blockBreak) => {
      installPlugin({ blockBreak })
      fixture.ann.mine('iron_ore')
      expect(await fixture.takeActions()).toEqual([])
    })

    test('breaks in creative mode earn nothing', async () => {
      runInCreative(() => fixture.ann.mine('wheat', RIPE))
      expect(await fixture.takeActions()).toEqual([])
    })

    test('in an excluded world, the natural drop is not reported for replacement', async () => {
      await fixture.witness.watch({
        ...EVENT_FILTER,
        worlds: { whitelist: false, names: ['minecraft:overworld'] },
      })
      fixture.ann.mine('wheat', RIPE)
      expect(await fixture.takeObservations()).toEqual([{ event: expect.objectContaining({ droppedNaturally: true }) }])
    })
  })

  test('stop reports pending events and removes its objectives', async () => {
    fixture.ann.kill('zombie')
    await fixture.witness.stop()
    fixture.ann.kill('cow')
    expect(await fixture.takeActions()).toEqual(['Ann zombie'])
    expect(fixture.runCommand('scoreboard objectives list').join()).toMatch(/no objectives/)
  })
})

test('the bot follows a player across dimensions and death, and returns to witness.place when they leave', async () => {
  const position = { dimension: 'minecraft:overworld', x: 20.5, y: 70, z: -4.5 }
  const fixture = await WitnessFixture.open({ version: '1.21.1' }, { follow: 'ann', place: position })
  fixture.disposeAfterTest()
  const bot = fixture.sandbox.world.findPlayer(BOT_NAME)!
  expect(bot.gameMode).toBe('spectator')

  fixture.runCommand('execute in the_nether run tp Ann 900 64 900')
  await fixture.waitUntil(
    () => fixture.view.dimension === 'minecraft:the_nether' && fixture.view.playersInView.length > 0,
  )
  await fixture.waitUntil(() => bot.camera === fixture.ann.player)
  fixture.ann.kill('blaze')
  expect(await fixture.takeObservations()).toMatchObject([{ event: { place: { dimension: 'minecraft:the_nether' } } }])

  fixture.runCommand('kill Ann')
  await fixture.waitUntil(() => !bot.camera)
  respawn(fixture.ann.player)
  await fixture.waitUntil(
    () => bot.camera === fixture.ann.player && fixture.view.getPlayerEntity(fixture.view.getPlayerByName('Ann')!),
  )
  fixture.ann.kill('cow')
  expect(await fixture.takeActions()).toEqual(['Ann cow'])

  fixture.ann.leave()
  await fixture.waitUntil(() => bot.position.x === position.x)
  expect(bot.level).toBe(fixture.sandbox.world.overworld)
})
