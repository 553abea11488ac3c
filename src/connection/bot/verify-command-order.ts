import { randomBytes } from 'node:crypto'
import { addAbortListener } from 'node:events'
import type { Client } from 'minecraft-protocol'
import { decodePlainText } from '../../minecraft/decode-plain-text.ts'
import type { ConnectionError } from '../connection-error.ts'
import { writeCommands } from './bot-channel.ts'
import { createCommandOrderError } from './errors.ts'
import type { ServerCapabilities } from './server-capabilities.ts'

interface OrderProbeOptions {
  getCapabilities: () => ServerCapabilities
  /** No burst is sent while this is false, since a server kicks a non-operator for spam. */
  isOperator: () => boolean
  followsLoginCommand: boolean
  /** Creates the error for a server that has answered no probe command within the timeout. */
  createNoReplyError: () => ConnectionError
  signal: AbortSignal
}

const BURST_SIZE = 3
/** Longer than Velocity's default `command-rate-limit` of 50 ms, so that each burst starts with an admitted command. */
const BURST_INTERVAL_MS = 100
/** Spans over a second, in case the login command or the previous connection began a longer rate limit period. */
const EXTENDED_BURST_COUNT = 12
/** Measured from the last complete burst. Shorter than the doctor's time limit, so that it reports this error. */
const REPLY_TIMEOUT_MS = 8000

/**
 * Resolves once the server runs the bot's commands, and runs them in order. Sends bursts of numbered `tellraw`
 * commands, each burst in one socket write, and rejects if a reply follows one with a higher number. A slow
 * server cannot cause that, and neither can a plugin that discards commands until a login completes.
 */
export async function verifyCommandOrder(client: Client, options: OrderProbeOptions): Promise<void> {
  const { getCapabilities, isOperator, followsLoginCommand, createNoReplyError, signal } = options
  signal.throwIfAborted()
  const { promise, resolve, reject } = Promise.withResolvers<void>()
  const prefix = randomBytes(9).toString('base64url')
  const isExtended = followsLoginCommand || /velocity/i.test(getCapabilities().brand)
  let remainingBurstCount = isExtended ? EXTENDED_BURST_COUNT : 1
  let nextNumber = 0
  let lastReplyNumber = -1
  let burstReplyCount = 0

  function sendBurst(): void {
    if (!isOperator()) return
    const name = getCapabilities().hasNamespacedCommands ? 'minecraft:tellraw' : 'tellraw'
    const commands = Array.from({ length: BURST_SIZE }, () => `${name} @s ["${prefix}${nextNumber++}"]`)
    writeCommands(client, commands)
  }

  function receiveReply({ content }: { content: Parameters<typeof decodePlainText>[0] }): void {
    const text = decodePlainText(content)
    if (!text.startsWith(prefix)) return
    const replyNumber = Number(text.slice(prefix.length))
    if (replyNumber < lastReplyNumber) return reject(createCommandOrderError())
    const isSameBurst = Math.floor(replyNumber / BURST_SIZE) === Math.floor(lastReplyNumber / BURST_SIZE)
    burstReplyCount = isSameBurst ? burstReplyCount + 1 : 1
    lastReplyNumber = replyNumber
    if (burstReplyCount < BURST_SIZE) return
    timeout.refresh()
    if (--remainingBurstCount === 0) resolve()
  }

  const interval = setInterval(sendBurst, BURST_INTERVAL_MS)
  const timeout = setTimeout(() => reject(createNoReplyError()), REPLY_TIMEOUT_MS)
  using _abortListener = addAbortListener(signal, () => reject(signal.reason))
  client.on('system_chat', receiveReply)
  try {
    sendBurst()
    await promise
  } finally {
    clearInterval(interval)
    clearTimeout(timeout)
    client.off('system_chat', receiveReply)
  }
}
