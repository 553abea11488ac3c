import type { LuckyReward, PackReward } from '../../engine/rewards.ts'
import type { Roll } from '../../ledger/event-store.ts'
import type { UseResult } from '../../rewards/usable-item-service.ts'
import { type Button, MENU_BUTTON, type Page, type PageContext } from '../page.ts'
import { getDropEffects } from './lucky-drops.ts'
import { createPrizeRows, REWARD_SOUND } from './prizes.ts'

export function createAlbumBookButton({ formatter, giveAlbumBook }: PageContext): Button {
  const action = (): Page => {
    giveAlbumBook()
    return { rows: [[formatter.formatMessage('album-book-sent')]], actions: [MENU_BUTTON] }
  }
  return { label: 'button-album-book', tooltip: 'button-album-book-hint', action, isSingleUse: true }
}

/** Returns the notification that `rewards` are on their way as items. */
export function createIssuedPage({ formatter }: PageContext, rewards: readonly (LuckyReward | PackReward)[]): Page {
  return {
    rows: rewards.map((reward) => [formatter.formatMessage('item-won', { items: formatter.formatReward(reward) })]),
    sound: REWARD_SOUND,
  }
}

/** Returns the feedback for one right-click. Only an opening writes to chat. */
export function createUsePage(context: PageContext, result: UseResult): Page {
  const { formatter, rewardService } = context
  if (result.kind === 'opened') return createOpenedPage(context, result.roll)
  if (result.kind !== 'tapped') return { actionBar: formatter.formatMessage(`item-${result.kind}`) }
  const { drop, wasUpgraded } = result
  if (!wasUpgraded) return getDropEffects(context, 'click', drop)
  const tier = formatter.formatTier(rewardService.engine.requireProgression().getTier(drop))
  return { ...getDropEffects(context, 'upgrade', drop), actionBar: formatter.formatMessage('lucky-upgraded', { tier }) }
}

function createOpenedPage(context: PageContext, roll: Roll): Page {
  const { formatter, rewardService } = context
  const { event } = roll
  const prizeRows = createPrizeRows(context, [roll])
  if (event.kind === 'pack') {
    const pack = formatter.formatReward({ kind: 'pack', pack: event.pack, count: 1 })
    return { rows: [[formatter.formatMessage('pack-opened', { count: 1, pack })], ...prizeRows], sound: REWARD_SOUND }
  }
  const drop = roll.outcome.drop!
  const tier = formatter.formatTier(rewardService.engine.requireProgression().getTier(drop))
  return {
    rows: [[formatter.formatMessage('lucky-opened', { tier })], ...prizeRows],
    ...getDropEffects(context, 'open', drop),
  }
}
