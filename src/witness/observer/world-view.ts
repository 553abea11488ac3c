import { EventEmitter } from 'node:events'
import minecraftData, { type IndexedData } from 'minecraft-data'
import type { Client } from 'minecraft-protocol'
import type { Player } from '../../engine/events.ts'
import { decodePlainText } from '../../minecraft/decode-plain-text.ts'
import { isNpc } from '../../minecraft/ids.ts'
import { restoreEmoji } from '../../minecraft/restore-emoji.ts'
import { addPacketListeners, type Packets, type Point, type Slot } from './packets.ts'

export const GAME_MODES = { creative: 1, spectator: 3 }

const CUSTOM_NAME_KEY = 2
const MAIN_HAND = 0

export interface TrackedEntity {
  id: number
  uuid: string
  /** The entity type, without the `minecraft:` namespace. */
  type: string
  /** The position at which it came into view. */
  origin: Point
  customName?: string
  heldItem?: Slot
}

interface WorldViewEvents {
  playerAppeared: [Player]
  /** An item entity's first stack, before any merging. */
  itemAppeared: [TrackedEntity, Slot]
}

/**
 * The world state that the server has sent to the bot. Create it before login, because most of it is sent only once.
 */
export class WorldView extends EventEmitter<WorldViewEvents> {
  dimension = 'minecraft:overworld'
  /** The entity that the bot spectates. */
  cameraId: number | undefined
  /** How often the server has set the bot's position: at login, and at each teleport or respawn. */
  teleportCount = 0
  /** In the order of the server's own registry, which data packs can change. */
  enchantments: string[] = []
  readonly entities = new Map<number, TrackedEntity>()
  /** Removes the packet listeners. Called when the data pack observes instead. */
  readonly close: () => void
  readonly #client: Client
  readonly #onlinePlayers = new Map<string, { player: Player; gameMode?: number }>()
  readonly #playerEntities = new Map<string, TrackedEntity>()
  readonly #newItems = new WeakSet<TrackedEntity>()
  #data: IndexedData | undefined
  #pendingName: { entity: TrackedEntity; name: unknown } | undefined

  constructor(client: Client) {
    super()
    this.#client = client
    this.close = addPacketListeners(client, {
      registry_data: ({ id, entries }) => {
        if (id === 'minecraft:enchantment') this.enchantments = entries.map(({ key }) => key)
      },
      login: ({ worldState }) => {
        this.#clearEntities()
        this.dimension = worldState.name
      },
      respawn: ({ worldState }) => {
        if (worldState.name !== this.dimension) this.#clearEntities()
        this.dimension = worldState.name
        // A respawn ends spectating without a `camera` packet.
        this.cameraId = undefined
      },
      position: () => this.teleportCount++,
      camera: ({ cameraId }) => (this.cameraId = cameraId),
      player_info: ({ data }) => data.forEach((entry) => this.#updatePlayer(entry)),
      player_remove: ({ players }) => players.forEach((uuid) => this.#onlinePlayers.delete(uuid)),
      spawn_entity: (packet) => this.#addEntity(packet),
      entity_destroy: ({ entityIds }) => entityIds.forEach((id) => this.#removeEntity(id)),
      entity_metadata: (packet) => this.#applyMetadata(packet),
      'raw.entity_metadata': (bytes) => {
        if (this.#pendingName) this.#pendingName.entity.customName = decodeCustomName(this.#pendingName.name, bytes)
        this.#pendingName = undefined
      },
      entity_equipment: ({ entityId, equipments }) => {
        const entity = this.entities.get(entityId)
        const heldItem = equipments.find(({ slot }) => slot === MAIN_HAND)?.item
        if (heldItem && entity?.type === 'player') entity.heldItem = heldItem
      },
    })
  }

  /** Ids on the wire follow the protocol's version, even where commands follow another. */
  get data(): IndexedData {
    return (this.#data ??= minecraftData(this.#client.version))
  }

  get playersInView(): Player[] {
    return [...this.#playerEntities.keys()].flatMap((uuid) => this.#onlinePlayers.get(uuid)?.player ?? [])
  }

  /** Returns undefined unless `entityId` is the entity of an online player. */
  getPlayerByEntityId(entityId: number): Player | undefined {
    const entity = this.entities.get(entityId)
    return entity && this.#onlinePlayers.get(entity.uuid)?.player
  }

  /** An exact match has priority: on an offline-mode server, `alex` and `Alex` are two players. */
  getPlayerByName(name: string): Player | undefined {
    const players = Array.from(this.#onlinePlayers.values(), ({ player }) => player)
    return (
      players.find((player) => player.name === name) ??
      players.find((player) => player.name.toLowerCase() === name.toLowerCase())
    )
  }

  getPlayerEntity({ uuid }: Player): TrackedEntity | undefined {
    return this.#playerEntities.get(uuid)
  }

  getGameMode({ uuid }: Player): number | undefined {
    return this.#onlinePlayers.get(uuid)?.gameMode
  }

  #updatePlayer({ uuid, player, gamemode }: Packets['player_info']['data'][number]): void {
    if (player && !isNpc(uuid)) this.#onlinePlayers.set(uuid, { player: { uuid, name: player.name } })
    const entry = this.#onlinePlayers.get(uuid)
    if (entry && gamemode !== undefined) entry.gameMode = gamemode
  }

  #addEntity({ entityId, objectUUID, type, x, y, z }: Packets['spawn_entity']): void {
    const name = this.data.entities[type]?.name
    if (!name) return
    const entity = { id: entityId, uuid: objectUUID, type: name, origin: { x, y, z } }
    this.entities.set(entityId, entity)
    if (name === 'item') this.#newItems.add(entity)
    if (name !== 'player') return
    this.#playerEntities.set(objectUUID, entity)
    const player = this.getPlayerByEntityId(entityId)
    if (player) this.emit('playerAppeared', player)
  }

  #applyMetadata({ entityId, metadata }: Packets['entity_metadata']): void {
    const entity = this.entities.get(entityId)
    if (!entity) return
    for (const { key, type, value } of metadata) {
      if (key === CUSTOM_NAME_KEY) this.#pendingName = { entity, name: value }
      else if (type === 'item_stack' && this.#newItems.delete(entity)) this.emit('itemAppeared', entity, value as Slot)
    }
  }

  #removeEntity(entityId: number): void {
    const entity = this.entities.get(entityId)
    this.entities.delete(entityId)
    if (entity && this.#playerEntities.get(entity.uuid) === entity) this.#playerEntities.delete(entity.uuid)
    if (entityId === this.cameraId) this.cameraId = undefined
  }

  #clearEntities(): void {
    this.entities.clear()
    this.#playerEntities.clear()
    this.cameraId = undefined
  }
}

/** Returns the plain text of a custom name. `packet` holds the raw bytes, from which emoji are restored. */
export function decodeCustomName(component: unknown, packet: Buffer): string | undefined {
  if (!component) return undefined
  const restored = structuredClone(component) as Parameters<typeof decodePlainText>[0] & object
  restoreEmoji(restored, packet)
  return decodePlainText(restored)
}
