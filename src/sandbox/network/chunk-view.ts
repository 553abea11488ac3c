import type { Vec3 } from 'vec3'
import { getChunkKey } from '../world/entity-grid.ts'
import type { Connection, Player } from '../world/player.ts'
import { createChunkPacket } from './chunk-packet.ts'

const CHUNKS_PER_TICK = 9

interface Chunk {
  x: number
  z: number
}

/** Tracks the chunks that one client has loaded. */
export class ChunkView {
  /** The view distance, in chunks. */
  distance: number
  readonly #player: Player
  readonly #connection: Connection
  readonly #sent = new Map<number, Chunk>()
  #pending: Chunk[] = []
  #viewKey = ''

  constructor(player: Player, connection: Connection, distance: number) {
    this.#player = player
    this.#connection = connection
    this.distance = distance
  }

  hasChunk({ x, z }: Vec3): boolean {
    return this.#sent.has(getChunkKey(x, z))
  }

  /** Marks all chunks as unsent. A client discards its chunks when it changes dimension. */
  reset(): void {
    this.#sent.clear()
    this.#viewKey = ''
  }

  /** Sends the next batch of chunks, nearest first. Returns false if none were pending. */
  update(): boolean {
    const { position, level } = this.#player
    this.#centerOn({ x: Math.floor(position.x / 16), z: Math.floor(position.z / 16) })
    const batch = this.#pending.splice(0, CHUNKS_PER_TICK)
    if (batch.length === 0) return false
    this.#connection.write('chunk_batch_start', {})
    for (const chunk of batch) {
      this.#connection.write('map_chunk', createChunkPacket(level, chunk.x, chunk.z))
      this.#sent.set(getChunkKey(chunk.x * 16, chunk.z * 16), chunk)
    }
    this.#connection.write('chunk_batch_finished', { batchSize: batch.length })
    return true
  }

  #centerOn(center: Chunk): void {
    const { distance } = this
    const viewKey = `${center.x} ${center.z} ${distance}`
    if (viewKey === this.#viewKey) return
    this.#viewKey = viewKey
    const getDistance = ({ x, z }: Chunk): number => Math.max(Math.abs(x - center.x), Math.abs(z - center.z))
    this.#connection.write('update_view_position', { chunkX: center.x, chunkZ: center.z })
    for (const [key, chunk] of this.#sent) {
      if (getDistance(chunk) <= distance) continue
      this.#sent.delete(key)
      this.#connection.write('unload_chunk', { chunkX: chunk.x, chunkZ: chunk.z })
    }
    this.#pending = []
    for (let x = center.x - distance; x <= center.x + distance; x++) {
      for (let z = center.z - distance; z <= center.z + distance; z++) {
        if (!this.#sent.has(getChunkKey(x * 16, z * 16))) this.#pending.push({ x, z })
      }
    }
    this.#pending.sort((left, right) => getDistance(left) - getDistance(right))
  }
}
