// The first part of the output of `odds`: the conditions, and the figures that cover every route.
import { formatCount, formatNumber, formatRate } from '../../common/format.ts'
import type { NameList } from '../../engine/cards/rules.ts'
import type { Limits } from '../../engine/odds/limits.ts'
import type { HourlyOutput, Odds } from '../../engine/odds/odds.ts'
import type { ExpectedRewards, TargetOdds } from '../../engine/odds/overall-odds.ts'
import { groupCards, formatQuantiles, QUANTILE_HEADINGS } from './card-rows.ts'
import { formatColumns } from './layout.ts'

const SECONDS_PER_HOUR = 3600

/** Formats the share of each route in the mean count of `key`, such as `direct 6.14%, lucky common 93.9%`. */
export function formatRouteShares({ expected, routes }: Odds, table: keyof ExpectedRewards, key: string): string {
  return Object.entries(routes)
    .filter(([, route]) => Object.hasOwn(route[table], key))
    .map(([name, route]) => `${name} ${formatNumber((100 * route[table][key]!) / expected[table][key]!)}%`)
    .join(', ')
}

function withTitle(title: string, alignment: string, rows: string[][], heading?: string[]): string[] {
  return rows.length > 0 ? [title, ...formatColumns(alignment, heading ? [heading, ...rows] : rows)] : []
}

/** `noun` names one event, and `plural` several. */
export function formatOverallOdds(
  odds: Odds,
  [noun, plural]: readonly [string, string],
  showEveryCard: boolean,
): string[][] {
  const { overall, expected, routes } = odds
  const formatRow = (name: string, { mean, events }: TargetOdds): string[] => [
    name,
    formatRate(mean),
    ...formatQuantiles(events),
  ]
  const rarityRows = Object.entries(overall.rarity).map(([rarity, target]) => [
    ...formatRow(rarity, target),
    formatRouteShares(odds, 'cards', rarity),
  ])
  const cardMeans = Object.entries(overall.card).map(([path, { mean }]): [string, number] => [path, mean])
  const cardRows = groupCards(cardMeans, showEveryCard).map(([name, path]) => formatRow(name, overall.card[path]!))
  const completionRows = Object.entries(overall.completion).map(([series, { cards, unreachable, events, error }]) => [
    series,
    formatNumber(events),
    error > 0 ? `estimated, ± ${formatNumber(error, 2)}` : 'exact',
    `for ${formatCount(cards, 'card')}${unreachable > 0 ? `; no route leads from here to the other ${formatNumber(unreachable)}` : ''}`,
  ])
  // A block's own yield has its tables below.
  const hasOpenedItems = odds.means === undefined || Object.keys(routes).some((name) => name !== 'direct')
  const itemRows = Object.entries(hasOpenedItems ? expected.items : {}).map(([item, mean]) => [
    item,
    formatRate(mean),
    formatRouteShares(odds, 'items', item),
  ])
  const heading = ['', 'mean', ...QUANTILE_HEADINGS.with(0, `${plural} for ${QUANTILE_HEADINGS[0]}`)]
  return [
    withTitle(
      `cards per ${noun}, through every route`,
      'llrrrl',
      overall.any ? [formatRow('any card', overall.any), ...rarityRows] : [],
      [...heading, 'routes'],
    ),
    withTitle(`one particular card per ${noun}, through every route`, 'llrrr', cardRows, heading),
    withTitle(`mean ${plural} to complete a series, through every route`, 'lrll', completionRows),
    withTitle(`items per ${noun}, through every route`, 'lll', itemRows),
  ]
}

export function formatModifiers({ modifiers }: Pick<Odds, 'modifiers'>): string[] {
  const rows = modifiers.map(({ name, multiplier, appliesTo }) => [
    name,
    `× ${formatNumber(multiplier, 6)}`,
    `on ${appliesTo.join(' and ')}`,
  ])
  return withTitle('modifiers, which the figures include', 'lll', rows)
}

function formatList({ whitelist, names }: NameList, allowed: string, denied: string): string {
  return `${whitelist ? allowed : denied}: ${names.join(', ') || 'none'}`
}

export function formatLimits(
  { farm, worlds, players, spawnerMobs, wolfKills, pvpCooldown }: Limits,
  plural: string,
): string[] {
  const rows = [
    farm && [
      'farm limit',
      `a player earns nothing beyond ${formatNumber(farm.kills)} ${plural} within ${formatNumber(farm.radius)} blocks and ${formatNumber(farm.seconds)} seconds`,
    ],
    worlds && [
      'world list',
      formatList(worlds, 'only these dimensions give rewards', 'these dimensions give no rewards'),
    ],
    players && [
      'player list',
      formatList(players, 'only these players get direct drops', 'these players get no direct drops'),
    ],
    spawnerMobs && ['spawner block', 'a mob from a spawner gives nothing'],
    wolfKills && ['wolves', 'a kill by a tamed wolf gives nothing'],
    pvpCooldown && ['PvP limit', 'a victim gives the same killer one roll a day'],
  ].filter((row) => row !== undefined)
  return withTitle('limits, which the figures leave out', 'll', rows)
}

export function formatHourlyOutput({ events, cards, items }: HourlyOutput, { farm }: Limits, plural: string): string[] {
  const rows = [
    ...Object.entries(cards).map(([rarity, count]) => [`${rarity} cards`, formatNumber(count)]),
    ...Object.entries(items).map(([item, count]) => [item, formatNumber(count)]),
  ]
  const lines = withTitle(
    `per hour, at ${formatNumber(events)} ${plural} an hour`,
    'lr',
    rows.length > 0 ? rows : [['no cards or items']],
  )
  const maxEvents = farm ? (farm.kills * SECONDS_PER_HOUR) / farm.seconds : Infinity
  if (events > maxEvents)
    lines.push(
      `  One player in one spot reaches the farm limit above ${formatNumber(maxEvents)} ${plural} an hour, and then earns nothing.`,
    )
  return lines
}
