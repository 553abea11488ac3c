import { sumCounts } from '../../rewards/card-service.ts'
import { type Button, compact, MENU_BUTTON, type Page, type PageContext, type Row } from '../page.ts'
import { createAlbumPage } from './album.ts'
import { createPrizeRows, REWARD_SOUND } from './prizes.ts'
import { withPaymentRetake } from './reverted-payments.ts'

/** Returns the button that moves the inventory's cards to the album, if the back end can take them. */
export function createDepositButton(context: PageContext): Button | undefined {
  if (!context.depositService.canDeposit) return undefined
  const action = withPaymentRetake(context, () => depositCards(context))
  return { label: 'button-deposit', tooltip: 'button-deposit-hint', action, isSingleUse: true }
}

async function depositCards(context: PageContext): Promise<Page> {
  const { formatter, depositService } = context
  const { rolls, failedCount, unknownCount } = await depositService.depositCards()
  const count = sumCounts(rolls.flatMap(({ outcome }) => outcome.rewards.filter((reward) => reward.kind === 'card')))
  return {
    rows: compact<Row>(
      count > 0 && [formatter.formatMessage('deposit-done', { count })],
      ...(count > 0 ? createPrizeRows(context, rolls) : []),
      failedCount > 0 && [formatter.formatMessage('deposit-failed', { count: failedCount })],
      unknownCount > 0 && [formatter.formatMessage('deposit-unknown', { count: unknownCount })],
      count + failedCount + unknownCount === 0 && [formatter.formatMessage('deposit-none')],
    ),
    actions: [{ label: 'button-album', action: () => createAlbumPage(context) }, MENU_BUTTON],
    sound: count > 0 ? REWARD_SOUND : undefined,
  }
}
