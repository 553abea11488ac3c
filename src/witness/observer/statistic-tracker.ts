import { EventEmitter } from 'node:events'
import type { CommandChannel } from '../../connection/command-channel.ts'
import { formatPlayerSelector } from '../../minecraft/selectors.ts'
import { WITNESS_PREFIX } from '../../minecraft/world-names.ts'

/** Identifies one player's score in one objective. */
export interface ScoreKey {
  objective: string
  holder: string
}

export interface ScoreIncrement extends ScoreKey {
  amount: number
}

export function getMinedObjective(block: string): string {
  return WITNESS_PREFIX + block
}

interface TrackedObjective {
  scores: Map<string, number>
  unwatch?: () => void
}

/**
 * Tracks the server's kill and break statistics in objectives. Each increment is reported once: by the `pushed` event,
 * in packet order, if the server pushes that objective, and otherwise by `poll`.
 */
export class StatisticTracker extends EventEmitter<{ pushed: [ScoreKey] }> {
  readonly #channel: CommandChannel
  readonly #trackedObjectives = new Map<string, TrackedObjective>()

  constructor(channel: CommandChannel) {
    super()
    this.#channel = channel
  }

  get objectives(): string[] {
    return [...this.#trackedObjectives.keys()]
  }

  /** Creates and removes objectives to match `criteria`. Push slots are limited, and earlier entries get them first. */
  track(criteria: ReadonlyMap<string, string>): void {
    for (const [objective, { unwatch }] of this.#trackedObjectives) {
      if (criteria.has(objective)) continue
      unwatch?.()
      this.#trackedObjectives.delete(objective)
      this.#channel.send(`scoreboard objectives remove ${objective}`)
    }
    for (const [objective, criterion] of criteria) {
      if (!this.#trackedObjectives.has(objective)) this.#createObjective(objective, criterion)
    }
  }

  /** Returns the increments of `keys` since the last poll, except those that were pushed. */
  async poll(keys: readonly ScoreKey[]): Promise<ScoreIncrement[]> {
    const getKnownScore = ({ objective, holder }: ScoreKey): number =>
      this.#trackedObjectives.get(objective)?.scores.get(holder) ?? 0
    const scoresBeforeRead = keys.map(getKnownScore)
    const results = await this.#channel.read(
      keys.map(({ objective, holder }) => ({ objective, holder: formatPlayerSelector(holder) })),
    )
    return keys.flatMap((key, index) => {
      const score = Number(results[index])
      const amount = score - getKnownScore(key)
      // A lower score means a reset, unless a push updated the score during the read.
      if (amount > 0 || getKnownScore(key) === scoresBeforeRead[index]) {
        this.#trackedObjectives.get(key.objective)?.scores.set(key.holder, score)
      }
      return amount > 0 ? [{ ...key, amount }] : []
    })
  }

  #createObjective(objective: string, criterion: string): void {
    // Recreating the objective sets every score to 0, so no initial read is needed.
    this.#channel.send(`scoreboard objectives remove ${objective}`)
    this.#channel.send(`scoreboard objectives add ${objective} ${criterion}`)
    const scores = new Map<string, number>()
    const unwatch = this.#channel.pushes?.watchScores(objective, (holder, score) => {
      const hasIncreased = score > (scores.get(holder) ?? 0)
      scores.set(holder, score)
      if (hasIncreased) this.emit('pushed', { objective, holder })
    })
    this.#trackedObjectives.set(objective, { scores, unwatch })
  }
}
