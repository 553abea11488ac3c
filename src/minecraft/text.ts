import { escapeForbidden } from './characters.ts'
import type { Dialect } from './dialect.ts'
import { type Compound, type Snbt, writeSnbt } from './snbt.ts'
import { type Click, DECORATIONS, type Span, toSpans, type Style, type Text } from './spans.ts'

export { joinText, toPlainText, type Span, toSpans, type Text } from './spans.ts'

/** The styles that a child component can replace but not unset, unlike decorations. */
const NON_RESETTABLE_STYLES = ['color', 'click', 'hover'] as const
const STYLES = [...DECORATIONS, ...NON_RESETTABLE_STYLES]

const CLICK_FIELDS = {
  run_command: 'command',
  suggest_command: 'command',
  open_url: 'url',
  copy_to_clipboard: 'value',
}

/** Serializes `text` as the argument of a command such as `tellraw`, with no forbidden characters. */
export function writeText(text: Text, dialect: Dialect): string {
  const data = createComponent(text, dialect)
  return dialect.snbtText ? writeSnbt(data, dialect) : escapeForbidden(JSON.stringify(data))
}

/** Converts `text` to an NBT value, such as an item's name. */
export function createTextTag(text: Text, dialect: Dialect): Snbt {
  return dialect.snbtText ? createComponent(text, dialect) : writeText(text, dialect)
}

/** Builds a text component in which each child sets only the styles that it does not inherit. */
function createComponent(text: Text, dialect: Dialect): Snbt {
  const spans = mergeAdjacentSpans(toSpans(text))
  const [first = { text: '' }, ...others] = spans
  const canFirstBeRoot = NON_RESETTABLE_STYLES.every((key) => !first[key] || others.every((span) => span[key]))
  const [root, children] = canFirstBeRoot ? [first, others] : [{ text: '', ...getSharedStyle(first, others) }, spans]

  const head = createSpanComponent(root, {}, dialect)
  const extra = children.map((child) => createSpanComponent(child, root, dialect))
  if (extra.length === 0) return head
  return typeof head === 'string' ? [head, ...extra] : { ...head, extra }
}

function mergeAdjacentSpans(spans: readonly Span[]): Span[] {
  const merged: Span[] = []
  for (const span of spans) {
    const last = merged.at(-1)
    if (last && 'text' in last && 'text' in span && STYLES.every((key) => last[key] === span[key])) {
      last.text += span.text
    } else merged.push(span)
  }
  return merged
}

function getSharedStyle(first: Style, others: readonly Style[]): Style {
  const shared = STYLES.filter((key) => others.every((span) => span[key] === first[key]))
  return Object.fromEntries(shared.map((key) => [key, first[key]]))
}

function createSpanComponent(span: Span, parent: Style, dialect: Dialect): string | Compound {
  const style: Record<string, Snbt> = {}
  if (span.color && span.color !== parent.color) style.color = span.color
  for (const decoration of DECORATIONS) {
    const value = span[decoration] ?? (parent[decoration] ? false : undefined)
    if (value !== undefined && value !== parent[decoration]) style[decoration] = value
  }
  if (span.click && span.click !== parent.click) Object.assign(style, createClickEvent(span.click, dialect))
  if (span.hover && span.hover !== parent.hover) Object.assign(style, createHoverEvent(span.hover, dialect))

  if ('text' in span && Object.keys(style).length === 0) return span.text
  return { ...createContentFields(span, dialect), ...style }
}

function createContentFields(span: Span, dialect: Dialect): Compound {
  if ('text' in span) return { text: span.text }
  if ('score' in span) return { score: span.score }
  if ('selector' in span) return { selector: span.selector }
  if ('translate' in span) {
    return { translate: span.translate, with: span.with?.map((part) => createComponent(part, dialect)) }
  }
  return {
    nbt: span.nbt,
    ...('storage' in span ? { storage: span.storage } : { entity: span.entity }),
    ...(span.interpret ? { interpret: true } : dialect.prettyNbtText && { plain: true }),
    separator: span.separator === undefined ? undefined : createComponent(span.separator, dialect),
  }
}

function createClickEvent({ action, value }: Click, dialect: Dialect): Compound {
  return dialect.snbtText
    ? { click_event: { action, [CLICK_FIELDS[action]]: value } }
    : { clickEvent: { action, value } }
}

function createHoverEvent(text: Text, dialect: Dialect): Compound {
  const data = createComponent(text, dialect)
  return dialect.snbtText
    ? { hover_event: { action: 'show_text', value: data } }
    : { hoverEvent: { action: 'show_text', contents: data } }
}
