import { Vec3 } from 'vec3'
import { afterAll, beforeAll, beforeEach, describe, expect, test } from 'vitest'
import { breakBlock, destroyBlock } from '../../src/sandbox/gameplay/break-block.ts'
import { hurt } from '../../src/sandbox/gameplay/damage.ts'
import { dispenseItem, dropItem, spillItem } from '../../src/sandbox/gameplay/drop-item.ts'
import { placeBlock } from '../../src/sandbox/gameplay/use-item.ts'
import type { SimulatedPlayer } from '../../src/sandbox/types.ts'
import { createItemStack } from '../../src/sandbox/world/item-stack.ts'
import { DataPackFixture } from '../datapack/fixture.ts'
import { countItems } from '../support/server-fixture.ts'

const ORIGIN = { dimension: 'minecraft:overworld', x: 0, y: 64, z: 0 }
const TARGET = new Vec3(3, 64, 0)
const RIPE = { age: '7' }
const UNRIPE = { age: '0' }
const FORTUNE_PICKAXE = 'diamond_pickaxe[enchantments={fortune:3}]'

// Every action of a test runs synchronously, and so within one tick. Every yield contains one emerald.
describe.each(['datapack', 'witness'] as const)('with the observer %s', (observer) => {
  let fixture: DataPackFixture
  let alex: SimulatedPlayer
  let sam: SimulatedPlayer

  beforeAll(async () => {
    fixture = await DataPackFixture.open({ observer, profile: 'paper', origin: ORIGIN })
    alex = await fixture.joinPlayer('Alex')
    sam = await fixture.joinPlayer('Sam')
  })
  afterAll(() => fixture[Symbol.asyncDispose]())
  beforeEach(async () => {
    const { world } = fixture.sandbox
    world.plugins.clear()
    for (const entity of world.entities.values()) if (entity.type !== 'player') world.remove(entity)
    for (const x of [2, 3]) setBlock(new Vec3(x, 64, 0), 'air')
    for (const [index, actor] of [alex, sam].entries()) {
      actor.player.inventory.slots.fill(undefined)
      actor.player.moveTo(new Vec3(0.5, 64, 0.5 + 3 * index))
      fixture.setHeldItem(actor, FORTUNE_PICKAXE)
    }
    await fixture.waitUntilIdle()
  })

  const getLevel = () => fixture.sandbox.world.overworld
  const setBlock = (position: Vec3, block: string, properties?) =>
    getLevel().setBlock(position, fixture.sandbox.world.blocks.get(block, properties))

  function mineBlock({ player }: SimulatedPlayer, block: string, properties?, position = TARGET): void {
    setBlock(position, block, properties)
    breakBlock(player, position)
  }

  function mineWithSilkTouchSwap(): void {
    fixture.setHeldItem(alex, 'diamond_pickaxe[enchantments={silk_touch:1}]')
    mineBlock(alex, 'diamond_ore')
    fixture.setHeldItem(alex, FORTUNE_PICKAXE)
  }

  function plantCarrot({ player }: SimulatedPlayer): void {
    setBlock(TARGET.offset(0, -1, 0), 'farmland')
    player.inventory.slots[1] = createItemStack('carrot')
    placeBlock(player, 1, TARGET.offset(0, -1, 0), new Vec3(0, 1, 0))
  }

  function hitItemFrame(item: string, facingId: number): void {
    fixture.runCommand(`summon item_frame 3 64 0 {Facing:${facingId}b,Item:{id:"minecraft:${item}",count:1}}`)
    hurt([...fixture.sandbox.world.entities.values()].at(-1)!, 1, { type: 'player_attack', cause: alex.player })
  }

  /** Spawns `item` as the loot of a mob that dies in mid-air, exactly where the block spawns its drops. */
  const dropLoot = (item: string) => dropItem(getLevel(), TARGET.offset(0.4, 0.4, 0.6), createItemStack(item))

  async function countInWorld(...items: string[]): Promise<number[]> {
    await fixture.waitUntilIdle()
    return items.map((item) => fixture.countItemsInWorld(item))
  }

  const ITEM_SOURCES = Object.entries({
    'a frame on the ceiling': (item) => hitItemFrame(item, 0),
    'a frame on the floor': (item) => hitItemFrame(item, 1),
    'a frame that faces north': (item) => hitItemFrame(item, 2),
    'a frame that faces east': (item) => hitItemFrame(item, 5),
    'a dropper'(item) {
      setBlock(TARGET.offset(-1, 0, 0), 'dropper', { facing: 'east' })
      dispenseItem(getLevel(), TARGET.offset(-1, 0, 0), createItemStack(item))
    },
    'a mob on the ground': (item) => dropItem(getLevel(), TARGET.offset(0.5, 0, 0.5), createItemStack(item)),
    'a broken container': (item) => spillItem(getLevel(), TARGET.offset(-1, 0, 0), createItemStack(item)),
  })

  test.each(ITEM_SOURCES)('an item from %s proves no break with Silk Touch or of an unripe crop', async (_, spawn) => {
    mineWithSilkTouchSwap()
    spawn('diamond')
    expect(await countInWorld('emerald', 'diamond_ore', 'diamond')).toEqual([0, 1, 1])
    mineBlock(alex, 'wheat', UNRIPE)
    spawn('wheat')
    expect(await countInWorld('emerald', 'wheat')).toEqual([0, 1])
  })

  test.each(ITEM_SOURCES)('an item from %s proves no break whose own drop was destroyed', async (_, spawn) => {
    fixture.sandbox.addPlugin({ blockBreak: (event) => void (event.drops = []) })
    mineWithSilkTouchSwap()
    spawn('diamond')
    expect(await countInWorld('emerald', 'diamond')).toEqual([0, 1])
  })

  test('a Silk Touch drop disproves the break, even beside a perfect imitation of the natural drop', async () => {
    mineWithSilkTouchSwap()
    dropLoot('diamond')
    expect(await countInWorld('emerald', 'diamond_ore', 'diamond')).toEqual([0, 1, 1])
  })

  test('moving away from a Silk Touch drop does not hide it', async () => {
    mineWithSilkTouchSwap()
    alex.player.moveTo(new Vec3(-8.5, 64, 0.5))
    dropItem(getLevel(), new Vec3(-10.5, 64.4, 0.5), createItemStack('diamond'))
    expect(await countInWorld('emerald', 'diamond_ore', 'diamond')).toEqual([0, 1, 1])
  })

  test('the loot of a kill does not complete the drop of an unripe crop', async () => {
    mineBlock(alex, 'wheat', UNRIPE)
    sam.kill('bat')
    dropLoot('wheat')
    expect(await countInWorld('emerald', 'wheat')).toEqual([0, 1])
  })

  test("a piston's crop whose seeds a hopper took does not complete the drop of an unripe crop", async () => {
    setBlock(TARGET.offset(-1, 0, 0), 'wheat', RIPE)
    destroyBlock(getLevel(), TARGET.offset(-1, 0, 0))
    fixture.runCommand('kill @e[type=item,nbt={Item:{id:"minecraft:wheat_seeds"}}]')
    mineBlock(alex, 'wheat', UNRIPE)
    expect(await countInWorld('emerald', 'wheat')).toEqual([0, 1])
  })

  test('two unripe carrots in one block do not count as a ripe one', async () => {
    setBlock(TARGET, 'carrots', UNRIPE)
    destroyBlock(getLevel(), TARGET)
    plantCarrot(alex)
    breakBlock(alex.player, TARGET)
    expect(await countInWorld('emerald', 'carrot')).toEqual([0, 2])
  })

  test('a ripe crop that is replanted in the same tick pays its yield', async () => {
    mineBlock(alex, 'carrots', RIPE)
    plantCarrot(alex)
    expect(getLevel().getBlock(TARGET).name).toBe('carrots')
    expect(await countInWorld('emerald')).toEqual([1])
  })

  test("a plugin's double drops stay, although Fortune could explain their total", async () => {
    fixture.sandbox.addPlugin({
      blockBreak: (event) => void (event.drops = [createItemStack('diamond'), createItemStack('diamond')]),
    })
    mineBlock(alex, 'diamond_ore')
    expect(await countInWorld('emerald', 'diamond')).toEqual([0, 2])
  })

  test.each([
    ['diamond_ore', 'diamond', 40, undefined],
    ['carrots', 'carrot', observer === 'datapack' ? 256 : 8, RIPE],
  ])('each block of a vein of %s pays, also beyond reach', async (block, item, blockCount, properties) => {
    for (let index = 0; index < blockCount; index++)
      mineBlock(alex, block, properties, new Vec3(4 + (index % 20), 64, -Math.floor(index / 20)))
    expect(await countInWorld('emerald', item)).toEqual([blockCount, 0])
  })

  test.runIf(observer === 'datapack')('a vein that exceeds the limit of its tick drops naturally', async () => {
    sam.player.moveTo(new Vec3(0.5, 64, 40.5))
    for (const actor of [alex, sam])
      for (let index = 0; index < 200; index++)
        mineBlock(
          actor,
          'carrots',
          RIPE,
          actor.player.position.floored().offset(4 + (index % 20), 0, Math.floor(index / 20)),
        )
    expect(await countInWorld('emerald')).toEqual([200])
    expect(fixture.countItemsInWorld('carrot')).toBeGreaterThanOrEqual(400)
  })

  test('two players who harvest ripe crops side by side are each paid for their own', async () => {
    for (const z of [0, 1]) mineBlock(alex, 'wheat', RIPE, new Vec3(3, 64, z))
    mineBlock(sam, 'wheat', RIPE, new Vec3(3, 64, 2))
    expect(await countInWorld('wheat', 'wheat_seeds')).toEqual([0, 0])
    expect([alex, sam].map((actor) => countItems(actor, 'emerald'))).toEqual([2, 1])
  })

  test('of two harvesters, the one without a free slot keeps the natural drop', async () => {
    alex.player.inventory.slots.fill(createItemStack('stone', 64), 1, 36)
    mineBlock(alex, 'wheat', RIPE)
    mineBlock(sam, 'wheat', RIPE, new Vec3(3, 64, 2))
    expect(await countInWorld('wheat', 'emerald')).toEqual([1, 1])
    expect(countItems(sam, 'emerald')).toBe(1)
  })
})
