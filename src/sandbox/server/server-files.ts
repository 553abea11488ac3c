import { Vec3 } from 'vec3'
import { summon } from '../gameplay/summon.ts'
import type { Compound } from '../nbt/tag.ts'
import type { SandboxSave } from '../types.ts'
import { readString, readVector } from '../world/fields.ts'
import type { GameRules } from '../world/game-rules.ts'
import type { ItemStack } from '../world/item-stack.ts'
import type { Level } from '../world/level.ts'
import { Player } from '../world/player.ts'
import { getOfflineUuid } from '../world/uuid.ts'
import type { World } from '../world/world.ts'

interface LevelFile extends Partial<Pick<Level, 'lootTables' | 'biomes'>> {
  blocks: { x: number; y: number; z: number; stateId: number; contents: ItemStack[] }[]
  entities: { type: string; data: Compound }[]
}

interface WorldFile {
  gameTime: number
  dayTime: number
  rules: GameRules
  scripting: unknown
  levels: Record<string, LevelFile>
}

interface PlayerFile {
  data: Compound
  advancements: Player['advancements']
}

/** The simulated disk of the server. The world file and each player file are written separately. */
export class ServerFiles {
  readonly #world: World
  readonly #playerFiles: Record<string, PlayerFile>
  #worldFile: WorldFile | undefined

  constructor(world: World, save: SandboxSave | undefined) {
    const copy = structuredClone(save)
    this.#world = world
    this.#worldFile = copy?.world as WorldFile | undefined
    this.#playerFiles = (copy?.players ?? {}) as Record<string, PlayerFile>
  }

  get contents(): SandboxSave {
    return structuredClone({ world: this.#worldFile, players: this.#playerFiles })
  }

  /** Loads the world file, and returns the saved state of the command engine. */
  loadWorld(): unknown {
    const world = this.#world
    if (!this.#worldFile) return undefined
    const { gameTime, dayTime, rules, scripting, levels } = structuredClone(this.#worldFile)
    Object.assign(world, { gameTime, dayTime })
    Object.assign(world.rules, rules)
    for (const level of world.levels.values()) loadLevel(level, levels[level.id] ?? { blocks: [], entities: [] })
    return scripting
  }

  loadPlayer(name: string): Player {
    const { overworld, spawnPoint, levels } = this.#world
    const uuid = getOfflineUuid(name)
    const file = structuredClone(this.#playerFiles[uuid])
    const level = file && levels.get(readString(file.data, 'Dimension') ?? '')
    const player = new Player(level ?? overworld, spawnPoint, name, uuid)
    if (file) {
      player.load(file.data)
      player.advancements = file.advancements
    }
    return player
  }

  savePlayer(player: Player): void {
    this.#playerFiles[player.uuid] = { data: player.toNbt(), advancements: structuredClone(player.advancements) }
  }

  saveAll(): void {
    const { players, gameTime, dayTime, rules, scripting, levels } = this.#world
    for (const player of players) this.savePlayer(player)
    this.#worldFile = {
      gameTime,
      dayTime,
      rules: { ...rules },
      scripting: scripting.save(),
      levels: Object.fromEntries([...levels].map(([id, level]) => [id, saveLevel(level)])),
    }
  }
}

function saveLevel({ edits, hoppers, entities, lootTables, biomes }: Level): LevelFile {
  return {
    lootTables: new Map(lootTables),
    biomes: new Map(biomes),
    blocks: [...edits.values()]
      .flatMap((chunk) => [...chunk.values()])
      .map(({ position, state }) => ({
        x: position.x,
        y: position.y,
        z: position.z,
        stateId: state.stateId,
        contents: hoppers.get(position.toString())?.inventory.stacks ?? [],
      })),
    entities: [...entities]
      .filter((entity) => entity.alive && !(entity instanceof Player))
      .map((entity) => ({ type: entity.type, data: entity.toNbt() })),
  }
}

function loadLevel(level: Level, { blocks, entities, lootTables, biomes }: LevelFile): void {
  for (const { x, y, z, stateId, contents } of blocks) {
    const position = new Vec3(x, y, z)
    level.setBlock(position, level.world.blocks.getById(stateId))
    for (const stack of contents) level.hoppers.get(position.toString())?.inventory.add(stack)
  }
  lootTables?.forEach((lootTable, key) => level.lootTables.set(key, lootTable))
  biomes?.forEach((biome, key) => level.biomes.set(key, biome))
  for (const { type, data } of entities) summon(level, type, readVector(data, 'Pos') ?? level.world.spawnPoint, data)
}
