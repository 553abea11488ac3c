import prismarineChunk, { type PCChunk } from 'prismarine-chunk'
import { Vec3 } from 'vec3'
import { memoizeByVersion } from '../game-version.ts'
import { getChunkKey } from '../world/entity-grid.ts'
import { type Level, type PlacedBlock, SURFACE_Y } from '../world/level.ts'

type ColumnClass = new (bounds: { minY: number; worldHeight: number }) => PCChunk
const loadColumnClass = prismarineChunk as unknown as (version: string) => ColumnClass

const getColumnClass = memoizeByVersion(({ name }) => loadColumnClass(name))
const defaultColumns = new WeakMap<Level, Buffer>()

/** The fields of `map_chunk`. No light is sent. */
export function createChunkPacket(level: Level, x: number, z: number): object {
  const edits = level.edits.get(getChunkKey(x * 16, z * 16))
  const defaultColumn = defaultColumns.getOrInsertComputed(level, () => encodeColumn(level, []))
  return {
    x,
    z,
    heightmaps: level.world.version.isAtLeast('1.21.5') ? [] : { type: 'compound', value: {} },
    chunkData: edits?.size ? encodeColumn(level, edits.values()) : defaultColumn,
    blockEntities: [],
    skyLightMask: [],
    blockLightMask: [],
    emptySkyLightMask: [],
    emptyBlockLightMask: [],
    skyLight: [],
    blockLight: [],
  }
}

function encodeColumn(level: Level, edits: Iterable<PlacedBlock>): Buffer {
  const Column = getColumnClass(level.world.version)
  const column = new Column({ minY: level.minY, worldHeight: level.height })
  // From 26.1, a section recounts its fluids for every block set, which is slow. Enable that only for fluid blocks.
  const sections = column.sections as unknown as { hasFluidCount: boolean }[]
  const hasFluidCount = sections[0]?.hasFluidCount ?? false
  const setFluidCounting = (isEnabled: boolean) => sections.forEach((section) => (section.hasFluidCount = isEnabled))
  setFluidCounting(false)
  for (let y = SURFACE_Y - 1; level.getTerrain(y).name !== 'air'; y--) {
    const { stateId } = level.getTerrain(y)
    for (let index = 0; index < 256; index++) column.setBlockStateId(new Vec3(index & 15, y, index >> 4), stateId)
  }
  for (const { position, state } of edits) {
    setFluidCounting(hasFluidCount && containsFluid(state))
    column.setBlockStateId(new Vec3(position.x & 15, position.y, position.z & 15), state.stateId)
  }
  setFluidCounting(hasFluidCount)
  return column.dump()
}

function containsFluid({ name, properties }: PlacedBlock['state']): boolean {
  return name === 'water' || name === 'lava' || properties.waterlogged === 'true'
}
