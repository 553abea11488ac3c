import { DropwrightError } from '../common/error.ts'
import { getCardPath, type CoinsReward, type CommandReward, type Reward } from '../engine/rewards.ts'
import type { Rules } from '../engine/rules.ts'
import { normalizeId } from '../minecraft/ids.ts'
import { isItem, listItemIds } from '../minecraft/registry.ts'
import { formatSuggestion } from './suggest.ts'

export const REWARD_REQUEST_KINDS = ['card', 'lucky', 'pack', 'item'] as const
export const MAX_REQUEST_COUNT = 100_000

export interface RewardRequest {
  kind: (typeof REWARD_REQUEST_KINDS)[number]
  /** The id as the operator entered it. An ambiguous card id is written as `rarity/series/id`. */
  id: string
  count: number
  shiny?: boolean
}

/** Returns `reward` with its ids normalized. Throws if its count is invalid or `rules` does not define its id. */
export function validateReward(rules: Rules, reward: Reward): Reward {
  if (reward.kind === 'command') return reward
  const { count } = reward
  if (!Number.isSafeInteger(count) || count < 1)
    throw new DropwrightError('bad-argument', `A count must be a whole number from 1 up, not ${count}.`)
  if (reward.kind === 'coins') return reward
  const shiny = reward.kind === 'card' && reward.shiny
  return {
    ...reward,
    ...findReward(rules, { kind: reward.kind, id: getRewardId(reward), count, shiny }),
  } as Reward
}

function getRewardId(reward: Exclude<Reward, CommandReward | CoinsReward>): string {
  if (reward.kind === 'card') return getCardPath(reward)
  return reward.kind === 'item' ? reward.item : reward.kind === 'lucky' ? reward.tier : reward.pack
}

/** Resolves a `RewardRequest` to a reward. Throws if its id is unknown or ambiguous. */
export function findReward(rules: Rules, { kind, id: input, count, shiny = false }: RewardRequest): Reward {
  const id = normalizeId(input)
  const throwUnknownId = (noun: string, ids: string[]): never => {
    throw new DropwrightError('unknown-reward', `There is no ${noun} "${input}".${formatSuggestion(id, ids)}`)
  }
  const requireKnownId = (noun: string, ids: string[]): string => (ids.includes(id) ? id : throwUnknownId(noun, ids))
  if (shiny && kind !== 'card') throw new DropwrightError('not-shiny', 'Only a card can be shiny.')
  switch (kind) {
    case 'item':
      if (!isItem(id)) throwUnknownId('item', listItemIds())
      return { kind, item: id, count }
    case 'lucky':
      return {
        kind,
        tier: requireKnownId('lucky tier', rules.lucky?.tiers.map((tier) => tier.id) ?? []),
        count,
      }
    case 'pack':
      return {
        kind,
        pack: requireKnownId('booster pack', rules.cards?.packs.map((pack) => pack.id) ?? []),
        count,
      }
    case 'card': {
      const cards = rules.cards?.cards ?? []
      const getName = id.includes('/') ? getCardPath : (card: { id: string }): string => card.id
      requireKnownId('card', cards.map(getName))
      const [card, ...others] = cards.filter((candidate) => getName(candidate) === id)
      if (!card || others.length > 0) {
        const paths = cards.filter((candidate) => candidate.id === id).map(getCardPath)
        throw new DropwrightError(
          'ambiguous-card',
          `Several cards have the id "${input}". Use one of these full names: ${paths.join(', ')}.`,
        )
      }
      if (shiny && !card.hasShiny) throw new DropwrightError('not-shiny', `The card "${input}" has no shiny version.`)
      return { kind, rarity: card.rarity, series: card.series, id: card.id, shiny, count }
    }
  }
}
