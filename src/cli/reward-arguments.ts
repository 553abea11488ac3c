// The arguments with which `give` and `revoke` name a reward.
import { Argument, type Command, Option } from 'commander'
import { DropwrightError } from '../common/error.ts'
import { findReward, MAX_REQUEST_COUNT, type RewardRequest, REWARD_REQUEST_KINDS } from '../config/find-reward.ts'
import { LIMITS } from '../config/limits.ts'
import type { Reward } from '../engine/rewards.ts'
import type { Rules } from '../engine/rules.ts'
import { createIntegerParser } from './option-values.ts'

/** Adds the arguments that follow the player's name. */
export function addRewardArguments(command: Command): Command {
  return command
    .addArgument(new Argument('[kind]').choices(REWARD_REQUEST_KINDS))
    .argument('[id]', 'a card, a lucky tier, a booster pack or an item')
    .argument('[count]', 'how many', createIntegerParser(1, MAX_REQUEST_COUNT), 1)
    .option('--shiny', "the card's shiny version")
    .addOption(
      new Option('--coins <count>', 'coins, without a kind and an id')
        .argParser(createIntegerParser(1, LIMITS.coins))
        .conflicts('shiny'),
    )
}

export function parseRewardArguments(command: Command, rules: Rules): Reward {
  const [, kind, id, count] = command.processedArgs as [string, RewardRequest['kind']?, string?, ...number[]]
  const { shiny, coins } = command.opts<{ shiny?: boolean; coins?: number }>()
  if (coins && !kind) return { kind: 'coins', count: coins }
  if (!coins && kind && id !== undefined) return findReward(rules, { kind, id, count: count!, shiny })
  throw new DropwrightError('bad-argument', 'Give either a kind and an id, as in "lucky epic", or --coins.')
}
