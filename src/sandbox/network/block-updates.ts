import type { Vec3 } from 'vec3'
import type { Level } from '../world/level.ts'
import { createBlockChange } from './packet-fields.ts'
import { broadcast, type Session } from './session.ts'

/** Buffers block changes until the next tick, then sends one packet per chunk section. */
export class BlockUpdates {
  readonly #sections = new Map<string, { level: Level; section: Vec3; positions: Map<number, Vec3> }>()

  add(level: Level, position: Vec3): void {
    const section = position.scaled(1 / 16).floor()
    const key = `${level.id} ${section.toString()}`
    const changes = this.#sections.getOrInsertComputed(key, () => ({ level, section, positions: new Map() }))
    changes.positions.set(((position.x & 15) << 8) | ((position.z & 15) << 4) | (position.y & 15), position)
  }

  flush(sessions: ReadonlySet<Session>): void {
    for (const { level, section, positions } of this.#sections.values()) {
      const corner = section.scaled(16)
      const viewers = [...sessions].filter(
        ({ player, chunkView }) => player.level === level && chunkView.hasChunk(corner),
      )
      const [location, ...others] = positions.values()
      if (location && others.length === 0) {
        broadcast(viewers, 'block_change', createBlockChange(level, location))
      } else {
        const records = [...positions].map(
          ([packedPosition, position]) => level.getBlock(position).stateId * 4096 + packedPosition,
        )
        broadcast(viewers, 'multi_block_change', { chunkCoordinates: section, records })
      }
    }
    this.#sections.clear()
  }
}
