import { getSyncedId } from '../registries.ts'
import { translate } from '../syntax/text.ts'
import { textToWire } from '../text/codec.ts'
import { LEGAL_CHAT } from '../text/schema.ts'
import { getDisplayName } from '../world/display-names.ts'
import type { Player } from '../world/player.ts'
import type { Session } from './session.ts'

const MAX_CHAT_LENGTH = 256
const MAX_COMMAND_LENGTH = 32_767
/** Each message adds `cost` to the spam counter, and each tick subtracts 1. */
const SPAM = { cost: 20, threshold: 200 }

interface ChatOptions {
  commandLength: number | undefined
  onCommand: (command: string) => void
  onMessage: (message: string) => void
}

export function handleChat(session: Session, options: ChatOptions): void {
  const { player } = session
  const { onCommand, onMessage } = options
  let spamCount = 0
  session.tickTasks.push(() => (spamCount = Math.max(0, spamCount - 1)))

  const receive = (packet: string, text: string, limit: number, handle: (text: string) => void): void => {
    if (text.length > limit) {
      return session.kickWithException(
        `io.netty.handler.codec.DecoderException: Failed to decode packet 'serverbound/minecraft:${packet}'`,
      )
    }
    if (!LEGAL_CHAT.test(text)) return session.kick(translate('multiplayer.disconnect.illegal_characters'))
    handle(text)
    spamCount += SPAM.cost
    if (spamCount >= SPAM.threshold && player.permissionLevel === 0) session.kick(translate('disconnect.spam'))
  }

  const commandLength =
    options.commandLength ?? (player.world.profile === 'paper' ? MAX_CHAT_LENGTH : MAX_COMMAND_LENGTH)
  for (const name of ['chat_command', 'chat_command_signed']) {
    session.onAction(name, ({ command }: { command: string }) => receive(name, command, commandLength, onCommand))
  }
  session.onAction('chat_message', ({ message }: { message: string }) =>
    receive('chat', message, MAX_CHAT_LENGTH, onMessage),
  )
}

/** Relays unsigned player chat, as an offline-mode server does. `globalIndex` counts the messages of each session. */
export class ChatRelay {
  readonly #messageCounts = new WeakMap<Session, number>()

  send(sessions: Iterable<Session>, sender: Player, message: string): void {
    sender.world.emit('log', `[Not Secure] <${sender.name}> ${message}`)
    for (const session of sessions) {
      const globalIndex = this.#messageCounts.get(session) ?? 0
      this.#messageCounts.set(session, globalIndex + 1)
      session.write('player_chat', {
        globalIndex,
        senderUuid: sender.uuid,
        index: 0,
        plainMessage: message,
        timestamp: BigInt(Date.now()),
        salt: 0n,
        previousMessages: [],
        filterType: 0,
        type: { chatType: getSyncedId(sender.world.version, 'chat_type', 'chat') },
        networkName: textToWire(getDisplayName(sender)),
      })
    }
  }
}
