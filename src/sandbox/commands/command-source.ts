import type { Vec3 } from 'vec3'
import type { GameVersion } from '../game-version.ts'
import type { Compound } from '../nbt/tag.ts'
import type { PackRepository } from '../packs/pack-repository.ts'
import { createError } from '../syntax/command-error.ts'
import type { Text } from '../syntax/text.ts'
import type { Entity } from '../world/entity.ts'
import type { Level } from '../world/level.ts'
import { Player } from '../world/player.ts'
import type { World } from '../world/world.ts'
import type { Execution, Task } from './execution.ts'
import type { Scoreboard } from './scoreboard.ts'

/** The command state that is saved with the world. */
export interface CommandData {
  readonly storage: Map<string, Compound>
  /** Chunk keys, by dimension id. */
  readonly forcedChunks: Map<string, Set<number>>
  readonly disabledPacks: Set<string>
}

/** The server state that commands can access. */
export interface CommandContext {
  readonly world: World
  readonly version: GameVersion
  readonly scoreboard: Scoreboard
  readonly data: CommandData
  readonly packs: PackRepository
  /** Counters for the functions that ran in the current tick. */
  readonly tickStats: { commands: number; nonPlayerScans: number }
  saveAll(): void
  /** Runs the task immediately or, if a command is running, directly after that command. */
  execute(createTask: (execution: Execution) => Task): void
}

/** Receives the result of a command, for example for `execute store`. */
export type Callback = (success: boolean, result: number) => void

export interface Output {
  /** Sends feedback to the sender only. */
  reply(text: Text): void
  /** Sends feedback to the sender, the other operators and the console. */
  broadcast(text: Text): void
  failure(text: Text): void
  /** Sends a message that no game rule suppresses. */
  message(text: Text): void
}

/** The executor of a command, with its position and output. */
export interface CommandSource {
  readonly context: CommandContext
  readonly entity: Entity | undefined
  /** The entity that sent the command. Unlike `entity`, `execute as` does not change it. */
  readonly sender: Entity | undefined
  /** The display name to use when `entity` is undefined. */
  readonly name: string
  readonly level: Level
  readonly position: Vec3
  readonly yaw: number
  readonly pitch: number
  /** Undefined inside functions, which produce no feedback. */
  readonly output: Output | undefined
  readonly callback: Callback | undefined
}

/** Creates a source at the position of `entity`, or at the world spawn if there is no entity. */
export function createSource(
  context: CommandContext,
  entity?: Entity,
  output?: Output,
  name = 'Server',
): CommandSource {
  const {
    level = context.world.overworld,
    position = context.world.spawnPoint.floored(),
    yaw = 0,
    pitch = 0,
  } = entity ?? {}
  return { context, entity, sender: entity, name, level, position, yaw, pitch, output, callback: undefined }
}

export function chainCallbacks(first: Callback | undefined, second: Callback | undefined): Callback | undefined {
  if (!first || !second) return first ?? second
  return (success, result) => {
    first(success, result)
    second(success, result)
  }
}

export function requireEntity({ entity }: CommandSource): Entity {
  if (!entity) throw createError('permissions.requires.entity')
  return entity
}

export function requirePlayer({ entity }: CommandSource): Player {
  if (!(entity instanceof Player)) throw createError('permissions.requires.player')
  return entity
}
