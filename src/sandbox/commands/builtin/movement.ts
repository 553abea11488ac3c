import { type Destination, setGameMode, spectate, teleport } from '../../gameplay/teleport.ts'
import { createError } from '../../syntax/command-error.ts'
import { translate } from '../../syntax/text.ts'
import { getDisplayName } from '../../world/display-names.ts'
import type { Entity } from '../../world/entity.ts'
import { GAME_MODES } from '../../world/player.ts'
import { oneOf } from '../arguments/basic.ts'
import { entities, entity, player, players } from '../arguments/entity.ts'
import { point, rotation } from '../arguments/position.ts'
import { type CommandSource, requireEntity, requirePlayer } from '../command-source.ts'
import { formatTargets, sendText } from '../feedback.ts'
import { command, OPTIONAL } from '../tree/grammar.ts'

const MAX_COORDINATE = 30_000_000

function teleportToEntity(source: CommandSource, subjects: Entity[], destination: Entity): number {
  for (const subject of subjects) teleport(subject, destination)
  source.output?.broadcast(
    formatTargets('commands.teleport.success.entity', subjects, [], [getDisplayName(destination)]),
  )
  return subjects.length
}

function teleportToPosition(source: CommandSource, subjects: Entity[], destination: Destination): number {
  const coordinates = destination.position.toArray()
  if (coordinates.some((value) => Math.abs(value) >= MAX_COORDINATE))
    throw createError('commands.teleport.invalidPosition')
  for (const subject of subjects) teleport(subject, { ...destination, level: source.level })
  const formatted = coordinates.map((value) => value.toFixed(6))
  source.output?.broadcast(formatTargets('commands.teleport.success.location', subjects, [], formatted))
  return subjects.length
}

export const movementCommands = [
  ...['teleport', 'tp'].flatMap((name) => [
    command([name, point], (source, getPosition) =>
      teleportToPosition(source, [requireEntity(source)], { position: getPosition(source) }),
    ),
    command([name, entity], (source, destination) =>
      teleportToEntity(source, [requireEntity(source)], destination(source)),
    ),
    command([name, entities, point, OPTIONAL, rotation], (source, targets, getPosition, angles) =>
      teleportToPosition(source, targets(source), { position: getPosition(source), ...angles?.(source) }),
    ),
    command([name, entities, entity], (source, targets, destination) =>
      teleportToEntity(source, targets(source), destination(source)),
    ),
  ]),
  command(['gamemode', oneOf(GAME_MODES, 'argument.gamemode.invalid'), OPTIONAL, players], (source, mode, targets) => {
    const changed = (targets?.(source) ?? [requirePlayer(source)]).filter((target) => setGameMode(target, mode))
    const modeName = translate(`gameMode.${mode}`)
    for (const target of changed) {
      const isSelf = target === source.entity
      if (!isSelf && source.context.world.rules.sendCommandFeedback)
        sendText(target, translate('gameMode.changed', modeName))
      source.output?.broadcast(
        isSelf
          ? translate('commands.gamemode.success.self', modeName)
          : translate('commands.gamemode.success.other', getDisplayName(target), modeName),
      )
    }
    return changed.length
  }),
  command(['spectate', OPTIONAL, entity, player], (source, target, getSpectator) => {
    const [camera, spectator] = [target?.(source), getSpectator?.(source) ?? requirePlayer(source)]
    if (camera === spectator) throw createError('commands.spectate.self')
    if (!spectator.isSpectator) throw createError('commands.spectate.not_spectator', getDisplayName(spectator))
    spectate(spectator, camera)
    source.output?.reply(
      camera
        ? translate('commands.spectate.success.started', getDisplayName(camera))
        : translate('commands.spectate.success.stopped'),
    )
    return 1
  }),
]
