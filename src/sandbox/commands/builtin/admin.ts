import { createError } from '../../syntax/command-error.ts'
import { joinTexts, type Text, translate } from '../../syntax/text.ts'
import { getDisplayName } from '../../world/display-names.ts'
import type { Player } from '../../world/player.ts'
import type { World } from '../../world/world.ts'
import { greedy } from '../arguments/basic.ts'
import { players, profiles } from '../arguments/entity.ts'
import { command, OPTIONAL, type Syntax } from '../tree/grammar.ts'

function defineListCommand(literals: string, formatPlayer: (player: Player) => Text): Syntax {
  return command([literals], ({ context: { world }, output }) => {
    const names = joinTexts(world.players.map(formatPlayer))
    output?.reply(translate('commands.list.players', world.players.length, world.maxPlayers, names))
    return world.players.length
  })
}

/** Defines a command that calls `change` for each player name, and fails if no call returns true. */
function defineProfileCommand(literals: string, change: (world: World, name: string) => boolean): Syntax {
  const key = `commands.${literals.replace(' ', '.')}`
  return command([literals, profiles], (source, names) => {
    const { world } = source.context
    const changed = names(source)
      .map((name) => world.userCache.resolveName(name))
      .filter((name) => change(world, name))
    if (changed.length === 0) throw createError(`${key}.failed`)
    for (const name of changed) source.output?.broadcast(translate(`${key}.success`, name))
    return changed.length
  })
}

function defineWhitelistToggle(enabled: boolean): Syntax {
  return command([enabled ? 'whitelist on' : 'whitelist off'], ({ context: { world }, output }) => {
    if (world.enforcesWhitelist === enabled) throw createError(`commands.whitelist.already${enabled ? 'On' : 'Off'}`)
    world.enforcesWhitelist = enabled
    output?.broadcast(translate(`commands.whitelist.${enabled ? 'enabled' : 'disabled'}`))
    return 1
  })
}

export const publicCommands = [
  defineListCommand('list', getDisplayName),
  defineListCommand('list uuids', ({ name, uuid }) => translate('commands.list.nameAndId', name, uuid)),
]

export const adminCommands = [
  defineProfileCommand('op', (world, name) => world.setOperator(name, true)),
  defineProfileCommand('deop', (world, name) => world.setOperator(name, false)),
  defineProfileCommand(
    'whitelist add',
    ({ whitelist, userCache }, name) => whitelist.size < whitelist.add(userCache.getAccountKey(name)).size,
  ),
  defineProfileCommand('whitelist remove', ({ whitelist, userCache }, name) =>
    whitelist.delete(userCache.getAccountKey(name)),
  ),
  defineWhitelistToggle(true),
  defineWhitelistToggle(false),
  command(['whitelist list'], ({ context, output }) => {
    const names = [...context.world.whitelist]
    if (names.length === 0) output?.reply(translate('commands.whitelist.none'))
    else output?.reply(translate('commands.whitelist.list', names.length, names.join(', ')))
    return names.length
  }),
  command(['kick', players, OPTIONAL, greedy], (source, targets, message) => {
    const reason = message ?? translate('multiplayer.disconnect.kicked')
    const kicked = targets(source)
    for (const player of kicked) {
      player.connection?.kick(reason)
      source.output?.broadcast(translate('commands.kick.success', getDisplayName(player), reason))
    }
    return kicked.length
  }),
]

export const ownerCommands = [
  command(['save-all', OPTIONAL, 'flush'], ({ context, output }) => {
    output?.reply(translate('commands.save.saving'))
    context.saveAll()
    output?.broadcast(translate('commands.save.success'))
    return 1
  }),
]
