import type { Vec3 } from 'vec3'
import { DEATH_ANIMATION_TICKS } from '../gameplay/tick.ts'
import type { Entity } from '../world/entity.ts'
import { Living } from '../world/living.ts'
import type { Session } from './session.ts'
import { TrackedEntity } from './tracked-entity.ts'

/** Determines which entities are visible to each client. */
export class EntityTracker {
  readonly #sessions: ReadonlySet<Session>
  readonly #tracked = new Map<Entity, TrackedEntity>()
  /** The position of each entity at its last visibility update. */
  readonly #checkedPositions = new Map<Entity, Vec3>()

  constructor(sessions: ReadonlySet<Session>) {
    this.#sessions = sessions
  }

  getViewers(entity: Entity): Iterable<Session> {
    return this.#tracked.get(entity)?.viewers ?? []
  }

  add(entity: Entity): void {
    const tracked = new TrackedEntity(entity)
    this.#tracked.set(entity, tracked)
    for (const session of this.#sessions) updateVisibility(tracked, session)
  }

  remove(entity: Entity): void {
    for (const session of this.getViewers(entity)) this.#tracked.get(entity)?.hide(session)
    this.#tracked.delete(entity)
    this.#checkedPositions.delete(entity)
  }

  /** Hides all entities from `session`, which has disconnected or is about to respawn. */
  removeSession(session: Session): void {
    for (const tracked of this.#tracked.values()) tracked.hide(session)
  }

  /** Recomputes which entities are visible to `session`. */
  refresh(session: Session): void {
    for (const tracked of this.#tracked.values()) updateVisibility(tracked, session)
  }

  tick(): void {
    const hasMoved = (entity: Entity): boolean => this.#checkedPositions.get(entity) !== entity.position
    const movedSessions = [...this.#sessions].filter(({ player }) => hasMoved(player))
    for (const [entity, tracked] of this.#tracked) {
      const isStale = hasMoved(entity) || entity.type === 'player'
      if (isStale) this.#checkedPositions.set(entity, entity.position)
      for (const session of isStale ? this.#sessions : movedSessions) updateVisibility(tracked, session)
      tracked.sendChanges()
    }
  }
}

function updateVisibility(tracked: TrackedEntity, session: Session): void {
  if (!isVisible(tracked.entity, session)) tracked.hide(session)
  else if (!tracked.viewers.has(session)) tracked.show(session)
}

function isVisible(entity: Entity, { player, chunkView }: Session): boolean {
  if (entity === player || entity.level !== player.level || entity.type === 'marker') return false
  const [dx, dz] = [entity.position.x - player.position.x, entity.position.z - player.position.z]
  if (dx * dx + dz * dz > Math.min(getTrackingRange(entity), chunkView.distance * 16) ** 2) return false
  if (entity instanceof Living && entity.deathTicks >= DEATH_ANIMATION_TICKS) return false
  return (!entity.isSpectator || player.isSpectator) && chunkView.hasChunk(entity.position)
}

function getTrackingRange(entity: Entity): number {
  const { type, kind, world } = entity
  if (world.profile === 'paper') return type === 'player' ? 128 : type === 'arrow' ? 64 : 96
  if (type === 'player') return 512
  if (type === 'item') return 96
  if (type === 'arrow' || type === 'cod' || type === 'salmon' || type === 'pufferfish') return 64
  return kind.category === 'Hostile mobs' ? 128 : 160
}
