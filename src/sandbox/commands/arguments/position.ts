import { Vec3 } from 'vec3'
import { createError, createUnsupportedError } from '../../syntax/command-error.ts'
import type { StringReader } from '../../syntax/string-reader.ts'
import { getChunkKey } from '../../world/entity-grid.ts'
import type { Level } from '../../world/level.ts'
import type { CommandSource } from '../command-source.ts'
import type { Argument, Resolver } from '../tree/grammar.ts'

type Coordinate = (origin: number) => number

function readCoordinate(reader: StringReader, kind: 'block' | 'centered' | 'exact'): Coordinate {
  if (reader.peek() === '^') throw createUnsupportedError('local coordinates')
  if (reader.accept('~')) {
    const offset = reader.isAtEnd || reader.peek() === ' ' ? 0 : reader.readDouble()
    return (origin) => origin + offset
  }
  const start = reader.cursor
  const value = kind === 'block' ? reader.readInt() : reader.readDouble()
  const centered = kind === 'centered' && !reader.input.slice(start, reader.cursor).includes('.')
  return () => (centered ? value + 0.5 : value)
}

function expectSeparator(reader: StringReader, errorKey = 'argument.pos3d.incomplete'): StringReader {
  if (!reader.accept(' ')) throw reader.createError(errorKey)
  return reader
}

function createVectorParser(horizontal: 'block' | 'centered' | 'exact'): Argument<Resolver<Vec3>> {
  return (reader) => {
    const x = readCoordinate(reader, horizontal)
    const y = readCoordinate(expectSeparator(reader), horizontal === 'block' ? 'block' : 'exact')
    const z = readCoordinate(expectSeparator(reader), horizontal)
    return ({ position }) => new Vec3(x(position.x), y(position.y), z(position.z))
  }
}

/** An integer x or z coordinate denotes the centre of that block. */
export const point = createVectorParser('centered')
export const exactPoint = createVectorParser('exact')

export const blockPosition: Argument<Resolver<Vec3>> = (reader) => {
  const resolve = createVectorParser('block')(reader)
  return (source) => resolve(source).floored()
}

export const loadedBlock: Argument<Resolver<Vec3>> = (reader) => {
  const resolve = blockPosition(reader)
  return (source) => {
    const position = resolve(source)
    if (!isLoaded(source, position)) throw createError('argument.pos.unloaded')
    if (!source.level.isInBounds(position)) throw createError('argument.pos.outofworld')
    return position
  }
}

export const column: Argument<Resolver<Vec3>> = (reader) => {
  const x = readCoordinate(reader, 'block')
  const z = readCoordinate(expectSeparator(reader, 'argument.pos2d.incomplete'), 'block')
  return ({ position }) => new Vec3(x(position.x), 0, z(position.z))
}

export const rotation: Argument<Resolver<{ yaw: number; pitch: number }>> = (reader) => {
  const yaw = readCoordinate(reader, 'exact')
  const pitch = readCoordinate(expectSeparator(reader, 'argument.rotation.incomplete'), 'exact')
  return (source) => ({ yaw: yaw(source.yaw), pitch: pitch(source.pitch) })
}

export const dimension: Argument<Resolver<Level>> = (reader) => {
  const name = reader.readId()
  return ({ context }) => {
    const level = context.world.levels.get(name)
    if (!level) throw createError('argument.dimension.invalid', name)
    return level
  }
}

const VIEW_CHUNKS = 10
const SPAWN_CHUNKS = 3

/** Chunks are loaded around players, when forced and, until 1.21.9, around the world's spawn. */
export function isLoaded({ context, level }: CommandSource, { x, z }: Vec3): boolean {
  const { world, data, version } = context
  const isWithin = (center: Vec3, radius: number): boolean =>
    Math.max(Math.abs((x >> 4) - (Math.floor(center.x) >> 4)), Math.abs((z >> 4) - (Math.floor(center.z) >> 4))) <=
    radius
  if (data.forcedChunks.get(level.id)?.has(getChunkKey(x, z))) return true
  if (level === world.overworld && !version.isAtLeast('1.21.9') && isWithin(world.spawnPoint, SPAWN_CHUNKS)) return true
  return world.players.some(
    (player) =>
      player.level === level &&
      (!player.isSpectator || world.rules.spectatorsGenerateChunks) &&
      isWithin(player.position, VIEW_CHUNKS),
  )
}
