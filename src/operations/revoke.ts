import { DropwrightError } from '../common/error.ts'
import type { Player, RevocationEvent } from '../engine/events.ts'
import { getCardPath, isDeliverable, type Reward, type SerialItem } from '../engine/rewards.ts'
import type { Delivery } from '../ledger/delivery-store.ts'
import type { Ledger } from '../ledger/ledger.ts'
import type { Origin } from '../ledger/operator-action-store.ts'
import type { IssuedItem } from '../ledger/usable-item-store.ts'
import type { RewardContext } from '../rewards/reward-service.ts'
import { requireRoll } from './history.ts'

type StoredReward = RevocationEvent['debited'][number]

export interface Revocation extends Pick<RevocationEvent, 'player' | 'debited' | 'items' | 'cancelled'> {
  /** The id of the event that records the revocation. */
  event: number
  /** What was not taken back, because it has been delivered, opened or spent. */
  unrecovered: Reward[]
}

/** Takes back what the ledger still holds of an event's rewards. Repeated calls never take more than it gave. */
export function revokeEvent(context: RewardContext, eventId: number, origin: Origin): Revocation {
  const { ledger } = context
  return ledger.transaction(() => {
    const { event, outcome, status } = requireRoll(ledger, eventId)
    const { player } = event
    const unopenedItems = ledger.usableItems.listUnopened(player.uuid)
    const ownItem = unopenedItems.find((issued) => issued.eventId === eventId)
    if (ownItem) {
      const { item } = ownItem
      const debited: StoredReward[] = [
        item.kind === 'lucky'
          ? { kind: 'lucky', tier: item.tier, count: 1 }
          : { kind: 'pack', pack: item.pack, count: 1 },
      ]
      const details = { player, revokedEvent: eventId, debited, items: [revokeItem(ledger, ownItem)], cancelled: [] }
      return { ...recordRevocation(context, details, origin), unrecovered: [] }
    }

    const deliveries = ledger.deliveries.listByEvents(eventId)
    const storedRewards = [
      ...(status === 'credited' ? outcome.rewards.filter((reward) => !isDeliverable(reward)) : []),
      ...deliveries.flatMap(({ receipt, reward }) => (receipt === 'album' ? reward : [])),
    ] as StoredReward[]
    const earlierDebits = ledger.queries.listRevocations(player.uuid, eventId).flatMap(({ debited }) => debited)
    const remaining = subtractRewards(storedRewards, earlierDebits)
    // An item that was issued before the event cannot be one of its rewards.
    const laterItems = unopenedItems.filter((issued) => issued.eventId > eventId)
    const { debited, items } = debitAvailable(ledger, player, remaining, laterItems)
    const cancelled = writeOffUnsent(ledger, deliveries)
    const countsAsFind = event.kind !== 'grant' || !['withdrawal', 'deposit', 'return'].includes(event.reason)
    for (const reward of [...debited, ...cancelled])
      if (reward.kind === 'card' && countsAsFind) ledger.album.removeFind(player.uuid, reward)

    const sent = deliveries.filter(
      ({ state, receipt }) => ['sent', 'delivered', 'uncertain'].includes(state) && receipt !== 'album',
    )
    const unrecovered = [...subtractRewards(remaining, debited), ...sent.map(({ reward }) => reward)]
    return {
      ...recordRevocation(context, { player, revokedEvent: eventId, debited, items, cancelled }, origin),
      unrecovered,
    }
  })
}

/** Takes up to `reward.count` coins, unopened lucky drops or packs, or album cards from a player. */
export function revokeReward(context: RewardContext, nameOrUuid: string, reward: Reward, origin: Origin): Revocation {
  const { ledger } = context
  if (reward.kind === 'item' || reward.kind === 'command')
    throw new DropwrightError('bad-argument', 'An item that is not delivered yet can be revoked only by its event id.')
  if (!Number.isSafeInteger(reward.count) || reward.count < 1)
    throw new DropwrightError('bad-argument', `A count must be a whole number from 1 up, not ${reward.count}.`)
  const player = ledger.players.require(nameOrUuid)
  return ledger.transaction(() => {
    const newestItems = ledger.usableItems.listUnopened(player.uuid).toReversed()
    const { debited, items } = debitAvailable(ledger, player, [reward], newestItems)
    const unrecovered = subtractRewards([reward], debited)
    return { ...recordRevocation(context, { player, debited, items, cancelled: [] }, origin), unrecovered }
  })
}

