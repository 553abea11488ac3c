import type { Position } from './events.ts'

/** A box of blocks. Each range includes both of its ends. Without `y`, the box spans the world's whole height. */
export interface Region {
  id: string
  dimension: string
  x: [min: number, max: number]
  z: [min: number, max: number]
  y?: [min: number, max: number]
}

const COLUMN_WIDTH = 128
/** A region that spans more columns than this is tested for every position instead of being indexed. */
const MAX_INDEXED_COLUMNS = 64

const getColumn = (x: number): number => Math.floor(x / COLUMN_WIDTH)

function isInRange(range: readonly [number, number] | undefined, coordinate: number): boolean {
  return !range || (range[0] <= coordinate && coordinate < range[1] + 1)
}

/** Finds the regions that contain a position, by an index on x. */
export class RegionIndex {
  readonly #regionsByColumn = new Map<number, Region[]>()
  readonly #wideRegions: Region[] = []

  constructor(regions: readonly Region[]) {
    for (const region of regions) {
      const [first, last] = [getColumn(region.x[0]), getColumn(region.x[1])]
      if (last - first >= MAX_INDEXED_COLUMNS) this.#wideRegions.push(region)
      else
        for (let column = first; column <= last; column++)
          this.#regionsByColumn.getOrInsertComputed(column, () => []).push(region)
    }
  }

  findRegionIds({ dimension, x, y, z }: Position): string[] {
    const ids: string[] = []
    for (const candidates of [this.#wideRegions, this.#regionsByColumn.get(getColumn(x)) ?? []]) {
      for (const region of candidates) {
        if (
          isInRange(region.z, z) &&
          isInRange(region.x, x) &&
          isInRange(region.y, y) &&
          region.dimension === dimension
        )
          ids.push(region.id)
      }
    }
    return ids
  }
}
