import { defineConfig } from 'vitest/config'

// These checks require the Python packages that scripts/mecha.sh installs, so `npm test` excludes them.
export default defineConfig({
  test: { include: ['test/mecha/*.check.ts'], maxWorkers: '100%', maxConcurrency: 4, testTimeout: 300_000 },
})
