import type { OnlinePlayers } from '../../connection/online-players.ts'
import { isLedgerFailure } from '../../ledger/database.ts'
import type { DataPackClient } from '../protocol/data-pack-client.ts'
import { decodeNbt, type EventPage, pageSchema } from '../protocol/messages.ts'

const HEARTBEAT_MS = 10_000
/** Without a bot, the queue is read once a tick. */
const POLL_MS = 50
const POLLS_PER_LEASE_CHECK = 20
const RETRY_MS = 1000
const MAX_PAGES_PER_READ = 32

export interface EventQueueOptions {
  client: DataPackClient
  onlinePlayers: OnlinePlayers
  /** Commits the pages' events to the ledger, or throws. */
  commit: (pages: EventPage[]) => void
  /** Writes to the ledger that the server is running. It throws if the ledger cannot be written. */
  recordHeartbeat: () => void
  /** Called with every error. After a ledger write failure, the consumer pauses and retries. */
  onError: (error: unknown) => void
}

/**
 * Commits the pack's event pages to the ledger, in order. Its acknowledgements also renew the lease, so the pack
 * removes natural drops only while the ledger can be written.
 */
export class EventQueueConsumer {
  readonly #options: EventQueueOptions
  readonly #disposables = new DisposableStack()
  #lastCommittedPage: number
  #pollCount = 0
  #state: 'new' | 'running' | 'paused' | 'stopped' = 'new'
  #draining: Promise<void> = Promise.resolve()

  constructor(options: EventQueueOptions) {
    this.#options = options
    this.#lastCommittedPage = options.client.lease.acknowledged
    options.client.channel.signal.addEventListener('abort', () => this.#stopListening())
  }

  /** Resolves once the backlog is committed. */
  async start(): Promise<void> {
    const { pushes, signal } = this.#options.client.channel
    if (this.#state !== 'new' || signal.aborted) return
    this.#state = 'running'
    this.#repeatInState(HEARTBEAT_MS, 'running', () => this.#sendHeartbeat())
    this.#repeatInState(RETRY_MS, 'paused', () => this.#resume())
    if (pushes) this.#disposables.defer(pushes.onMessage((text) => void this.#runGuarded(() => this.#handlePush(text))))
    else this.#repeatInState(POLL_MS, 'running', () => this.#poll())
    await this.#runGuarded(async () => {
      this.#options.recordHeartbeat()
      await this.#drain()
    })
  }

  async flush(): Promise<void> {
    this.#options.client.flush()
    await this.#runGuarded(() => this.#drain())
  }

  async stop(): Promise<void> {
    this.#stopListening()
    this.#options.client.release(this.#lastCommittedPage)
    await this.flush()
  }

  async #handlePush(text: string): Promise<void> {
    if (this.#state !== 'running') return
    const page = decodeNbt(pageSchema, text)
    if (page.number > this.#lastCommittedPage + 1) await this.#drain()
    else this.#commitPages([page])
  }

  /**
   * Also verifies the lease, since a reload may have removed the pack, unless the server is empty and may be paused.
   */
  async #poll(): Promise<void> {
    const { client, onlinePlayers } = this.#options
    if (++this.#pollCount % POLLS_PER_LEASE_CHECK === 0 && onlinePlayers.players.length > 0) {
      await client.verifyLease()
      if (this.#state === 'running') client.acknowledge(this.#lastCommittedPage)
    }
    await this.#drain()
  }

  /** Reads and commits pages until the queue is empty. Concurrent calls run one after another. */
  #drain(): Promise<void> {
    const drain = async (): Promise<void> => {
      for (let count = 1; ; count = Math.min(2 * count, MAX_PAGES_PER_READ)) {
        const pages = await this.#options.client.readPages(this.#lastCommittedPage + 1, count)
        this.#commitPages(pages)
        if (pages.length < count) return
      }
    }
    this.#draining = this.#draining.then(drain, drain)
    return this.#draining
  }

  #commitPages(pages: EventPage[]): void {
    const newPages = pages.filter(({ number }) => number > this.#lastCommittedPage)
    if (newPages.length === 0) return
    this.#options.commit(newPages)
    this.#lastCommittedPage += newPages.length
    // The acknowledgement must precede the pages' deliveries, or a restored ledger would pay them again.
    if (this.#state === 'running') this.#options.client.acknowledge(this.#lastCommittedPage)
    else this.#options.client.release(this.#lastCommittedPage)
  }

  #sendHeartbeat(): void {
    this.#options.recordHeartbeat()
    this.#options.client.acknowledge(this.#lastCommittedPage)
  }

  async #resume(): Promise<void> {
    this.#options.recordHeartbeat()
    await this.#drain()
    if (this.#state !== 'paused') return
    this.#state = 'running'
    this.#sendHeartbeat()
  }

  async #runGuarded(callback: () => void | Promise<void>): Promise<void> {
    try {
      await callback()
    } catch (error) {
      if (isLedgerFailure(error) && this.#state === 'running') {
        this.#state = 'paused'
        this.#options.client.release(this.#lastCommittedPage)
      }
      this.#options.onError(error)
    }
  }

  #repeatInState(intervalMs: number, state: 'running' | 'paused', callback: () => void | Promise<void>): void {
    const run = async (): Promise<void> => {
      if (this.#state === state) await this.#runGuarded(callback)
      if (this.#state !== 'stopped') timer.refresh()
    }
    const timer = setTimeout(() => void run(), intervalMs)
    this.#disposables.defer(() => clearTimeout(timer))
  }

  #stopListening(): void {
    this.#state = 'stopped'
    this.#disposables.dispose()
  }
}
