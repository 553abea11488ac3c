import { mkdtempDisposableSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'

export const PROJECT_DIRECTORY = join(import.meta.dirname, '../../..')
export const CLI_PATH = join(PROJECT_DIRECTORY, 'dist/cli/main.js')
export const RCON_PASSWORD = 'for-this-sandbox-only'

/** With `--smoke`, every topic runs a minimal workload and thresholds are not checked. */
export const IS_SMOKE_RUN = process.argv.includes('--smoke')

export function createTempDirectory() {
  return mkdtempDisposableSync(join(tmpdir(), 'dropwright-bench-'))
}

export function createPlayers(count: number): { uuid: string; name: string }[] {
  return Array.from({ length: count }, (_, index) => ({
    uuid: `00000000-0000-4000-8000-${String(index).padStart(12, '0')}`,
    name: `Player${index}`,
  }))
}
