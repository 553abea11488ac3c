import type { Entity } from '../world/entity.ts'
import type { Inventory } from '../world/inventory.ts'
import { ItemEntity } from '../world/item-entity.ts'
import { getMaxStackSize, isSameItem } from '../world/item-stack.ts'
import type { Hopper, Level } from '../world/level.ts'
import type { Player } from '../world/player.ts'
import { DESPAWN_AGE, INFINITE_PICKUP_DELAY } from './drop-item.ts'
import { type Box, getHitbox, overlaps } from './geometry.ts'
import { applyPhysics } from './physics.ts'

const UNLIMITED_LIFETIME = -32_768
const HOPPER_COOLDOWN = 8

export function tickItem(item: ItemEntity): void {
  if (item.pickupDelay > 0 && item.pickupDelay !== INFINITE_PICKUP_DELAY) item.pickupDelay--
  const previousPosition = item.position
  applyPhysics(item, 0.04)
  const changedBlock = previousPosition !== item.position && !previousPosition.floored().equals(item.position.floored())
  if (item.ticksLived % (changedBlock ? 2 : 40) === 0) mergeWithNeighbors(item)
  if (item.age !== UNLIMITED_LIFETIME) item.age++
  if (item.age >= DESPAWN_AGE) item.world.remove(item)
}

export function pickUpItems(player: Player): void {
  for (const item of findItems(player.level, getHitbox(player, 1, 0.5))) {
    if (item.pickupDelay > 0 || (item.owner && item.owner !== player.uuid)) continue
    const { count } = item.stack
    const isCreative = player.gameMode === 'creative'
    if (moveInto(player.inventory, item) === 0 && !isCreative) continue
    player.world.emit('pickedUp', item, player, count)
    if (item.stack.count === 0 || isCreative) player.world.remove(item)
  }
}

/** A hopper ignores the pickup delay, so it can collect an item in the tick in which the item spawned. */
export function tickHopper(level: Level, hopper: Hopper): void {
  const { position, inventory } = hopper
  if (level.world.gameTime < hopper.readyAt || level.isSolid(position.offset(0, 1, 0))) return
  for (const item of findItems(level, { min: position.offset(0, 11 / 16, 0), max: position.offset(1, 2, 1) })) {
    moveInto(inventory, item)
    if (item.stack.count > 0) continue
    level.world.remove(item)
    hopper.readyAt = level.world.gameTime + HOPPER_COOLDOWN
    return
  }
}

function moveInto(inventory: Inventory, item: ItemEntity): number {
  const moved = item.stack.count - inventory.add(item.stack)
  if (moved > 0) item.stack = { ...item.stack, count: item.stack.count - moved }
  return moved
}

function findItems(level: Level, box: Box): ItemEntity[] {
  const isInside = (entity: Entity): entity is ItemEntity =>
    entity instanceof ItemEntity && overlaps(box, getHitbox(entity))
  return level.entities.findNear(box.min.plus(box.max).scale(0.5), (box.max.x - box.min.x) / 2 + 0.125).filter(isInside)
}

/** Merges into the larger stack, which keeps its own thrower and takes the lower age. */
function mergeWithNeighbors(item: ItemEntity): void {
  const limit = getMaxStackSize(item.world.data, item.stack)
  const canMerge = ({ alive, pickupDelay, age }: ItemEntity): boolean =>
    alive && pickupDelay !== INFINITE_PICKUP_DELAY && age !== UNLIMITED_LIFETIME
  for (const other of findItems(item.level, getHitbox(item, 0.5, 0))) {
    if (other === item || !canMerge(item) || !canMerge(other) || other.owner !== item.owner) continue
    const count = item.stack.count + other.stack.count
    if (count > limit || !isSameItem(item.stack, other.stack)) continue
    const [kept, absorbed] = other.stack.count < item.stack.count ? [item, other] : [other, item]
    kept.stack = { ...kept.stack, count }
    kept.pickupDelay = Math.max(kept.pickupDelay, absorbed.pickupDelay)
    kept.age = Math.min(kept.age, absorbed.age)
    item.world.remove(absorbed)
  }
}
