import { strFromU8, unzipSync } from 'fflate'
import { buildDefaultDataPack } from '../support/build-default-data-pack.ts'
import { EDGE_CASE_CONFIG } from './coverage-scenario.ts'

/** Builds the data pack zip for `version` and returns its file contents, keyed by path. */
export function buildDataPackFiles(version: string): Record<string, string> {
  const zip = buildDefaultDataPack(version, EDGE_CASE_CONFIG)
  return Object.fromEntries(Object.entries(unzipSync(zip)).map(([path, bytes]) => [path, strFromU8(bytes)]))
}

/**
 * Returns the macro lines in `files` that have no expansion in `commands`. Only an expanded macro line can be fully
 * parsed.
 */
export function findUnexpandedMacros(files: Record<string, string>, commands: Iterable<string>): string[] {
  const recordedCommands = [...commands]
  const macros = Object.values(files).flatMap((text) => text.split('\n').filter((line) => line.startsWith('$')))
  return macros.filter((macro) => {
    const fixedParts = macro.slice(1).split(/(?:\$\(\w+\))+/)
    const pattern = new RegExp(`^${fixedParts.map((part) => part.replaceAll(/\W/g, '\\$&')).join('.*')}$`)
    return !recordedCommands.some((command) => pattern.test(command))
  })
}
