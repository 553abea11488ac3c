import { getSyncedId } from '../registries.ts'
import { SURFACE_Y } from '../world/level.ts'
import { GAME_MODES, type GameMode } from '../world/player.ts'
import { toCoordinates, ZERO_VELOCITY } from './packet-fields.ts'
import type { Session } from './session.ts'

const PERMISSION_STATUS = 24
/** Invulnerable 1, flying 2, may fly 4, instant build 8. */
const ABILITIES: Record<GameMode, number> = { survival: 0, adventure: 0, creative: 13, spectator: 7 }

export function createSpawnInfo({ player }: Session): object {
  return {
    dimension: getSyncedId(player.world.version, 'dimension_type', player.level.id),
    name: player.level.id,
    hashedSeed: 0n,
    gamemode: player.gameMode,
    previousGamemode: 255,
    isDebug: false,
    isFlat: true,
    portalCooldown: 0,
    seaLevel: SURFACE_Y - 1,
  }
}

export function sendPosition(session: Session): void {
  const { position, yaw, pitch } = session.player
  session.teleport.confirmed = false
  const teleportId = ++session.teleport.id
  session.write('position', { teleportId, ...toCoordinates(position), ...ZERO_VELOCITY, yaw, pitch, flags: {} })
}

export function sendPermissions(session: Session): void {
  const { player } = session
  session.write('entity_status', { entityId: player.id, entityStatus: PERMISSION_STATUS + player.permissionLevel })
  session.write('declare_commands', player.world.scripting.createCommandTree(player))
}

function sendAbilities(session: Session): void {
  session.write('abilities', { flags: ABILITIES[session.player.gameMode], flyingSpeed: 0.05, walkingSpeed: 0.1 })
}

export function sendGameMode(session: Session): void {
  const gameMode = GAME_MODES.indexOf(session.player.gameMode)
  session.write('game_state_change', { reason: 'change_game_mode', gameMode })
  sendAbilities(session)
}

export function sendTime(session: Session): void {
  const { dayTime, rules } = session.player.world
  session.write('update_time', {
    age: BigInt(session.player.level.gameTime),
    time: BigInt(dayTime),
    tickDayTime: rules.doDaylightCycle,
    clockUpdates: [{ id: 0, totalTicks: dayTime, partialTick: 0, rate: Number(rules.doDaylightCycle) }],
  })
}

/** Sends the state that a client needs when it enters a dimension by login, respawn or teleport. */
export function sendLevelState(session: Session): void {
  const { player } = session
  const { overworld, spawnPoint } = player.world
  const location = spawnPoint.floored()
  session.write('difficulty', { difficulty: 'normal', difficultyLocked: false })
  sendAbilities(session)
  session.write('held_item_slot', { slot: player.inventory.selected })
  sendPermissions(session)
  sendPosition(session)
  sendTime(session)
  const globalPos = { dimensionName: overworld.id, location }
  session.write('spawn_position', { location, angle: 0, globalPos, yaw: 0, pitch: 0 })
  session.write('game_state_change', { reason: 'level_chunks_load_start', gameMode: 0 })
  session.inventoryView.sendAll()
  session.chunkView.update()
  session.sentHealth = undefined
}

/** Sends the player's health if it has changed. */
export function sendHealth(session: Session): void {
  const { health } = session.player
  if (health === session.sentHealth) return
  session.sentHealth = health
  session.write('update_health', { health, food: 20, foodSaturation: 5 })
}
