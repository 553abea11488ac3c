import type { DiagnosticCode, Severity } from './diagnostics.ts'
import { formatSuggestion } from './suggest.ts'
import type { YamlCursor } from './yaml/yaml-cursor.ts'

/** The ids that one file defines, against which the other files' references are checked. */
export class IdRegistry {
  readonly #noun: string
  readonly #code: DiagnosticCode
  readonly #ids: ReadonlyMap<string, unknown>
  readonly #definitions: YamlCursor
  readonly #location: string

  constructor(
    noun: string,
    code: DiagnosticCode,
    ids: ReadonlyMap<string, unknown>,
    definitions: YamlCursor,
    location: string = definitions.source.name,
  ) {
    this.#location = location
    this.#noun = noun
    this.#code = code
    this.#ids = ids
    this.#definitions = definitions
  }

  /** Returns whether `id` is defined. If not, reports it at `cursor`, unless an error hid its definition. */
  checkId(id: string, cursor: YamlCursor, severity: Severity = 'error'): boolean {
    if (this.#ids.has(id)) return true
    const definition = this.#definitions.at(id)
    const mayBeHiddenByError = definition.exists || (this.#definitions.node.hasError && this.#ids.size === 0)
    if (!mayBeHiddenByError) {
      cursor.report(
        severity,
        this.#code,
        `Unknown ${this.#noun} "${id}": it is not in ${this.#location}.${formatSuggestion(id, this.#ids.keys())}`,
      )
    }
    return false
  }
}
