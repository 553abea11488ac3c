import { formatNumber, formatOneIn, formatPercent } from '../../common/format.ts'
import type { Tier } from '../../engine/lucky/rules.ts'
import type { TierProgression } from '../../engine/lucky/tier-progression.ts'
import { getPrizeNames } from '../../engine/odds/lucky-tables.ts'
import {
  type Html,
  markup,
  renderMatrix,
  renderPanel,
  renderRowChart,
  renderSection,
  renderSwatch,
  renderTable,
} from './html.ts'
import { getTierName } from './labels.ts'

const renderTierTitle = (tier: Tier): Html => renderSwatch(tier.color, getTierName(tier))

function renderPrizePanel(progression: TierProgression, tier: Tier, at: number): Html {
  const names = getPrizeNames(tier)
  const rows = [...progression.getPrizeDistribution(tier, at)].map(([prizeIndex, chance]) =>
    prizeIndex === undefined
      ? ['nothing', '', formatPercent(chance)]
      : [
          names[prizeIndex]!.slice(tier.id.length + 1),
          formatNumber(tier.prizes[prizeIndex]!.weight),
          formatPercent(chance),
        ],
  )
  return renderPanel(renderTierTitle(tier), renderTable(['Prize', 'Weight', 'Chance'], rows))
}

export function renderLuckySection(progression: TierProgression, at: number): Html {
  const { tiers, maxTaps, chances } = progression.rules
  const rows = tiers.map((start) => {
    const finalTierChances = new Map(progression.getFinalTierDistribution(progression.createDrop(start.id)))
    return tiers.map(({ id, color }) => ({ color, chance: finalTierChances.get(id) ?? 0 }))
  })
  const titles = tiers.map((tier) => `from ${getTierName(tier)}`)
  const bars = rows.map((row, tierIndex) => {
    const segments = row.map(
      ({ color, chance }) =>
        chance > 0 &&
        markup`<div style="flex-grow:${(100 * chance).toFixed(3)};--color:${color}"><span>${formatPercent(chance)}</span></div>`,
    )
    return [titles[tierIndex]!, markup`<div class="bar">${segments}</div>`] as const
  })
  const cells = rows.map((row, tierIndex) => [
    titles[tierIndex],
    ...row.map(({ chance }) => chance > 0 && markup`${formatPercent(chance)}<small>${formatOneIn(chance)}</small>`),
  ])
  return renderSection(
    'Lucky drops',
    `The final tier of a lucky drop after its ${maxTaps} taps in ${chances.mode} mode, and the prizes of each tier.`,
    [
      renderPanel('Final tier by starting tier', [
        renderRowChart('The final tier of a lucky drop, by its starting tier', tiers.map(renderTierTitle), bars),
        renderMatrix(['', ...tiers.map(renderTierTitle)], cells),
      ]),
      markup`<div class="grid">${tiers.map((tier) => renderPrizePanel(progression, tier, at))}</div>`,
    ],
  )
}