function recordRevocation(
  { ledger, rewardService }: RewardContext,
  details: Omit<RevocationEvent, 'kind' | 'at'>,
  origin: Origin,
): Omit<Revocation, 'unrecovered'> {
  const { player, debited, items, cancelled, revokedEvent } = details
  if (debited.length + cancelled.length === 0) {
    const message = `The ledger holds none of that for ${player.name}. What was delivered, opened or spent cannot be revoked.`
    throw new DropwrightError('nothing-to-revoke', message)
  }
  const { id } = rewardService.rollEvent({ kind: 'revocation', at: Date.now(), ...details })
  ledger.operatorActions.record('revoke', origin, [id, revokedEvent ?? id])
  return { event: id, player, debited, items, cancelled }
}

/** Debits as much of each reward as the player has: first from the stored counts, then from `candidates` in order. */
function debitAvailable(
  ledger: Ledger,
  { uuid }: Player,
  rewards: readonly StoredReward[],
  candidates: readonly IssuedItem[],
): Pick<RevocationEvent, 'debited' | 'items'> {
  const items: SerialItem[] = []
  const debited = rewards.flatMap((reward) => {
    const storedCount = Math.min(reward.count, countStored(ledger, uuid, reward))
    if (storedCount > 0) debitStored(ledger, uuid, { ...reward, count: storedCount })
    const matches = candidates
      .filter(({ item }) => item.kind === reward.kind && getRewardId({ ...item, count: 1 }) === getRewardId(reward))
      .slice(0, reward.count - storedCount)
    for (const match of matches) items.push(revokeItem(ledger, match))
    const count = storedCount + matches.length
    return count > 0 ? { ...reward, count } : []
  })
  return { debited, ...(items.length > 0 && { items }) }
}

function debitStored(ledger: Ledger, uuid: string, reward: StoredReward): void {
  if (reward.kind === 'card') ledger.album.remove(uuid, reward)
  else if (reward.kind === 'coins') ledger.coins.debit(uuid, reward.count)
  else ledger.unopened.take(uuid, reward.kind, getRewardId(reward), reward.count)
}

/** Invalidates the item's serial. If the item has been delivered, its next right-click removes it. */
function revokeItem(ledger: Ledger, { item, eventId }: IssuedItem): SerialItem {
  ledger.usableItems.set(item.serial, { kind: 'revoked' })
  writeOffUnsent(ledger, ledger.deliveries.listByEvents(eventId))
  return item
}

/** Returns the rewards that it wrote off. An uncertain delivery may have arrived, so it stays uncertain. */
function writeOffUnsent(ledger: Ledger, deliveries: readonly Delivery[]): Reward[] {
  const unsent = deliveries.filter(({ state }) => state === 'pending' || state === 'parked')
  for (const { id } of unsent) ledger.deliveries.setState(id, 'written-off', { reason: 'An operator revoked it.' })
  return unsent.map(({ reward }) => reward)
}

function countStored({ album, coins, unopened }: Ledger, uuid: string, reward: StoredReward): number {
  const id = getRewardId(reward)
  if (reward.kind === 'coins') return coins.getBalance(uuid)
  if (reward.kind !== 'card') return unopened.list(uuid, reward.kind).find((entry) => entry.id === id)?.count ?? 0
  return album.listEntries(uuid).find((entry) => getRewardId({ ...reward, ...entry }) === id)?.stored ?? 0
}

/** Returns an id that is unique within the reward's kind. */
function getRewardId(reward: StoredReward): string {
  if (reward.kind === 'card') return `${getCardPath(reward)}/${reward.shiny}`
  return reward.kind === 'lucky' ? reward.tier : reward.kind === 'pack' ? reward.pack : ''
}

function subtractRewards(rewards: readonly StoredReward[], subtrahends: readonly StoredReward[]): StoredReward[] {
  const totals = new Map<string, StoredReward>()
  for (const reward of [...rewards, ...subtrahends.map((other) => ({ ...other, count: -other.count }))])
    totals.getOrInsert(`${reward.kind} ${getRewardId(reward)}`, { ...reward, count: 0 }).count += reward.count
  return [...totals.values()].filter(({ count }) => count > 0)
}
