import type { CommandError } from '../syntax/command-error.ts'
import { append, joinTexts, type Text, toPlainText, translate } from '../syntax/text.ts'
import { textToWire } from '../text/codec.ts'
import { getDisplayName } from '../world/display-names.ts'
import type { Entity } from '../world/entity.ts'
import { Player } from '../world/player.ts'
import type { World } from '../world/world.ts'
import type { Output } from './command-source.ts'

/** Binary NBT stores the length of a string in 16 bits. */
const MAX_STRING_BYTES = 65_535
const CONTEXT_LENGTH = 10

export function sendText(player: Player, text: Text): void {
  if (!player.connection) return
  const content = fitsInPacket(text)
    ? text
    : {
        ...translate('multiplayer.message_not_delivered', toPlainText(text, player.world.version).slice(0, 256)),
        color: 'red',
      }
  player.connection.write('system_chat', { content: textToWire(content), isActionBar: false })
}

function fitsInPacket(text: Text): boolean {
  if (typeof text === 'string') return Buffer.byteLength(text) <= MAX_STRING_BYTES
  return [text.text ?? '', ...(text.with ?? []), ...(text.extra ?? [])].every(fitsInPacket)
}

/**
 * Routes feedback according to the game rules. A string `sender` (the console or RCON) always receives its feedback.
 */
export function createOutput(world: World, sender: Player | string, message: (text: Text) => void): Output {
  const reply = (text: Text): void => {
    if (world.rules.sendCommandFeedback || !(sender instanceof Player)) message(text)
  }
  return {
    message,
    reply,
    failure: (text) => message({ text: '', color: 'red', extra: [text] }),
    broadcast(text) {
      reply(text)
      const name = sender instanceof Player ? getDisplayName(sender) : sender
      const notice = { ...translate('chat.type.admin', name, text), color: 'gray', italic: true }
      for (const player of world.rules.sendCommandFeedback ? world.players : []) {
        if (player !== sender && player.permissionLevel > 0) sendText(player, notice)
      }
      if (sender !== 'Server' && world.rules.logAdminCommands) world.emit('log', toPlainText(notice, world.version))
    },
  }
}

/** Reports the error message, then the input around the cursor followed by `<--[HERE]`. */
export function reportSyntaxError(output: Output, { text, position }: CommandError): void {
  output.failure(text)
  if (!position) return
  const { input, cursor } = position
  const before = (cursor > CONTEXT_LENGTH ? '...' : '') + input.slice(Math.max(0, cursor - CONTEXT_LENGTH), cursor)
  const here = { ...translate('command.context.here'), color: 'red', italic: true }
  output.failure(
    append({ text: '', color: 'gray' }, [before, { text: input.slice(cursor), color: 'red', underlined: true }, here]),
  )
}

/** Translates `key.success` with the count and the list of `names`, or `emptyKey` if there are none. */
export function formatList(key: string, names: readonly Text[], emptyKey = `${key}.empty`): Text {
  return names.length > 0 ? translate(`${key}.success`, names.length, joinTexts(names)) : translate(emptyKey)
}

/** Translates `key.single` with the name of the only target, or `key.multiple` with the number of targets. */
export function formatTargets(
  key: string,
  targets: readonly Entity[],
  before: (Text | number)[] = [],
  after: (Text | number)[] = [],
): Text {
  const [first] = targets
  return first && targets.length === 1
    ? translate(`${key}.single`, ...before, getDisplayName(first), ...after)
    : translate(`${key}.multiple`, ...before, targets.length, ...after)
}
