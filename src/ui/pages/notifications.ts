import type { Sound } from '../../engine/lucky/rules.ts'
import { MENU_BUTTON, type Page, type PageContext, type Row } from '../page.ts'
import type { ScheduledBonuses } from '../scheduled-bonuses.ts'
import { createBacklogRows } from './backlog.ts'
import { createLuckyDropButtons } from './lucky-drops.ts'
import { createPackButtons } from './packs.ts'
import { formatNewCard, REWARD_SOUND } from './prizes.ts'
import { takeRetakenItemRows } from './reverted-payments.ts'

const MAX_NEW_CARD_ROWS = 5
const COMPLETION_SOUND: Sound = { key: 'ui.toast.challenge_complete', volume: 0.7, pitch: 1 }

/** Clears the player's pending notifications and returns them as a page, which can be empty. */
export function flushNotifications(context: PageContext, bonuses: ScheduledBonuses): Page {
  const { notifications, formatter } = context
  const { storedCard, isFirstFlush, limitWarnings } = notifications
  const completionRows = notifications.completedGroups
    .splice(0)
    .map((group) => [
      formatter.formatMessage(`${group.kind}-completed`, { [group.kind]: formatter.formatGroup(group) }),
    ])
  const rewardRows = [...takeNewCardRows(context), ...completionRows, ...takeUnopenedRows(context)]
  const uncertainCount = notifications.shouldReportUncertain ? context.backlogService.countUncertain() : 0
  const rows = [
    ...(uncertainCount > 0 ? [[formatter.formatMessage('rewards-uncertain', { count: uncertainCount })]] : []),
    ...takeRetakenItemRows(context),
    ...Array.from(limitWarnings, (key) => [formatter.formatMessage(key)]),
    ...(isFirstFlush ? [...bonuses.formatActive().map((line) => [line]), ...createBacklogRows(context)] : []),
    ...rewardRows,
  ]
  limitWarnings.clear()
  notifications.shouldReportUncertain = false
  notifications.isFirstFlush = false
  notifications.storedCard = undefined

  const sound = completionRows.length > 0 ? COMPLETION_SOUND : REWARD_SOUND
  return {
    rows,
    sound: rewardRows.length > 0 && !isFirstFlush ? sound : undefined,
    actionBar: storedCard && formatter.formatMessage('card-stored', { card: formatter.formatReward(storedCard) }),
  }
}

function takeNewCardRows({ notifications, formatter, rewardService, player }: PageContext): Row[] {
  const cards = [...notifications.discoveredCards.values()]
  if (cards.length === 0) return []
  notifications.discoveredCards.clear()
  const collection = rewardService.getCollection(player)
  const lines = cards.map((card) => formatNewCard(formatter, card, collection))
  const rows = formatter.truncateList(lines, MAX_NEW_CARD_ROWS).map((line) => [line])
  // A player's first few cards come with a hint on how to open the menu.
  const isNewPlayer = collection.getProgress().found <= MAX_NEW_CARD_ROWS
  return isNewPlayer ? [...rows, [formatter.formatMessage('menu-hint'), MENU_BUTTON]] : rows
}

/** Returns rows for the booster packs and lucky drops whose counts have increased. */
function takeUnopenedRows(context: PageContext): Row[] {
  const { notifications, formatter, rewardService, cardService, luckyDropService, player } = context
  const increases = notifications.takeIncreases(rewardService.listUnopened(player))
  const packRows = cardService
    .listOwnedPacks()
    .filter(({ pack }) => increases.some(({ kind, id }) => kind === 'pack' && id === pack.id))
    .map((owned) => [
      ...createPackButtons(context, owned),
      formatter.formatMessage('pack-won', { count: owned.count, pack: formatter.formatPack(owned.pack) }),
    ])

  const { progression } = rewardService.engine
  if (!progression) return packRows
  const dropRows = increases
    .filter(({ kind, id }) => kind === 'lucky' && progression.rules.tiers.some((tier) => tier.id === id))
    .map(({ id, count }) => formatter.formatReward({ kind: 'lucky', tier: id, count }))
    .map((drops) => [formatter.formatMessage('lucky-won', { drops })])
  const activeDrop = notifications.isFirstFlush && luckyDropService.getActiveDrop()
  if (activeDrop)
    dropRows.push([
      formatter.formatMessage('lucky-resume', {
        tier: formatter.formatTier(progression.getTier(activeDrop)),
      }),
    ])
  if (dropRows.length === 0) return packRows
  return [...packRows, ...dropRows, [...createLuckyDropButtons(context), MENU_BUTTON]]
}
