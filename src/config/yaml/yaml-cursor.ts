import type { DiagnosticCode, Severity } from '../diagnostics.ts'
import type { SourceFile } from './source-file.ts'
import { getChild, type YamlNode } from './yaml-node.ts'

/** Points to a node of a YAML file, to report diagnostics there. For a missing key, uses the nearest ancestor. */
export class YamlCursor {
  readonly source: SourceFile
  readonly node: YamlNode
  /** False if the path is missing from the file, in which case `node` is the nearest ancestor. */
  readonly exists: boolean
  readonly #onKey: boolean

  constructor(source: SourceFile, node: YamlNode, exists = true, onKey = false) {
    this.source = source
    this.node = node
    this.exists = exists
    this.#onKey = onKey
  }

  at(...path: PropertyKey[]): YamlCursor {
    let { node, exists } = this
    for (const key of path) {
      // A single value counts as a list of one.
      const child = key === 0 && !Array.isArray(node.value) ? node : getChild(node, key)
      exists &&= child !== undefined
      if (exists && child) node = child
    }
    return new YamlCursor(this.source, node, exists)
  }

  /** The entries of a map, in file order and before validation. */
  get children(): [key: string, YamlCursor][] {
    const { value } = this.node
    return this.exists && value instanceof Map ? [...value.keys()].map((key) => [key, this.at(key)]) : []
  }

  /** A cursor that reports at the key instead of the value. */
  get key(): YamlCursor {
    return new YamlCursor(this.source, this.node, this.exists, true)
  }

  /** The key as it was written. */
  get spelling(): string | undefined {
    return this.exists ? this.node.key?.spelling : undefined
  }

  /** A scalar as it was written, unchecked. Empty for anything else. */
  get text(): string {
    const { value } = this.node
    return this.exists && typeof value !== 'object' ? String(value) : ''
  }

  get offset(): number {
    const { key, value, offset } = this.node
    return key && (this.#onKey || !this.exists || typeof value === 'object') ? key.offset : offset
  }

  get line(): number {
    return this.source.getPosition(this.offset).line
  }

  /** False if an error was reported at this node or a descendant, so the validated value may be incomplete. */
  get isValid(): boolean {
    return !(this.exists && this.node.hasError)
  }

  error(code: DiagnosticCode, message: string): undefined {
    this.report('error', code, message)
  }

  warn(code: DiagnosticCode, message: string): undefined {
    this.report('warning', code, message)
  }

  /** Omits warnings and infos for a node that has an error, since they would be consequences of it. */
  report(severity: Severity, code: DiagnosticCode, message: string): undefined {
    if (severity === 'error' || this.isValid) this.source.report(this.offset, severity, code, message)
  }
}
