import type { GameVersion } from '../game-version.ts'
import { parseId } from '../registries.ts'
import { type CommandError, createError } from './command-error.ts'
import type { Text } from './text.ts'

const UNQUOTED = /[\w.+-]*/y
const NUMBER = /[\d.-]*/y
const ID = /[a-z\d_:/.-]*/y

/** The inputs, other than the text, that affect how a command is parsed. */
export interface ParseContext {
  readonly version: GameVersion
  /** The permission level of the sender. */
  readonly level: number
}

/** A cursor over one command, with Brigadier's rules for numbers and strings. */
export class StringReader {
  readonly input: string
  readonly context: ParseContext
  readonly version: GameVersion
  cursor = 0

  constructor(input: string, context: ParseContext) {
    this.input = input
    this.context = context
    this.version = context.version
  }

  get isAtEnd(): boolean {
    return this.cursor >= this.input.length
  }

  /** The next character, or `''` at the end. */
  peek(offset = 0): string {
    return this.input.charAt(this.cursor + offset)
  }

  /** Consumes `text` if it comes next. */
  accept(text: string): boolean {
    if (!this.input.startsWith(text, this.cursor)) return false
    this.cursor += text.length
    return true
  }

  /** Like `accept`, with any spaces before and after. */
  acceptSpaced(text: string): boolean {
    const start = this.cursor
    const isAccepted = this.skipSpaces().accept(text)
    if (isAccepted) this.skipSpaces()
    else this.cursor = start
    return isAccepted
  }

  expect(text: string): void {
    if (!this.accept(text)) throw this.createError('parsing.expected', text)
  }

  skipSpaces(): this {
    while (this.peek() === ' ' || this.peek() === '\t') this.cursor++
    return this
  }

  /** Consumes and returns the match of the sticky `pattern` at the cursor. */
  match(pattern: RegExp): string {
    pattern.lastIndex = this.cursor
    if (!pattern.test(this.input)) return ''
    const start = this.cursor
    this.cursor = pattern.lastIndex
    return this.input.slice(start, this.cursor)
  }

  readUntilSpace(): string {
    return this.match(/[^ ]*/y)
  }

  readRemaining(): string {
    return this.match(/.*/sy)
  }

  readWord(): string {
    return this.match(UNQUOTED)
  }

  get isAtQuote(): boolean {
    return this.peek() === '"' || this.peek() === "'"
  }

  /** Reads a word or a quoted string. Without `readEscape`, only the backslash and the closing quote can be escaped. */
  readString(readEscape?: (reader: StringReader) => string): string {
    if (!this.isAtQuote) return this.readWord()
    const quote = this.input.charAt(this.cursor++)
    let result = ''
    for (;;) {
      result += this.match(quote === '"' ? /[^"\\]*/y : /[^'\\]*/y)
      if (this.accept(quote)) return result
      if (!this.accept('\\')) throw this.createError('parsing.quote.expected.end')
      if (this.peek() === quote || this.peek() === '\\') result += this.input.charAt(this.cursor++)
      else if (readEscape) result += readEscape(this)
      else throw this.createError('parsing.quote.escape', this.peek())
    }
  }

  readInt(): number {
    const text = this.match(NUMBER)
    if (text === '') throw this.createError('parsing.int.expected')
    if (!/^-?\d+$/.test(text) || Number(text) !== (Number(text) | 0))
      throw this.createError('parsing.int.invalid', text)
    return Number(text) | 0
  }

  readDouble(): number {
    const text = this.match(NUMBER)
    if (text === '') throw this.createError('parsing.double.expected')
    if (Number.isNaN(Number(text))) throw this.createError('parsing.double.invalid', text)
    return Number(text)
  }

  readBoolean(): boolean {
    const text = this.readString()
    if (text === 'true' || text === 'false') return text === 'true'
    throw text === '' ? this.createError('parsing.bool.expected') : this.createError('parsing.bool.invalid', text)
  }

  /** A resource location, returned with its namespace. */
  readId(): string {
    const id = parseId(this.match(ID))
    if (id === undefined) throw this.createError('argument.id.invalid')
    return id
  }

  createError(key: string, ...values: (Text | number)[]): CommandError {
    const error = createError(key, ...values)
    error.position = { input: this.input, cursor: this.cursor }
    return error
  }
}

/** Parses `text` with `read`, and fails if input remains. */
export function parseAll<T>(text: string, context: ParseContext, read: (reader: StringReader) => T): T {
  const reader = new StringReader(text, context)
  const value = read(reader)
  if (!reader.skipSpaces().isAtEnd) throw reader.createError('argument.nbt.trailing')
  return value
}
