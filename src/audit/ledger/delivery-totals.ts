import { getCardPath, isDeliverable, type Reward } from '../../engine/rewards.ts'
import type { ListedDelivery } from '../../ledger/audit-queries.ts'
import type { Roll } from '../../ledger/event-store.ts'

/** Counts of items, cards and commands. In a consistent ledger, `owed` equals the sum of the other fields. */
export interface DeliveryTotals {
  owed: number
  delivered: number
  /** Cards that were stored in the player's album instead of being delivered. */
  inAlbums: number
  /** Not sent yet, or sent and not confirmed yet. */
  pending: number
  uncertain: number
  writtenOff: number
  /** Undone by a rollback, together with the block or the price. */
  rolledBack: number
}

export function createDeliveryTotals(): DeliveryTotals {
  return { owed: 0, delivered: 0, inAlbums: 0, pending: 0, uncertain: 0, writtenOff: 0, rolledBack: 0 }
}

/** Returns the name and count of each item, card or command in `reward`. */
export function getRewardContents(reward: Reward): [name: string, count: number][] {
  switch (reward.kind) {
    case 'item':
      return [[reward.item, reward.count]]
    case 'card':
      return [[`${reward.shiny ? 'shiny ' : ''}card ${getCardPath(reward)}`, reward.count]]
    case 'command':
      return reward.commands.map((command) => [`/${command}`, 1])
    case 'lucky':
      return [[`lucky ${reward.tier}`, reward.count]]
    case 'pack':
      return [[`pack ${reward.pack}`, reward.count]]
    case 'coins':
      return [['coins', reward.count]]
  }
}

const TOTAL_BY_STATE: Record<ListedDelivery[0], keyof DeliveryTotals> = {
  pending: 'pending',
  parked: 'pending',
  sent: 'pending',
  delivered: 'delivered',
  album: 'inAlbums',
  uncertain: 'uncertain',
  'written-off': 'writtenOff',
  'rolled-back': 'rolledBack',
}

/** Formats the other properties that a delivery must match: an item's components, or a command's source. */
function formatRewardDetails(reward: Reward): string {
  if (reward.kind === 'command') return ` (as ${reward.source})`
  if (reward.kind !== 'item') return ''
  const { name, lore, enchantments, modelData, usable } = reward
  const isPlain = (name ?? lore ?? enchantments ?? modelData ?? usable) === undefined
  return isPlain ? '' : ` ${JSON.stringify({ name, lore, enchantments, modelData, usable })}`
}

/** Adds a roll and its deliveries to `totals`. Returns a description of the first mismatch between them, if any. */
export function reconcileDeliveries(
  totals: DeliveryTotals,
  { event, outcome, status }: Roll,
  deliveries: readonly ListedDelivery[],
): string | undefined {
  const rewards = status === 'credited' ? outcome.rewards : []
  if (rewards.length === 0 && deliveries.length === 0) return undefined
  const countsByName = new Map<string, { owed: number; inDeliveries: number }>()
  function addReward(reward: Reward, field: keyof DeliveryTotals): void {
    for (const [name, count] of getRewardContents(reward)) {
      const counts = countsByName.getOrInsertComputed(name + formatRewardDetails(reward), () => ({
        owed: 0,
        inDeliveries: 0,
      }))
      counts[field === 'owed' ? 'owed' : 'inDeliveries'] += count
      totals[field] += count
    }
  }
  for (const reward of rewards) if (isDeliverable(reward)) addReward(reward, 'owed')
  for (const [state, reward] of deliveries) addReward(reward, TOTAL_BY_STATE[state])

  for (const [name, { owed, inDeliveries }] of countsByName) {
    if (inDeliveries !== owed) return `it awards ${owed} × ${name}, but its deliveries contain ${inDeliveries}`
  }
  const misaddressed = deliveries.find(([, , player]) => player !== event.player.uuid)
  return (
    misaddressed && `it belongs to ${event.player.name}, but one of its deliveries is addressed to ${misaddressed[2]}`
  )
}
