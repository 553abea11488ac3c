import { Vec3 } from 'vec3'
import { beforeEach, describe, expect, it } from 'vitest'
import { CommandEngine } from '../../src/sandbox/commands/command-engine.ts'
import { rollBlockLoot } from '../../src/sandbox/gameplay/block-loot.ts'
import { breakBlock, destroyBlock } from '../../src/sandbox/gameplay/break-block.ts'
import { hurt, kill } from '../../src/sandbox/gameplay/damage.ts'
import { respawn } from '../../src/sandbox/gameplay/death.ts'
import { finishDigging, startDigging } from '../../src/sandbox/gameplay/digging.ts'
import { dropItem, giveItem, tossItem } from '../../src/sandbox/gameplay/drop-item.ts'
import { attack } from '../../src/sandbox/gameplay/melee.ts'
import { summon } from '../../src/sandbox/gameplay/summon.ts'
import { tickEntities } from '../../src/sandbox/gameplay/tick.ts'
import { compound } from '../../src/sandbox/nbt/tag.ts'
import { ItemEntity } from '../../src/sandbox/world/item-entity.ts'
import { createItemStack } from '../../src/sandbox/world/item-stack.ts'
import type { Living } from '../../src/sandbox/world/living.ts'
import { Player } from '../../src/sandbox/world/player.ts'
import { getOfflineUuid } from '../../src/sandbox/world/uuid.ts'
import { World } from '../../src/sandbox/world/world.ts'

const NEARBY = new Vec3(2, 64, 0)
const FAR = new Vec3(40.5, 64, 0.5)

let world: World
let alice: Player
let bob: Player
let statistics: string[]

beforeEach(() => {
  world = new World({ version: '26.1', seed: 1 })
  world.scripting = new CommandEngine(world, { saveAll() {} })
  statistics = []
  world.scripting.incrementCriterion = (criterion, { name }) =>
    statistics.push(`${name} ${criterion.replaceAll('minecraft.', '')}`)
  alice = addPlayer('Alice', world.spawnPoint)
  bob = addPlayer('Bob', new Vec3(-20.5, 64, 0.5))
})

function addPlayer(name: string, position: Vec3): Player {
  const player = new Player(world.overworld, position, name, getOfflineUuid(name))
  player.onGround = true
  world.add(player)
  return player
}

function runTicks(ticks: number): void {
  for (let tick = 0; tick < ticks; tick++) {
    world.gameTime++
    tickEntities(world)
  }
}

const spawnMob = (type: string, position = NEARBY) => summon(world.overworld, type, position) as Living
const createAttackSource = (player: Player) => ({ type: 'player_attack', cause: player, direct: player })
const listItems = () => [...world.entities.values()].filter((entity) => entity instanceof ItemEntity)
const listDrops = () => listItems().map(({ stack }) => `${stack.count} ${stack.id}`)
const setBlock = (block: string, position = NEARBY) => world.overworld.setBlock(position, world.blocks.get(block))
const createTool = (id: string, enchantments: Record<string, number> = {}) => {
  const levels = new Map(Object.entries(enchantments).map(([name, level]) => [`minecraft:${name}`, level]))
  return createItemStack(id, 1, compound({ 'minecraft:enchantments': levels }))
}

