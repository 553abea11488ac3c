import { type CardReward, getCardPath } from '../engine/rewards.ts'
import type { CardGroup } from '../ledger/completion-store.ts'
import type { UnopenedCount } from '../ledger/unopened-store.ts'

/** Identifies the plain or the shiny variant of a card. */
export const getVariantKey = (card: CardReward): string => `${getCardPath(card)}/${card.shiny}`

const getUnopenedKey = ({ kind, id }: UnopenedCount): string => `${kind} ${id}`

const indexCounts = (unopened: readonly UnopenedCount[]): Map<string, number> =>
  new Map(unopened.map((entry) => [getUnopenedKey(entry), entry.count]))

/** The message key of a farm limit warning. */
type LimitWarning = 'farm-limit' | 'fishing-limit'

/** What one player has not been notified of yet. Its size does not depend on the number of events. */
export class PendingNotifications {
  /** Cards that are new to the album, keyed by `getVariantKey`. */
  readonly discoveredCards = new Map<string, CardReward>()
  readonly completedGroups: CardGroup[] = []
  /** The rolls whose reverted payments have been taken again. */
  readonly retakenRollIds: number[] = []
  /** The most recent card that was stored in the album. */
  storedCard: CardReward | undefined
  /** True until the first flush after the player joins, which also lists what is left from earlier sessions. */
  isFirstFlush = true
  readonly limitWarnings = new Set<LimitWarning>()
  /** Whether to tell the player how many of their deliveries are `uncertain`, if any are. */
  shouldReportUncertain = true
  readonly #lastLimitedTimes = new Map<LimitWarning, number>()
  #notifiedCounts = new Map<string, number>()

  /** Queues `warning`, unless its previous limited event was within `windowSeconds` of `time`. */
  recordLimitedEvent(warning: LimitWarning, time: number, windowSeconds: number): void {
    if (time - (this.#lastLimitedTimes.get(warning) ?? -Infinity) > windowSeconds * 1000)
      this.limitWarnings.add(warning)
    this.#lastLimitedTimes.set(warning, time)
  }

  /** Lowers the notified counts to those in `unopened`, so that a drop which replaces an opened one is reported. */
  recordDecreases(unopened: readonly UnopenedCount[]): void {
    const counts = indexCounts(unopened)
    for (const [key, notifiedCount] of this.#notifiedCounts)
      this.#notifiedCounts.set(key, Math.min(notifiedCount, counts.get(key) ?? 0))
  }

  /** Returns the entries of `unopened` whose count has increased, and marks all of them as notified. */
  takeIncreases(unopened: readonly UnopenedCount[]): UnopenedCount[] {
    const increases = unopened.filter((entry) => entry.count > (this.#notifiedCounts.get(getUnopenedKey(entry)) ?? 0))
    this.#notifiedCounts = indexCounts(unopened)
    return increases
  }
}
