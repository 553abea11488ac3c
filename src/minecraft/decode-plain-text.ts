import nbt from 'prismarine-nbt'
import { getTranslations } from './registry.ts'

type PacketComponent = nbt.Tags[nbt.TagType] | string
type Translations = Readonly<Record<string, string>>

/** Returns the plain text of a text component in a packet. A translation becomes its key followed by its arguments. */
export function decodePlainText(component: PacketComponent): string {
  // The login phase still sends JSON.
  return flattenComponent(typeof component === 'string' ? JSON.parse(component) : nbt.simplify(component))
}

/**
 * Returns the English text of a command's error message, or undefined for any other message. The server wraps an error
 * in an empty red component, and translates it. Text that a player types is never translated.
 */
export function decodeCommandError(component: PacketComponent, version: string): string | undefined {
  if (typeof component === 'string') return undefined
  const node = nbt.simplify(component)
  const isError = node?.text === '' && node.color === 'red' && JSON.stringify(node).includes('"translate":"')
  return isError ? flattenComponent(node, getTranslations(version)) : undefined
}

function flattenComponent(node: unknown, translations?: Translations): string {
  if (typeof node === 'string' || typeof node === 'number') return String(node)
  const flatten = (child: unknown): string => flattenComponent(child, translations)
  if (Array.isArray(node)) return node.map(flatten).join('')
  if (typeof node !== 'object' || node === null) return ''
  // NBT lists hold one type, so a string among compounds is wrapped under the empty key.
  const { '': wrapped, text, translate, with: translationArguments, extra } = node as Record<string, unknown>
  const values = Array.isArray(translationArguments) ? translationArguments.map(flatten) : []
  const translation = typeof translate === 'string' ? formatTranslation(translate, values, translations) : undefined
  return flatten([wrapped, text, translation, extra])
}

/** Substitutes `values` for `%s` and `%1$s` in the template of `key`. Without a template, it joins them to `key`. */
function formatTranslation(key: string, values: string[], translations?: Translations): string {
  if (!translations || !Object.hasOwn(translations, key)) return [key, ...values].join(' ')
  let nextIndex = 0
  return translations[key]!.replaceAll(
    /%(?:(\d+)\$)?s/g,
    (_, position?: string) => values[position ? Number(position) - 1 : nextIndex++] ?? '',
  )
}
