import type { Engine } from '../engine/engine.ts'
import type { FishEvent, KillEvent, PauseReason } from '../engine/events.ts'
import { getChanceOfAny } from '../engine/loot.ts'
import { getFishingLimit } from '../engine/rules.ts'
import { getEventSubject } from '../ledger/event-store.ts'
import type { Ledger } from '../ledger/ledger.ts'
import { FarmLimiter, isWithinWindow } from './farm-limiter.ts'

const PVP_COOLDOWN_MS = 24 * 60 * 60 * 1000

/** Applies the farm limit and the PvP cooldown under one set of rules. */
export class KillLimits {
  readonly #ledger: Ledger
  readonly #engine: Engine
  /** Caches the ledger's recent kills and catches up to `#lastEventId`. The next event reloads an absent entry. */
  readonly #farmLimiters = new Map<'kill' | 'fish', FarmLimiter>()
  #lastEventId = 0

  constructor(ledger: Ledger, engine: Engine) {
    this.#ledger = ledger
    this.#engine = engine
  }

  /** Call this with the id of every new event. An id is reused only after a rollback, which undid cached events. */
  invalidateIfRolledBack(eventId: number): void {
    if (eventId <= this.#lastEventId) this.#farmLimiters.clear()
  }

  /** Counts `event`, in the transaction that stores it. Returns the limit that it exceeds, if any. */
  recordKill(event: KillEvent, eventId: number): PauseReason | undefined {
    if (this.exceedsFarmLimit(event, eventId)) return 'farm-limit'
    return event.mob === 'player' ? this.#applyPvpCooldown(event) : undefined
  }

  /** Counts `event`, in the transaction that stores it. Kills and catches are counted separately. */
  exceedsFarmLimit(event: KillEvent | FishEvent, eventId: number): boolean {
    const { kind, player, place: position, at } = event
    const { farmLimit } = this.#engine.rules
    if (!farmLimit) return false
    const limiter = this.#farmLimiters.getOrInsertComputed(kind, () => {
      const limit = kind === 'fish' ? getFishingLimit(farmLimit) : farmLimit
      return new FarmLimiter(limit, this.#ledger.events.listRecentEvents(kind, at - limit.seconds * 1000))
    })
    this.#lastEventId = eventId
    return limiter.recordEvent({ player: player.uuid, subject: getEventSubject(event), ...position, at })
  }

  /** The cooldown limits rolls, not wins, so that repeated kills cannot raise a chance below 1. */
  #applyPvpCooldown(event: KillEvent): PauseReason | undefined {
    const { player, victim, at } = event
    // An unidentified victim may be one whose cooldown is running.
    if (victim === undefined) return 'unknown-victim'
    const { pvpCooldowns } = this.#ledger
    const startedAt = pvpCooldowns.getStartTime(player.uuid, victim)
    if (startedAt !== undefined && isWithinWindow(startedAt, at, PVP_COOLDOWN_MS)) return 'pvp-cooldown'
    const canWinReward = getChanceOfAny(this.#engine.getLoot(event).pools, () => true) > 0
    if (canWinReward) pvpCooldowns.setStartTime(player.uuid, victim, at)
    return undefined
  }
}
