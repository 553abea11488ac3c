import { expect, test } from 'vitest'
import { EventQueueConsumer } from '../../src/datapack/observer/event-queue-consumer.ts'

test('acknowledges the pages that it commits while stopping before it awaits anything else', async () => {
  const calls = []
  const pages = [{ number: 1 }, { number: 2 }]
  const client = {
    lease: { acknowledged: 0 },
    channel: { signal: new AbortController().signal },
    flush() {},
    release: (page) => calls.push(`release ${page}`),
    readPages: async (firstPage, count) => pages.slice(firstPage - 1, firstPage - 1 + count),
  }
  const commit = ([{ number }]) => queueMicrotask(() => calls.push(`deliver ${number}`))
  await new EventQueueConsumer({ client, commit }).stop()
  expect(calls).toEqual(['release 0', 'release 1', 'deliver 1', 'release 2', 'deliver 2'])
})
