import type { Client } from 'minecraft-protocol'

export interface Point {
  x: number
  y: number
  z: number
}

export interface Slot {
  itemCount: number
  itemId?: number
  components?: unknown[]
}

/**
 * Every packet that the witness reads, as minecraft-protocol decodes it. A packet without a listener is not
 * decoded, so the frequent ones, movement and chunks, are absent: the server is asked for positions instead.
 */
export interface Packets {
  registry_data: { id: string; entries: { key: string }[] }
  login: { entityId: number; worldState: { name: string } }
  respawn: { worldState: { name: string } }
  /** Sets the bot's own position. The coordinates may be relative, so they are not read. */
  position: unknown
  camera: { cameraId: number }
  player_info: { data: { uuid: string; player?: { name: string }; gamemode?: number }[] }
  player_remove: { players: string[] }
  spawn_entity: { entityId: number; objectUUID: string; type: number } & Point
  entity_destroy: { entityIds: number[] }
  entity_metadata: { entityId: number; metadata: { key: number; type: string; value: unknown }[] }
  /** The raw bytes of the preceding `entity_metadata` packet. */
  'raw.entity_metadata': Buffer
  entity_equipment: { entityId: number; equipments: { slot: number; item: Slot }[] }
  entity_status: { entityId: number; entityStatus: number }
  /** `sourceCauseId` is the attacker's id plus one, or 0. */
  damage_event: { entityId: number; sourceCauseId: number }
  block_break_animation: { entityId: number; location: Point; destroyStage: number }
  world_event: { effectId: number; location: Point; data: number }
}

export type PacketHandlers = { [Name in keyof Packets]?: (packet: Packets[Name]) => void }

/** Returns a function that removes the listeners. */
export function addPacketListeners(client: Client, handlers: PacketHandlers): () => void {
  const entries = Object.entries(handlers)
  for (const [name, handler] of entries) client.on(name, handler)
  return () => entries.forEach(([name, handler]) => client.off(name, handler))
}
