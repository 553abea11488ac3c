import type { DeliveryConditions } from '../delivery/delivery-scheduler.ts'
import type { DeliveryEntry } from '../ledger/ledger-queries.ts'
import { getPluginCommandProblem } from '../minecraft/vanilla-commands.ts'

/** What a running controller knows of its deliveries. */
export interface DeliveryStatus {
  /** Why the controller can deliver nothing. */
  problem?: string
  /** The online players, by UUID. */
  players: Record<string, DeliveryConditions>
}

const BLOCK_REASON_TEXTS = {
  full: "The player's inventory is full.",
  away: 'The player is dead, or in a world that the world list excludes.',
}

/** Sets the `reason` of a delivery that is still owed. `status` is undefined if no controller runs. */
export function addWaitReason(delivery: DeliveryEntry, status: DeliveryStatus | undefined): DeliveryEntry {
  if (delivery.state === 'parked')
    return { ...delivery, reason: 'It did not fit in the inventory, and waits for the player to claim it in the menu.' }
  if (delivery.state !== 'pending' && delivery.state !== 'sent') return delivery
  return { ...delivery, reason: describeWait(delivery, status) }
}

function describeWait({ id, uuid, state, reward }: DeliveryEntry, status: DeliveryStatus | undefined): string {
  if (!status) return 'No controller is running.'
  if (status.problem) return `The controller has a problem: ${status.problem}`
  const conditions = status.players[uuid]
  if (!conditions) return 'The player is offline.'
  if (id <= conditions.skippedThroughId) {
    const isPlayerCommand = reward.kind === 'command' && reward.source === 'player'
    return (
      (isPlayerCommand && getPluginCommandProblem(reward.commands)) ||
      "This server refuses it, or it cannot be sent over this connection. See the controller's log."
    )
  }
  if (conditions.blockReason) return BLOCK_REASON_TEXTS[conditions.blockReason]
  return state === 'sent' ? "It was sent, and waits for the server's receipt." : 'It is queued, and nothing blocks it.'
}
