export interface RateLimit {
  perSecond: number
  /** The capacity of the bucket: how many commands may be sent at once after an idle period. */
  burst: number
}

/** A token bucket that keeps commands in order. */
export class RateLimiter {
  readonly #limit: RateLimit
  readonly #write: (commands: string[]) => void
  readonly #queue: string[] = []
  #tokens: number
  #refilledAt = performance.now()
  /** The number of commands written since data last arrived from the server. */
  #unacknowledgedCount = 0
  #isDrainScheduled = false

  constructor(limit: RateLimit, write: (commands: string[]) => void) {
    this.#limit = limit
    this.#write = write
    this.#tokens = limit.burst
  }

  push(command: string): void {
    this.#queue.push(command)
    if (this.#isDrainScheduled) return
    this.#isDrainScheduled = true
    // Commands that are queued together are written together, so they nearly always run in the same tick.
    queueMicrotask(() => this.#drain())
  }

  /**
   * Call when data arrives from the server. A server counts commands when it reads them, and after a stall it reads all
   * buffered commands at once, so those are charged to the bucket again.
   */
  recordServerActivity(): void {
    this.#refill()
    this.#tokens = Math.min(this.#tokens, this.#limit.burst - this.#unacknowledgedCount)
    this.#unacknowledgedCount = 0
  }

  clear(): void {
    this.#queue.length = 0
  }

  #refill(): void {
    const now = performance.now()
    const newTokens = ((now - this.#refilledAt) / 1000) * this.#limit.perSecond
    this.#tokens = Math.min(this.#limit.burst, this.#tokens + newTokens)
    this.#refilledAt = now
  }

  #drain(): void {
    this.#refill()
    const commands = this.#queue.splice(0, Math.floor(this.#tokens))
    this.#tokens -= commands.length
    this.#unacknowledgedCount += commands.length
    this.#isDrainScheduled = this.#queue.length > 0
    if (this.#isDrainScheduled) setTimeout(() => this.#drain(), 10)
    if (commands.length > 0) this.#write(commands)
  }
}