describe('combat', () => {
  it('applies only a stronger hit during the invulnerability frames, and emits no event for it', () => {
    const zombie = spawnMob('zombie')
    const announced: unknown[] = []
    world.on('damaged', (_victim, { cause }) => announced.push(cause?.scoreHolder))
    hurt(zombie, 5, createAttackSource(alice))
    expect(hurt(zombie, 5, createAttackSource(bob))).toBe(false)
    hurt(zombie, 20, createAttackSource(bob))
    expect(announced).toEqual(['Alice'])
    expect(statistics).toContain('Bob killed:zombie')
  })

  it.each([
    [100, ['Alice totalKillCount', 'Alice custom:mob_kills']],
    [101, []],
  ])('credits a fall %i ticks after the hit with %j', (ticks, expected) => {
    const zombie = spawnMob('zombie')
    hurt(zombie, 1, createAttackSource(alice))
    runTicks(ticks)
    hurt(zombie, 100, { type: 'fall' })
    expect(statistics.filter((name) => /kill/i.test(name))).toEqual(expected)
  })

  it("credits a tamed wolf's kill to its owner", () => {
    const wolf = Object.assign(spawnMob('wolf'), { owner: bob.uuid })
    hurt(spawnMob('sheep'), 100, { type: 'mob_attack', cause: wolf, direct: wolf })
    expect(statistics).toEqual(['Bob totalKillCount', 'Bob custom:mob_kills'])
  })

  it('hurts a mob by one for each block that it falls beyond three', () => {
    const cow = spawnMob('cow', NEARBY.offset(0, 7.5, 0))
    runTicks(30)
    expect([cow.position.y, cow.health]).toEqual([64, 5])
  })

  it('sweeps only with a charged sword', () => {
    const [target, bystander] = [spawnMob('zombie'), spawnMob('zombie', NEARBY.offset(0, 0, 1))]
    alice.inventory.held = createTool('diamond_sword')
    runTicks(13)
    attack(alice, target)
    expect([target.health, bystander.health]).toEqual([13, 19])
    runTicks(10)
    attack(alice, target)
    expect(target.health).toBeGreaterThan(6)
    expect(target.health).toBeLessThan(13)
    expect(bystander.health).toBe(19)
  })

  it.each([false, true])('keeps what a dead player is given only if keepInventory is on (%s)', (keepInventory) => {
    world.rules.keepInventory = keepInventory
    alice.inventory.held = createItemStack('stone')
    kill(alice)
    expect(listDrops()).toEqual(keepInventory ? [] : ['1 stone'])
    giveItem(alice, createItemStack('paper'))
    respawn(alice)
    expect(alice.inventory.stacks.map(({ id }) => id)).toEqual(keepInventory ? ['stone', 'paper'] : [])
  })

  it('revives a mob whose death a plugin cancels', () => {
    world.plugins.add({ entityDeath: (event) => (event.cancelled = true) })
    const cow = spawnMob('cow')
    hurt(cow, 100, createAttackSource(alice))
    expect([cow.alive, listDrops(), statistics]).toEqual([true, [], []])
  })
})

