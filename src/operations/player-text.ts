import { formatCount, formatNumber } from '../common/format.ts'
import type { PlayerSummary } from './players.ts'
import { describeGrantContent, formatTime } from './reward-text.ts'

/** Returns what a player has, as a list of phrases for each label. */
export function describePlayer(summary: PlayerSummary): Record<string, string[]> {
  const { album, luckyDrops, packs, items, coins, owedPayments, ranks, pendingGrants, pity, settings } = summary
  const formatCounts = (counts: Record<string, number>, suffix = ''): string[] =>
    Object.entries(counts).map(([id, count]) => `${formatNumber(count)} × ${id}${suffix}`)
  return {
    Album: [
      `${album.found} of ${formatCount(album.total, 'card')}`,
      ...Object.entries(album.rarities).flatMap(([id, { found, total }]) =>
        total > 0 ? `${id} ${found}/${total}` : [],
      ),
    ],
    'Lucky drops': [...formatCounts(luckyDrops), ...formatCounts(items.luckyDrops, ' in item form')],
    Packs: [...formatCounts(packs), ...formatCounts(items.packs, ' in item form')],
    Coins: [formatNumber(coins)],
    ...(owedPayments.length > 0 && { Owes: owedPayments.map((id) => `the payment for event ${id}`) }),
    Ranks: ranks.map(({ rank, expiresAt }) => (expiresAt === null ? rank : `${rank} until ${formatTime(expiresAt)}`)),
    ...(pendingGrants.length > 0 && {
      Grants: pendingGrants.map(
        ({ id, content, reason }) => `grant ${id} of ${describeGrantContent(content)} is pending (${reason})`,
      ),
    }),
    Pity: pity.map(
      ({ rarity, missCount, hard }) =>
        `${formatCount(missCount, 'kill')} without ${rarity}${hard === undefined ? '' : ` (certain at ${formatNumber(hard)})`}`,
    ),
    Settings: [
      `card drops ${settings.cardsOn ? 'on' : 'off'}`,
      `new cards go to the ${settings.toAlbum ? 'album' : 'inventory'}`,
      ...(settings.chatMenu ? ['menu in chat'] : []),
    ],
  }
}
