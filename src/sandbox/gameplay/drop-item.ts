import { Vec3 } from 'vec3'
import { ItemEntity } from '../world/item-entity.ts'
import { DIRECTIONS, type ItemFrame } from '../world/item-frame.ts'
import { createItemStack, getMaxStackSize, type ItemStack } from '../world/item-stack.ts'
import type { Level } from '../world/level.ts'
import type { Player } from '../world/player.ts'
import { getLookDirection } from './geometry.ts'

export const INFINITE_PICKUP_DELAY = 32_767
export const DESPAWN_AGE = 6000

/** Spawns `stack` as mob or block loot. */
export function dropItem(level: Level, position: Vec3, stack: ItemStack): ItemEntity {
  const { random } = level.world
  const item = new ItemEntity(level, position, stack)
  item.velocity = new Vec3(random.nextOffset(0.1), 0.2, random.nextOffset(0.1))
  item.pickupDelay = 10
  level.world.add(item)
  return item
}

/** Drops the item in `frame`, or breaks the frame if it is empty. A hit in creative mode drops nothing. */
export function hitItemFrame(frame: ItemFrame, isCreative: boolean): void {
  const { level, position, facing, item: stack = createItemStack(frame.type) } = frame
  if (!frame.item) level.world.remove(frame)
  frame.item = undefined
  // Paper lowers the drop of a frame on the ceiling, which would otherwise spawn inside the block above.
  const offsetY = level.world.profile === 'paper' && facing.y < 0 ? -0.6 : 0
  if (!isCreative) dropItem(level, position.offset(facing.x * 0.15, offsetY, facing.z * 0.15), stack)
}

/** Ejects `stack` from the dropper at `position`, without a pickup delay, as a redstone pulse does. */
export function dispenseItem(level: Level, position: Vec3, stack: ItemStack): void {
  const { name, properties } = level.getBlock(position)
  if (name !== 'dropper') throw new Error(`Expected a dropper at ${position.toString()}, but found ${name}`)
  const facing = DIRECTIONS[properties['facing'] as keyof typeof DIRECTIONS]
  const outlet = position.offset(0.5, facing.y === 0 ? 0.343_75 : 0.375, 0.5).plus(facing.scaled(0.7))
  const speed = 0.2 + level.world.random.next() * 0.1
  ejectItem(new ItemEntity(level, outlet, stack), new Vec3(facing.x * speed, 0.2, facing.z * speed), 0.103)
}

/** Drops `stack` from the broken container at `position`: anywhere in that block, and without a pickup delay. */
export function spillItem(level: Level, position: Vec3, stack: ItemStack): void {
  const { random } = level.world
  const origin = position.offset(0.5 + random.nextOffset(0.375), random.next() * 0.75, 0.5 + random.nextOffset(0.375))
  ejectItem(new ItemEntity(level, origin, stack), new Vec3(0, 0.2, 0), 0.115)
}

/** Adds `item` to the world. Each component of its velocity has a triangular distribution around `meanVelocity`. */
function ejectItem(item: ItemEntity, meanVelocity: Vec3, spread: number): void {
  const { random } = item.world
  const rollDeviation = (): number => spread * (random.next() - random.next())
  item.velocity = meanVelocity.offset(rollDeviation(), rollDeviation(), rollDeviation())
  item.world.add(item)
}

/** Throws `stack` from the inventory of `player`, who is recorded as its thrower. */
export function tossItem(player: Player, stack: ItemStack): void {
  launchItem(player, stack, { thrower: player.uuid })
}

/** Drops `stack` from the dead `player` in a random direction, without a thrower. */
export function scatterItem(player: Player, stack: ItemStack): void {
  const { random } = player.world
  launchItem(player, stack, { velocity: new Vec3(random.nextOffset(0.35), 0.2, random.nextOffset(0.35)) })
}

/** Implements `/give`. Overflow drops as an item that only `player` can pick up, or is discarded in creative mode. */
export function giveItem(player: Player, stack: ItemStack): void {
  const limit = getMaxStackSize(player.world.data, stack)
  for (let remaining = stack.count; remaining > 0; remaining -= limit) {
    const overflow = player.inventory.add({ ...stack, count: Math.min(remaining, limit) })
    if (overflow > 0 && player.gameMode !== 'creative') {
      launchItem(player, { ...stack, count: overflow }, { pickupDelay: 0, owner: player.uuid })
    } else {
      // This copy only animates the pickup, and despawns after one tick.
      launchItem(player, { ...stack, count: 1 }, { pickupDelay: INFINITE_PICKUP_DELAY, age: DESPAWN_AGE - 1 })
    }
  }
  player.world.emit('given', player)
}

function launchItem(player: Player, stack: ItemStack, fields: Partial<ItemEntity>): void {
  const item = new ItemEntity(player.level, player.eyePosition.offset(0, -0.3, 0), stack)
  item.velocity = getLookDirection(player).scaled(0.3).offset(0, 0.1, 0)
  item.pickupDelay = 40
  player.world.add(Object.assign(item, fields))
}
