import type { Sound } from '../../engine/lucky/rules.ts'
import type { CardReward, Reward } from '../../engine/rewards.ts'
import type { Roll } from '../../ledger/event-store.ts'
import type { Text } from '../../minecraft/text.ts'
import type { Collection } from '../../rewards/collection.ts'
import type { MessageFormatter } from '../message-formatter.ts'
import type { PageContext, Row } from '../page.ts'
import { getVariantKey } from '../pending-notifications.ts'

const MAX_PRIZE_ROWS = 12

export const REWARD_SOUND: Sound = { key: 'entity.player.levelup', volume: 0.5, pitch: 1.5 }

export function formatNewCard(formatter: MessageFormatter, card: CardReward, collection: Collection): Text {
  const { rarity } = card
  return formatter.formatMessage('card-new', {
    card: formatter.formatReward(card),
    rarity: formatter.formatRarity(rarity),
    ...collection.getProgress({ rarity }),
  })
}

/**
 * Returns one row for each distinct reward of `rolls`. Cards come first, ordered by rarity, then shiny, then new, so
 * that truncation omits the least valuable. New cards are removed from the pending notifications, so that they are not
 * reported twice.
 */
export function createPrizeRows(context: PageContext, rolls: readonly Roll[]): Row[] {
  const { formatter, notifications, rewardService, player } = context
  const collection = rewardService.getCollection(player)
  const rarityIds = rewardService.engine.rules.cards?.rarities.map(({ id }) => id) ?? []
  const prizes = Array.from(
    groupRewards(rolls.flatMap(({ outcome }) => outcome.rewards)),
    ({ reward, occurrences }) => {
      // A label includes the amount, so a labelled reward is shown as a multiple of its label.
      const isCountable = reward.kind !== 'command' && !('label' in reward)
      const total = isCountable ? { ...reward, count: reward.count * occurrences } : reward
      const isNew = total.kind === 'card' && notifications.discoveredCards.delete(getVariantKey(total))
      const prize = isNew
        ? formatNewCard(formatter, total, collection)
        : formatter.formatQuantity(isCountable ? 1 : occurrences, formatter.formatReward(total))
      const rank =
        total.kind === 'card' ? 4 * rarityIds.indexOf(total.rarity) + 2 * Number(total.shiny) + Number(isNew) : -1
      return { reward, prize, rank }
    },
  ).toSorted((a, b) => b.rank - a.rank)
  const lines = prizes.map(({ prize }) => formatter.formatMessage('prize', { prize }))
  if (lines.length === 0) return [[formatter.formatMessage('prize-nothing')]]
  return formatter.truncateList(lines, MAX_PRIZE_ROWS).map((line, index) => {
    const { reward } = prizes[index]!
    const hasIcon = line === lines[index] && (reward.kind === 'card' || reward.kind === 'item')
    return hasIcon ? [{ icon: reward }, line] : [line]
  })
}

/** Counts equal rewards. A stack of cards counts as that many single cards. */
function groupRewards(rewards: readonly Reward[]): Iterable<{ reward: Reward; occurrences: number }> {
  const groups = new Map<string, { reward: Reward; occurrences: number }>()
  for (const reward of rewards) {
    const [unit, occurrences] = reward.kind === 'card' ? [{ ...reward, count: 1 }, reward.count] : [reward, 1]
    groups.getOrInsert(JSON.stringify(unit), { reward: unit, occurrences: 0 }).occurrences += occurrences
  }
  return groups.values()
}
