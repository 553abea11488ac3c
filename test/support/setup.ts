import { afterAll, vi } from 'vitest'

// Test files share a process and its modules (`isolate: false`), so each file's mocks are removed after it.
afterAll(() => {
  vi.useRealTimers()
  vi.restoreAllMocks()
  vi.unstubAllEnvs()
  vi.unstubAllGlobals()
})
