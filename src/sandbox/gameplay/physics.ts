import { Vec3 } from 'vec3'
import type { Entity } from '../world/entity.ts'
import type { Living } from '../world/living.ts'
import { hurt } from './damage.ts'

const AIR_DRAG = 0.98
const GROUND_DRAG = 0.6 * AIR_DRAG
const MIN_SPEED = 0.003
const SAFE_FALL_DISTANCE = 3

/** Applies one tick of gravity and drag. The entity is treated as a point, and every solid block as a full cube. */
export function applyPhysics(entity: Entity, gravity: number): void {
  const { level, position, velocity } = entity
  const isSliding = Math.abs(velocity.x) + Math.abs(velocity.z) > MIN_SPEED
  if (!isSliding && velocity.y === 0 && (entity.noGravity || isSupported(entity))) {
    entity.onGround = !entity.noGravity
    return
  }
  const shifted = position.offset(velocity.x, 0, velocity.z)
  const isBlocked = level.isSolid(shifted)
  const next = isBlocked ? position.clone() : shifted
  const deltaY = velocity.y - (entity.noGravity ? 0 : gravity)
  const floor = findFloor(entity, next, next.y + deltaY)
  const hitsCeiling = deltaY > 0 && level.isSolid(next.offset(0, deltaY + (entity.kind.height ?? 0), 0))
  if (!hitsCeiling) next.y = floor ?? next.y + deltaY
  entity.onGround = floor !== undefined
  const drag = isBlocked ? 0 : entity.onGround ? GROUND_DRAG : AIR_DRAG
  entity.velocity = new Vec3(
    velocity.x * drag,
    entity.onGround || hitsCeiling ? 0 : deltaY * AIR_DRAG,
    velocity.z * drag,
  )
  entity.moveTo(next)
}

/** Accumulates `descent`, the height lost in the last move, and deals fall damage on landing. */
export function trackFall(living: Living, descent: number): void {
  living.fallDistance += Math.max(0, descent)
  if (!living.onGround) return
  const damage = Math.ceil(living.fallDistance - SAFE_FALL_DISTANCE)
  living.fallDistance = 0
  if (damage > 0) hurt(living, damage, { type: 'fall' })
}

function isSupported({ level, position }: Entity): boolean {
  return Number.isInteger(position.y) && level.isSolid(position.offset(0, -1, 0))
}

function findFloor({ level }: Entity, { x, y, z }: Vec3, minY: number): number | undefined {
  for (let top = Math.floor(y); top >= minY; top--) if (level.isSolid(new Vec3(x, top - 1, z))) return top
  return undefined
}
