import type { Rules } from '../engine/rules.ts'
import type { BoardId, LeaderboardEntry } from '../ledger/leaderboard-store.ts'
import type { Ledger } from '../ledger/ledger.ts'

/** The objectives that hold the top of each board. They are stored in operators' worlds, so they never change. */
const OBJECTIVES = {
  collection: 'dw.top.collection',
  /** The first is that of the rarest rarity. */
  rarities: ['dw.top.rarity1', 'dw.top.rarity2', 'dw.top.rarity3'],
  shiny: 'dw.top.shiny',
}

export const LEADERBOARD_OBJECTIVES = Object.values(OBJECTIVES).flat()

export interface Board {
  id: BoardId
  /** Set if the board counts the finds of one rarity. */
  rarity?: string
  /** The scoreboard objective that holds the top of the board. */
  objective: string
}

export interface Leaderboard extends Board {
  entries: LeaderboardEntry[]
}

/** Returns the boards of `rules`: the collection, the rarest rarities except the most common one, and shiny finds. */
export function listBoards({ cards }: Rules): Board[] {
  if (!cards) return []
  const { collection, rarities, shiny } = OBJECTIVES
  const rarityBoards = cards.rarities
    .slice(1)
    .toReversed()
    .slice(0, rarities.length)
    .map(({ id }, index): Board => ({ id: `rarity/${id}`, rarity: id, objective: rarities[index]! }))
  const shinyBoards: Board[] = cards.cards.some(({ hasShiny }) => hasShiny) ? [{ id: 'shiny', objective: shiny }] : []
  return [{ id: 'collection', objective: collection }, ...rarityBoards, ...shinyBoards]
}

/** Returns every board of `rules` with its `limit` best players, as plain JSON data. It only reads `ledger`. */
export function queryLeaderboards(ledger: Ledger, rules: Rules, limit: number): Leaderboard[] {
  return listBoards(rules).map((board) => ({ ...board, entries: ledger.leaderboards.listTop(board.id, limit) }))
}
