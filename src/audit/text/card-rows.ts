import { formatNumber } from '../../common/format.ts'
import { NONE } from '../../engine/odds/odds-table.ts'
import type { Quantiles } from '../../engine/odds/waiting-time.ts'

export const QUANTILE_HEADINGS = ['50%', '90%', '99%']

export function formatQuantiles(quantiles?: Quantiles): string[] {
  return Object.values(quantiles ?? {}).map((events) => formatNumber(events))
}

/** Returns each row's label and first card. Unless `showEveryCard`, cards of equal rarity and chance share a row. */
export function groupCards(
  chances: [path: string, chance: number][],
  showEveryCard: boolean,
): [name: string, path: string][] {
  const groups = new Map<string, string[]>()
  for (const [path, chance] of chances) {
    const key = showEveryCard ? path : `${path.split('/')[0]} ${chance.toPrecision(9)}`
    if (path !== NONE) groups.getOrInsertComputed(key, () => []).push(path)
  }
  return [...groups.values()].map(([first = '', ...others]) => [
    others.length > 0 ? `each of ${formatNumber(others.length + 1)} ${first.split('/')[0]}` : first,
    first,
  ])
}
