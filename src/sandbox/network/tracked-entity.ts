import type { Vec3 } from 'vec3'
import { storedTextToWire } from '../text/codec.ts'
import { Arrow, type Entity } from '../world/entity.ts'
import { EQUIPMENT_SLOTS } from '../world/inventory.ts'
import { ItemEntity } from '../world/item-entity.ts'
import { Living } from '../world/living.ts'
import { encodeSlot } from './encode-slot.ts'
import { toCoordinates, ZERO_VELOCITY } from './packet-fields.ts'
import { broadcast, type Session } from './session.ts'

const DYING_POSE = 7
/** After the main hand, in the order of their numbers on the wire. */
const EQUIPMENT = [
  EQUIPMENT_SLOTS.offhand,
  EQUIPMENT_SLOTS.feet,
  EQUIPMENT_SLOTS.legs,
  EQUIPMENT_SLOTS.chest,
  EQUIPMENT_SLOTS.head,
]
/** A relative move is a 16-bit count of these units. */
const UNITS_PER_BLOCK = 4096

const encodeAngle = (degrees: number): number => (Math.floor((degrees * 256) / 360) << 24) >> 24

/** Tracks the state of an entity that its viewers have, and sends them the differences. */
export class TrackedEntity {
  readonly entity: Entity
  readonly viewers = new Set<Session>()
  readonly #moveInterval: number
  /** The last values sent, by metadata key or equipment slot. */
  readonly #sent = new Map<string | number, unknown>()
  #position: Vec3
  #yaw = 0
  #onGround = false

  constructor(entity: Entity) {
    this.entity = entity
    this.#position = entity.position
    this.#moveInterval = entity instanceof Living ? (entity.type === 'player' ? 2 : 3) : 20
  }

  show(session: Session): void {
    const { entity } = this
    const isFirst = this.viewers.size === 0
    if (isFirst) this.#position = entity.position
    const velocity = entity.world.version.isAtLeast('1.21.9') ? entity.velocity : entity.velocity.scaled(8000).floor()
    session.write('spawn_entity', {
      entityId: entity.id,
      objectUUID: entity.uuid,
      type: entity.kind.id,
      ...toCoordinates(this.#position),
      velocity,
      pitch: encodeAngle(entity.pitch),
      yaw: encodeAngle(entity.yaw),
      headPitch: encodeAngle(entity.yaw),
      objectData: entity instanceof Arrow ? (entity.shooter?.id ?? 0) : 0,
    })
    if (isFirst) this.#sent.clear()
    this.#sendState([session], isFirst ? this.#sent : new Map())
    this.viewers.add(session)
  }

  hide(session: Session): void {
    if (this.viewers.delete(session)) session.write('entity_destroy', { entityIds: [this.entity.id] })
  }

  sendChanges(): void {
    const { entity } = this
    if (this.viewers.size === 0) return
    if (entity.ticksLived % this.#moveInterval === 0 || entity.onGround !== this.#onGround) this.#sendMove()
    this.#sendState(this.viewers, this.#sent)
  }

  #sendMove(): void {
    const { id: entityId, position, yaw, pitch, onGround, world } = this.entity
    const hasTurned = encodeAngle(yaw) !== this.#yaw
    const hasLanded = onGround !== this.#onGround
    if (position === this.#position && !hasTurned && !hasLanded) return
    const [dX = 0, dY = 0, dZ = 0] = (['x', 'y', 'z'] as const).map(
      (axis) => Math.round(position[axis] * UNITS_PER_BLOCK) - Math.round(this.#position[axis] * UNITS_PER_BLOCK),
    )
    const common = { entityId, yaw: encodeAngle(yaw), pitch: encodeAngle(pitch), onGround }
    if (!hasLanded && Math.max(Math.abs(dX), Math.abs(dY), Math.abs(dZ)) <= 0x7fff) {
      broadcast(this.viewers, hasTurned ? 'entity_move_look' : 'rel_entity_move', { ...common, dX, dY, dZ })
    } else if (world.version.isAtLeast('1.21.3')) {
      broadcast(this.viewers, 'sync_entity_position', {
        ...common,
        ...toCoordinates(position),
        ...ZERO_VELOCITY,
        yaw,
        pitch,
      })
    } else {
      broadcast(this.viewers, 'entity_teleport', { ...common, ...toCoordinates(position) })
    }
    if (hasTurned) broadcast(this.viewers, 'entity_head_rotation', { entityId, headYaw: encodeAngle(yaw) })
    this.#position = position
    this.#yaw = encodeAngle(yaw)
    this.#onGround = onGround
  }

  /** Sends the metadata and equipment that differ from `sent`, and updates `sent`. */
  #sendState(sessions: Iterable<Session>, sent: Map<string | number, unknown>): void {
    const { entity } = this
    const metadata: object[] = []
    const equipments: object[] = []
    const recordIfChanged = (key: string | number, value: unknown): boolean =>
      sent.get(key) !== value && Boolean(sent.set(key, value))
    const addMetadata = (name: string, type: string, value: unknown): void =>
      void metadata.push({ key: entity.kind.metadataKeys?.indexOf(name), type, value })

    if (recordIfChanged('name', entity.customName)) {
      addMetadata(
        'custom_name',
        'optional_component',
        entity.customName && storedTextToWire(entity.customName, entity.world.version),
      )
    }
    if (entity instanceof ItemEntity && recordIfChanged('item', entity.stack)) {
      addMetadata('item', 'item_stack', encodeSlot(entity.world.version, entity.stack))
    }
    if (entity instanceof Living) {
      if (recordIfChanged('health', entity.health)) {
        if (entity.health <= 0) addMetadata('pose', 'pose', DYING_POSE)
        addMetadata('health', 'float', entity.health)
      }
      for (let slot = 0; slot <= EQUIPMENT.length; slot++) {
        const stack = entity.inventory.slots[slot === 0 ? entity.inventory.selected : (EQUIPMENT[slot - 1] ?? -1)]
        if (recordIfChanged(slot, stack)) equipments.push({ slot, item: encodeSlot(entity.world.version, stack) })
      }
    }
    if (metadata.length > 0) broadcast(sessions, 'entity_metadata', { entityId: entity.id, metadata })
    if (equipments.length > 0) broadcast(sessions, 'entity_equipment', { entityId: entity.id, equipments })
  }
}
