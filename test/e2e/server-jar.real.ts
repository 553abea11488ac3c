// Run by scripts/test-real.ts, which provides the options.
import { describe, inject } from 'vitest'
import { createFullSuite } from './create-suite.ts'

// The runner ends this process with a signal, and no exit handler would then kill the server.
const interruption = new AbortController()
for (const signal of ['SIGINT', 'SIGTERM'])
  process.once(signal, () => {
    interruption.abort()
    process.kill(process.pid, signal)
  })

for (const observer of inject('observers'))
  describe(observer, createFullSuite({ ...inject('jarOptions'), observer, signal: interruption.signal }))
