import { randomUUID } from 'node:crypto'
import type { Entity as EntityKind } from 'minecraft-data'
import { Vec3 } from 'vec3'
import { byte, type Compound, compound, copyTag, double, float, type Tag } from '../nbt/tag.ts'
import { normalizeComponent } from './components.ts'
import { readNumber, readNumbers, readStrings, readVector } from './fields.ts'
import type { Level } from './level.ts'
import { readUuid, uuidToTag } from './uuid.ts'
import type { World } from './world.ts'

const MAX_TAGS = 1024

/** NBT keys that are stored and returned, but have no effect. */
const PASSTHROUGH_KEYS = ['data', 'item', 'Silent', 'Glowing', 'PersistenceRequired', 'CustomNameVisible', 'IsBaby']

export class Entity {
  readonly id: number
  readonly kind: EntityKind
  uuid: string = randomUUID()
  level: Level
  /** Change it with `moveTo`. */
  position: Vec3
  velocity = new Vec3(0, 0, 0)
  yaw = 0
  pitch = 0
  onGround = false
  noGravity = false
  invulnerable = false
  removed = false
  ticksLived = 0
  /** As the server's version saves it: JSON in a string before 1.21.5. */
  customName: Tag | undefined
  /** Bukkit's reason, which Paper saves with the entity. */
  spawnReason = 'DEFAULT'
  readonly tags = new Set<string>()
  readonly #passthroughData: Compound = new Map()

  constructor(level: Level, type: string, position: Vec3) {
    const kind = level.world.data.entitiesByName[type]
    if (!kind) throw new Error(`Unknown entity type: ${type}`)
    this.id = level.world.nextEntityId++
    this.kind = kind
    this.level = level
    this.position = position
  }

  /** Without the namespace. */
  get type(): string {
    return this.kind.name
  }

  get world(): World {
    return this.level.world
  }

  get alive(): boolean {
    return !this.removed
  }

  get isSpectator(): boolean {
    return false
  }

  get scoreHolder(): string {
    return this.uuid
  }

  get eyePosition(): Vec3 {
    return this.position.offset(0, (this.kind.height ?? 0) * (this.type === 'player' ? 0.9 : 0.85), 0)
  }

  addTag(tag: string): boolean {
    if (this.tags.has(tag) || this.tags.size >= MAX_TAGS) return false
    this.tags.add(tag)
    return true
  }

  moveTo(position: Vec3, level = this.level): void {
    const from = this.position
    this.position = position
    if (level === this.level) return level.entities.updatePosition(this, from)
    const wasInLevel = this.level.entities.delete(this, from)
    this.level = level
    if (wasInLevel) level.entities.add(this)
  }

  /** Returns a copy of the entity's NBT without `id`, as `data get entity` shows it. */
  toNbt(): Compound {
    const onPaper = this.world.profile === 'paper'
    return new Map([
      ...copyTag(this.#passthroughData),
      ...compound({
        Pos: this.position.toArray().map(double),
        Motion: this.velocity.toArray().map(double),
        Rotation: [float(this.yaw), float(this.pitch)],
        OnGround: byte(this.onGround),
        Invulnerable: byte(this.invulnerable),
        NoGravity: this.noGravity ? byte(1) : undefined,
        UUID: uuidToTag(this.uuid),
        CustomName: this.customName && copyTag(this.customName),
        Tags: this.tags.size > 0 ? [...this.tags] : undefined,
        'Paper.SpawnReason': onPaper ? this.spawnReason : undefined,
        'Paper.FromMobSpawner': onPaper && this.spawnReason.endsWith('SPAWNER') ? byte(1) : undefined,
      }),
    ])
  }

  /** Replaces all entity data with `tag`, as `summon` and `data modify` do. Unknown keys are dropped. */
  load(tag: Compound): void {
    const customName = tag.get('CustomName')
    this.customName = customName && normalizeComponent('custom_name', customName, this.world.version)
    this.moveTo(readVector(tag, 'Pos') ?? this.position)
    this.velocity = readVector(tag, 'Motion') ?? new Vec3(0, 0, 0)
    ;[this.yaw = 0, this.pitch = 0] = readNumbers(tag, 'Rotation')
    this.invulnerable = Boolean(readNumber(tag, 'Invulnerable'))
    this.noGravity = Boolean(readNumber(tag, 'NoGravity'))
    if (!this.world.entities.has(this.id)) this.uuid = readUuid(tag, 'UUID') ?? this.uuid
    const spawnReason = tag.get('Paper.SpawnReason')
    if (typeof spawnReason === 'string') this.spawnReason = spawnReason
    else if (readNumber(tag, 'Paper.FromMobSpawner')) this.spawnReason = 'SPAWNER'
    this.tags.clear()
    for (const name of readStrings(tag, 'Tags')) this.addTag(name)
    this.#passthroughData.clear()
    for (const [key, value] of tag) if (PASSTHROUGH_KEYS.includes(key)) this.#passthroughData.set(key, copyTag(value))
  }
}

export class Arrow extends Entity {
  shooter: Entity | undefined
  /** The damage per unit of speed, in blocks per tick. */
  baseDamage = 2
  critical = false
  ticksInGround = 0
}
