import { EventEmitter } from 'node:events'
import type { IndexedData } from 'minecraft-data'
import { Vec3 } from 'vec3'
import { type GameVersion, getGameVersion } from '../game-version.ts'
import type { SandboxOptions } from '../types.ts'
import { BlockStates } from './block-state.ts'
import type { Entity } from './entity.ts'
import { createDefaultGameRules } from './game-rules.ts'
import type { ItemEntity } from './item-entity.ts'
import { type Dimension, DIMENSIONS, Level, SURFACE_Y } from './level.ts'
import type { DamageSource, Living } from './living.ts'
import { type Packet, Player } from './player.ts'
import type { SandboxPlugin } from './plugin.ts'
import { Random } from './random.ts'
import type { Scripting } from './scripting.ts'
import { UserCache } from './user-cache.ts'

/**
 * Events that are sent to clients immediately. Health, positions, equipment and inventories are synchronized per tick.
 */
interface WorldEvents {
  log: [line: string]
  macroExpanded: [command: string]
  reloaded: []
  scoreboardPacket: [packet: Packet]
  entityAdded: [entity: Entity]
  entityRemoved: [entity: Entity]
  teleported: [entity: Entity, from: Level]
  damaged: [victim: Living, source: DamageSource]
  deathSound: [victim: Living]
  entityStatus: [entity: Entity, status: number]
  swung: [player: Player, offHand: boolean]
  pickedUp: [item: ItemEntity, collector: Player, count: number]
  blockChanged: [level: Level, position: Vec3]
  /** The particles of a broken block. The client of `breaker` renders them without a packet. */
  blockDestroyed: [level: Level, position: Vec3, stateId: number, breaker?: Player]
  breakCancelled: [player: Player, position: Vec3]
  digStage: [player: Player, position: Vec3, stage: number]
  /** `/give` changed the inventory of `player`. */
  given: [player: Player]
  playerDied: [player: Player, source: DamageSource]
  respawned: [player: Player, from: Level]
  gameModeChanged: [player: Player]
  cameraChanged: [player: Player]
  permissionChanged: [player: Player]
}

type WorldOptions = Pick<SandboxOptions, 'profile' | 'seed' | 'maxPlayers' | 'operators' | 'whitelist' | 'quirks'> & {
  version: string
}

export class World extends EventEmitter<WorldEvents> {
  readonly version: GameVersion
  readonly profile: 'vanilla' | 'paper'
  readonly data: IndexedData
  readonly blocks: BlockStates
  readonly random: Random
  readonly levels = new Map<string, Level>()
  readonly overworld: Level
  readonly spawnPoint = new Vec3(0.5, SURFACE_Y, 0.5)
  /** The entities of all dimensions, including players, by id. */
  readonly entities = new Map<number, Entity>()
  readonly entitiesByUuid = new Map<string, Entity>()
  /** In join order, including dead players. */
  readonly players: Player[] = []
  readonly userCache: UserCache
  /** Account keys from `userCache`. */
  readonly operators: Set<string>
  /** Account keys. While it is enforced, only they and the operators may join. */
  readonly whitelist: Set<string>
  enforcesWhitelist: boolean
  readonly maxPlayers: number
  readonly plugins = new Set<SandboxPlugin>()
  readonly rules = createDefaultGameRules()
  /** Assigned directly after construction, because the world and the command engine reference each other. */
  scripting!: Scripting
  gameTime = 0
  dayTime = 0
  nextEntityId = 1

  constructor({ version, profile = 'vanilla', seed, maxPlayers = 128, operators, whitelist, quirks }: WorldOptions) {
    super()
    this.version = getGameVersion(version)
    this.profile = profile
    this.data = this.version.data
    this.userCache = new UserCache(profile, quirks?.caseSensitiveAccounts ?? false)
    this.operators = new Set(operators?.map((name) => this.userCache.getAccountKey(name)))
    this.whitelist = new Set(whitelist?.map((name) => this.userCache.getAccountKey(name)))
    this.enforcesWhitelist = whitelist !== undefined
    this.maxPlayers = maxPlayers
    this.blocks = new BlockStates(this.data)
    this.random = new Random(seed)
    for (const id of Object.keys(DIMENSIONS) as Dimension[]) this.levels.set(id, new Level(this, id))
    this.overworld = this.levels.get('minecraft:overworld') as Level
  }

  /** Finds an online player by case-insensitive `name`. */
  findPlayer(name: string): Player | undefined {
    const lowerCaseName = name.toLowerCase()
    return this.players.find((player) => player.name.toLowerCase() === lowerCaseName)
  }

  /** Returns false if `entity` was removed or its UUID is in use. */
  add(entity: Entity): boolean {
    if (entity.removed || this.entitiesByUuid.has(entity.uuid)) return false
    this.entities.set(entity.id, entity)
    this.entitiesByUuid.set(entity.uuid, entity)
    entity.level.entities.add(entity)
    if (entity instanceof Player) {
      this.players.push(entity)
      this.userCache.recordJoin(entity.name)
    }
    this.emit('entityAdded', entity)
    return true
  }

  remove(entity: Entity): void {
    entity.removed = true
    if (!this.entities.delete(entity.id)) return
    this.entitiesByUuid.delete(entity.uuid)
    entity.level.entities.delete(entity)
    if (entity instanceof Player) this.players.splice(this.players.indexOf(entity), 1)
    this.emit('entityRemoved', entity)
  }

  /** Returns whether anything changed. */
  setOperator(name: string, isOperator: boolean): boolean {
    const accountKey = this.userCache.getAccountKey(name)
    if (this.operators.has(accountKey) === isOperator) return false
    this.operators[isOperator ? 'add' : 'delete'](accountKey)
    const player = this.findPlayer(name)
    if (player) this.emit('permissionChanged', player)
    return true
  }
}
