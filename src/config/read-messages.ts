import { parseMiniMessage } from '../minecraft/mini-message.ts'
import { toPlainText } from '../minecraft/text.ts'
import type { ConfigDirectory } from './config-directory.ts'
import { DEFAULT_MESSAGES, findSingularKey, type MessageKey, type Messages } from './messages.ts'
import { objectSchema } from './schema/collections.ts'
import { textSchema } from './schema/scalars.ts'
import { findClosest } from './suggest.ts'

export const MESSAGES_FILE = 'messages.yml'

const MESSAGE_KEYS = Object.keys(DEFAULT_MESSAGES) as MessageKey[]
const messageSchema = textSchema.optional()

export const messagesSchema = objectSchema(Object.fromEntries(MESSAGE_KEYS.map((key) => [key, messageSchema])))

export function readMessages(directory: ConfigDirectory): Messages {
  const { value, cursor } = directory.readFile(MESSAGES_FILE, messagesSchema)
  const messages = { ...DEFAULT_MESSAGES }
  for (const key of MESSAGE_KEYS) {
    const template = value[key]
    if (template === undefined || template === DEFAULT_MESSAGES[key]) continue
    const allowed = findPlaceholders(DEFAULT_MESSAGES[key])
    for (const tag of findPlaceholders(template).filter((name) => !allowed.includes(name))) {
      const suggestion = findClosest(tag, allowed)
      const hint = suggestion
        ? `Did you mean ${suggestion}?`
        : `This message can use: ${allowed.join(', ') || 'styles only'}.`
      cursor
        .at(key)
        .warn(
          'unknown-placeholder',
          `${tag} is not a style or a placeholder, so players will see it as plain text. ${hint}`,
        )
    }
    messages[key] = template
    // Otherwise a translated message would turn into English whenever its count is 1.
    const singularKey = findSingularKey(key)
    if (singularKey && (value[singularKey] ?? messages[singularKey]) === DEFAULT_MESSAGES[singularKey])
      messages[singularKey] = template
  }
  return messages
}

/** Returns the tags in `markup` that are not styles, which are the ones that parsing leaves as text. */
function findPlaceholders(markup: string): string[] {
  return [
    ...new Set(
      toPlainText(parseMiniMessage(markup.replaceAll('\\<', ''), {}))
        .toLowerCase()
        .match(/<[\w-]+>/g),
    ),
  ]
}
