import mineflayer, { type Bot } from 'mineflayer'
import { answerServerRequests } from '../../connection/bot/answer-server-requests.ts'
import { restoreEmoji } from '../../minecraft/restore-emoji.ts'
import { withTimeout, StepFailure } from '../failure.ts'
import { readText } from './chat.ts'

export interface Address {
  host: string
  port: number
  /** The Minecraft version whose protocol the client uses. */
  version: string
}

/** One connection of an unmodified mineflayer bot, with methods that wait for its state to change. */
export class Client {
  readonly bot: Bot
  readonly #watchers = new Set<() => void>()
  #isNotifying = false
  #endReason: string | undefined
  #statisticsRequestCount = 0
  #statisticsResponseCount = 0

  constructor(address: Address, username: string) {
    this.bot = mineflayer.createBot({
      ...address,
      username,
      auth: 'offline',
      viewDistance: 2,
      respawn: false,
      logErrors: false,
      physicsEnabled: false,
      plugins: { resource_pack: false },
    })
    answerServerRequests(this.bot._client)
    const notify = () => this.#notify()
    const recordEnd = (reason: string) => {
      this.#endReason ??= reason
      notify()
    }
    this.bot._client.on('packet', (decoded: object, _meta, bytes: Buffer) => {
      restoreEmoji(decoded, bytes)
      notify()
    })
    this.bot._client.on('statistics', () => {
      this.#statisticsResponseCount++
    })
    this.bot.on('physicsTick', notify)
    this.bot.on('kicked', (reason) => recordEnd(readText(this.bot, reason).toString()))
    this.bot.on('error', (error) => recordEnd(error.message))
    this.bot.on('end', recordEnd)
  }

  /** The reason why the connection ended, or undefined while it is open. */
  get endReason(): string | undefined {
    return this.#endReason
  }

  /**
   * Resolves with the first truthy result of `predicate`, which is called after packets arrive and after each physics
   * tick. `expected` describes the condition in the failure message.
   */
  async waitUntil<T>(expected: string, predicate: () => T | false | null | undefined): Promise<T> {
    let watcher = () => {}
    const satisfied = new Promise<T>((resolve, reject) => {
      watcher = () => {
        const result = predicate()
        if (result) resolve(result)
        else if (this.#endReason !== undefined)
          reject(new StepFailure(expected, `the connection closed (${this.#endReason})`))
      }
    })
    this.#watchers.add(watcher)
    try {
      watcher()
      return await withTimeout(expected, satisfied)
    } finally {
      this.#watchers.delete(watcher)
    }
  }

  /**
   * Resolves once the server has handled every packet that this client has sent, and the client has received the
   * replies. It requests statistics, because that needs no permission and is handled on the game thread.
   */
  async roundTrip(): Promise<void> {
    const requestNumber = ++this.#statisticsRequestCount
    this.bot._client.write('client_command', { actionId: 'request_stats' })
    await this.waitUntil('a response from the server', () => this.#statisticsResponseCount >= requestNumber)
  }

  /** Enables physics only while `callback` runs, because physics accounts for most of a bot's CPU time. */
  async withPhysics<T>(callback: () => Promise<T>): Promise<T> {
    this.bot.physicsEnabled = true
    try {
      return await callback()
    } finally {
      this.bot.physicsEnabled = false
    }
  }

  /** Sends `commandText` as an unsigned command. It must not begin with a slash. */
  sendCommand(commandText: string): void {
    this.bot._client.write('chat_command', { command: commandText })
  }

  async quit(): Promise<void> {
    if (this.#endReason !== undefined) return
    const ended = new Promise((resolve) => this.bot.once('end', resolve))
    this.bot.end('left')
    await ended
  }

  /** Defers the watchers until mineflayer's own handlers have applied all the packets that arrived together. */
  #notify(): void {
    if (this.#isNotifying) return
    this.#isNotifying = true
    queueMicrotask(() => {
      this.#isNotifying = false
      for (const watcher of this.#watchers) watcher()
    })
  }
}
