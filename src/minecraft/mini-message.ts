import { applyColorCode, COLOR_CODE } from './color-codes.ts'
import { normalizeTagName, type TagEffect, getTagEffect, createStyleEffect } from './mini-message-tags.ts'
import { type Span, toSpans, type Style, type Text } from './spans.ts'

/** Maps a lower-case name to text, which is never parsed as markup, or to a style such as LuckyDrops' `<tc>`. */
export type Placeholders = Readonly<Record<string, Text | { style: Style }>>

const ARGUMENT = /:('(?:\\.|[^\\'])*'|"(?:\\.|[^\\"])*"|(?!['"])[^:<>]*)/g
const TAG = `<(?<closing>/?)(?<name>[!#]?[\\w-]+)(?<args>(?:${ARGUMENT.source})*)>`
const TOKEN = new RegExp(`\\\\(?<escaped>[<\\\\])|${TAG}|(?<code>${COLOR_CODE.source})|[^<\\\\&§{]+|.`, 'gis')
const STARTS_WITH_CODE = new RegExp(`^(?:${COLOR_CODE.source})`, 'i')

/** Tags nested deeper than this are literal text. */
const MAX_DEPTH = 16

/**
 * Parses MiniMessage: colours, decorations, gradients, `<click>`, `<hover>`, `<lang>`, `<newline>` and `<reset>`. An
 * unknown tag is literal text. `§` codes always apply, and `&` codes apply if `source` starts with a code.
 */
export function parseMiniMessage(source: string, placeholders: Placeholders = {}): Span[] {
  const allowsAmpersandCodes = STARTS_WITH_CODE.test(source)
  const openTags: { name: string; effect: TagEffect; outerSpans: Span[] }[] = []
  let spans: Span[] = []
  let codeStyle: Style = {}

  const appendText = (text: Text): void => void spans.push(...toSpans(text, codeStyle))
  const closeTagsToDepth = (depth: number): void => {
    for (const { effect, outerSpans } of openTags.splice(depth).reverse()) {
      for (const span of effect(spans)) outerSpans.push(span)
      spans = outerSpans
    }
  }
  const openTag = (name: string, effect: TagEffect | undefined): boolean => {
    if (!effect || openTags.length >= MAX_DEPTH) return false
    openTags.push({ name, effect, outerSpans: spans })
    spans = []
    return true
  }
  const closeTag = (name: string): boolean => {
    const depth = openTags.findLastIndex((tag) => tag.name === name)
    if (depth >= 0) closeTagsToDepth(depth)
    return depth >= 0
  }
  const applyTag = (name: string, args: string[]): boolean => {
    const parse = (inner: string): Text => parseMiniMessage(inner, placeholders)
    const value = Object.hasOwn(placeholders, name) ? placeholders[name] : undefined
    if (typeof value === 'object' && 'style' in value) return openTag(name, createStyleEffect(value.style))
    if (value !== undefined) appendText(value)
    else if (name === 'newline') appendText('\n')
    else if (name === 'lang' && args[0])
      appendText({ translate: args[0], ...(args[1] && { with: args.slice(1).map(parse) }) })
    else if (name === 'reset') {
      closeTagsToDepth(0)
      codeStyle = {}
    } else return openTag(name, getTagEffect(name, args, parse))
    return true
  }

  for (const { 0: token, groups = {} } of source.matchAll(TOKEN)) {
    const { escaped, closing, name, args = '', code } = groups
    if (code && (allowsAmpersandCodes || code.startsWith('§'))) codeStyle = applyColorCode(codeStyle, code)
    else if (!name) appendText(escaped ?? token)
    else if (!(closing ? closeTag(normalizeTagName(name)) : applyTag(normalizeTagName(name), splitArguments(args))))
      appendText(token)
  }
  closeTagsToDepth(0)
  return spans
}

function splitArguments(args: string): string[] {
  return Array.from(args.matchAll(ARGUMENT), ([, argument = '']) =>
    /^['"]/.test(argument) ? argument.slice(1, -1).replace(/\\(['"\\])/g, '$1') : argument,
  )
}
