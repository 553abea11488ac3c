import { isDeepStrictEqual } from 'node:util'
import type { CommandReward } from '../engine/rewards.ts'
import type { Rules } from '../engine/rules.ts'

/** Every command reward in `rules`: the lucky prizes, and the completion rewards. */
export function listCommandRewards({ lucky, cards }: Rules): CommandReward[] {
  const prizes = lucky?.tiers.flatMap((tier) => tier.prizes.map(({ prize }) => prize)) ?? []
  return [
    ...prizes.filter((prize) => prize.kind === 'command'),
    ...[...(cards?.rarities ?? []), ...(cards?.series ?? [])].map(({ completionCommands = [] }): CommandReward => ({
      kind: 'command',
      commands: completionCommands,
      source: 'console',
    })),
  ]
}

/**
 * Finds the CONSOLE reward in `configured` into which the operator has rewritten the PLAYER reward `pending`. It has
 * the same commands apart from `<player>` and `@s`, or else the same label. Returns undefined if `pending` is still
 * configured, or if the match is ambiguous.
 */
export function findReplacementReward(
  pending: CommandReward,
  configured: readonly CommandReward[],
): CommandReward | undefined {
  const hasCommands = (reward: CommandReward, { commands }: CommandReward): boolean =>
    isDeepStrictEqual(reward.commands, commands)
  if (configured.some((reward) => reward.source === 'player' && hasCommands(reward, pending))) return undefined

  const candidates = configured.filter(
    ({ source, commands }) => source === 'console' && commands.some((command) => command.includes('<player>')),
  )
  const byCommands = candidates.filter((reward) => isDeepStrictEqual(omitTargets(reward), omitTargets(pending)))
  const byLabel = candidates.filter(({ label }) => label !== undefined && label === pending.label)
  const [match, ...otherMatches] = byCommands.length > 0 ? byCommands : byLabel
  return match && otherMatches.every((other) => hasCommands(other, match)) ? match : undefined
}

function omitTargets({ commands }: CommandReward): string[] {
  return commands.map((command) => command.replaceAll(/ (<player>|@s)(?= |$)/g, ''))
}
