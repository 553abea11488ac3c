import { Vec3 } from 'vec3'
import { trackFall } from '../gameplay/physics.ts'
import { translate } from '../syntax/text.ts'
import { sendPosition } from './player-state.ts'
import type { Session } from './session.ts'

interface Move {
  x?: number
  y?: number
  z?: number
  yaw?: number
  pitch?: number
  onGround?: boolean
  flags?: { onGround: boolean }
}

const MAX_MOVE_DISTANCE = 10

/** Accepts the client's position unless one move exceeds `MAX_MOVE_DISTANCE` blocks. */
export function handleMovement(session: Session): void {
  const { player, teleport } = session
  session.on('teleport_confirm', ({ teleportId }: { teleportId: number }) => {
    if (teleportId === teleport.id) teleport.confirmed = true
  })
  for (const name of ['position', 'position_look', 'look', 'flying']) {
    session.on(name, (move: Move) => {
      if (teleport.confirmed && player.alive && !player.camera) applyMove(session, move)
    })
  }
  session.onAction('entity_action', ({ actionId }: { actionId: string }) => {
    if (actionId.endsWith('_sneaking')) player.sneaking = actionId.startsWith('start')
    if (actionId.endsWith('_sprinting')) player.sprinting = actionId.startsWith('start')
  })
  session.onAction('player_input', ({ inputs }: { inputs: { shift: boolean } }) => (player.sneaking = inputs.shift))
}

function applyMove(session: Session, move: Move): void {
  const { player } = session
  const from = player.position
  const { x = from.x, y = from.y, z = from.z, yaw = player.yaw, pitch = player.pitch } = move
  if (![x, y, z, yaw, pitch].every(Number.isFinite)) {
    return session.kick(translate('multiplayer.disconnect.invalid_player_movement'))
  }
  const to = new Vec3(x, y, z)
  if (to.distanceTo(from) > MAX_MOVE_DISTANCE) {
    player.world.emit('log', `${player.name} moved too quickly! ${to.minus(from).toArray().join(',')}`)
    return sendPosition(session)
  }
  if (!to.equals(from)) {
    player.moveTo(to)
    session.lastActionAt = player.world.gameTime
  }
  player.yaw = yaw
  player.pitch = pitch
  player.onGround = move.flags?.onGround ?? move.onGround ?? false
  trackFall(player, from.y - y)
}
