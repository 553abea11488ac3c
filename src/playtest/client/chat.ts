import { createRequire } from 'node:module'
import type { Bot } from 'mineflayer'
import type loadChat from 'prismarine-chat'
import type { ChatMessage } from 'prismarine-chat'

// The package's types declare a default export that its CommonJS does not have.
const loadChatMessageClass: typeof loadChat.default = createRequire(import.meta.url)('prismarine-chat')
const chatMessageClasses = new WeakMap<Bot, typeof ChatMessage>()

export interface ChatLink {
  label: string
  /** The command, without its leading slash. */
  command: string
}

/** A chat message, as the client received it. */
export interface ChatLine {
  text: string
  /** The text with ANSI colour codes. */
  ansi: string
  links: ChatLink[]
}

interface Component {
  clickEvent?: { action: string; value: string }
  click_event?: { action: string; command: string }
}

/** Parses a text component in its network format. */
export function readText(bot: Bot, component: unknown): ChatMessage {
  return chatMessageClasses
    .getOrInsertComputed(bot, () => loadChatMessageClass(bot.registry as never))
    .fromNotch(component as string)
}

export function readLine(message: ChatMessage): ChatLine {
  return { text: message.toString(), ansi: message.toAnsi(), links: extractLinks(message) }
}

/** Whether the line is the server's confirmation of a `/trigger`, which arrives before the controller's response. */
export function isTriggerEcho({ text }: ChatLine): boolean {
  return text.startsWith('Triggered [')
}

function extractLinks(message: ChatMessage): ChatLink[] {
  const { clickEvent, click_event }: Component = message.json
  if ((clickEvent ?? click_event)?.action !== 'run_command') return (message.extra ?? []).flatMap(extractLinks)
  const command = clickEvent?.value ?? click_event?.command ?? ''
  return [{ label: message.toString(), command: command.replace(/^\//, '') }]
}
