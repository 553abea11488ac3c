import { getSyncedField } from '../registries.ts'
import { type Text, toPlainText, translate } from '../syntax/text.ts'
import { textToWire } from '../text/codec.ts'
import { getDisplayName } from '../world/display-names.ts'
import type { Entity } from '../world/entity.ts'
import type { Level } from '../world/level.ts'
import type { DamageSource } from '../world/living.ts'
import { Player } from '../world/player.ts'
import type { BroadcastContext } from './broadcast-action-events.ts'
import { createPlayerInfo } from './packet-fields.ts'
import { createSpawnInfo, sendGameMode, sendLevelState, sendPermissions, sendPosition } from './player-state.ts'
import { broadcast, getSessions } from './session.ts'

/** Sends joins, leaves, deaths, respawns, teleports and changes of game mode or permissions to the clients. */
export function broadcastLifecycleEvents({ world, sessions, tracker }: BroadcastContext): void {
  const broadcastMessage = (text: Text): void => {
    world.emit('log', toPlainText(text, world.version))
    broadcast(sessions, 'system_chat', { content: textToWire(text), isActionBar: false })
  }
  const respawnEntity = (entity: Entity, from: Level, keepsData: boolean): void => {
    tracker.remove(entity)
    tracker.add(entity)
    for (const session of getSessions(entity)) {
      tracker.removeSession(session)
      session.write('respawn', { worldState: createSpawnInfo(session), copyMetadata: keepsData ? 3 : 0 })
      if (from !== entity.level) session.chunkView.reset()
      sendLevelState(session)
      tracker.refresh(session)
    }
  }

  world.on('entityAdded', (entity) => {
    if (entity instanceof Player) {
      broadcastMessage({ ...translate('multiplayer.player.joined', getDisplayName(entity)), color: 'yellow' })
      broadcast([...sessions, ...getSessions(entity)], 'player_info', createPlayerInfo([entity]))
    }
    tracker.add(entity)
  })
  world.on('entityRemoved', (entity) => {
    tracker.remove(entity)
    if (!(entity instanceof Player)) return
    broadcastMessage({ ...translate('multiplayer.player.left', getDisplayName(entity)), color: 'yellow' })
    broadcast(sessions, 'player_remove', { players: [entity.uuid] })
  })
  world.on('playerDied', (player, source) => {
    const message = createDeathMessage(player, source)
    player.connection?.write('death_combat_event', { playerId: player.id, message: textToWire(message) })
    if (world.rules.showDeathMessages) broadcastMessage(message)
  })
  world.on('respawned', (player, from) => respawnEntity(player, from, false))
  world.on('teleported', (entity, from) => {
    if (from === entity.level) getSessions(entity).forEach(sendPosition)
    else respawnEntity(entity, from, true)
  })
  world.on('gameModeChanged', (player) => {
    broadcast(sessions, 'player_info', createPlayerInfo([player], { update_game_mode: true }))
    getSessions(player).forEach(sendGameMode)
  })
  world.on('cameraChanged', (player) => player.connection?.write('camera', { cameraId: (player.camera ?? player).id }))
  world.on('permissionChanged', (player) => getSessions(player).forEach(sendPermissions))
}

function createDeathMessage(player: Player, { type, cause }: DamageSource): Text {
  const id = getSyncedField(player.world.version, 'damage_type', type, 'message_id')
  return translate(`death.attack.${String(id)}`, getDisplayName(player), ...(cause ? [getDisplayName(cause)] : []))
}
