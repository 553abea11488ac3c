import { randomBytes } from 'node:crypto'
import type { Client } from 'minecraft-protocol'
import { hasForbiddenCharacter } from '../../minecraft/characters.ts'
import { decodeCommandError, decodePlainText } from '../../minecraft/decode-plain-text.ts'
import type { Dialect } from '../../minecraft/dialect.ts'
import type { CommandChannel, CommandReply, PushChannel, ServerValue } from '../command-channel.ts'
import { RateLimiter } from './rate-limiter.ts'
import type { ScoreSubscriptions } from './score-subscriptions.ts'
import type { ServerCapabilities } from './server-capabilities.ts'
import { ValueReader } from './value-reader.ts'

/** Shorter than the minimum `player-idle-timeout`, which is one minute. */
const KEEP_ALIVE_INTERVAL_MS = 30_000

export class BotChannel implements CommandChannel {
  readonly dialect: Dialect
  readonly signal: AbortSignal
  readonly pushes: PushChannel
  readonly #capabilities: ServerCapabilities
  readonly #rateLimiter: RateLimiter
  readonly #reader: ValueReader
  readonly #keepAliveTimer: NodeJS.Timeout

  constructor(
    client: Client,
    capabilities: ServerCapabilities,
    scores: ScoreSubscriptions,
    abortController: AbortController,
  ) {
    this.#capabilities = capabilities
    this.dialect = capabilities.dialect
    this.signal = abortController.signal
    this.#rateLimiter = new RateLimiter(capabilities.rateLimit, (commands) => writeCommands(client, commands))
    client.socket.on('data', () => this.#rateLimiter.recordServerActivity())

    const secret = randomBytes(9).toString('base64url')
    this.#reader = new ValueReader({
      secret,
      maxTextLength: capabilities.commandLimit - this.qualifyCommand('tellraw @s ').length,
      sendTellraw: (text) => this.send(`tellraw @s ${text}`),
      onError: (error) => abortController.abort(error),
    })
    const pushPrefix = `${secret}_`
    const pushListeners = new Set<(text: string) => void>()
    this.pushes = {
      recipient: client.username,
      prefix: pushPrefix,
      onMessage(listener) {
        pushListeners.add(listener)
        return () => pushListeners.delete(listener)
      },
      watchScores: (objective, listener) => scores.watch(objective, listener, (command) => this.send(command)),
    }
    client.on('system_chat', ({ content }: { content: Parameters<typeof decodePlainText>[0] }) => {
      const text = decodePlainText(content)
      if (this.#reader.isCollectingErrors) {
        const error = decodeCommandError(content, client.version)
        if (error !== undefined) this.#reader.recordError(error)
      }
      if (this.signal.aborted || !text.startsWith(secret)) return
      if (!text.startsWith(pushPrefix)) this.#reader.receiveReply(text.slice(secret.length))
      else for (const listener of pushListeners) listener(text.slice(pushPrefix.length))
    })

    // A failed flush aborts the connection, and the error is reported from there.
    this.#keepAliveTimer = setTimeout(() => void this.flush().catch(() => {}), KEEP_ALIVE_INTERVAL_MS)
    this.signal.addEventListener('abort', () => {
      clearTimeout(this.#keepAliveTimer)
      this.#rateLimiter.clear()
      this.#reader.rejectAll(this.signal.reason)
    })
  }

  qualifyCommand(name: string): string {
    return this.#capabilities.hasNamespacedCommands ? `minecraft:${name}` : name
  }

  canSend(command: string): boolean {
    return this.qualifyCommand(command).length <= this.#capabilities.commandLimit && !hasForbiddenCharacter(command)
  }

  send(command: string): void {
    this.#enqueue(this.qualifyCommand(command))
  }

  async sendUnqualified(command: string): Promise<CommandReply> {
    // An error belongs to `command` only if it arrives between the replies to the flush and to `collectErrors`.
    const previousCommands = this.flush()
    this.#enqueue(command)
    const [, errors] = await Promise.all([previousCommands, this.signal.aborted ? [] : this.#reader.collectErrors()])
    return { isError: errors.length > 0, text: errors.join(' ') }
  }

  read(values: readonly ServerValue[]): Promise<string[]> {
    return this.signal.aborted ? Promise.reject(this.signal.reason) : this.#reader.read(values)
  }

  async flush(): Promise<void> {
    await this.read([])
  }

  #enqueue(command: string): void {
    const { commandLimit } = this.#capabilities
    if (command.length > commandLimit)
      throw new RangeError(`Command exceeds commandLimit (${command.length} > ${commandLimit}): ${command}`)
    if (hasForbiddenCharacter(command)) throw new RangeError(`Command has a forbidden character: ${command}`)
    if (this.signal.aborted) return
    this.#keepAliveTimer.refresh()
    this.#rateLimiter.push(command)
  }
}

/** Sends `commands` unsigned: the library's checksum for signed chat is wrong after 20 messages, causing a kick. */
export function writeCommands(client: Client, commands: string[]): void {
  client.socket.cork()
  for (const command of commands) client.write('chat_command', { command })
  process.nextTick(() => client.socket.uncork())
}
