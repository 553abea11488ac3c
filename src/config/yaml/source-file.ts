import { LineCounter } from 'yaml'
import type { Diagnostic, DiagnosticCode, Severity } from '../diagnostics.ts'

const MAX_SOURCE_LINE_LENGTH = 240
const MAX_MESSAGE_LENGTH = 1200
/** Matches a key whose value may contain a password. It is redacted, because diagnostics are copied into bug reports. */
const SECRET_VALUE = /((?:password(?:-variable)?|login|command)["']?\s*:).+/i

/** The text of one file, and the list to which its diagnostics are added. */
export class SourceFile {
  readonly name: string
  readonly text: string
  readonly #diagnostics: Diagnostic[]
  #lineCounter?: LineCounter

  constructor(name: string, text: string, diagnostics: Diagnostic[]) {
    this.name = name
    this.text = text
    this.#diagnostics = diagnostics
  }

  getPosition(offset: number): { line: number; column: number } {
    if (!this.#lineCounter) {
      this.#lineCounter = new LineCounter()
      this.#lineCounter.addNewLine(0)
      for (const { index } of this.text.matchAll(/\n/g)) this.#lineCounter.addNewLine(index + 1)
    }
    const { line, col } = this.#lineCounter.linePos(offset)
    return { line, column: col }
  }

  /** Returns the line that contains `offset`, truncated to `MAX_SOURCE_LINE_LENGTH`. */
  getLine(offset: number): string {
    const start = offset - this.getPosition(offset).column + 1
    return this.text.slice(start, start + MAX_SOURCE_LINE_LENGTH).split(/\r?\n/, 1)[0] ?? ''
  }

  /** Returns undefined, so that a caller can report and return in one statement. */
  report(offset: number, severity: Severity, code: DiagnosticCode, message: string): undefined {
    this.#diagnostics.push({
      severity,
      code,
      file: this.name,
      ...this.getPosition(offset),
      message: message.length > MAX_MESSAGE_LENGTH ? `${message.slice(0, MAX_MESSAGE_LENGTH)}…` : message,
      source: this.getLine(offset).replace(SECRET_VALUE, '$1 …'),
    })
  }
}
