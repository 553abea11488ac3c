import { createSoundEffect, toCoordinates } from '../../network/packet-fields.ts'
import { stripNamespace } from '../../registries.ts'
import { createError, createUnsupportedError } from '../../syntax/command-error.ts'
import { translate } from '../../syntax/text.ts'
import { Player } from '../../world/player.ts'
import { boundedDouble, boundedInt, id, oneOf, resource } from '../arguments/basic.ts'
import { players } from '../arguments/entity.ts'
import { exactPoint, point } from '../arguments/position.ts'
import type { CommandSource } from '../command-source.ts'
import { formatTargets } from '../feedback.ts'
import { type Argument, command, OPTIONAL } from '../tree/grammar.ts'

const PARTICLES_WITH_OPTIONS =
  /^(?:block.*|(?:falling_)?dust|dust_(?:color_transition|pillar)|entity_effect|item|sculk_charge|shriek|vibration|trail|tinted_leaves)$/
const PARTICLES_WITH_OPTIONS_SINCE_1_21_9 = /^(?:dragon_breath|effect|instant_effect|flash)$/

const particleName = resource('particle_type')

const particle: Argument<string> = (reader) => {
  const name = particleName(reader)
  if (
    PARTICLES_WITH_OPTIONS.test(name) ||
    (reader.version.isAtLeast('1.21.9') && PARTICLES_WITH_OPTIONS_SINCE_1_21_9.test(name))
  ) {
    throw createUnsupportedError('particles that take options')
  }
  return name
}

export const particleCommands = [
  command(['particle', particle, OPTIONAL, point], (source, name, getPosition) =>
    showParticle(source, name, getPosition),
  ),
  command(
    [
      'particle',
      particle,
      point,
      exactPoint,
      boundedDouble(0),
      boundedInt(0),
      OPTIONAL,
      oneOf(['force', 'normal']),
      players,
    ],
    (source, name, getPosition, spread, speed, amount, mode, viewers) =>
      showParticle(source, name, getPosition, {
        spread: spread(source).toArray(),
        speed,
        amount,
        force: mode === 'force',
        viewers: viewers?.(source),
      }),
  ),
]

function showParticle(
  source: CommandSource,
  type: string,
  getPosition: ReturnType<typeof point> | undefined,
  { spread = [0, 0, 0], speed = 0, amount = 0, force = false, viewers = source.context.world.players } = {},
): number {
  const position = getPosition?.(source) ?? source.position
  const recipients = viewers.filter(
    (player) => player.level === source.level && player.position.distanceTo(position) < (force ? 512 : 32),
  )
  if (recipients.length === 0) throw createError('commands.particle.failed')
  const [offsetX, offsetY, offsetZ] = spread
  const params = {
    longDistance: force,
    alwaysShow: false,
    ...toCoordinates(position),
    offsetX,
    offsetY,
    offsetZ,
    velocityOffset: speed,
    amount,
    particle: { type },
  }
  for (const player of recipients) player.connection?.write('world_particles', params)
  source.output?.broadcast(translate('commands.particle.success', `minecraft:${type}`))
  return recipients.length
}

const soundCategory = oneOf('master music record weather block hostile neutral player ambient voice'.split(' '))

export const soundCommands = [
  command(
    [
      'playsound',
      id,
      OPTIONAL,
      soundCategory,
      players,
      point,
      boundedDouble(0),
      boundedDouble(0, 2),
      boundedDouble(0, 1),
    ],
    (source, name, category = 'master', targets, getPosition, volume = 1, pitch = 1, minimumVolume = 0) => {
      const position = getPosition?.(source) ?? source.position
      const isInRange = (player: Player): boolean => player.position.distanceTo(position) <= 16 * Math.max(1, volume)
      const selected = targets?.(source) ?? (source.entity instanceof Player ? [source.entity] : [])
      const recipients = selected.filter(
        (player) => player.level === source.level && (minimumVolume > 0 || isInRange(player)),
      )
      if (recipients.length === 0) throw createError('commands.playsound.failed')
      for (const player of recipients) {
        const playback = isInRange(player) ? { position, volume } : { position: player.position, volume: minimumVolume }
        const sound = createSoundEffect(source.context.version, {
          name: stripNamespace(name),
          category,
          pitch,
          ...playback,
        })
        if (sound) player.connection?.write('sound_effect', sound)
      }
      source.output?.broadcast(formatTargets('commands.playsound.success', recipients, [name]))
      return recipients.length
    },
  ),
]
