import type { FarmLimit } from '../engine/rules.ts'
import type { LocatedEvent } from '../ledger/event-store.ts'

/** Observers may report events out of order by this much. A record that is further in the future predates a clock change. */
const MAX_REORDERING_MS = 10_000

/** Bounds a player's history, as a multiple of `kills`. The oldest records are evicted first. */
const HISTORY_FACTOR = 10

/** Whether `recordedAt` is in the `windowMs` before `now`. It is not if the clock has since been set back past it. */
export function isWithinWindow(recordedAt: number, now: number, windowMs: number): boolean {
  return recordedAt > now - windowMs && recordedAt <= now + MAX_REORDERING_MS
}

type HistoryEntry = Omit<LocatedEvent, 'player' | 'subject'>

/** Enforces the farm limit: for each player, at most `kills` events within `radius` blocks and `seconds` seconds. */
export class FarmLimiter {
  readonly #limit: FarmLimit
  readonly #windowMs: number
  /** Each player's recent events, oldest first, by UUID. */
  readonly #histories = new Map<string, HistoryEntry[]>()
  #lastEvictionAt = -Infinity

  constructor(limit: FarmLimit, recentEvents: readonly LocatedEvent[] = []) {
    this.#limit = limit
    this.#windowMs = limit.seconds * 1000
    for (const event of recentEvents) this.recordEvent(event)
  }

  /** Records an event, and returns whether it exceeds the limit. An exempt mob is neither counted nor limited. */
  recordEvent({ player, subject, dimension, x, y, z, at }: LocatedEvent): boolean {
    if (this.#limit.exemptMobs.includes(subject)) return false
    this.#evictIdlePlayers(at)
    const history = this.#histories.getOrInsertComputed(player, () => [])
    while (history[0] && !this.#isCurrent(history[0], at)) history.shift()
    while (history.length > 0 && !this.#isCurrent(history.at(-1)!, at)) history.pop()

    // A new literal gives all entries the same hidden class, which keeps the loop in `#exceedsLimit` monomorphic.
    const entry = { dimension, x, y, z, at }
    const isOverLimit = this.#exceedsLimit(history, entry)
    // An event over the limit counts too, so the limit applies for as long as a farm runs.
    if (history.push(entry) > HISTORY_FACTOR * this.#limit.kills) history.shift()
    return isOverLimit
  }

  #exceedsLimit(history: readonly HistoryEntry[], { dimension, x, y, z, at }: HistoryEntry): boolean {
    const { kills, radius } = this.#limit
    let nearbyCount = 0
    for (let index = history.length - 1; index >= 0 && nearbyCount < kills; index--) {
      const other = history[index]!
      const isNearby = (other.x - x) ** 2 + (other.y - y) ** 2 + (other.z - z) ** 2 <= radius * radius
      if (isNearby && other.dimension === dimension && this.#isCurrent(other, at)) nearbyCount++
    }
    return nearbyCount >= kills
  }

  #isCurrent({ at }: HistoryEntry, now: number): boolean {
    return isWithinWindow(at, now, this.#windowMs)
  }

  /** Once per window, deletes the histories whose newest entry has expired. */
  #evictIdlePlayers(now: number): void {
    if (isWithinWindow(this.#lastEvictionAt, now, this.#windowMs)) return
    this.#lastEvictionAt = now
    for (const [player, history] of this.#histories)
      if (history.at(-1)!.at <= now - this.#windowMs) this.#histories.delete(player)
  }
}
