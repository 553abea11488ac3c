import { Distribution } from '../distribution.ts'
import { type LootEntry, type Loot, NOTHING, type Pool, createPool, withChance } from '../loot.ts'
import { MultiplierCache } from '../modifiers.ts'
import type { CardReward } from '../rewards.ts'
import { type Card, type CardBatch, type CardRules, CHANCE_SCALE, type DropPool, type MobGroup } from './rules.ts'

/** Selects cards. It matches only active cards, unless it has a `series`, or both a `rarity` and an `id`. */
export interface CardFilter {
  rarity?: string
  series?: string
  id?: string
}

export function createCardReward({ rarity, series, id }: Card, shiny: boolean): CardReward {
  return { kind: 'card', rarity, series, id, shiny, count: 1 }
}

/** The cards and pools that apply while one set of series is active. */
export class ActiveCardSet {
  readonly activeSeries: ReadonlySet<string>
  readonly activeCards: readonly Card[]
  readonly #rules: CardRules
  readonly #distributions = new Map<string, Distribution<LootEntry>>()
  readonly #mobPools = new MultiplierCache<MobGroup | DropPool, Pool>()

  constructor(rules: CardRules, activeSeries: ReadonlySet<string>) {
    this.#rules = rules
    this.activeSeries = activeSeries
    this.activeCards = rules.cards.filter((card) => activeSeries.has(card.series))
  }

  /** Returns a uniform distribution over the cards that match the filter, or one that yields nothing if none match. */
  getDistribution({ rarity, series, id }: CardFilter, mayBeShiny = true): Distribution<LootEntry> {
    return this.#distributions.getOrInsertComputed(JSON.stringify([rarity, series, id, mayBeShiny]), () => {
      const includesInactive = series !== undefined || (rarity !== undefined && id !== undefined)
      const cards = (includesInactive ? this.#rules.cards : this.activeCards).filter(
        (card) =>
          card.rarity === (rarity ?? card.rarity) &&
          card.series === (series ?? card.series) &&
          card.id === (id ?? card.id),
      )
      const shinyChance = mayBeShiny ? Math.min(1, this.#rules.shinyChance / CHANCE_SCALE) : 0
      const variants = cards.flatMap((card) => {
        const chance = card.hasShiny ? shinyChance : 0
        return [false, true].map((shiny) => [createCardReward(card, shiny), shiny ? chance : 1 - chance] as const)
      })
      return Distribution.weighted<LootEntry>(variants, undefined)
    })
  }

  getBatchLoot(batches: readonly CardBatch[], mayBeShiny = true): Loot {
    return batches.map((batch) => createPool(this.getDistribution(batch, mayBeShiny), batch.count))
  }

  /** Returns the default pool of a mob group: the group's drop chance, then a rarity by weight, then a card. */
  getGroupPool(group: MobGroup, multiplier = 1): Pool {
    return this.#mobPools.get(group, multiplier, () => {
      const { bossRarity, rarities, chances } = this.#rules
      if (group === 'boss' && bossRarity !== undefined) {
        const bossCards = this.getDistribution({ rarity: bossRarity })
        return createPool(multiplier < 1 ? withChance(multiplier, bossCards) : bossCards)
      }
      const weights = rarities.map((rarity) => [{ rarity: rarity.id }, rarity.weights[group] ?? 0] as const)
      return createPool(
        withChance((chances[group] / CHANCE_SCALE) * multiplier, this.#getWeightedDistribution(weights)),
      )
    })
  }

  /** Returns a mob's custom pool, which replaces the pool of its group. */
  getCustomPool(pool: DropPool, group: MobGroup, multiplier = 1): Pool {
    return this.#mobPools.get(pool, multiplier, () => ({
      rolls: Distribution.chance(((pool.chance ?? this.#rules.chances[group]) / CHANCE_SCALE) * multiplier).flatMap(
        (hit) => (hit ? Distribution.between(pool.minRolls, pool.maxRolls) : Distribution.certain(0)),
      ),
      entries: this.#getWeightedDistribution(
        pool.entries.map(({ pick, id, weight }) => [pick === 'card' ? { id } : { rarity: id }, weight]),
      ),
    }))
  }

  #getWeightedDistribution(weights: readonly (readonly [CardFilter, number])[]): Distribution<LootEntry> {
    return Distribution.weighted<CardFilter | undefined>(weights, undefined).flatMap((filter) =>
      filter ? this.getDistribution(filter) : NOTHING,
    )
  }
}
