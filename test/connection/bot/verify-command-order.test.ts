import { EventEmitter } from 'node:events'
import { afterEach, beforeEach, expect, test, vi } from 'vitest'
import { verifyCommandOrder } from '../../../src/connection/bot/verify-command-order.ts'

const NO_REPLY_ERROR = new Error('no reply')

beforeEach(() => void vi.useFakeTimers())
afterEach(() => void vi.useRealTimers())

/** Runs the probe against a server that echoes command `index` after `getDelayMs(index)`, or never if undefined. */
async function runProbe(getDelayMs) {
  const client = new EventEmitter()
  let index = 0
  client.socket = { cork() {}, uncork() {} }
  client.write = (_name, { command }) => {
    const delayMs = getDelayMs(index++)
    const content = command.replace('tellraw @s ', '')
    if (delayMs !== undefined) setTimeout(() => client.emit('system_chat', { content }), delayMs)
  }
  const outcome = verifyCommandOrder(client, {
    getCapabilities: () => ({ brand: 'Paper (Velocity)' }),
    isOperator: () => true,
    createNoReplyError: () => NO_REPLY_ERROR,
    signal: new AbortController().signal,
  }).then(
    () => 'ordered',
    (error) => error.code ?? error.message,
  )
  await vi.advanceTimersByTimeAsync(20_000)
  return outcome
}

test.each([
  ['ordered', 'replies after 7 s', () => 7000],
  ['ordered', 'discards commands until the middle of a burst', (index) => (index < 31 ? undefined : 0)],
  ['command-order', 'delays one command of a late burst', (index) => (index === 30 ? 10 : 0)],
  ['no reply', 'discards every command', () => undefined],
  ['no reply', 'discards all but the first command of each burst', (index) => (index % 3 ? undefined : 0)],
])('the outcome is "%s" for a server that %s', async (expected, _description, getDelayMs) => {
  expect(await runProbe(getDelayMs)).toBe(expected)
})
