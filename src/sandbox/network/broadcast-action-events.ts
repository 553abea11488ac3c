import type { Vec3 } from 'vec3'
import { getSyncedId } from '../registries.ts'
import type { Entity } from '../world/entity.ts'
import type { Level } from '../world/level.ts'
import type { World } from '../world/world.ts'
import type { EntityTracker } from './entity-tracker.ts'
import { createBlockChange, createSoundEffect } from './packet-fields.ts'
import { broadcast, getSessions, Session } from './session.ts'

export interface BroadcastContext {
  world: World
  sessions: ReadonlySet<Session>
  tracker: EntityTracker
}

const BLOCK_BROKEN = 2001
const RANGES = { sound: 16, digStage: 32, worldEvent: 64 }

/** Sends entity and block events as packets to the clients in range. */
export function broadcastActionEvents({ world, sessions, tracker }: BroadcastContext): void {
  const sendToViewers = (entity: Entity, name: string, params: object): void =>
    broadcast([...tracker.getViewers(entity), ...getSessions(entity)], name, params)
  const findNearbySessions = (level: Level, position: Vec3, range: number, except: Entity | undefined): Session[] =>
    [...sessions].filter(
      ({ player }) => player !== except && player.level === level && player.position.distanceTo(position) < range,
    )

  world.on('damaged', (victim, { type, cause, direct }) =>
    sendToViewers(victim, 'damage_event', {
      entityId: victim.id,
      sourceTypeId: getSyncedId(world.version, 'damage_type', type),
      sourceCauseId: cause ? cause.id + 1 : 0,
      sourceDirectId: direct ? direct.id + 1 : 0,
    }),
  )
  world.on('deathSound', (victim) => {
    const { level, position, kind } = victim
    const category = kind.category === 'Hostile mobs' ? 'hostile' : 'neutral'
    const createDeathSound = (type: string) =>
      createSoundEffect(world.version, { name: `entity.${type}.death`, category, position })
    const sound = createDeathSound(victim.type) ?? createDeathSound('generic')
    if (sound) broadcast(findNearbySessions(level, position, RANGES.sound, victim), 'sound_effect', sound)
  })
  world.on('entityStatus', (entity, entityStatus) =>
    sendToViewers(entity, 'entity_status', { entityId: entity.id, entityStatus }),
  )
  world.on('swung', (player, offHand) =>
    broadcast(tracker.getViewers(player), 'animation', { entityId: player.id, animation: offHand ? 3 : 0 }),
  )
  world.on('pickedUp', (item, { id }, pickupItemCount) =>
    sendToViewers(item, 'collect', { collectedEntityId: item.id, collectorEntityId: id, pickupItemCount }),
  )
  world.on('given', (player) => getSessions(player)[0]?.inventoryView.sendChanges())
  world.on('breakCancelled', ({ connection, level }, location) =>
    connection?.write('block_change', createBlockChange(level, location)),
  )
  world.on('digStage', (player, location, stage) =>
    broadcast(findNearbySessions(player.level, location, RANGES.digStage, player), 'block_break_animation', {
      entityId: player.id,
      location,
      destroyStage: (stage << 24) >> 24,
    }),
  )
  world.on('blockDestroyed', (level, location, data, breaker) =>
    broadcast(findNearbySessions(level, location, RANGES.worldEvent, breaker), 'world_event', {
      effectId: BLOCK_BROKEN,
      location,
      data,
      global: false,
    }),
  )
}
