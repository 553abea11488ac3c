import { Vec3 } from 'vec3'
import { getHitbox, overlaps } from '../../gameplay/geometry.ts'
import type { Entity } from '../../world/entity.ts'
import type { CommandSource } from '../command-source.ts'
import { inRange, type Range } from './basic.ts'

export type EntityTest = (entity: Entity, source: CommandSource) => boolean
export const ORDERS = ['nearest', 'furthest', 'random', 'arbitrary'] as const

/** A name, a UUID or an `@` selector. */
export class Selector {
  /** Returns the only candidate of `@s`, a name or a UUID. */
  lookUp: ((source: CommandSource) => Entity | undefined) | undefined
  isSelf = false
  playersOnly = false
  limit = Infinity
  order: (typeof ORDERS)[number] = 'arbitrary'
  /** A position or distance option restricts the search to the source's dimension. */
  sameDimension = false
  distance: Range | undefined
  readonly volume: Partial<Record<'x' | 'y' | 'z' | 'dx' | 'dy' | 'dz', number>> = {}
  readonly tests: EntityTest[] = []

  find(source: CommandSource): Entity[] {
    const { x = source.position.x, y = source.position.y, z = source.position.z } = this.volume
    const origin = this.sameDimension ? new Vec3(x, y, z) : source.position
    const maxMatches = this.order === 'arbitrary' ? this.limit : Infinity
    const matches: Entity[] = []
    for (const entity of this.#getCandidates(source, origin)) {
      if (this.sameDimension && !this.#isInArea(entity, source, origin)) continue
      if (this.tests.every((test) => test(entity, source)) && matches.push(entity) >= maxMatches) break
    }
    return matches.length > 1 && this.order !== 'arbitrary' ? this.#sortAndLimit(matches, source, origin) : matches
  }

  #getCandidates(source: CommandSource, origin: Vec3): Iterable<Entity> {
    if (this.lookUp) {
      const entity = this.lookUp(source)
      return entity ? [entity] : []
    }
    const { world, tickStats } = source.context
    if (this.playersOnly) return world.players
    if (!source.output) tickStats.nonPlayerScans++
    if (!this.sameDimension) return world.entities.values()
    return source.level.entities.findNear(origin, this.distance?.max ?? Infinity)
  }

  #isInArea(entity: Entity, source: CommandSource, origin: Vec3): boolean {
    if (!this.isSelf && entity.level !== source.level) return false
    if (this.distance && !inRange(this.distance, entity.position.distanceTo(origin))) return false
    const { dx, dy, dz } = this.volume
    if (dx === undefined && dy === undefined && dz === undefined) return true
    // The box extends one block past its far corner, and matches any hitbox that overlaps it.
    const corner = origin.offset(dx ?? 0, dy ?? 0, dz ?? 0)
    return overlaps({ min: origin.min(corner), max: origin.max(corner).offset(1, 1, 1) }, getHitbox(entity))
  }

  #sortAndLimit(entities: Entity[], { context }: CommandSource, origin: Vec3): Entity[] {
    const sign = this.order === 'furthest' ? -1 : 1
    const getSortKey = (entity: Entity): number =>
      this.order === 'random' ? context.world.random.next() : sign * entity.position.distanceSquared(origin)
    return entities
      .map((entity) => ({ entity, rank: getSortKey(entity) }))
      .sort((left, right) => left.rank - right.rank)
      .slice(0, this.limit)
      .map(({ entity }) => entity)
  }
}
