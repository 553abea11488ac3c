export const DECORATIONS = ['bold', 'italic', 'underlined', 'strikethrough', 'obfuscated'] as const

export interface Click {
  action: 'run_command' | 'suggest_command' | 'open_url' | 'copy_to_clipboard'
  /** A command includes its slash. */
  value: string
}

export interface Style extends Partial<Record<(typeof DECORATIONS)[number], boolean>> {
  /** A name such as `dark_red`, or `#rrggbb`. */
  color?: string
  click?: Click
  hover?: Text
}

export type Content =
  | { text: string }
  | { translate: string; with?: readonly Text[] }
  | { score: { name: string; objective: string } }
  | { selector: string }
  | ({ nbt: string; interpret?: boolean; separator?: Text } & ({ storage: string } | { entity: string }))

export type Span = Content & Style

/** Version-independent text. A list is concatenated: unlike in Minecraft, no part inherits from the first. */
export type Text = string | Span | readonly Text[]

/** Flattens `text` to its non-empty spans, applying `defaults` to the style fields that a span does not set. */
export function toSpans(text: Text, defaults: Style = {}): Span[] {
  if (typeof text === 'string') return text ? [{ ...defaults, text }] : []
  if (Array.isArray(text)) return text.flatMap((part: Text) => toSpans(part, defaults))
  const span = text as Span
  return 'text' in span && !span.text ? [] : [{ ...defaults, ...span }]
}

/** Joins the parts that are not empty. */
export function joinText(parts: readonly Text[], separator: string): Text[] {
  return parts
    .filter((part) => toSpans(part).length > 0)
    .flatMap((part, index) => (index > 0 ? [separator, part] : [part]))
}

/** Returns the literal text, without styles and without the parts that the server or the client resolves. */
export function toPlainText(text: Text): string {
  return toSpans(text)
    .map((span) => ('text' in span ? span.text : ''))
    .join('')
}

let segmenter: Intl.Segmenter | undefined

/** Returns one span per grapheme, so that accented letters and emoji are not split. */
export function splitIntoCharacters(text: Text): Span[] {
  return toSpans(text).flatMap((span): Span[] =>
    'text' in span ? splitGraphemes(span.text).map((character) => ({ ...span, text: character })) : [span],
  )
}

function splitGraphemes(text: string): string[] {
  // The segmenter is slow, and ASCII text does not need it.
  if (text.length === 1 || /^[ -~]*$/.test(text)) return text.split('')
  segmenter ??= new Intl.Segmenter('en', { granularity: 'grapheme' })
  return Array.from(segmenter.segment(text), ({ segment }) => segment)
}

/** Breaks text into lines of at most `width` characters: at line breaks, at spaces, and inside longer words. */
export function wrapText(text: Text, width: number): Span[][] {
  const lines: Span[][] = []
  let line: Span[] = []
  for (const character of splitIntoCharacters(text)) {
    const grapheme = toPlainText(character)
    const isFull = line.length >= Math.max(1, width)
    if (grapheme.endsWith('\n') || (isFull && grapheme === ' ')) {
      lines.push(line)
      line = []
      continue
    }
    if (isFull) {
      const spaceIndex = line.findLastIndex((span) => toPlainText(span) === ' ')
      lines.push(spaceIndex < 0 ? line : line.slice(0, spaceIndex))
      line = spaceIndex < 0 ? [] : line.slice(spaceIndex + 1)
    }
    if (grapheme !== ' ' || line.length > 0 || width === Infinity) line.push(character)
  }
  return line.length > 0 || lines.length === 0 ? [...lines, line] : lines
}
