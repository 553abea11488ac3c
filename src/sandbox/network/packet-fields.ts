import { Vec3 } from 'vec3'
import type { GameVersion } from '../game-version.ts'
import type { Level } from '../world/level.ts'
import { GAME_MODES, type Player } from '../world/player.ts'

export const ZERO_VELOCITY = { dx: 0, dy: 0, dz: 0 }

/** Converts a vector to the separate fields of a packet. */
export function toCoordinates({ x, y, z }: Vec3): { x: number; y: number; z: number } {
  return { x, y, z }
}

/** The fields of `block_change`. */
export function createBlockChange(level: Level, location: Vec3): object {
  return { location, type: level.getBlock(location).stateId }
}

interface Sound {
  name: string
  category: string
  position: Vec3
  volume?: number
  pitch?: number
}

/** The fields of `sound_effect`, or `undefined` for a custom sound, which minecraft-protocol encodes incompletely. */
export function createSoundEffect(
  { data }: GameVersion,
  { name, category, position, volume = 1, pitch = 1 }: Sound,
): object | undefined {
  const sound = (data as unknown as { soundsByName: Record<string, { id: number }> }).soundsByName[name]
  if (!sound) return undefined
  // minecraft-data's sound ids start at 1.
  return {
    sound: { soundId: sound.id - 1 },
    soundCategory: category,
    ...toCoordinates(position.scaled(8).floor()),
    volume,
    pitch,
    seed: 0n,
  }
}

const ALL_ACTIONS = { add_player: true, update_game_mode: true, update_listed: true, update_latency: true }

/** The fields of `player_info`. */
export function createPlayerInfo(
  players: readonly Player[],
  action: Partial<typeof ALL_ACTIONS> = ALL_ACTIONS,
): object {
  return {
    action,
    data: players.map(({ uuid, name, gameMode }) => ({
      uuid,
      player: { name, properties: [] },
      gamemode: GAME_MODES.indexOf(gameMode),
      listed: 1,
      latency: 0,
    })),
  }
}
