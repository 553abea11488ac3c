import type { Log } from '../common/log.ts'
import type { Player } from '../engine/events.ts'
import type { CommandReward } from '../engine/rewards.ts'
import type { Delivery } from '../ledger/delivery-store.ts'
import type { Ledger } from '../ledger/ledger.ts'
import type { PlayerBatch, ItemSender, BlockReason, ItemDelivery } from './backend.ts'
import type { CommandSender } from './command-sender.ts'
import type { ItemSerializer } from './item-serializer.ts'
import type { WatermarkTracker } from './watermark-tracker.ts'

export interface Senders {
  items: ItemSender
  commands: CommandSender
}

/** The position in one player's queue of outstanding deliveries. */
export interface QueueCursor {
  player: Player
  /** Deliveries up to this id cannot be sent on this connection. They are skipped, so that they block no others. */
  skippedThroughId: number
  /** How many times in a row the server has refused the first delivery after `skippedThroughId`. */
  refusalCount: number
}

export interface PlayerResult {
  delivered: Delivery[]
  blockReason?: BlockReason
  /** Whether the sender reschedules the player when `blockReason` no longer applies. */
  reportsUnblocking: boolean
  /** Whether the player had no outstanding delivery. */
  isDone: boolean
}

export interface BatchOptions {
  ledger: Ledger
  senders: Senders
  watermarks: WatermarkTracker
  log: Log
  itemSerializer: ItemSerializer
  commandRewards: readonly CommandReward[]
  allowsDimension: (dimension: string) => boolean
}

/** One refusal can be a race with the player's actions. This many mean that the server does not know the item. */
const MAX_REFUSALS = 3

/** Makes one attempt for each cursor's player: up to `perPlayerLimit` stacks, or one command. */
export async function deliverBatch(
  cursors: QueueCursor[],
  perPlayerLimit: number,
  options: BatchOptions,
): Promise<PlayerResult[]> {
  const { ledger, senders, allowsDimension } = options
  const batches: PlayerBatch[] = []
  const commandBlockReasons = new Map<string, BlockReason | undefined>()
  const commandRuns: (() => Promise<unknown>)[] = []

  const attempts = cursors.map((cursor) => {
    const { player } = cursor
    const outstanding = ledger.deliveries.listOutstanding(player.uuid, perPlayerLimit, cursor.skippedThroughId)
    const needsVerification = options.watermarks.needsVerification(player)
    const items: ItemDelivery[] = []
    for (const delivery of outstanding) {
      const { reward } = delivery
      const itemDelivery = toItemDelivery(delivery, options)
      if (itemDelivery) {
        items.push(itemDelivery)
        continue
      }
      if (items.length > 0 || needsVerification) break
      const command =
        reward.kind === 'command' && senders.commands.resolveReward(delivery.id, reward, player, options.commandRewards)
      if (command) {
        commandRuns.push(async () =>
          commandBlockReasons.set(player.uuid, await senders.commands.deliver(player, delivery, command, options)),
        )
        return { cursor, attempted: [delivery], isDone: false }
      }
      cursor.skippedThroughId = delivery.id
    }
    if (items.length > 0 || needsVerification) batches.push({ player, items })
    return {
      cursor,
      attempted: items.map(({ delivery }) => delivery),
      isDone: outstanding.length === 0 && !needsVerification,
    }
  })

  const itemRun = batches.length > 0 ? senders.items.deliver(batches, allowsDimension) : Promise.resolve(undefined)
  const runs = [itemRun, ...commandRuns.map((run) => run())]
  // Wait for all of them even if one fails, so that no player enters the next batch while still in this one.
  await Promise.allSettled(runs)
  await Promise.all(runs)
  const itemBlockReasons = await itemRun

  return attempts.map(({ cursor, attempted, isDone }) => {
    const blockReason = itemBlockReasons?.get(cursor.player.uuid) ?? commandBlockReasons.get(cursor.player.uuid)
    const updated = attempted.flatMap(({ id }) => ledger.deliveries.get(id) ?? [])
    if (!blockReason && updated[0]) countRefusal(cursor, updated[0], options.log)
    const reportsUnblocking = senders.items.reportsUnblocking === true && !commandBlockReasons.has(cursor.player.uuid)
    return {
      delivered: updated.filter(({ state }) => state === 'delivered'),
      blockReason,
      reportsUnblocking,
      isDone,
    }
  })
}

function toItemDelivery(delivery: Delivery, { itemSerializer, senders }: BatchOptions): ItemDelivery | undefined {
  const { reward, receiptKind } = delivery
  // A `sent` delivery can be confirmed only by the kind of receipt that it was sent with.
  if (reward.kind === 'command' || (receiptKind ?? senders.items.receiptKind) !== senders.items.receiptKind)
    return undefined
  const item = itemSerializer.serialize(reward)
  if (item === undefined) return undefined
  const itemDelivery = { delivery, item, count: reward.count }
  return senders.items.canSend(itemDelivery) ? itemDelivery : undefined
}

function countRefusal(cursor: QueueCursor, { id, state }: Delivery, log: Log): void {
  cursor.refusalCount = state === 'pending' || state === 'sent' ? cursor.refusalCount + 1 : 0
  if (cursor.refusalCount < MAX_REFUSALS) return
  cursor.refusalCount = 0
  cursor.skippedThroughId = id
  log.warn(
    `The server refuses delivery ${id} to ${cursor.player.name}; it stays in the ledger. Check that this Minecraft version has the item.`,
  )
}
