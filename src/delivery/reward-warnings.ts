import { formatCount } from '../common/format.ts'
import type { CardReward, ItemReward } from '../engine/rewards.ts'
import type { Rules } from '../engine/rules.ts'
import type { Dialect } from '../minecraft/dialect.ts'
import { writeItemArgument } from '../minecraft/items.ts'
import type { Senders } from './deliver-batch.ts'
import { listCommandRewards } from './replacement-reward.ts'

const LONGEST_NAME = 'x'.repeat(16)

/** Returns a warning for each kind of configured reward that cannot be sent to this server. */
export function listRewardWarnings(rules: Rules, dialect: Dialect, { items, commands }: Senders): string[] {
  const isTooLong = (reward: CardReward | ItemReward): boolean => {
    const item = writeItemArgument(reward, rules, dialect)
    return item !== undefined && !items.canSend({ item, count: reward.count })
  }
  const prizes = rules.lucky?.tiers.flatMap((tier) => tier.prizes.map(({ prize }) => prize)) ?? []
  const itemNames = [
    ...(rules.cards?.cards ?? [])
      .filter(({ id, rarity, series, hasShiny }) =>
        isTooLong({ kind: 'card', id, rarity, series, shiny: hasShiny, count: 1 }),
      )
      .map(({ id }) => `the card ${id}`),
    ...prizes.flatMap((prize) => (prize.kind === 'item' && isTooLong(prize) ? `the prize ${prize.item}` : [])),
  ]
  const blockReasons = listCommandRewards(rules).flatMap(
    (reward) => commands.getBlockReason(reward, LONGEST_NAME) ?? [],
  )

  const warnings: string[] = []
  if (itemNames.length > 0) {
    warnings.push(
      `This server's command limit is too low for ${formatCount(itemNames.length, 'configured item')}, such as ${itemNames[0]}. Those rewards will wait in the ledger. Install the data pack to deliver them: dropwright datapack --minecraft ${dialect.version} --out dropwright.zip. If the server takes longer commands, as Paper does up to 1.21.8, set server.command-limit instead.`,
    )
  }
  for (const reason of new Set(blockReasons)) warnings.push(`A command reward will wait in the ledger. ${reason}`)
  return warnings
}
