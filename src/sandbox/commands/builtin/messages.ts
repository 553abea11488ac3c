import { toPlainText, translate } from '../../syntax/text.ts'
import { textToWire } from '../../text/codec.ts'
import { getDisplayName } from '../../world/display-names.ts'
import { Player } from '../../world/player.ts'
import { greedy, oneOf, ticks } from '../arguments/basic.ts'
import { players } from '../arguments/entity.ts'
import { text } from '../arguments/text.ts'
import type { CommandSource } from '../command-source.ts'
import { formatTargets, sendText } from '../feedback.ts'
import { command } from '../tree/grammar.ts'

const TITLE_PACKETS = { title: 'set_title_text', subtitle: 'set_title_subtitle', actionbar: 'action_bar' }

function sendTitle(
  source: CommandSource,
  targets: Player[],
  key: string,
  packet: string,
  createParams: (player: Player) => object,
): number {
  for (const player of targets) player.connection?.write(packet, createParams(player))
  source.output?.broadcast(formatTargets(`commands.title.${key}`, targets))
  return targets.length
}

export const messageCommands = [
  command(['tellraw', players, text], (source, targets, message) => {
    const recipients = targets(source)
    for (const player of recipients) sendText(player, message(source, player))
    return recipients.length
  }),
  command(['say', greedy], ({ context: { world }, entity, name }, message) => {
    const line = translate('chat.type.announcement', entity ? getDisplayName(entity) : name, message)
    world.emit('log', toPlainText(line, world.version))
    for (const player of world.players) sendText(player, line)
    return 1
  }),
  ...Object.entries(TITLE_PACKETS).map(([kind, packet]) =>
    command(['title', players, kind, text], (source, targets, message) =>
      sendTitle(source, targets(source), `show.${kind}`, packet, (player) => ({
        text: textToWire(message(source, player)),
      })),
    ),
  ),
  command(['title', players, oneOf(['clear', 'reset'])], (source, targets, action) =>
    sendTitle(source, targets(source), action === 'clear' ? 'cleared' : 'reset', 'clear_titles', () => ({
      reset: action === 'reset',
    })),
  ),
  command(['title', players, 'times', ticks, ticks, ticks], (source, targets, fadeIn, stay, fadeOut) =>
    sendTitle(source, targets(source), 'times', 'set_title_time', () => ({ fadeIn, stay, fadeOut })),
  ),
]
