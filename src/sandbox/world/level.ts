import { Vec3 } from 'vec3'
import type { BlockState } from './block-state.ts'
import { EntityGrid, getChunkKey } from './entity-grid.ts'
import { Inventory } from './inventory.ts'
import type { World } from './world.ts'

/** Every dimension is flat, and players stand at this height. */
export const SURFACE_Y = 64

export const DIMENSIONS = {
  'minecraft:overworld': {
    minY: -64,
    height: 384,
    layers: ['bedrock', 'dirt', 'dirt', 'grass_block'],
    biome: 'plains',
  },
  'minecraft:the_nether': {
    minY: 0,
    height: 256,
    layers: ['bedrock', 'netherrack', 'netherrack', 'netherrack'],
    biome: 'nether_wastes',
  },
  'minecraft:the_end': {
    minY: 0,
    height: 256,
    layers: ['bedrock', 'end_stone', 'end_stone', 'end_stone'],
    biome: 'the_end',
  },
} as const
export type Dimension = keyof typeof DIMENSIONS

/** The blocks that can hold a loot table. */
export const LOOT_CONTAINERS = new Set(['chest', 'trapped_chest', 'barrel', 'dispenser'])

/** A biome is stored for each cell of 4 × 4 × 4 blocks. */
const getBiomeKey = ({ x, y, z }: Vec3): string => [x, y, z].map((coordinate) => Math.floor(coordinate / 4)).join()

const TICKS_PER_HOUR = 72_000

/** Paper keeps a game time for each world. These are the ages of worlds that were created on different days. */
const PAPER_INITIAL_GAME_TIMES: Record<Dimension, number> = {
  'minecraft:overworld': 24 * TICKS_PER_HOUR,
  'minecraft:the_nether': 0,
  'minecraft:the_end': 48 * TICKS_PER_HOUR,
}

export interface PlacedBlock {
  position: Vec3
  state: BlockState
}

export interface Hopper {
  position: Vec3
  inventory: Inventory
  readyAt: number
}

const getBlockKey = ({ x, y, z }: Vec3): number =>
  Math.floor(y) * 256 + (Math.floor(z) & 15) * 16 + (Math.floor(x) & 15)

/** One dimension. Only blocks that differ from the flat terrain are stored. */
export class Level {
  readonly world: World
  readonly id: Dimension
  readonly minY: number
  readonly height: number
  readonly entities = new EntityGrid()
  /** By chunk key, then by block key. */
  readonly edits = new Map<number, Map<number, PlacedBlock>>()
  readonly hoppers = new Map<string, Hopper>()
  /** The loot tables of the containers that nobody has opened, by position. */
  readonly lootTables = new Map<string, string>()
  /** The cells whose biome `fillbiome` has set. */
  readonly biomes = new Map<string, string>()
  readonly #layers: BlockState[]

  constructor(world: World, id: Dimension) {
    this.world = world
    this.id = id
    this.minY = DIMENSIONS[id].minY
    this.height = DIMENSIONS[id].height
    this.#layers = DIMENSIONS[id].layers.map((name) => world.blocks.get(name))
  }

  /** The result of `time query gametime` in this dimension. */
  get gameTime(): number {
    return this.world.gameTime + (this.world.profile === 'paper' ? PAPER_INITIAL_GAME_TIMES[this.id] : 0)
  }

  isInBounds({ y }: Vec3): boolean {
    return y >= this.minY && y < this.minY + this.height
  }

  getTerrain(y: number): BlockState {
    return this.#layers[Math.floor(y) - SURFACE_Y + this.#layers.length] ?? this.world.blocks.getById(0)
  }

  getBlock(position: Vec3): BlockState {
    const edit = this.edits.get(getChunkKey(position.x, position.z))?.get(getBlockKey(position))
    return edit?.state ?? this.getTerrain(position.y)
  }

  getBiome(position: Vec3): string {
    return this.biomes.get(getBiomeKey(position)) ?? DIMENSIONS[this.id].biome
  }

  /** Returns whether anything changed. */
  setBiome(position: Vec3, biome: string): boolean {
    const hasChanged = this.getBiome(position) !== biome
    this.biomes.set(getBiomeKey(position), biome)
    return hasChanged
  }

  isSolid(position: Vec3): boolean {
    return this.getBlock(position).block.boundingBox === 'block'
  }

  /** Returns whether anything changed. */
  setBlock({ x, y, z }: Vec3, state: BlockState): boolean {
    const position = new Vec3(x, y, z).floor()
    if (!this.isInBounds(position) || this.getBlock(position) === state) return false
    const edits = this.edits.get(getChunkKey(x, z)) ?? new Map<number, PlacedBlock>()
    if (state === this.getTerrain(y)) edits.delete(getBlockKey(position))
    else this.edits.set(getChunkKey(x, z), edits.set(getBlockKey(position), { position, state }))
    if (state.name === 'hopper')
      this.hoppers.set(position.toString(), { position, inventory: new Inventory(this.world.data, 5), readyAt: 0 })
    else if (this.hoppers.size > 0) this.hoppers.delete(position.toString())
    if (this.lootTables.size > 0) this.lootTables.delete(position.toString())
    this.world.emit('blockChanged', this, position)
    return true
  }
}
