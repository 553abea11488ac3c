import { Arrow, type Entity } from '../world/entity.ts'
import { ItemEntity } from '../world/item-entity.ts'
import { Living } from '../world/living.ts'
import { Player } from '../world/player.ts'
import type { World } from '../world/world.ts'
import { tickArrow } from './archery.ts'
import { tickConsuming } from './consume-item.ts'
import { hurt } from './damage.ts'
import { tickDigging } from './digging.ts'
import { pickUpItems, tickHopper, tickItem } from './item-ticking.ts'
import { applyPhysics, trackFall } from './physics.ts'
import { wander } from './summon.ts'
import { spectate } from './teleport.ts'

export const DEATH_ANIMATION_TICKS = 20
const DEATH_PARTICLES_STATUS = 60
const VOID_DEPTH = 64

/** Ticks entities, then hoppers, then player pickups. This order determines who collects a drop. */
export function tickEntities(world: World): void {
  for (const entity of Array.from(world.entities.values())) if (!entity.removed) tickEntity(entity)
  for (const level of world.levels.values()) for (const hopper of level.hoppers.values()) tickHopper(level, hopper)
  for (const player of world.players) if (player.alive && !player.isSpectator) pickUpItems(player)
}

function tickEntity(entity: Entity): void {
  entity.ticksLived++
  if (entity instanceof ItemEntity) tickItem(entity)
  else if (entity instanceof Arrow) tickArrow(entity)
  else if (entity instanceof Living) tickLiving(entity)

  if (entity.position.y >= entity.level.minY - VOID_DEPTH) return
  if (entity instanceof Living) hurt(entity, 4, { type: 'out_of_world' })
  else entity.world.remove(entity)
}

function tickLiving(living: Living): void {
  const { world } = living
  if (living.invulnerableTicks > 0) living.invulnerableTicks--
  if (living.creditTicks > 0) living.creditTicks--
  else living.creditedPlayer = undefined
  if (living.health <= 0 && ++living.deathTicks === DEATH_ANIMATION_TICKS) {
    world.emit('entityStatus', living, DEATH_PARTICLES_STATUS)
    if (!(living instanceof Player)) return world.remove(living)
  }
  if (living instanceof Player) tickPlayer(living)
  else if (!living.noAi) tickMob(living)
}

function tickMob(mob: Living): void {
  if (mob.wanders && mob.alive) wander(mob)
  const height = mob.position.y
  applyPhysics(mob, 0.08)
  trackFall(mob, height - mob.position.y)
}

function tickPlayer(player: Player): void {
  const { camera, inventory } = player
  player.attackCharge = inventory.held?.id === player.lastHeldId ? player.attackCharge + 1 : 0
  player.lastHeldId = inventory.held?.id
  tickDigging(player)
  tickConsuming(player)
  if (!camera) return
  // The server sends no position while a spectator follows an entity, so the client's position becomes stale.
  if (camera.alive && camera.level === player.level && !player.sneaking) player.moveTo(camera.position)
  else spectate(player, undefined)
}
