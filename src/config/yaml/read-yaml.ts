import type { ParsedNode } from 'yaml'
import type * as z from 'zod'
import type { Diagnostic } from '../diagnostics.ts'
import { LIMITS } from '../limits.ts'
import { parseYaml } from './parse-yaml.ts'
import { readSourceFile } from './read-source.ts'
import type { SourceFile } from './source-file.ts'
import { validateYaml } from './validate-yaml.ts'
import { YamlCursor } from './yaml-cursor.ts'
import { YamlNodeBuilder } from './yaml-node-builder.ts'

/** A validated value, and a cursor at the node that it was read from. */
export interface Validated<Value> {
  value: Value
  cursor: YamlCursor
}

export interface ReadOptions {
  /** Problems are added here. */
  diagnostics: Diagnostic[]
  /** The file name to use in diagnostics. Defaults to the path. */
  name?: string
  maxBytes?: number
  /** May edit the parsed document before its keys are normalized. */
  editRoot?: (root: ParsedNode | null, source: SourceFile) => void
}

/** Returns a cursor at the root of the YAML file. On failure, reports an error and returns undefined. */
export function openYaml(
  path: string,
  { diagnostics, name = path, maxBytes = LIMITS.fileBytes, editRoot }: ReadOptions,
): YamlCursor | undefined {
  const source = readSourceFile(path, name, maxBytes, diagnostics)
  const document = source && parseYaml(source)
  if (document) editRoot?.(document.contents, source)
  const root = document && new YamlNodeBuilder(source).build(document.contents)
  return root && new YamlCursor(source, root)
}

/** Reads and validates a file. After errors, the value lacks the invalid nodes, so check `diagnostics`. */
export function readYaml<Schema extends z.ZodType>(
  path: string,
  schema: Schema,
  options: ReadOptions,
): Validated<z.output<Schema>> | undefined {
  const cursor = openYaml(path, options)
  const value = cursor && validateYaml(cursor, schema, false)
  return cursor && value !== undefined ? { value, cursor } : undefined
}
