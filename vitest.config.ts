import { availableParallelism } from 'node:os'
import { defineConfig } from 'vitest/config'

export default defineConfig({
  test: {
    include: ['test/**/*.test.ts'],
    // Most tests wait for a server's ticks, so there is room for more files than cores.
    maxWorkers: availableParallelism() + 1,
    // Each worker imports the source once, not once per file. A helper module must therefore register no hook on import.
    isolate: false,
    setupFiles: ['test/support/setup.ts'],
    // Not a URL, so that a test without its own mock cannot reach a real download host.
    env: { DROPWRIGHT_DOWNLOAD_URL: 'disabled' },
    testTimeout: 60_000,
    hookTimeout: 60_000,
  },
})
