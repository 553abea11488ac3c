import { Vec3 } from 'vec3'
import type { Entity } from '../world/entity.ts'
import type { Level } from '../world/level.ts'
import { type GameMode, Player } from '../world/player.ts'

export interface Destination {
  position: Vec3
  level?: Level
  yaw?: number
  pitch?: number
}

export function teleport(entity: Entity, { position, level, yaw, pitch }: Destination): void {
  if (entity instanceof Player && entity.camera) spectate(entity, undefined)
  const from = entity.level
  entity.moveTo(position, level)
  entity.yaw = yaw ?? entity.yaw
  entity.pitch = pitch ?? entity.pitch
  entity.velocity = new Vec3(0, 0, 0)
  entity.onGround = true
  entity.world.emit('teleported', entity, from)
}

/** Sets the camera of `player` to `target`, or resets it if `target` is undefined. */
export function spectate(player: Player, target: Entity | undefined): void {
  if (player.camera === target) return
  player.camera = undefined
  teleport(player, target ?? player)
  player.camera = target
  player.world.emit('cameraChanged', player)
}

/** Returns whether anything changed. */
export function setGameMode(player: Player, mode: GameMode): boolean {
  if (player.gameMode === mode) return false
  player.gameMode = mode
  spectate(player, undefined)
  player.world.emit('gameModeChanged', player)
  return true
}
