import type { GameVersion } from '../game-version.ts'

/** A text component, in the shape that the server's version writes it. */
export type Text = string | TextNode

export interface TextNode {
  text?: string
  translate?: string
  fallback?: string
  with?: Text[]
  score?: { name: string; objective: string }
  selector?: string
  nbt?: string
  storage?: string
  entity?: string
  interpret?: boolean
  plain?: boolean
  separator?: Text
  extra?: Text[]
  [style: string]: unknown
}

export function translate(key: string, ...values: (Text | number)[]): TextNode {
  if (values.length === 0) return { translate: key }
  return { translate: key, with: values.map((value) => (typeof value === 'number' ? String(value) : value)) }
}

export function append(parent: Text, children: readonly Text[]): Text {
  if (children.length === 0) return parent
  const node = typeof parent === 'string' ? { text: parent } : parent
  return { ...node, extra: [...(node.extra ?? []), ...children] }
}

export function joinTexts(texts: readonly Text[], separator: Text = { text: ', ', color: 'gray' }): Text {
  if (texts.length <= 1) return texts[0] ?? ''
  return append('', texts.flatMap((text) => [separator, text]).slice(1))
}

export function wrapInBrackets(text: Text): TextNode {
  return translate('chat.square_brackets', text)
}

/** The text without its styles, in English, as the console and RCON show it. */
export function toPlainText(text: Text, version: GameVersion): string {
  if (typeof text === 'string') return text
  const children = (text.extra ?? []).map((child) => toPlainText(child, version)).join('')
  if (text.translate === undefined) return (text.text ?? '') + children
  const pattern = version.data.language[text.translate] ?? text.fallback ?? text.translate
  let nextIndex = 0
  const filled = pattern.replaceAll(/%(?:(\d+)\$)?([s%])/g, (_match, position?: string, kind?: string) =>
    kind === '%' ? '%' : toPlainText(text.with?.[position ? Number(position) - 1 : nextIndex++] ?? '', version),
  )
  return filled + children
}
