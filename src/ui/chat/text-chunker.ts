import type { CommandChannel } from '../../connection/command-channel.ts'
import { type Snbt, writeSnbt } from '../../minecraft/snbt.ts'
import { splitIntoCharacters } from '../../minecraft/spans.ts'
import { type Span, toSpans, type Text, createTextTag, writeText } from '../../minecraft/text.ts'
import { CHAT } from '../../minecraft/world-names.ts'

/** The longest storage key that a text uses. Length checks assume it. */
const LONGEST_KEY = `${CHAT.root}.zzz`

type CommandLimits = Pick<CommandChannel, 'dialect' | 'canSend'>

/**
 * Returns the commands that run `prefix` (such as `tellraw Alex`) with `text` of any length. Text that exceeds one
 * command is written to storage in chunks, which the last command references. Send them with no other text between.
 */
export function createTextCommands(prefix: string, text: Text, limits: CommandLimits): string[] {
  const spans = recolorSpaces(text)
  const singleCommand = `${prefix} ${writeText(spans, limits.dialect)}`
  if (limits.canSend(singleCommand)) return [singleCommand]
  const chunker = new TextChunker(limits)
  const reference = chunker.storeSpans(spans)
  return [...chunker.commands, `${prefix} ${writeText(reference, limits.dialect)}`]
}

class TextChunker {
  readonly commands: string[] = []
  readonly #limits: CommandLimits
  #keyCount = 0

  constructor(limits: CommandLimits) {
    this.#limits = limits
  }

  /** Appends the commands that write `spans` to storage, and returns an NBT span that references them. */
  storeSpans(spans: Span[]): Span {
    const { dialect } = this.#limits
    const chunks = this.#splitSpans(spans).map((chunk) => createTextTag(chunk, dialect))
    const key = `${CHAT.root}.${(this.#keyCount++).toString(36)}`
    const reference = { storage: CHAT.storage, interpret: true }
    if (chunks.length === 1) {
      this.commands.push(...chunks.map((chunk) => this.#createWriteCommand(key, 'set', chunk)))
      return { ...reference, nbt: key }
    }
    // The other elements inherit the first element's style, so the first element is empty.
    const list = [createTextTag('', dialect), ...chunks]
    const initialCount = this.#limits.canSend(this.#createWriteCommand(key, 'set', list.slice(0, 2))) ? 2 : 1
    this.commands.push(
      this.#createWriteCommand(key, 'set', list.slice(0, initialCount)),
      ...list.slice(initialCount).map((chunk) => this.#createWriteCommand(key, 'append', chunk)),
    )
    return { ...reference, nbt: `${key}[]`, separator: '' }
  }

  /** Splits `spans` into chunks that each fit one command. */
  #splitSpans(spans: Span[]): Span[][] {
    if (this.#fitsOneCommand(spans)) return [spans]
    const groups = groupByEvents(spans)
    if (groups.length > 1) return this.#mergeChunks(groups.flatMap((group) => this.#splitSpans(group)))

    const { click, hover } = spans[0] ?? {}
    if (click) {
      const label = this.storeSpans(spans.map((span) => ({ ...span, click: undefined })))
      // If the click event alone exceeds a command, the label is shown without it.
      return [[this.#fitsOneCommand([{ ...label, click }]) ? { ...label, click } : label]]
    }
    if (hover) {
      const hoverReference = this.storeSpans(recolorSpaces(hover))
      const inline = spans.map((span) => ({ ...span, hover: hoverReference }))
      if (this.#fitsOneCommand(inline)) return [inline]
      return [[{ ...this.storeSpans(spans.map((span) => ({ ...span, hover: undefined }))), hover: hoverReference }]]
    }
    const parts = spans.length > 1 ? spans : splitIntoCharacters(spans)
    if (parts.length <= 1) return []
    const middle = Math.ceil(parts.length / 2)
    return this.#mergeChunks([...this.#splitSpans(parts.slice(0, middle)), ...this.#splitSpans(parts.slice(middle))])
  }

  #mergeChunks(chunks: Span[][]): Span[][] {
    const merged: Span[][] = []
    for (const chunk of chunks) {
      const last = merged.at(-1)
      if (last && this.#fitsOneCommand([...last, ...chunk])) last.push(...chunk)
      else merged.push([...chunk])
    }
    return merged
  }

  #fitsOneCommand(spans: Span[]): boolean {
    return this.#limits.canSend(
      this.#createWriteCommand(LONGEST_KEY, 'append', createTextTag(spans, this.#limits.dialect)),
    )
  }

  #createWriteCommand(key: string, operation: 'set' | 'append', value: Snbt): string {
    return `data modify storage ${CHAT.storage} ${key} ${operation} value ${writeSnbt(value, this.#limits.dialect)}`
  }
}

/** Gives each blank span the color of the previous span, so that the two serialize as one shorter span. */
function recolorSpaces(text: Text): Span[] {
  const spans = toSpans(text)
  for (const [index, span] of spans.entries()) {
    const isBlank = 'text' in span && span.text.trim() === '' && !span.underlined && !span.strikethrough
    const previous = spans[index - 1]
    if (isBlank && previous && previous.click === span.click) span.color = previous.color
  }
  return spans
}

/** Groups adjacent spans that have the same click and hover events, so that each event is stored once. */
function groupByEvents(spans: readonly Span[]): Span[][] {
  const groups: Span[][] = []
  for (const span of spans) {
    const group = groups.at(-1)
    if (group?.[0] && group[0].click === span.click && group[0].hover === span.hover) group.push(span)
    else groups.push([span])
  }
  return groups
}
