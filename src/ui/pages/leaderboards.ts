import type { Text } from '../../minecraft/text.ts'
import { type Board, listBoards } from '../../rewards/leaderboards.ts'
import { MENU_BUTTON, type Page, type PageContext, type Row } from '../page.ts'

const SHOWN_ENTRY_COUNT = 10

/** Returns the list of boards, each with the player's own standing. */
export function createLeaderboardsPage(context: PageContext): Page {
  const { formatter, rewardService } = context
  return {
    title: formatter.formatMessage('leaderboards-title'),
    rows: listBoards(rewardService.engine.rules).map((board): Row => [
      { label: 'button-view', action: () => createBoardPage(context, board) },
      formatBoardName(context, board),
      formatStanding(context, board),
    ]),
    actions: [MENU_BUTTON],
  }
}

function createBoardPage(context: PageContext, board: Board): Page {
  const { formatter, leaderboards } = context
  const entryRows = leaderboards.listTop(board.id, SHOWN_ENTRY_COUNT).map(({ rank, name, score }): Row => {
    const player = name ?? formatter.formatMessage('leaderboard-unknown-player')
    return [formatter.formatMessage('leaderboard-entry', { rank, player, score })]
  })
  return {
    title: formatBoardName(context, board),
    rows: [...entryRows, [formatStanding(context, board)]],
    actions: [{ label: 'button-back', action: () => createLeaderboardsPage(context) }],
  }
}

function formatBoardName({ formatter }: PageContext, { id, rarity }: Board): Text {
  if (rarity !== undefined)
    return formatter.formatMessage('leaderboard-rarity', { rarity: formatter.formatRarity(rarity) })
  return formatter.formatMessage(id === 'shiny' ? 'leaderboard-shiny' : 'leaderboard-collection')
}

function formatStanding({ formatter, leaderboards, player }: PageContext, { id }: Board): Text {
  const standing = leaderboards.getStanding(id, player.uuid)
  if (!standing) return formatter.formatMessage('leaderboard-unranked')
  const { rank, score } = standing
  return rank === null
    ? formatter.formatMessage('leaderboard-score', { score })
    : formatter.formatMessage('leaderboard-standing', { rank, score })
}
