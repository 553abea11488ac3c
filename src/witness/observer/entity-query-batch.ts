import type { CommandChannel, ServerValue } from '../../connection/command-channel.ts'
import { parseCoordinates } from '../../connection/read-player-position.ts'
import type { ModifierInputs } from '../../engine/events.ts'
import { RANK_TAG_PREFIX } from '../../minecraft/world-names.ts'
import type { WatchedInputs } from '../../rewards/observed-inputs.ts'
import type { Point } from './packets.ts'
import { type Tool, parseEnchantmentLevel, parseTool } from './tools.ts'

const ENCHANTMENTS_PATH = 'SelectedItem.components."minecraft:enchantments"'

/** Reads entity NBT by UUID or selector. Results are cached, and queries made synchronously share one round trip. */
export class EntityQueryBatch {
  readonly #channel: CommandChannel
  readonly #watchedInputs: WatchedInputs
  readonly #results = new Map<string, Promise<string>>()
  #batch: { values: ServerValue[]; results: Promise<string[]> } | undefined

  constructor(channel: CommandChannel, watchedInputs: WatchedInputs = { ranks: [], biomes: [], looting: false }) {
    this.#watchedInputs = watchedInputs
    this.#channel = channel
  }

  /** Returns undefined if the entity no longer exists. A dead mob can be read until its death animation ends. */
  async readPosition(uuid: string): Promise<Point | undefined> {
    return parseCoordinates(await this.#readNbt(uuid, 'Pos'))
  }

  /** Returns the enchantments of the item that the player holds now. */
  async readTool(uuid: string): Promise<Tool> {
    return parseTool(await this.#readNbt(uuid, ENCHANTMENTS_PATH))
  }

  /** Returns the player's watched ranks and Looting level. An input that is not watched is not queried. */
  async readModifierInputs(uuid: string): Promise<ModifierInputs> {
    const watched = this.#watchedInputs
    const [tagList, enchantments] = await Promise.all([
      watched.ranks.length > 0 ? this.#readNbt(uuid, 'Tags[]') : '',
      watched.looting ? this.#readNbt(uuid, ENCHANTMENTS_PATH) : '',
    ])
    const tags = new Set(tagList.split(/[", ]+/))
    const ranks = watched.ranks.filter((rank) => tags.has(RANK_TAG_PREFIX + rank))
    const looting = parseEnchantmentLevel(enchantments, 'minecraft:looting')
    return { ...(looting > 0 && { looting }), ...(ranks.length > 0 && { ranks }) }
  }

  /** Only Paper records why a mob spawned. */
  async isFromSpawner(uuid: string): Promise<boolean> {
    return /\bSPAWNER\b/.test(await this.#readNbt(uuid, '"Paper.SpawnReason"'))
  }

  /**
   * Resolves once every packet sent so far is processed. A delay is not enough: after a stall, timers run before I/O.
   */
  async flush(): Promise<void> {
    await this.#channel.flush()
  }

  #readNbt(entity: string, path: string): Promise<string> {
    return this.#results.getOrInsertComputed(entity + path, async () => {
      const batch = (this.#batch ??= this.#startBatch())
      const index = batch.values.push({ entity, path }) - 1
      return (await batch.results)[index] ?? ''
    })
  }

  #startBatch(): { values: ServerValue[]; results: Promise<string[]> } {
    const values: ServerValue[] = []
    const results = Promise.resolve().then(() => {
      this.#batch = undefined
      return this.#channel.read(values)
    })
    return { values, results }
  }
}

/** Returns the block that contains `point`, as the data pack reports a position. */
export function toBlockPosition({ x, y, z }: Point): Point {
  return { x: Math.floor(x), y: Math.floor(y), z: Math.floor(z) }
}

/** Returns Infinity if either point is undefined. */
export function computeDistance(from: Point | undefined, to: Point | undefined): number {
  return from && to ? Math.hypot(from.x - to.x, from.y - to.y, from.z - to.z) : Infinity
}