describe('mining', () => {
  it.each([
    ['iron_pickaxe', {}, 'survival', ['1 diamond'], true],
    ['iron_pickaxe', { silk_touch: 1 }, 'survival', ['1 diamond_ore'], true],
    ['stone_pickaxe', {}, 'survival', [], false],
    ['iron_pickaxe', {}, 'creative', [], false],
  ] as const)('breaks diamond ore with %s %j in %s', (id, enchantments, gameMode, drops, counts) => {
    Object.assign(alice, { gameMode }).inventory.held = createTool(id, enchantments)
    setBlock('diamond_ore')
    expect(breakBlock(alice, NEARBY)).toBe(true)
    expect([listDrops(), statistics.includes('Alice mined:diamond_ore')]).toEqual([drops, counts])
  })

  it('delays a dig that the client finishes early until the full digging time has passed', () => {
    alice.inventory.held = createTool('diamond_pickaxe')
    setBlock('diamond_ore')
    startDigging(alice, NEARBY)
    finishDigging(alice, NEARBY)
    runTicks(10)
    expect(listDrops()).toEqual([])
    runTicks(1)
    expect(listDrops()).toEqual(['1 diamond'])
  })

  it('counts a break whose drops a plugin suppresses, but not one that it cancels', () => {
    world.plugins.add({
      blockBreak: (event) => Object.assign(event, { drops: [], cancelled: event.block.name === 'sand' }),
    })
    for (const block of ['dirt', 'sand']) {
      setBlock(block)
      breakBlock(alice, NEARBY)
    }
    expect([statistics, listDrops()]).toEqual([['Alice mined:dirt'], []])
    expect(world.overworld.getBlock(NEARBY).name).toBe('sand')
  })

  it('drops a block destroyed without a player, and the plant on it, without a statistic', () => {
    setBlock('farmland')
    setBlock('wheat', NEARBY.offset(0, 1, 0))
    destroyBlock(world.overworld, NEARBY)
    expect([statistics, listDrops()]).toEqual([[], ['1 dirt', '1 wheat_seeds']])
  })

  it.each([
    ['oak_leaves', 'shears', {}, true],
    ['oak_leaves', 'iron_hoe', { silk_touch: 1 }, true],
    ['oak_leaves', 'iron_hoe', {}, false],
    ['short_grass', 'shears', {}, true],
    ['short_grass', 'iron_hoe', { silk_touch: 1 }, false],
    ['gravel', 'shears', { fortune: 3 }, false],
  ])('drops %s itself with %s %j: %s', (block, id, enchantments, dropsItself) => {
    const stacks = rollBlockLoot(world, world.blocks.get(block), createTool(id, enchantments))
    expect(stacks.some((stack) => stack.id === block)).toBe(dropsItself)
  })

  it('drops ripe carrots as two stacks', () => {
    const stacks = rollBlockLoot(world, world.blocks.get('carrots', { age: '7' }), undefined)
    expect(stacks).toMatchObject([{ id: 'carrot', count: 1 }, { id: 'carrot' }])
  })

  it.each([
    ['diamond_ore', {}, 'diamond', 1, 4, 2.2],
    ['lapis_ore', {}, 'lapis_lazuli', 4, 36, 6.5 * 2.2],
    ['deepslate_redstone_ore', {}, 'redstone', 4, 8, 6],
    ['wheat', { age: '7' }, 'wheat_seeds', 1, 7, 1 + (6 * 4) / 7],
    ['carrots', { age: '6' }, 'carrot', 1, 1, 1],
    ['gravel', {}, 'flint', 1, 1, 1],
  ])('gives %s %j its yield at Fortune III', (block, properties, item, min, max, mean) => {
    const [state, pickaxe] = [world.blocks.get(block, properties), createTool('iron_pickaxe', { fortune: 3 })]
    const counts = Array.from(
      { length: 3000 },
      () => rollBlockLoot(world, state, pickaxe).find(({ id }) => id === item)?.count ?? 0,
    )
    expect([Math.min(...counts), Math.max(...counts)]).toEqual([min, max])
    expect(counts.reduce((sum, count) => sum + count) / counts.length / mean).toBeCloseTo(1, 1)
  })
})

describe('dropped items', () => {
  it('are picked up after ten ticks, or forty if a player threw them', () => {
    dropItem(world.overworld, alice.position, createItemStack('coal')).velocity = new Vec3(0, 0, 0)
    alice.pitch = 90
    tossItem(alice, createItemStack('dirt'))
    expect(listItems().map(({ thrower }) => thrower)).toEqual([undefined, alice.uuid])
    const left = [9, 1, 29, 1].map((ticks) => {
      runTicks(ticks)
      return listItems().length
    })
    expect(left).toEqual([2, 1, 1, 0])
  })

  it('merge into the larger stack, and despawn after five minutes', () => {
    const [, larger] = [1, 2].map((count) =>
      Object.assign(dropItem(world.overworld, FAR, createItemStack('coal', count)), {
        velocity: new Vec3(0, 0, 0),
      }),
    )
    runTicks(5999)
    expect([listDrops(), larger?.alive]).toEqual([['3 coal'], true])
    runTicks(1)
    expect(listDrops()).toEqual([])
  })

  it('go into a hopper in their first tick', () => {
    setBlock('hopper', NEARBY.offset(0, -1, 0))
    setBlock('dirt')
    breakBlock(alice, NEARBY)
    runTicks(1)
    expect(listDrops()).toEqual([])
    expect([...world.overworld.hoppers.values()][0]?.inventory.stacks).toEqual([createItemStack('dirt')])
  })

  it.each([
    ['survival', ['2 paper']],
    ['creative', []],
  ])('hold what does not fit a full inventory in %s', (gameMode, expected) => {
    Object.assign(alice, { gameMode }).inventory.slots.fill(createItemStack('stone', 64), 0, 36)
    giveItem(alice, createItemStack('paper', 2))
    runTicks(1)
    expect(listDrops()).toEqual(expected)
  })
})
