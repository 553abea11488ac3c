import type { Reward } from '../../engine/rewards.ts'
import { type Action, MENU_BUTTON, type Page, type PageContext, type Row } from '../page.ts'

const MAX_ITEM_ROWS = 36

function createItemRows(
  { formatter }: PageContext,
  headingKey: 'payment-owed' | 'payment-retaken',
  items: readonly Reward[],
): Row[] {
  const lines = items.map((item) =>
    formatter.formatMessage('payment-owed-item', { item: formatter.formatReward(item) }),
  )
  return [formatter.formatMessage(headingKey), ...formatter.truncateList(lines, MAX_ITEM_ROWS)].map((line) => [line])
}

/** Returns the page that lists the items that the player owes after a rollback. */
export function createOwedItemsPage(context: PageContext): Page {
  return {
    rows: createItemRows(context, 'payment-owed', context.revertedPaymentService.listOwedItems()),
    actions: [MENU_BUTTON],
  }
}

/** Clears the pending notifications of retaken payments, and returns the rows that list their items. */
export function takeRetakenItemRows(context: PageContext): Row[] {
  const rollIds = context.notifications.retakenRollIds.splice(0)
  if (rollIds.length === 0) return []
  return createItemRows(context, 'payment-retaken', context.revertedPaymentService.listPaymentItems(rollIds))
}

/** Returns an action that first retakes any reverted payments, and runs `action` only if none remains. */
export function withPaymentRetake(context: PageContext, action: Action): Action {
  const { revertedPaymentService } = context
  return async () => {
    if (revertedPaymentService.hasPayments) await revertedPaymentService.retakePayments()
    return revertedPaymentService.hasPayments ? createOwedItemsPage(context) : action()
  }
}
