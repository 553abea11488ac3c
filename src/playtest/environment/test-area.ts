import { Vec3 } from 'vec3'
import type { Position } from '../../engine/events.ts'
import { withTimeout } from '../failure.ts'
import { runIdempotent, wrapInExecute, type CommandRunner } from './command-runner.ts'

/** High above the terrain, and outside spawn protection, where only operators may dig. */
export const DEFAULT_ORIGIN: Position = { dimension: 'minecraft:overworld', x: 1000, y: 200, z: 1000 }

/**
 * The distance between areas. The data pack examines crops within eight blocks of each other together, so one player's
 * unripe crop would affect another's. At this spacing, 25 areas still fit in one witness's view.
 */
const SPACING = 12
const RADIUS = 4
const HEIGHT = 5

export function formatCoordinates({ x, y, z }: Vec3): string {
  return `${x} ${y} ${z}`
}

/** Returns the centre of the area with this `index`. Areas fill a square grid, ring by ring from `origin`. */
export function getAreaPosition(origin: Position, index: number): Position {
  const ring = Math.ceil((Math.sqrt(index + 1) - 1) / 2)
  const offsets = Array.from({ length: 2 * ring + 1 }, (_, offsetIndex) => offsetIndex - ring)
  const cells = offsets.flatMap((x) => offsets.map((z) => ({ x, z })))
  const ringCells = cells.filter(({ x, z }) => Math.max(Math.abs(x), Math.abs(z)) === ring)
  const { x, z } = ringCells[cells.length - 1 - index] ?? { x: 0, z: 0 }
  return { ...origin, x: origin.x + x * SPACING, z: origin.z + z * SPACING }
}

/** A walled glass platform, 9 blocks square, on which a test player acts. */
export class TestArea {
  readonly position: Position
  /** The block above the middle of the floor. */
  readonly centre: Vec3
  readonly #commandRunner: CommandRunner
  #building: Promise<void> | undefined

  constructor(commandRunner: CommandRunner, position: Position) {
    this.#commandRunner = commandRunner
    this.position = position
    this.centre = new Vec3(position.x, position.y, position.z)
  }

  build(): Promise<void> {
    return (this.#building = this.#build())
  }

  async #build(): Promise<void> {
    await this.runIdempotent(`forceload add ${this.#columnRange}`)
    await withTimeout('the chunks of the test area to load', this.#waitUntilLoaded())
    await this.runIdempotent(`fill ${this.#formatBox(RADIUS, -1, 1)} glass`)
    await this.runIdempotent(`fill ${this.#formatBox(RADIUS - 1, 0, HEIGHT - 1)} air`)
    // The roof keeps sunlight from burning undead mobs before the player attacks them.
    await this.runIdempotent(`fill ${this.#formatBox(1, HEIGHT, HEIGHT)} stone`)
  }

  async clear(): Promise<void> {
    // After an interruption, a build that is still running would otherwise place blocks in the cleared area.
    await this.#building?.catch(() => {})
    const { x, y, z } = this.centre.offset(-RADIUS, -1, -RADIUS)
    const volume = `x=${x},y=${y},z=${z},dx=${2 * RADIUS},dy=${HEIGHT + 1},dz=${2 * RADIUS}`
    await this.runIdempotent(`fill ${this.#formatBox(RADIUS, -1, HEIGHT)} air`)
    await this.runIdempotent(`kill @e[type=!player,${volume}]`)
    // The second command removes the items that the killed mobs dropped.
    await this.runIdempotent(`kill @e[type=!player,${volume}]`)
  }

  /** Stops force-loading the area's chunks. Adjacent areas share chunks, so clear every area before calling this. */
  unload(): Promise<void> {
    return this.runIdempotent(`forceload remove ${this.#columnRange}`)
  }

  contains(point: Pick<Vec3, 'x' | 'y' | 'z'>): boolean {
    const { x, y, z } = new Vec3(point.x, point.y, point.z).floored().minus(this.centre)
    return Math.max(Math.abs(x), Math.abs(z)) < RADIUS && y >= -1 && y < 2
  }

  /** Runs `command` in the area's dimension. */
  runCommand(command: string): Promise<string[]> {
    return this.#commandRunner.run(wrapInExecute(`in ${this.position.dimension}`, command))
  }

  runIdempotent(command: string): Promise<void> {
    return runIdempotent(this.#commandRunner, wrapInExecute(`in ${this.position.dimension}`, command))
  }

  async #waitUntilLoaded(): Promise<void> {
    const corners = [-RADIUS, RADIUS].flatMap((x) => [-RADIUS, RADIUS].map((z) => this.centre.offset(x, 0, z)))
    const condition = `execute ${corners.map((corner) => `if loaded ${formatCoordinates(corner)}`).join(' ')}`
    const isLoaded = async () => (await this.runCommand(condition).catch(() => [])).length > 0
    while (!(await isLoaded())) await this.#commandRunner.waitForTicks(1)
  }

  get #columnRange(): string {
    const { x, z } = this.centre
    return `${x - RADIUS} ${z - RADIUS} ${x + RADIUS} ${z + RADIUS}`
  }

  #formatBox(radius: number, bottom: number, top: number): string {
    const [from, to] = [this.centre.offset(-radius, bottom, -radius), this.centre.offset(radius, top, radius)]
    return `${formatCoordinates(from)} ${formatCoordinates(to)}`
  }
}
