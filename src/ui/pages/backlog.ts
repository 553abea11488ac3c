import { type Button, compact, type Page, type PageContext, type Row } from '../page.ts'

/** Parks the player's deliveries if there are too many, and returns the notification, which can be empty. */
export function handleFullInventory(context: PageContext): Page {
  const newState = context.backlogService.handleFullInventory()
  if (newState === 'parked') return { rows: createBacklogRows(context) }
  return newState === 'blocked' ? { rows: [[context.formatter.formatMessage('inventory-full')]] } : {}
}

/** Returns one row with the number of parked stacks and their buttons, or no row if nothing is parked. */
export function createBacklogRows(context: PageContext): Row[] {
  const { formatter, backlogService } = context
  const count = backlogService.countParked()
  if (count === 0) return []
  const buttons = compact<Button>(
    {
      label: 'button-claim',
      tooltip: 'button-claim-hint',
      action: () => claimParked(context),
      isSingleUse: true,
    },
    backlogService.hasParkedCards() && {
      label: 'button-backlog-to-album',
      action: () => moveCardsToAlbum(context),
      isSingleUse: true,
    },
  )
  return [[formatter.formatMessage('backlog-parked', { count }), ...buttons]]
}

function claimParked(context: PageContext): Page {
  context.backlogService.claimParked()
  context.scheduleDelivery()
  return { rows: [[context.formatter.formatMessage('backlog-claimed')], ...createBacklogRows(context)] }
}

function moveCardsToAlbum(context: PageContext): Page {
  const count = context.backlogService.moveCardsToAlbum()
  return {
    rows: [[context.formatter.formatMessage('backlog-stored', { count })], ...createBacklogRows(context)],
  }
}
