import { join } from 'node:path'
import { defineConfig } from 'vitest/config'

// These checks require third-party data in ../shared, so `npm test` excludes them.
export default defineConfig({
  test: {
    include: ['test/shared-data/*.check.ts', 'test/spyglass/spyglass.test.ts'],
    env: { VANILLA_MCDOC_DIRECTORY: join(import.meta.dirname, '../../../shared/data/vanilla-mcdoc') },
    testTimeout: 300_000,
    hookTimeout: 300_000,
  },
})
