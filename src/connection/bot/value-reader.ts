import type { ServerValue } from '../command-channel.ts'
import { ConnectionError } from '../connection-error.ts'

const REPLY_TIMEOUT_MS = 30_000

interface PendingRead {
  id: number
  valueCount: number
  /** Set by `collectErrors`: the error messages that precede the reply. */
  errors: string[] | undefined
  resolve: (values: string[]) => void
  reject: (reason: unknown) => void
}

interface ValueReaderOptions {
  /** The prefix of every reply, so that text from a player cannot be mistaken for one. */
  secret: string
  /** The maximum length of the text argument of `tellraw @s`. */
  maxTextLength: number
  sendTellraw: (text: string) => void
  onError: (error: ConnectionError) => void
}

/** Reads values by making the server send them to the bot with `tellraw`, which works without command feedback. */
export class ValueReader {
  readonly #options: ValueReaderOptions
  /** Contains part of the secret, because a value may contain a player's text. */
  readonly #separator: string
  readonly #requests: PendingRead[] = []
  #nextId = 0
  #replyTimer: NodeJS.Timeout | undefined

  constructor(options: ValueReaderOptions) {
    this.#options = options
    this.#separator = `|${options.secret.slice(0, 5)}`
  }

  /** Packs `values` into as few commands as `maxTextLength` allows. */
  async read(values: readonly ServerValue[]): Promise<string[]> {
    const replies: Promise<string[]>[] = []
    const maxTextLength =
      this.#options.maxTextLength - `["${this.#options.secret}${this.#nextId + values.length}"]`.length
    let parts: string[] = []
    let length = 0
    for (const value of values) {
      const part = `,"${this.#separator}",${JSON.stringify(createTextComponent(value))}`
      if (parts.length > 0 && length + part.length > maxTextLength) {
        replies.push(this.#sendRequest(parts))
        parts = []
        length = 0
      }
      parts.push(part)
      length += part.length
    }
    replies.push(this.#sendRequest(parts))
    return (await Promise.all(replies)).flat()
  }

  /** Resolves with the error messages of the commands sent since the previous read. */
  async collectErrors(): Promise<string[]> {
    const errors: string[] = []
    await this.#sendRequest([], errors)
    return errors
  }

  /** Whether the next reply is that of `collectErrors`. */
  get isCollectingErrors(): boolean {
    return this.#requests[0]?.errors !== undefined
  }

  recordError(message: string): void {
    this.#requests[0]?.errors?.push(message)
  }

  /** Resolves the oldest pending read. `text` is the reply without the secret. */
  receiveReply(text: string): void {
    const [id, ...values] = text.split(this.#separator)
    const request = this.#requests[0]
    if (Number(id) !== request?.id || values.length !== request.valueCount) {
      const message = 'A reply from the server was lost or altered. Exempt the bot from plugins that filter chat.'
      this.#options.onError(new ConnectionError('reply-lost', message))
      return
    }
    this.#requests.shift()
    this.#restartReplyTimer()
    request.resolve(values)
  }

  rejectAll(reason: unknown): void {
    for (const request of this.#requests.splice(0)) request.reject(reason)
    this.#restartReplyTimer()
  }

  #sendRequest(parts: string[], errors?: string[]): Promise<string[]> {
    return new Promise((resolve, reject) => {
      this.#options.sendTellraw(`["${this.#options.secret}${this.#nextId}"${parts.join('')}]`)
      this.#requests.push({ id: this.#nextId++, valueCount: parts.length, errors, resolve, reject })
      if (this.#requests.length === 1) this.#restartReplyTimer()
    })
  }

  #restartReplyTimer(): void {
    clearTimeout(this.#replyTimer)
    if (this.#requests.length === 0) return
    this.#replyTimer = setTimeout(() => {
      const message = `The server has not answered a command for ${REPLY_TIMEOUT_MS / 1000} s. If it is running, check that no plugin blocks the bot's commands.`
      this.#options.onError(new ConnectionError('no-reply', message))
    }, REPLY_TIMEOUT_MS)
  }
}

/** Returns the text component that prints `value`. */
export function createTextComponent(value: ServerValue): object {
  if ('holder' in value) return { score: { name: value.holder, objective: value.objective } }
  const { path, ...source } = value
  return { nbt: path, ...source }
}
