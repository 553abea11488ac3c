import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { afterAll } from 'vitest'

/** Creates a temporary directory that is removed after the tests of the calling file or suite. */
export function createTempDirectory(): string {
  const directory = mkdtempSync(join(tmpdir(), 'dropwright-test-'))
  afterAll(() => rmSync(directory, { recursive: true, force: true }))
  return directory
}
