import type { Bot } from 'mineflayer'
import type { ChatMessage } from 'prismarine-chat'
import { type NBT, simplify } from 'prismarine-nbt'
import { type ChatLine, readText } from './chat.ts'

interface DialogFields {
  title: unknown
  body?: BodyFields | BodyFields[]
  actions?: { label: unknown; action?: { command?: string } }[]
}

interface BodyFields {
  contents?: unknown
}

/**
 * Converts the NBT of a `show_dialog` packet to one message: the title, the text bodies, and a line of buttons. Like
 * Geyser, it omits item bodies.
 */
export function readDialog(bot: Bot, data: NBT): ChatLine {
  const { title, body = [], actions = [] }: DialogFields = simplify(data)
  const parseText = (component: unknown): ChatMessage => readText(bot, JSON.stringify(component, unwrapListElement))
  const texts = [title, ...[body].flat().flatMap(({ contents }) => contents ?? [])].map(parseText)
  const labels = actions.map(({ label }) => parseText(label))
  const formatLines = (format: (message: ChatMessage) => string): string =>
    [...texts.map(format), labels.map(format).join(' ')].join('\n')
  return {
    text: formatLines((message) => message.toString()),
    ansi: formatLines((message) => message.toAnsi()),
    links: actions.flatMap(({ action }, index) =>
      action?.command ? { label: labels[index]!.toString(), command: action.command.replace(/^\//, '') } : [],
    ),
  }
}

/** NBT wraps each element of a list of mixed types in a compound with an empty key. */
function unwrapListElement(_key: string, value: unknown): unknown {
  return typeof value === 'object' && value !== null && '' in value ? value[''] : value
}
