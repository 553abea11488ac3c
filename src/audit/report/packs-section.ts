import { formatCount, formatNumber, formatRate } from '../../common/format.ts'
import type { BoosterPack, CardBatch } from '../../engine/cards/rules.ts'
import type { Engine } from '../../engine/engine.ts'
import { computeOdds } from '../../engine/odds/odds.ts'
import { groupCards } from '../text/card-rows.ts'
import { type Html, markup, renderPanel, renderSection, renderTable } from './html.ts'
import { renderRarity, stripColorCodes } from './labels.ts'

function formatBatches(batches: readonly CardBatch[]): string {
  return batches
    .map(({ count, rarity, series }) => `${formatCount(count, `${rarity} card`)}${series ? ` of ${series}` : ''}`)
    .join(' and ')
}

function renderPackPanel(engine: Engine, { id, name, trade, price }: BoosterPack, at: number): Html {
  const { overall } = computeOdds(engine, { kind: 'pack', pack: id }, at)
  const rows = engine.rules.cards!.rarities.flatMap((rarity) => {
    const cardMeans = Object.entries(overall.card)
      .filter(([path]) => path.startsWith(`${rarity.id}/`))
      .map(([path, { mean }]): [string, number] => [path, mean])
    const cardRates = groupCards(cardMeans, false).map(
      ([label, path]) => markup`${formatRate(overall.card[path]!.mean)}<small>${label}</small>`,
    )
    return cardRates.length > 0
      ? [[renderRarity(rarity), formatNumber(overall.rarity[rarity.id]!.mean), cardRates]]
      : []
  })
  const prices = [
    ...(price !== undefined && engine.rules.cards!.hasShop ? [formatCount(price, 'coin')] : []),
    ...(trade.length > 0 ? [formatBatches(trade)] : []),
  ]
  return renderPanel(stripColorCodes(name), [
    markup`<p class="note">${prices.length > 0 ? `Price: ${prices.join('; or ')}.` : 'It cannot be bought.'}</p>`,
    rows.length > 0
      ? renderTable(['', 'Cards', 'One particular card'], rows)
      : markup`<p class="note">None of its cards is active.</p>`,
  ])
}

export function renderPacksSection(engine: Engine, packs: readonly BoosterPack[], at: number): Html {
  return renderSection(
    'Booster packs',
    'The mean number of cards in one pack: of each rarity, and of one particular card.',
    markup`<div class="grid">${packs.map((pack) => renderPackPanel(engine, pack, at))}</div>`,
  )
}
