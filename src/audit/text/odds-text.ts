import { formatNumber, formatOneIn, formatPercent } from '../../common/format.ts'
import type { CardPityOdds } from '../../engine/odds/card-statistics.ts'
import type { HourlyOutput, Odds } from '../../engine/odds/odds.ts'
import { formatQuantiles, groupCards, QUANTILE_HEADINGS } from './card-rows.ts'
import { formatBar, formatColumns, joinParagraphs } from './layout.ts'
import { formatHourlyOutput, formatLimits, formatModifiers, formatOverallOdds } from './overall-text.ts'

const EVENT_NOUNS: Record<string, [singular: string, plural: string]> = {
  kill: ['kill', 'kills'],
  break: ['break', 'breaks'],
  fish: ['catch', 'catches'],
  chest: ['chest', 'chests'],
  lucky: ['drop', 'drops'],
  pack: ['pack', 'packs'],
}

function formatTable(title: string, table: Record<string, number>, weights: Record<string, number> = {}): string[] {
  const rows = Object.entries(table).map(([result, chance]) => [
    result,
    formatPercent(chance),
    formatOneIn(chance),
    Object.hasOwn(weights, result) ? `weight ${formatNumber(weights[result]!, 6)}` : '',
    formatBar(chance),
  ])
  return [title, ...formatColumns('lrlll', rows)]
}

function formatCardTable(title: string, table: Record<string, number>, showEveryCard: boolean): string[] {
  const rows = groupCards(Object.entries(table), showEveryCard).map(([name, path]) => [
    name,
    formatPercent(table[path]!),
    formatOneIn(table[path]!),
  ])
  return rows.length > 0 ? [title, ...formatColumns('lrl', rows)] : []
}

function formatPityOdds({ pity = {} }: Odds, showEveryCard: boolean): string[] {
  const formatRow = (name: string, { base, longRun, kills }: CardPityOdds): string[] => [
    name,
    ...[base, longRun].flatMap((chance) => [formatPercent(chance), formatOneIn(chance)]),
    ...formatQuantiles(kills),
  ]
  const rows = Object.entries(pity).flatMap(([rarity, odds]) => {
    const chances = Object.entries(odds.cards).map(([path, { base }]): [string, number] => [path, base])
    const cards = groupCards(chances, showEveryCard).map(([name, path]) => formatRow(`  ${name}`, odds.cards[path]!))
    return [formatRow(rarity, odds), ...cards]
  })
  if (rows.length === 0) return []
  const heading = ['', 'base', '', 'long run', 'kills for', ...QUANTILE_HEADINGS]
  return ['direct drop with pity', ...formatColumns('lrlrlrrr', [heading, ...rows])]
}

function formatMeans({ means }: Odds): string[] {
  if (!means) return []
  const rows = Object.entries(means).map(([item, { ours, vanilla }]) => [
    item,
    formatNumber(ours, 4),
    vanilla === undefined ? '' : formatNumber(vanilla, 4),
  ])
  return ['mean per break', ...formatColumns('lrr', [['', 'ours', 'vanilla'], ...rows])]
}

export function formatOdds(odds: Odds & { perHour?: HourlyOutput }, showEveryCard = false): string {
  const kind = odds.subject.split(' ')[0]!
  const nouns = EVENT_NOUNS[kind]!
  const [noun, plural] = nouns
  const tables = Object.entries({ ...odds.tables, ...odds.sources }).map(([name, table]) => {
    const prefix = kind === 'kill' && Object.hasOwn(odds.tables, name) ? 'direct drop: ' : ''
    const title = `${prefix}${name}, per ${odds.perCard.includes(name) ? 'card' : noun}`
    return name === 'card'
      ? formatCardTable(title, table, showEveryCard)
      : formatTable(title, table, odds.weights[name])
  })
  const overall = formatOverallOdds(odds, nouns, showEveryCard)
  return joinParagraphs([
    [odds.group === undefined ? odds.subject : `${odds.subject} (group: ${odds.group})`],
    formatModifiers(odds),
    // The tables of a lucky drop or a pack already cover its only route, so they come first.
    ...(kind === 'lucky' || kind === 'pack' ? [...tables, ...overall] : [...overall, ...tables]),
    formatPityOdds(odds, showEveryCard),
    formatMeans(odds),
    formatLimits(odds.limits, plural),
    odds.perHour ? formatHourlyOutput(odds.perHour, odds.limits, plural) : [],
    odds.notes,
  ])
}
