import { isDeepStrictEqual } from 'node:util'
import type { LuckyDrop, Player } from '../engine/events.ts'
import type { Tier } from '../engine/lucky/rules.ts'
import { createLuckyDrop } from '../engine/lucky/tier-progression.ts'
import type { Roll } from '../ledger/event-store.ts'
import type { UnopenedCount } from '../ledger/unopened-store.ts'
import type { RewardContext } from './reward-service.ts'

/** The most drops or booster packs that one click opens, so that its transaction does not delay other players. */
export const OPEN_ALL_LIMIT = 64

/** Taps and opens one player's lucky drops. */
export class LuckyDropService {
  readonly #context: RewardContext
  readonly #player: Player

  constructor(context: RewardContext, player: Player) {
    this.#context = context
    this.#player = player
  }

  /** The number of unopened drops, including the tapped ones. */
  get dropCount(): number {
    if (!this.#context.rewardService.engine.progression) return 0
    return this.#listUntapped().reduce((sum, { count }) => sum + count, this.#listTapped().length)
  }

  /** Returns the drop that the player has tapped and not yet opened. */
  getActiveDrop(): LuckyDrop | undefined {
    return this.#context.ledger.unopened.getActiveDrop(this.#player.uuid)
  }

  /** Returns the drop that a tap or an opening applies to, adjusted to the current rules. */
  getNextDrop(): LuckyDrop | undefined {
    const drop = this.#selectNextDrop()
    return drop && this.#context.rewardService.engine.progression?.normalize(drop)
  }

  /**
   * Whether `drop` must stay unspent because it would yield nothing: it is ready to open at a tier that has no
   * available prize, or it is untapped and can only end at such tiers.
   */
  isBlocked(drop: LuckyDrop): boolean {
    const progression = this.#context.rewardService.engine.requireProgression()
    if (drop.taps > 0 && !progression.isReadyToOpen(drop)) return false
    const at = Date.now()
    const canPay = (tier: Tier): boolean => !progression.getPrizeDistribution(tier, at).values.includes(undefined)
    // The common case, which avoids computing the final tiers.
    if (progression.rules.tiers.every(canPay)) return false
    return !progression
      .getFinalTierDistribution(drop)
      .values.some((id) => canPay(progression.getTier(createLuckyDrop(id))))
  }

  /** Taps the next drop. Returns whether its tier rose, or undefined if there is no drop with a tap left. */
  tapDrop(): boolean | undefined {
    const { ledger, rewardService } = this.#context
    return ledger.transaction(() => {
      const drop = this.getNextDrop()
      if (!drop || rewardService.engine.isReadyToOpen(drop) || this.isBlocked(drop)) return undefined
      const { outcome } = this.#spendDrop('tap', drop)
      ledger.unopened.setActiveDrop(this.#player.uuid, outcome.drop)
      return outcome.drop?.tier !== drop.tier
    })
  }

  /** Opens the next drop. Returns undefined if there is none, or if it has taps left or is blocked. */
  openDrop(): Roll | undefined {
    const { ledger, rewardService } = this.#context
    return ledger.transaction(() => {
      const drop = this.getNextDrop()
      return drop && rewardService.engine.isReadyToOpen(drop) && !this.isBlocked(drop)
        ? this.#spendDrop('open', drop)
        : undefined
    })
  }

  /** Opens up to `OPEN_ALL_LIMIT` drops and returns their `open` rolls. Every tap is rolled, so the odds are the same. */
  openAllDrops(): Roll[] {
    const { engine } = this.#context.rewardService
    return this.#context.ledger.transaction(() => {
      const rolls: Roll[] = []
      for (let attemptCount = 0; attemptCount < OPEN_ALL_LIMIT; attemptCount++) {
        const drop = this.getNextDrop()
        if (!drop || this.isBlocked(drop)) break
        while (this.tapDrop() !== undefined && !engine.isReadyToOpen(this.getActiveDrop()!));
        const roll = this.openDrop()
        if (roll) rolls.push(roll)
      }
      return rolls
    })
  }

  /** Returns the active drop, if any, followed by the deferred ones. */
  #listTapped(): LuckyDrop[] {
    const activeDrop = this.getActiveDrop()
    const deferredDrops = this.#context.ledger.unopened.listDeferredDrops(this.#player.uuid)
    return activeDrop ? [activeDrop, ...deferredDrops] : deferredDrops
  }

  /** Prefers a drop that is not blocked, then a tapped one, then the highest tier. Returns it as it is stored. */
  #selectNextDrop(): LuckyDrop | undefined {
    if (!this.#context.rewardService.engine.progression) return undefined
    const untapped = this.#listUntapped().map(({ id }) => createLuckyDrop(id))
    const candidates = [...this.#listTapped(), ...untapped.toReversed()]
    return candidates.find((candidate) => !this.isBlocked(candidate)) ?? candidates[0]
  }

  /** Returns the counts in ascending tier order. Drops of a tier that is not in the config stay stored, but are omitted. */
  #listUntapped(): UnopenedCount[] {
    const { ledger, rewardService } = this.#context
    const counts = ledger.unopened.list(this.#player.uuid, 'lucky')
    return (
      rewardService.engine.progression?.rules.tiers.flatMap((tier) => counts.filter(({ id }) => id === tier.id)) ?? []
    )
  }

  /** Spends the next drop, of which `drop` is the normalized form. A blocked active drop is deferred first. */
  #spendDrop(kind: 'tap' | 'open', drop: LuckyDrop): Roll {
    const storedDrop = this.#selectNextDrop()
    if (!isDeepStrictEqual(storedDrop, this.getActiveDrop()))
      this.#context.ledger.unopened.switchActiveDrop(this.#player.uuid, drop.taps > 0 ? storedDrop : undefined)
    return this.#context.rewardService.spend(
      { kind: 'lucky', drop },
      { kind, player: this.#player, at: Date.now(), drop },
    )
  }
}
