import { randomUUID } from 'node:crypto'
import { formatCount } from '../common/format.ts'
import type { Log } from '../common/log.ts'
import type { GameEvent } from '../engine/events.ts'
import type { ItemCount } from '../engine/rewards.ts'
import { isLedgerFailure } from '../ledger/database.ts'
import type { LedgerHealth } from '../ledger/ledger-health.ts'
import type { Observation } from './observer.ts'
import type { RewardContext } from './reward-service.ts'

/** The most events that are buffered while the ledger is not writable. */
const MAX_BUFFERED_OBSERVATIONS = 100_000

/** Storage that outlives this process, and does not depend on the ledger's disk. Its operations run in call order. */
export interface EventSpool {
  /** Stores the `key` and the `event` of each observation. */
  append(observations: readonly Observation[]): void
  read(): Promise<Observation[]>
  clear(): void
}

export interface RecorderContext extends RewardContext {
  log: Log
  ledgerHealth: LedgerHealth
  /** Aborts when the controller is asked to stop. */
  stopping: AbortSignal
  emit: (name: 'observed', event: GameEvent) => void
}

/** Rolls observations and commits them to the ledger. Removing their `groundStacks` is up to the back end. */
export class ObservationRecorder {
  readonly #context: RecorderContext
  readonly #spool: EventSpool | undefined
  readonly #buffer: Observation[] = []

  constructor(context: RecorderContext, spool?: EventSpool) {
    this.#spool = spool
    this.#context = context
  }

  /** Commits all of the observations or, if it throws, none. */
  record(observations: readonly Observation[]): void {
    const { ledger } = this.#context
    ledger.transaction(() => {
      for (const observation of observations) {
        if (observation.key !== undefined && ledger.events.has(observation.key)) continue
        this.#rollObservation(observation)
      }
    })
  }

  /**
   * Records the observations now or, if the ledger is not writable, buffers and spools them until it is. For the
   * witness, which cannot report them again.
   */
  recordWithRetry(observations: readonly Observation[]): void {
    const { log, ledgerHealth } = this.#context
    if (observations.length === 0) return
    if (this.#buffer.length >= MAX_BUFFERED_OBSERVATIONS)
      return log.error(
        `${formatCount(observations.length, 'event')} earned nothing, because too many are waiting for the ledger.`,
      )
    try {
      if (this.#buffer.length === 0) return this.record(observations)
    } catch (error) {
      if (!isLedgerFailure(error)) return this.#logLoss(observations.length, error)
      ledgerHealth.reportFailure(error)
    }
    // The keys make recording idempotent: the spool can outlive the commit, as after a server crash.
    const keyedObservations = observations.map((observation) => ({ key: `spool:${randomUUID()}`, ...observation }))
    this.#spool?.append(keyedObservations)
    this.#bufferObservations(keyedObservations)
  }

  /** Records the events that an earlier connection left in the spool. Call it before `recordWithRetry`. */
  async recoverSpooledEvents(): Promise<void> {
    const observations = (await this.#spool?.read()) ?? []
    if (observations.length > 0) this.#bufferObservations(observations)
  }

  /** Buffers observations that are in the spool, and clears the spool once the whole buffer is committed. */
  #bufferObservations(observations: readonly Observation[]): void {
    const { log, stopping, ledgerHealth } = this.#context
    const isRetrying = this.#buffer.length > 0
    for (const observation of observations) this.#buffer.push(observation)
    if (isRetrying) return
    const write = (): void => {
      this.record(this.#buffer)
      this.#buffer.length = 0
      this.#spool?.clear()
      ledgerHealth.clear()
    }
    ledgerHealth.retryWrite(write, stopping).catch((error: unknown) => {
      // Clearing the spool after a later write would lose these events, so the buffer is not emptied.
      if (isLedgerFailure(error))
        log.warn(
          `The server's storage keeps ${formatCount(this.#buffer.length, 'event')} for the next start to record.`,
        )
      else this.#logLoss(this.#buffer.splice(0).length, error)
    })
  }

  #logLoss(eventCount: number, error: unknown): void {
    this.#context.log.error(
      `${formatCount(eventCount, 'event')} earned nothing, because recording failed (${String(error)}).`,
    )
  }

  #rollObservation({ event, key, taken = [] }: Observation): void {
    const { rewardService, ledger, emit } = this.#context
    // A reload may have removed the block's yield since its natural drop was taken.
    const isReplaced =
      event.kind === 'break' && taken.length > 0 && rewardService.engine.findYield(event.block) !== undefined
    const recorded = event.kind === 'break' && !isReplaced ? { ...event, droppedNaturally: true } : event
    ledger.afterCommit(() => emit('observed', recorded))
    rewardService.rollEvent(ledger.ranks.addToInputs(event.player.uuid, recorded), key)
    if (!isReplaced) returnStacks(this.#context, event, taken)
  }
}

/** Grants back natural drops that were taken and will not be replaced by a yield. */
export function returnStacks(
  { rewardService }: RecorderContext,
  { player }: Pick<GameEvent, 'player'>,
  stacks: readonly ItemCount[],
): void {
  if (stacks.length === 0) return
  rewardService.grantRewards(
    player,
    'return',
    stacks.map(({ item, count }) => ({ kind: 'item', item, count })),
  )
}
