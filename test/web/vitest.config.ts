import { defineConfig } from 'vitest/config'

export default defineConfig({
  test: { include: ['test/web/*.browser.ts'], testTimeout: 120_000 },
})
