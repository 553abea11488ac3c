import type { Player, Position } from '../engine/events.ts'
import type { CommandChannel } from './command-channel.ts'

const NUMBER_PATTERN = /-?\d*\.?\d+(?:e-?\d+)?/gi
const DIMENSION_PATTERN = /[\w.-]+:[\w./-]+/

/** Parses the SNBT of an entity's `Pos`. Returns undefined if `snbt` has fewer than three numbers. */
export function parseCoordinates(snbt: string): Omit<Position, 'dimension'> | undefined {
  const [x, y, z] = snbt.match(NUMBER_PATTERN)?.map(Number) ?? []
  return x === undefined || y === undefined || z === undefined ? undefined : { x, y, z }
}

/** Returns undefined if the player is offline. */
export async function readPlayerPosition(channel: CommandChannel, { uuid }: Player): Promise<Position | undefined> {
  const replies = await channel.read(['Pos', 'Dimension'].map((path) => ({ entity: uuid, path })))
  const coordinates = parseCoordinates(replies[0]!)
  const dimension = DIMENSION_PATTERN.exec(replies[1]!)?.[0]
  return coordinates && dimension !== undefined ? { dimension, ...coordinates } : undefined
}
