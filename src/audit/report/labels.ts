// The names and colours that several sections of the report share.
import type { Rarity } from '../../engine/cards/rules.ts'
import type { Tier } from '../../engine/lucky/rules.ts'
import { findEqualMobGroup } from '../../engine/odds/source-chances.ts'
import { getCardPath } from '../../engine/rewards.ts'
import type { RewardSource, Rules } from '../../engine/rules.ts'
import { getRarityColor } from '../../minecraft/card-text.ts'
import { parseColorCodes } from '../../minecraft/color-codes.ts'
import { parseMiniMessage } from '../../minecraft/mini-message.ts'
import { toPlainText } from '../../minecraft/spans.ts'
import { type Html, renderSwatch } from './html.ts'

export const stripColorCodes = (name: string): string => toPlainText(parseColorCodes(name))

export const renderRarity = (rarity: Rarity): Html => renderSwatch(getRarityColor(rarity), stripColorCodes(rarity.name))

export const getTierName = (tier: Tier): string => toPlainText(parseMiniMessage(tier.name))

export function formatNames(names: readonly string[]): string {
  return names.length > 2 ? `${names[0]} and ${names.length - 1} more` : names.join(', ')
}

export function formatMobs(rules: Rules, mobs: readonly string[]): string {
  const group = findEqualMobGroup(rules, mobs)
  return group && group !== 'all' ? `any ${group} mob` : formatNames(mobs)
}

/** Formats the events of a source, such as `kill any hostile mob` or `chest simple_dungeon`. */
export function formatEvents(rules: Rules, { on, targets }: Pick<RewardSource, 'on' | 'targets'>): string {
  if (on === 'fish') return on
  return `${on} ${on === 'kill' ? formatMobs(rules, targets) : formatNames(targets)}`
}

export function formatSourceReward({ cards, lucky }: Rules, { reward }: RewardSource): string {
  const count = reward.count === 1 ? '' : `${reward.count} × `
  if (reward.kind === 'card') return `${count}card ${getCardPath(reward)}`
  if (reward.kind === 'lucky')
    return `${count}${getTierName(lucky!.tiers.find(({ id }) => id === reward.tier)!)} lucky drop`
  return count + stripColorCodes(cards!.packs.find(({ id }) => id === reward.pack)!.name)
}
