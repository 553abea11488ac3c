import { DropwrightError } from '../common/error.ts'
import { validateReward } from '../config/find-reward.ts'
import type { Player } from '../engine/events.ts'
import type { Reward } from '../engine/rewards.ts'
import type { Origin } from '../ledger/operator-action-store.ts'
import type { RewardContext } from '../rewards/reward-service.ts'
import { parseRecipient } from './grants.ts'
import type { DeliveryStatus } from './wait-reasons.ts'

export const ALL_ONLINE_PLAYERS = '@a'

export interface Gift {
  /** The id of the event that records the gift. */
  event: number
  player: Player
  rewards: Reward[]
}

export interface PendingGift {
  /** The id of the pending grant, which is paid when the player first joins. */
  grant: number
  player: { name: string }
  rewards: Reward[]
}

/** Like `giveRewards`, but stores a pending grant if the ledger does not know the player yet. */
export function giveOrDeferRewards(
  context: RewardContext,
  nameOrUuid: string,
  rewards: readonly Reward[],
  origin: Origin,
): Gift | PendingGift {
  const { ledger, rewardService } = context
  return ledger.transaction(() => {
    const name = parseRecipient(nameOrUuid)
    if (ledger.players.find(name ?? nameOrUuid)) return giveRewards(context, name ?? nameOrUuid, rewards, origin)
    if (!name) throw new DropwrightError('bad-argument', `"${nameOrUuid}" is neither a player name nor a UUID.`)
    const validRewards = rewards.map((reward) => validateReward(rewardService.engine.rules, reward))
    const grant = ledger.grants.add({ player: name, content: { rewards: validRewards, origin } })
    return { grant, player: { name }, rewards: validRewards }
  })
}

/** Grants `rewards` to a player whom the ledger knows. Throws, and changes nothing, if one of them is invalid. */
export function giveRewards(
  { ledger, rewardService }: RewardContext,
  nameOrUuid: string,
  rewards: readonly Reward[],
  origin: Origin,
): Gift {
  const validRewards = rewards.map((reward) => validateReward(rewardService.engine.rules, reward))
  const player = ledger.players.require(nameOrUuid)
  return ledger.transaction(() => {
    const { id } = rewardService.grantRewards(player, 'gift', validRewards)
    ledger.operatorActions.record('give', origin, [id])
    return { event: id, player, rewards: validRewards }
  })
}

/** Returns the recipients of a gift to `ALL_ONLINE_PLAYERS`. Throws if nobody is online. */
export function requireOnlineUuids({ players, problem = 'No player is online.' }: DeliveryStatus): string[] {
  const uuids = Object.keys(players)
  if (uuids.length === 0) throw new DropwrightError('unknown-player', `Nothing was given. ${problem}`)
  return uuids
}
