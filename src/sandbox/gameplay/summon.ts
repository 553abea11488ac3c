import { Vec3 } from 'vec3'
import type { Compound } from '../nbt/tag.ts'
import { Arrow, Entity } from '../world/entity.ts'
import { ItemEntity } from '../world/item-entity.ts'
import { ItemFrame } from '../world/item-frame.ts'
import { createItemStack } from '../world/item-stack.ts'
import type { Level } from '../world/level.ts'
import { Living } from '../world/living.ts'
import { getLookDirection } from './geometry.ts'

/** Returns `undefined` if the UUID in `data` is in use, or for an item entity without an item. */
export function summon(level: Level, type: string, position: Vec3, data: Compound = new Map()): Entity | undefined {
  const entity = createEntity(level, type, position)
  entity.spawnReason = 'COMMAND'
  entity.load(data)
  entity.moveTo(position)
  return level.world.add(entity) ? entity : undefined
}

function createEntity(level: Level, type: string, position: Vec3): Entity {
  if (type === 'item') return new ItemEntity(level, position, createItemStack('air'))
  if (type.endsWith('item_frame')) return new ItemFrame(level, type, position)
  if (type === 'arrow') return new Arrow(level, type, position)
  const { metadataKeys } = level.world.data.entitiesByName[type] ?? {}
  return new (metadataKeys?.includes('health') ? Living : Entity)(level, type, position)
}

/** Spawns `count` mobs that walk continuously, to generate network load. */
export function spawnWanderingMobs(level: Level, center: Vec3, count: number): void {
  const { random } = level.world
  for (let index = 0; index < count; index++) {
    const mob = summon(
      level,
      index % 2 ? 'cow' : 'zombie',
      center.offset(random.nextOffset(20), 0, random.nextOffset(20)),
    )
    Object.assign(mob as Living, { wanders: true, yaw: random.nextInt(0, 359) })
  }
}

/** Turns `mob` at a constant rate, so that it walks in a small circle. */
export function wander(mob: Living): void {
  mob.yaw = (mob.yaw + 3) % 360
  mob.velocity = getLookDirection(mob).scale(0.1).offset(0, mob.velocity.y, 0)
}
