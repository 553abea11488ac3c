import type { Vec3 } from 'vec3'
import type { Entity } from './entity.ts'

/** Returns a numeric key for the chunk that contains the block coordinates `x` and `z`. */
export function getChunkKey(x: number, z: number): number {
  return Math.floor(x / 16) * 0x40_0000 + Math.floor(z / 16)
}

/** The entities of one dimension, indexed by chunk. Iterates in insertion order. */
export class EntityGrid implements Iterable<Entity> {
  readonly #all = new Set<Entity>()
  readonly #chunks = new Map<number, Set<Entity>>();

  [Symbol.iterator](): Iterator<Entity> {
    return this.#all.values()
  }

  add(entity: Entity): void {
    this.#all.add(entity)
    this.#index(entity)
  }

  delete(entity: Entity, position = entity.position): boolean {
    this.#unindex(entity, position)
    return this.#all.delete(entity)
  }

  updatePosition(entity: Entity, from: Vec3): void {
    if (getChunkKey(from.x, from.z) === getChunkKey(entity.position.x, entity.position.z)) return
    if (!this.#all.has(entity)) return
    this.#unindex(entity, from)
    this.#index(entity)
  }

  /** Returns the entities within `radius` of the position along the x and z axes, at any height. */
  findNear({ x, z }: Vec3, radius: number): Entity[] {
    const isNear = ({ position }: Entity) => Math.abs(position.x - x) <= radius && Math.abs(position.z - z) <= radius
    if (radius > 64) return this.#all.values().filter(isNear).toArray()
    const matches: Entity[] = []
    for (let column = Math.floor((x - radius) / 16) * 16; column <= x + radius; column += 16) {
      for (let row = Math.floor((z - radius) / 16) * 16; row <= z + radius; row += 16) {
        for (const entity of this.#chunks.get(getChunkKey(column, row)) ?? []) if (isNear(entity)) matches.push(entity)
      }
    }
    return matches
  }

  #index(entity: Entity): void {
    this.#chunks.getOrInsertComputed(getChunkKey(entity.position.x, entity.position.z), () => new Set()).add(entity)
  }

  #unindex(entity: Entity, { x, z }: Vec3): void {
    const entities = this.#chunks.get(getChunkKey(x, z))
    if (entities?.delete(entity) && entities.size === 0) this.#chunks.delete(getChunkKey(x, z))
  }
}
