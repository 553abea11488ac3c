import { lstatSync, readdirSync } from 'node:fs'
import { join, posix } from 'node:path'
import type * as z from 'zod'
import { createFileDiagnostic, type Diagnostic, type DiagnosticCode, type Severity } from './diagnostics.ts'
import { createOutline, type FileOutlines } from './outline.ts'
import { SHIPPED_CONFIGS } from './paths.ts'
import { IGNORED } from './schema/collections.ts'
import { type Validated, openYaml } from './yaml/read-yaml.ts'
import { SourceFile } from './yaml/source-file.ts'
import { validateYaml } from './yaml/validate-yaml.ts'
import { YamlCursor } from './yaml/yaml-cursor.ts'
import { applyOverride } from './yaml/yaml-node.ts'

/** Maps a path in the config directory to data to merge into that file, or to null to exclude the path. */
export type ConfigOverrides = Record<string, unknown>

/** Reads a config directory with overrides applied. A `name` uses `/` and `.yml` on every platform. */
export class ConfigDirectory {
  readonly path: string
  readonly diagnostics: Diagnostic[]
  /** The plugin keys found so far that have no effect in Dropwright. */
  readonly ignoredKeys: YamlCursor[] = []
  /** The outlines of the files that were opened so far. */
  readonly outlines: FileOutlines
  readonly #overrides: ConfigOverrides
  readonly #missingFiles = new Set<string>()

  constructor(
    path: string,
    overrides: ConfigOverrides = {},
    diagnostics: Diagnostic[] = [],
    outlines: FileOutlines = new Map(),
  ) {
    this.outlines = outlines
    this.path = path
    this.#overrides = overrides
    this.diagnostics = diagnostics
  }

  has(name: string): boolean {
    if (this.#isExcluded(name)) return false
    return this.#findOnDisk(name).length > 0 || this.#listOverriddenPaths().some((path) => isWithin(path, name))
  }

  /** Returns the path of the file on disk, with the extension `.yml` or `.yaml`. */
  findPath(name: string): string | undefined {
    const [file] = this.#findOnDisk(name)
    return file && join(this.path, file)
  }

  /** Lists the entries of `directory`, except hidden ones such as editor lock files and macOS resource forks. */
  listEntries(directory: string): string[] {
    try {
      return readdirSync(join(this.path, directory)).filter((entry) => !entry.startsWith('.'))
    } catch (error) {
      const errorCode = (error as NodeJS.ErrnoException).code
      if (errorCode !== 'ENOENT')
        this.report(
          directory,
          'error',
          'unreadable-file',
          `The directory cannot be read (${errorCode}). Check that it is a directory and that you may read it.`,
        )
      return []
    }
  }

  /** Lists the YAML files directly in `directory`, sorted by name. */
  listYamlFiles(directory: string): string[] {
    const yamlEntries = this.listEntries(directory).filter((entry) => /\.ya?ml$/i.test(entry))
    const names = yamlEntries.map((entry) => `${directory}/${entry.replace(/\.yaml$/, '.yml')}`)
    const added = this.#listOverriddenPaths().filter((name) => posix.dirname(name) === directory)
    return [...new Set([...names, ...added])].filter((name) => !this.#isExcluded(name)).toSorted()
  }

  /** Returns a cursor at the root of the file, or undefined if it is missing or cannot be parsed. */
  openFile(name: string): YamlCursor | undefined {
    if (!this.has(name)) return undefined
    const [file, duplicate] = this.#findOnDisk(name)
    if (duplicate)
      this.report(duplicate, 'error', 'ambiguous-file', `Both this file and ${file} exist. Keep one of them.`)
    const root = file
      ? openYaml(join(this.path, file), { diagnostics: this.diagnostics, name: file })
      : this.#createEmptyFile(name)
    const data = this.#overrides[name]
    const merged = root && data !== undefined ? new YamlCursor(root.source, applyOverride(root.node, data)) : root
    if (merged) this.outlines.set(name, createOutline(merged.node))
    return merged
  }

  /** A missing or unparsable file is read as empty, so `schema` must have a default for each key. */
  readFile<Schema extends z.ZodType>(
    name: string,
    schema: Schema,
    root: YamlCursor | null | undefined = this.openFile(name),
  ): Validated<z.output<Schema>> {
    const isPluginFile = name.includes('/')
    const value = root ? validateYaml(root, schema, isPluginFile) : undefined
    if (root && value !== undefined) {
      this.#collectIgnoredKeys(value, root)
      return { value, cursor: root }
    }
    const cursor = this.#createEmptyFile(name)
    cursor.node.hasError = this.has(name) || this.#missingFiles.has(name)
    return { value: schema.parse({}), cursor }
  }

  requireFile(name: string): void {
    if (this.has(name)) return
    this.#missingFiles.add(name)
    this.report(
      name,
      'error',
      'missing-file',
      `This file is missing. Restore it, or remove ${name.split('/')[0]}/ to turn that system off.`,
    )
  }

  /** Returns the default config directory if all of `names` are missing, so that a chances file works alone. */
  withDefaultFallback(names: [string, ...string[]], description: string): ConfigDirectory {
    if (names.some((name) => this.has(name))) return this
    this.report(
      names[0],
      'info',
      'borrowed-files',
      `This directory has no ${description}, so the default ones are used. Run \`dropwright init\` to get copies that you can edit.`,
    )
    return new ConfigDirectory(SHIPPED_CONFIGS, {}, this.diagnostics, this.outlines)
  }

  report(name: string, severity: Severity, code: DiagnosticCode, message: string): undefined {
    this.diagnostics.push(createFileDiagnostic(name, severity, code, message))
  }

  #collectIgnoredKeys(value: unknown, root: YamlCursor, path: string[] = []): void {
    if (value === IGNORED) this.ignoredKeys.push(root.at(...path).key)
    if (typeof value !== 'object' || value === null) return
    if (!Array.isArray(value)) {
      for (const [key, child] of Object.entries(value))
        this.#collectIgnoredKeys(child, root, key === 'rest' ? path : [...path, key])
    } else {
      for (const entry of value) if (Array.isArray(entry)) this.#collectIgnoredKeys(entry[1], root, [...path, entry[0]])
    }
  }

  #createEmptyFile(name: string): YamlCursor {
    return new YamlCursor(new SourceFile(name, '', this.diagnostics), { value: null, offset: 0 })
  }

  #findOnDisk(name: string): string[] {
    return [...new Set([name, name.replace(/\.yml$/, '.yaml')])].filter((candidate) =>
      pathExists(join(this.path, candidate)),
    )
  }

  #listOverriddenPaths(): string[] {
    return Object.keys(this.#overrides).filter((name) => this.#overrides[name] !== null)
  }

  #isExcluded(name: string): boolean {
    return Object.entries(this.#overrides).some(([path, data]) => data === null && isWithin(name, path))
  }
}

function isWithin(name: string, directory: string): boolean {
  return `${name}/`.startsWith(posix.join(directory, '/'))
}

/** A broken symlink counts as existing: treating it as missing would silently turn a drop system off. */
function pathExists(path: string): boolean {
  try {
    return lstatSync(path, { throwIfNoEntry: false }) !== undefined
  } catch {
    // The parent is not a readable directory, which `listEntries` reports.
    return false
  }
}
