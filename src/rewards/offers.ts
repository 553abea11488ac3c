import type { BoosterPack, CardBatch } from '../engine/cards/rules.ts'
import type { Engine } from '../engine/engine.ts'
import { isGuaranteed } from '../engine/loot.ts'

/** `count` cards of `rarity`, from any of `series`. Shiny cards never count. */
export interface CardRequirement {
  rarity: string
  series: string[]
  count: number
}

export type Purchase = { kind: 'pack'; pack: string } | { kind: 'upgrade'; upgrade: string }

/** A booster pack or an upgrade that a player can buy with cards. */
export interface Offer {
  purchase: Purchase
  price: CardRequirement[]
  product: BoosterPack | CardBatch
}

/** Omits booster packs that would lack a card at `time`, because a rarity or series is empty or out of season. */
export function listOpenablePacks(engine: Engine, time = Date.now()): BoosterPack[] {
  return (
    engine.rules.cards?.packs.filter(({ id }) =>
      isGuaranteed(engine.getLoot({ kind: 'pack', pack: id, at: time }).pools),
    ) ?? []
  )
}

/** Returns the upgrades and booster packs that have a price and yield all their cards at `time`. */
export function listOffers(engine: Engine, time = Date.now()): Offer[] {
  const activeSeries = [...new Set(engine.getActiveCards(time).map(({ series }) => series))]
  const upgrades = (engine.rules.cards?.upgrades ?? [])
    .filter(({ id }) => isGuaranteed(engine.getLoot({ kind: 'upgrade', upgrade: id, at: time }).pools))
    .map(({ id, required, result }): Offer => ({
      purchase: { kind: 'upgrade', upgrade: id },
      price: createRequirements([required], activeSeries),
      product: result,
    }))
  const packs = listOpenablePacks(engine, time).map((pack): Offer => ({
    purchase: { kind: 'pack', pack: pack.id },
    price: createRequirements(pack.trade, activeSeries),
    product: pack,
  }))
  return [...upgrades, ...packs].filter(
    ({ price }) => price.length > 0 && price.every(({ series }) => series.length > 0),
  )
}

/** Converts `batches` to disjoint requirements: no card matches two, so each can be checked independently. */
function createRequirements(batches: readonly CardBatch[], activeSeries: string[]): CardRequirement[] {
  const requirements = new Map<string, CardRequirement>()
  for (const batch of batches) {
    const { rarity, count } = batch
    const unlistedSeries = activeSeries.filter(
      (id) => !batches.some((other) => other.rarity === rarity && other.series === id),
    )
    const defaultSeries = unlistedSeries.length > 0 ? unlistedSeries : activeSeries.slice(0, 1)
    const series = batch.series === undefined ? defaultSeries : [batch.series]
    const key = JSON.stringify([rarity, series])
    requirements.getOrInsert(key, { rarity, series, count: 0 }).count += count
  }
  return [...requirements.values()]
}
