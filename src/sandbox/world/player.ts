import type { Vec3 } from 'vec3'
import { byte, type Compound, compound } from '../nbt/tag.ts'
import type { Text } from '../syntax/text.ts'
import type { Entity } from './entity.ts'
import { readCompound, readCompounds, readNumber } from './fields.ts'
import { CONTAINER_SLOTS, EQUIPMENT_SLOTS } from './inventory.ts'
import { stackFromNbt, stackToNbt } from './item-stack.ts'
import type { Level } from './level.ts'
import { Living } from './living.ts'

/** Indexed by protocol id. */
export const GAME_MODES = ['survival', 'creative', 'adventure', 'spectator'] as const
export type GameMode = (typeof GAME_MODES)[number]

export interface Packet {
  name: string
  params: object
}

export interface Connection {
  /** Sends a packet as minecraft-protocol names and shapes it. */
  write(name: string, params: object): void
  kick(reason: Text): void
}

export interface Digging {
  position: Vec3
  startedAt: number
  stage: number
}

/**
 * Converts an inventory index to the `Slot` value in NBT. From 1.21.5, equipment is saved under `equipment` instead.
 */
const toSavedSlot = (slot: number): number => (slot < CONTAINER_SLOTS ? slot : slot < 40 ? slot + 64 : -106)

export class Player extends Living {
  readonly name: string
  /** Undefined for a simulated player. */
  connection: Connection | undefined
  /** Change it with `setGameMode`. */
  gameMode: GameMode = 'survival'
  /** The entity that a spectator follows. */
  camera: Entity | undefined
  sneaking = false
  sprinting = false
  /** Ticks since the last attack or change of weapon. */
  attackCharge = 0
  lastHeldId: string | undefined
  digging: Digging | undefined
  /** A dig that the client finished too early. The server continues it concurrently with `digging`. */
  delayedDigging: Digging | undefined
  /** The tick at which the player began to draw a bow. */
  usingSince: number | undefined
  /** The use of a consumable item that is in progress. */
  consuming: { slot: number; id: string; remainingTicks: number } | undefined
  /** The criteria granted so far, by advancement. Saved with the player. */
  advancements = new Map<string, Set<string>>()

  constructor(level: Level, position: Vec3, name: string, uuid: string) {
    super(level, 'player', position)
    this.name = name
    this.uuid = uuid
  }

  override get isSpectator(): boolean {
    return this.gameMode === 'spectator'
  }

  override get scoreHolder(): string {
    return this.name
  }

  get permissionLevel(): number {
    return this.world.operators.has(this.world.userCache.getAccountKey(this.name)) ? 4 : 0
  }

  override toNbt(): Compound {
    const tag = super.toNbt()
    const { slots, held, selected } = this.inventory
    const savedStacks = this.world.version.isAtLeast('1.21.5') ? slots.slice(0, CONTAINER_SLOTS) : slots
    tag.set(
      'Inventory',
      savedStacks.flatMap((stack, slot) => (stack ? [stackToNbt(stack).set('Slot', byte(toSavedSlot(slot)))] : [])),
    )
    const equipment = compound()
    for (const [name, slot] of Object.entries(EQUIPMENT_SLOTS)) {
      if (slot >= savedStacks.length && slots[slot]) equipment.set(name, stackToNbt(slots[slot]))
    }
    if (equipment.size > 0) tag.set('equipment', equipment)
    if (held) tag.set('SelectedItem', stackToNbt(held))
    tag.set('SelectedItemSlot', selected)
    tag.set('Dimension', this.level.id)
    tag.set('playerGameType', GAME_MODES.indexOf(this.gameMode))
    tag.set('foodLevel', 20)
    tag.set('DataVersion', this.world.data.version.dataVersion ?? 0)
    return tag
  }

  override load(tag: Compound): void {
    super.load(tag)
    const stacksBySlot = new Map(readCompounds(tag, 'Inventory').map((item) => [readNumber(item, 'Slot'), item]))
    for (const [name, slot] of Object.entries(EQUIPMENT_SLOTS)) {
      const equipped = readCompound(readCompound(tag, 'equipment') ?? compound(), name)
      if (equipped) stacksBySlot.set(toSavedSlot(slot), equipped)
    }
    const { slots } = this.inventory
    for (const slot of slots.keys()) slots[slot] = stackFromNbt(this.world.version, stacksBySlot.get(toSavedSlot(slot)))
    this.inventory.selected = readNumber(tag, 'SelectedItemSlot') ?? 0
    this.gameMode = GAME_MODES[readNumber(tag, 'playerGameType') ?? 0] ?? 'survival'
  }
}
