import type { Card, CardBatch, Series } from '../../engine/cards/rules.ts'
import { getCardPath } from '../../engine/rewards.ts'
import { type Amounts, type Conversion, findProfitableCycle } from '../find-profitable-cycle.ts'
import type { YamlCursor } from '../yaml/yaml-cursor.ts'
import type { CardDefinitions } from './card-definitions.ts'

interface StepOrigin {
  /** How a diagnostic names it, such as `pack "starter-pack"`. */
  label: string
  cursor: YamlCursor
}

/** An upgrade, or one way to pay for a booster pack. */
export interface Trade extends StepOrigin {
  /** Cards, or a number of coins. */
  price: CardBatch[] | number
  result: CardBatch[]
}

type Step = Conversion & { origin?: StepOrigin }

/** Cards that are interchangeable in a cycle: they have the same rarity, series and sell price. */
interface CardClass {
  resource: string
  rarity: string
  series: string
  sellPrice: number
  cards: Card[]
}

const COINS = 'coins'

/**
 * Reports a cycle of `trades` and, with `hasShop`, of sales and purchases that gains cards or coins. A shiny card
 * counts as a plain one, so it never excuses a cycle.
 */
export function checkTradeCycles(trades: readonly Trade[], definitions: CardDefinitions, hasShop: boolean): void {
  const series = [...definitions.series.values()]
  const classes = groupCards(definitions.cards, hasShop)
  const steps = [
    ...listTradeSteps(trades, classes, series),
    ...(hasShop ? classes.flatMap((cardClass) => listShopSteps(cardClass, definitions)) : []),
  ]
  // A price without a series accepts a card of any active series.
  const prices = trades.flatMap(({ price }) => (typeof price === 'number' ? [] : price))
  const unrestrictedRarities = new Set(prices.flatMap((batch) => (batch.series === undefined ? batch.rarity : [])))
  for (const { resource, rarity, series: seriesId } of classes) {
    if (unrestrictedRarities.has(rarity) && definitions.isEverActive(seriesId))
      steps.push(createStep(resource, 1, getResource({ rarity }), 1))
  }

  const cycle = findProfitableCycle(steps)
  const origins = [...new Set((cycle === 'undecided' ? steps : cycle)?.flatMap(({ origin }) => origin ?? []))]
  const [first] = origins
  if (!first) return
  if (cycle === 'undecided') {
    const message = `These ${origins.length} trades and prices are too interlinked to prove that no cycle of them gains. Remove some, or raise their prices.`
    return first.cursor.error('item-loop', message)
  }
  const route = [...origins, first].map(({ label }) => label).join(' → ')
  const surplus = cycle?.some(({ outputs }) => outputs.has(COINS)) ? 'cards or coins' : 'cards'
  const message = `The cycle ${route} returns its own price and more ${surplus}, so it can be repeated without limit. Raise a price in it, or lower a result.`
  first.cursor.error('item-loop', message)
}

function groupCards(cards: readonly Card[], hasShop: boolean): CardClass[] {
  const classes = new Map<string, CardClass>()
  for (const card of cards) {
    const { rarity, series } = card
    const sellPrice = hasShop ? Math.max(0, card.sellPrice ?? 0) : 0
    const resource = getResource(card, sellPrice)
    classes.getOrInsert(resource, { resource, rarity, series, sellPrice, cards: [] }).cards.push(card)
  }
  return [...classes.values()]
}

/** A player can keep cards and packs from one season to the next, so the steps of all seasons form one system. */
function listTradeSteps(trades: readonly Trade[], classes: readonly CardClass[], series: readonly Series[]): Step[] {
  const classesByRarity = Map.groupBy(classes, ({ rarity }) => rarity)
  const seasons = listSeasons(series)
  return trades.flatMap((trade) => {
    const { price, result, cursor } = trade
    const inputs = new Map<string, number>()
    if (typeof price === 'number') inputs.set(COINS, price)
    else for (const batch of price) addAmount(inputs, getResource(batch), batch.count)
    if (inputs.size === 0 || !cursor.isValid) return []
    const variants = seasons.flatMap((season) => getExpectedCards(result, season, classesByRarity) ?? [])
    const distinctVariants = new Map(variants.map((outputs) => [JSON.stringify([...outputs]), outputs]))
    return [...distinctVariants.values()].map((outputs) => ({ origin: trade, inputs, outputs }))
  })
}

/** Lists the cheapest purchase of a card of the class, its sale, and its use as a payment in a trade. */
function listShopSteps(cardClass: CardClass, definitions: CardDefinitions): Step[] {
  const { resource, sellPrice, series, cards } = cardClass
  const [cheapest] = cards
    .filter(({ buyPrice = 0 }) => buyPrice > 0 && definitions.isEverActive(series))
    .toSorted((a, b) => a.buyPrice! - b.buyPrice!)
  const card = cheapest ?? cards[0]!
  const createOrigin = (verb: string, key: 'buy-price' | 'sell-price'): StepOrigin => ({
    label: `${verb} card "${getCardPath(card)}"`,
    cursor: definitions.getPriceCursor(card, key),
  })
  const steps: Step[] = []
  if (cheapest) steps.push(createStep(COINS, cheapest.buyPrice!, resource, 1, createOrigin('buying', 'buy-price')))
  if (sellPrice > 0) {
    steps.push(
      createStep(resource, 1, COINS, sellPrice, createOrigin('selling', 'sell-price')),
      createStep(resource, 1, getResource(cardClass), 1),
    )
  }
  return steps
}

function createStep(input: string, inputCount: number, output: string, outputCount: number, origin?: StepOrigin): Step {
  return { origin, inputs: new Map([[input, inputCount]]), outputs: new Map([[output, outputCount]]) }
}

/** Lists sets of active series ids: with no scheduled series, with each one alone, and with all of them. */
function listSeasons(series: readonly Series[]): Set<string>[] {
  const permanent = series.filter(({ active }) => active === true)
  const scheduled = series.filter(({ active }) => typeof active === 'object')
  return [[], ...scheduled.map((entry) => [entry]), scheduled].map(
    (inSeason) => new Set([...permanent, ...inSeason].map(({ id }) => id)),
  )
}

/** Returns the mean number of each class of card in `batches`, or undefined if a batch has no card in `season`. */
function getExpectedCards(
  batches: CardBatch[],
  season: Set<string>,
  classesByRarity: Map<string, CardClass[]>,
): Amounts | undefined {
  const amounts = new Map<string, number>()
  for (const { rarity, series, count } of batches) {
    const candidates = (classesByRarity.get(rarity) ?? []).filter((candidate) =>
      series ? candidate.series === series : season.has(candidate.series),
    )
    const total = candidates.reduce((sum, { cards }) => sum + cards.length, 0)
    if (total === 0) return undefined
    for (const { resource, cards } of candidates) addAmount(amounts, resource, (count * cards.length) / total)
  }
  return amounts
}

/** A price in cards uses the resource with a `sellPrice` of 0, to which every other class of its series converts. */
function getResource({ rarity, series }: Omit<CardBatch, 'count'>, sellPrice = 0): string {
  return JSON.stringify([rarity, series, sellPrice])
}

function addAmount(amounts: Map<string, number>, key: string, amount: number): void {
  amounts.set(key, (amounts.get(key) ?? 0) + amount)
}
