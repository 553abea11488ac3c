import { EventEmitter, once } from 'node:events'
import type { OnlinePlayers } from '../connection/online-players.ts'
import type { Player } from '../engine/events.ts'
import type { Delivery } from '../ledger/delivery-store.ts'
import type { BlockReason } from './backend.ts'
import type { QueueCursor, PlayerResult } from './deliver-batch.ts'

interface SchedulerEvents {
  delivered: [Delivery, Player]
  blocked: [Player, BlockReason]
  idle: []
  /** A batch failed. Its players are retried. */
  failed: [unknown]
}

type RunBatch = (cursors: QueueCursor[], perPlayerLimit: number) => Promise<PlayerResult[]>

/** What holds up one online player's deliveries. `blockReason` is the result of their latest batch. */
export interface DeliveryConditions extends Pick<QueueCursor, 'skippedThroughId'> {
  blockReason?: BlockReason
}

interface PlayerQueueState extends QueueCursor, DeliveryConditions {
  isBusy: boolean
  retry?: { timer: NodeJS.Timeout; delayMs: number }
}

/** Enough concurrency to hide a slow round trip, and little enough that the reply to a click is not delayed. */
const MAX_CONCURRENT_BATCHES = 3
const BATCH_SIZE = 128
const MAX_PER_PLAYER = 32
const FIRST_RETRY_MS = 250
const MAX_RETRY_MS = 10_000

/** Schedules batches round-robin over the online players with outstanding deliveries, so no backlog starves another. */
export class DeliveryScheduler extends EventEmitter<SchedulerEvents> {
  readonly #onlinePlayers: OnlinePlayers
  readonly #runBatch: RunBatch
  readonly #states = new Map<string, PlayerQueueState>()
  /** The players who wait for a batch, in order of arrival. */
  readonly #readyQueue = new Set<PlayerQueueState>()
  #activeBatchCount = 0
  #isScheduled = false
  #isStopped = false

  constructor(onlinePlayers: OnlinePlayers, runBatch: RunBatch) {
    super()
    this.setMaxListeners(0)
    this.#onlinePlayers = onlinePlayers
    this.#runBatch = runBatch
    onlinePlayers.on('join', ({ uuid }) => this.rescan(uuid))
    onlinePlayers.on('leave', ({ uuid }) => {
      // Keep a busy state, or a quick rejoin would put the player in two batches at once.
      const state = this.#states.get(uuid)
      if (!state || state.isBusy) return
      clearTimeout(state.retry?.timer)
      this.#readyQueue.delete(state)
      this.#states.delete(uuid)
    })
  }

  /** Queues a player for the next batch. Call it when they have a new delivery. */
  schedulePlayer(uuid: string): void {
    const player = this.#onlinePlayers.getByUuid(uuid)
    if (!player || this.#isStopped) return
    const state = this.#states.get(uuid) ?? { player, skippedThroughId: 0, refusalCount: 0, isBusy: false }
    state.player = player
    this.#states.set(uuid, state)
    this.#readyQueue.add(state)
    this.#schedule()
  }

  /** Like `schedulePlayer`, but also retries skipped deliveries. Without `uuid`, it applies to all online players. */
  rescan(uuid?: string): void {
    for (const id of uuid ? [uuid] : this.#onlinePlayers.players.map((player) => player.uuid)) {
      const state = this.#states.get(id)
      if (state) state.skippedThroughId = 0
      this.schedulePlayer(id)
    }
  }

  /** Returns the conditions of every online player, by UUID. */
  getConditions(): Record<string, DeliveryConditions> {
    return Object.fromEntries(
      this.#onlinePlayers.players.map(({ uuid }) => {
        const { skippedThroughId = 0, blockReason } = this.#states.get(uuid) ?? {}
        return [uuid, { skippedThroughId, blockReason }]
      }),
    )
  }

  /** Resolves when no player is queued or in a batch. Blocked players do not count. */
  async waitUntilIdle(): Promise<void> {
    if (this.#activeBatchCount > 0 || this.#readyQueue.size > 0) await once(this, 'idle')
  }

  /** Starts no more batches, and waits for the active ones. */
  async stop(): Promise<void> {
    this.#isStopped = true
    this.#readyQueue.clear()
    for (const { retry } of this.#states.values()) clearTimeout(retry?.timer)
    await this.waitUntilIdle()
  }

  #schedule(): void {
    if (this.#isScheduled) return
    this.#isScheduled = true
    setImmediate(() => {
      this.#isScheduled = false
      this.#startBatches()
    })
  }

  #startBatches(): void {
    while (this.#activeBatchCount < MAX_CONCURRENT_BATCHES) {
      const states = [...this.#readyQueue].filter(({ isBusy }) => !isBusy).slice(0, BATCH_SIZE)
      if (states.length === 0) break
      void this.#processBatch(states)
    }
    if (this.#activeBatchCount === 0) this.emit('idle')
  }

  async #processBatch(states: PlayerQueueState[]): Promise<void> {
    this.#activeBatchCount++
    for (const state of states) {
      state.isBusy = true
      this.#readyQueue.delete(state)
      clearTimeout(state.retry?.timer)
    }
    try {
      const results = await this.#runBatch(states, Math.min(MAX_PER_PLAYER, Math.ceil(BATCH_SIZE / states.length)))
      for (const [index, state] of states.entries()) this.#handleResult(state, results[index])
    } catch (error) {
      for (const state of states) this.#scheduleRetry(state)
      this.emit('failed', error)
    } finally {
      for (const state of states) state.isBusy = false
      this.#activeBatchCount--
      this.#schedule()
    }
  }

  #handleResult(state: PlayerQueueState, result: PlayerResult | undefined): void {
    if (!result) return
    state.blockReason = result.blockReason
    for (const delivery of result.delivered) this.emit('delivered', delivery, state.player)
    if (result.delivered.length > 0) state.retry = undefined
    if (result.blockReason) {
      if (!result.reportsUnblocking) this.#scheduleRetry(state)
      this.emit('blocked', state.player, result.blockReason)
    } else if (!result.isDone) {
      this.schedulePlayer(state.player.uuid)
    }
  }

  #scheduleRetry(state: PlayerQueueState): void {
    if (this.#isStopped) return
    const delayMs = state.retry ? Math.min(2 * state.retry.delayMs, MAX_RETRY_MS) : FIRST_RETRY_MS
    state.retry = {
      delayMs,
      timer: setTimeout(() => this.schedulePlayer(state.player.uuid), delayMs),
    }
  }
}
