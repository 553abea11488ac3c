import { formatCount } from '../common/format.ts'
import { getCardPath, type Reward } from '../engine/rewards.ts'
import type { Gift, PendingGift } from './give.ts'
import type { PendingGrant } from './grants.ts'
import type { Revocation } from './revoke.ts'

/** Formats milliseconds since 1970 as an ISO time in UTC, to the second. */
export function formatTime(at: number): string {
  return `${new Date(at).toISOString().slice(0, 19)}Z`
}

export function describeRewards(rewards: readonly Reward[]): string {
  return rewards.map(describeReward).join(', ')
}

export function describeReward(reward: Reward): string {
  switch (reward.kind) {
    case 'item':
      if (!reward.usable) return `${reward.count} × ${reward.item}`
      return reward.usable.kind === 'album'
        ? 'an album book'
        : `${describeReward({ ...reward.usable, count: 1 })} as an item`
    case 'card':
      return `${reward.count} × ${reward.shiny ? 'shiny ' : ''}card ${getCardPath(reward)}`
    case 'lucky':
      return `${reward.count} × ${reward.tier} lucky drop`
    case 'pack':
      return `${reward.count} × pack ${reward.pack}`
    case 'coins':
      return formatCount(reward.count, 'coin')
    case 'command':
      return reward.commands.map((command) => `/${command}`).join('; ')
  }
}

/** Returns sentences for what was taken back, and for what could not be. */
export function describeRevocation({ event, player, debited, items, cancelled, unrecovered }: Revocation): string[] {
  const sentences = [`Took back ${describeRewards([...debited, ...cancelled])} from ${player.name} (event ${event}).`]
  if (items) sentences.push(`That includes ${formatCount(items.length, 'item')}, which can no longer be opened.`)
  if (unrecovered.length > 0) sentences.push(`Not in the ledger, so not taken back: ${describeRewards(unrecovered)}.`)
  return sentences
}

export function describeGrantContent(content: PendingGrant['content']): string {
  return 'reward' in content ? JSON.stringify(content.reward) : describeRewards(content.rewards)
}

/** `getCancelHint` says how to cancel a pending grant. */
export function describeGift(gift: Gift | PendingGift, getCancelHint: (grant: number) => string): string {
  const rewards = describeRewards(gift.rewards)
  return 'event' in gift
    ? `${gift.player.name} is owed ${rewards} (event ${gift.event}).`
    : `${gift.player.name} has not joined yet, and gets ${rewards} on joining. If the name is wrong, ${getCancelHint(gift.grant)}.`
}
