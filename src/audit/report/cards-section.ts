import { formatNumber, formatRate } from '../../common/format.ts'
import type { CardCatalog } from '../../engine/cards/card-catalog.ts'
import { MOB_GROUPS, type Rarity } from '../../engine/cards/rules.ts'
import type { Engine } from '../../engine/engine.ts'
import { listMobVariants } from '../../engine/odds/mob-variants.ts'
import { type Odds, computeOdds } from '../../engine/odds/odds.ts'
import { getRarityColor } from '../../minecraft/card-text.ts'
import { formatRouteShares } from '../text/overall-text.ts'
import {
  type Content,
  type Html,
  markup,
  renderMatrix,
  renderPanel,
  renderRowChart,
  renderSection,
  renderTable,
} from './html.ts'
import { formatEvents, formatNames, renderRarity } from './labels.ts'

interface EventOdds {
  title: string
  odds: Odds
}

const DECADE_SUFFIXES = ['', 'k', 'M', 'G', 'T']

const getMeanCount = ({ odds }: EventOdds, { id }: Rarity): number => odds.overall.rarity[id]?.mean ?? 0

function renderRateCell(mean: number, routeShares = ''): Content {
  if (mean === 0) return false
  return [formatRate(mean), routeShares && routeShares.split(', ').map((share) => markup`<small>${share}</small>`)]
}

function listKillOdds(engine: Engine, catalog: CardCatalog, at: number): EventOdds[] {
  return [
    ...MOB_GROUPS.flatMap((group) =>
      listMobVariants(engine, group, { at }).map((mobs, index) => ({
        title: index > 0 ? formatNames(mobs) : group === 'all' ? 'other mobs' : group,
        odds: computeOdds(engine, { kind: 'kill', mob: mobs[0]! }, at),
      })),
    ),
    ...catalog.rules.pools.map(({ mob, mobName }) => ({
      title: mobName === undefined ? mob : `${mob} “${mobName}”`,
      odds: computeOdds(engine, { kind: 'kill', mob, mobName }, at),
    })),
  ]
}

/** Returns the odds of breaks, catches and chests. Targets that have the same sources share a row. */
function listSourceEventOdds(engine: Engine, at: number): EventOdds[] {
  return (['break', 'fish', 'chest'] as const).flatMap((kind) => {
    const sources = engine.rules.sources.filter(({ on }) => on === kind)
    const targetsBySources = Map.groupBy(new Set(sources.flatMap(({ targets }) => targets)), (target) =>
      sources.map(({ targets }) => targets.includes(target)).join(),
    )
    return Array.from(targetsBySources.values(), (targets) => ({
      title: formatEvents(engine.rules, { on: kind, targets }),
      odds: computeOdds(engine, { kind, block: targets[0]!, table: targets[0]! }, at),
    }))
  })
}

function renderCompletionPanel(rows: readonly EventOdds[]): Content {
  const cells = rows.flatMap(({ title, odds }) =>
    Object.entries(odds.overall.completion).map(([series, { cards, unreachable, events, error }]) => [
      title,
      markup`${series}<small>${formatNumber(cards)} of ${formatNumber(cards + unreachable)} cards</small>`,
      markup`${formatNumber(events)}<small>${error > 0 ? `estimated, ± ${formatNumber(error, 2)}` : 'exact'}</small>`,
    ]),
  )
  return (
    cells.length > 0 &&
    renderPanel('Completing a series', [
      markup`<p class="note">The mean number of events to find every card of a series that the event can lead to.</p>`,
      renderTable(['', 'Series', 'Events'], cells),
    ])
  )
}

/** Formats 10 to the power `decade` in at most four characters, up to 100T. */
const formatDecade = (decade: number): string =>
  `${10 ** (decade % 3)}${DECADE_SUFFIXES[Math.floor(decade / 3)] ?? `e${decade - (decade % 3)}`}`

function renderRarityChart(rows: readonly EventOdds[], rarities: readonly Rarity[]): Html {
  const pointsByRow = rows.map((row) =>
    rarities
      .map((rarity) => ({ rarity, decade: Math.max(0, -Math.log10(getMeanCount(row, rarity))) }))
      .filter(({ decade }) => Number.isFinite(decade)),
  )
  const maxDecade = Math.ceil(Math.max(1, ...pointsByRow.flat().map(({ decade }) => decade)))
  const formatLeft = (decade: number): string => `left:${((100 * decade) / maxDecade).toFixed(2)}%`
  const decades = Array.from({ length: maxDecade + 1 }, (_, decade) => decade)
  const gridLines = decades.map((decade) => markup`<u style="${formatLeft(decade)}"></u>`)
  const ticks = decades.map((decade) => markup`<span style="${formatLeft(decade)}">${formatDecade(decade)}</span>`)
  const tracks = pointsByRow.map((points, index): [string, Content] => {
    const dots = points.map(
      ({ rarity, decade }) => markup`<i style="${formatLeft(decade)};background:${getRarityColor(rarity)}"></i>`,
    )
    return [rows[index]!.title, markup`<div class="track">${gridLines}${dots}</div>`]
  })
  return renderRowChart('Mean events for one card of each rarity', rarities.map(renderRarity), [
    ['', markup`<p class="axis-title">events for one card, on average</p><div class="axis">${ticks}</div>`],
    ...tracks,
  ])
}

export function renderCardsSection(engine: Engine, catalog: CardCatalog, at: number): Html {
  const { rarities, mobGroups } = catalog.rules
  const allRows = [...listKillOdds(engine, catalog, at), ...listSourceEventOdds(engine, at)]
  const rows = allRows.filter(({ odds }) => odds.overall.any)
  const titlesWithoutCards = allRows.flatMap(({ title, odds }) => (odds.overall.any ? [] : title))
  const cells = rows.map((row) => [
    row.title,
    renderRateCell(row.odds.overall.any!.mean),
    ...rarities.map((rarity) =>
      renderRateCell(getMeanCount(row, rarity), formatRouteShares(row.odds, 'cards', rarity.id)),
    ),
  ])
  const members = MOB_GROUPS.map((group) => {
    const mobs = Object.keys(mobGroups).filter((mob) => mobGroups[mob] === group)
    return mobs.length > 0 && markup`<p><b>${group}</b> ${mobs.sort().join(', ')}</p>`
  })
  return renderSection(
    'Cards',
    'The mean number of cards from one kill or other event, through every route: the direct drop, pity, and the lucky drops and packs that it wins. Each figure lists its routes and their shares.',
    [
      renderPanel('Odds by mob group and event', [
        rows.length > 0 && [
          renderRarityChart(rows, rarities),
          renderMatrix(['', 'Any card', ...rarities.map(renderRarity)], cells),
        ],
        titlesWithoutCards.length > 0 &&
          markup`<p class="note">No route leads to a card from: ${titlesWithoutCards.join('; ')}.</p>`,
        markup`<details><summary>The mobs in each group</summary>${members}</details>`,
      ]),
      renderCompletionPanel(rows),
    ],
  )
}
