import { DropwrightError } from '../../common/error.ts'
import { Distribution } from '../distribution.ts'
import type { LuckyDrop } from '../events.ts'
import type { DropType, LuckyRules, Tier, WeightedPrize } from './rules.ts'

/** Creates a lucky drop of `tier` that has not been tapped yet. */
export function createLuckyDrop(tier: string): LuckyDrop {
  return { start: tier, tier, taps: 0 }
}

/** Whether `prize` yields a reward at `at`, in milliseconds since 1970. */
type PrizePredicate = (prize: WeightedPrize['prize'], at: number) => boolean

/** Computes how taps upgrade a lucky drop. A drop that was started under other rules continues under these. */
export class TierProgression {
  readonly rules: LuckyRules
  readonly #tiersById: Map<string, Tier>
  readonly #dropTypes = new Map<string | undefined, DropType & { tiers: Tier[] }>()
  readonly #tapCache = new Map<string, Distribution<LuckyDrop>>()
  readonly #prizeCache = new Map<Tier, Map<string, Distribution<number | undefined>>>()
  readonly #isAvailable: PrizePredicate

  constructor(rules: LuckyRules, isAvailable: PrizePredicate) {
    this.rules = rules
    this.#tiersById = new Map(rules.tiers.map((tier) => [tier.id, tier]))
    this.#isAvailable = rules.skipsEmptyPrizes ? isAvailable : () => true
  }

  /** Creates an untapped drop. Throws a DropwrightError if the rules do not have `tier`. */
  createDrop(tier: string): LuckyDrop {
    if (this.#tiersById.has(tier)) return createLuckyDrop(tier)
    throw new DropwrightError('unknown-tier', `There is no lucky tier "${tier}".`)
  }

  /**
   * Adapts a stored drop to the current rules. If its tier no longer exists, it returns to its starting tier, or else
   * to the lowest. `destination` is kept only in simple mode, and only if it is not below the current tier.
   */
  normalize(drop: LuckyDrop): LuckyDrop {
    const { start, taps, destination } = drop
    const tier = this.getTier(drop)
    const { chances, tiers } = this.getDropType(drop)
    const keepsDestination =
      chances.mode === 'simple' && tiers.findIndex(({ id }) => id === destination) >= tiers.indexOf(tier)
    return { start, tier: tier.id, taps, ...(keepsDestination && { destination }) }
  }

  /** Whether the rules have the current or the starting tier of `drop`. */
  isDefined({ start, tier }: LuckyDrop): boolean {
    return this.#tiersById.has(tier) || this.#tiersById.has(start)
  }

  getTier({ start, tier }: LuckyDrop): Tier {
    return this.#tiersById.get(tier) ?? this.#tiersById.get(start) ?? this.rules.tiers[0]!
  }

  /** Returns the settings and the tiers of the type that `drop` belongs to. */
  getDropType(drop: LuckyDrop): DropType & { tiers: Tier[] } {
    const { rules } = this
    return this.#dropTypes.getOrInsertComputed(this.getTier(drop).dropType, (typeId) => ({
      ...(rules.dropTypes?.find(({ id }) => id === typeId) ?? rules),
      tiers: rules.tiers.filter(({ dropType }) => dropType === typeId),
    }))
  }

  /** If a reload lowered `maxTaps`, a drop needs one more tap to reach its destination. */
  isReadyToOpen(drop: LuckyDrop): boolean {
    const { tier, taps, destination = tier } = this.normalize(drop)
    return taps >= this.getDropType(drop).maxTaps && destination === tier
  }

  /** Returns the distribution of the drop's state after one more tap. A drop that is ready to open does not change. */
  getTapDistribution(previous: LuckyDrop): Distribution<LuckyDrop> {
    const drop = this.normalize(previous)
    return this.#tapCache.getOrInsertComputed(JSON.stringify(drop), () => {
      if (this.isReadyToOpen(drop)) return Distribution.certain(drop)
      const { chances, tiers, maxTaps } = this.getDropType(drop)
      const getTierIndex = (id: string): number => tiers.findIndex((tier) => tier.id === id)
      const tierIndex = getTierIndex(drop.tier)
      const advance = (steps: number): LuckyDrop => ({
        ...drop,
        tier: tiers[tierIndex + steps]!.id,
        taps: drop.taps + 1,
      })

      if (chances.mode === 'advanced') {
        const chance = tierIndex < tiers.length - 1 ? (chances.perTap[tierIndex]?.[drop.taps] ?? 0) : 0
        return Distribution.chance(chance).map((isUpgraded) => advance(Number(isUpgraded)))
      }
      const weights = tiers.map(
        (_, finalIndex) =>
          [finalIndex, finalIndex < tierIndex ? 0 : (chances.rows[tierIndex]?.[finalIndex] ?? 0)] as const,
      )
      const finalIndexes =
        drop.destination === undefined
          ? Distribution.weighted(weights, tierIndex)
          : Distribution.certain(getTierIndex(drop.destination))
      return finalIndexes.flatMap((finalIndex) =>
        getStepDistribution(finalIndex - tierIndex, Math.max(1, maxTaps - drop.taps)).map((steps) => ({
          ...advance(steps),
          destination: tiers[finalIndex]!.id,
        })),
      )
    })
  }

  /** Returns the distribution of the tier at which `drop` will be opened, by applying taps until that is determined. */
  getFinalTierDistribution(drop: LuckyDrop): Distribution<string> {
    const statesByKey = new Map<string, LuckyDrop>()
    const intern = (state: LuckyDrop): LuckyDrop => statesByKey.getOrInsertComputed(JSON.stringify(state), () => state)
    let states = Distribution.certain(this.normalize(drop))
    while (!states.values.every((state) => state.destination !== undefined || this.isReadyToOpen(state))) {
      states = states.flatMap((state) => this.getTapDistribution(state).map(intern))
    }
    return states.map(({ tier, destination = tier }) => destination)
  }

  /** Returns the distribution of indexes into `tier.prizes`. It yields `undefined` if none is available at `at`. */
  getPrizeDistribution(tier: Tier, at: number): Distribution<number | undefined> {
    const skippedIndexes = tier.prizes.flatMap(({ prize }, index) => (this.#isAvailable(prize, at) ? [] : index))
    const distributions = this.#prizeCache.getOrInsertComputed(tier, () => new Map())
    return distributions.getOrInsertComputed(skippedIndexes.join(), () =>
      Distribution.weighted<number | undefined>(
        tier.prizes.map(({ weight }, index) => [index, skippedIndexes.includes(index) ? 0 : weight]),
        undefined,
      ),
    )
  }
}

/** Returns how many of the remaining `steps` the next tap takes. Every even split over `tapsLeft` is equally likely. */
function getStepDistribution(steps: number, tapsLeft: number): Distribution<number> {
  const minSteps = Math.floor(steps / tapsLeft)
  return Distribution.chance((steps % tapsLeft) / tapsLeft).map((hasExtraStep) => minSteps + Number(hasExtraStep))
}
