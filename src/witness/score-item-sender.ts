import type { CommandChannel } from '../connection/command-channel.ts'
import type { PlayerBatch, ItemSender, BlockReason, ItemDelivery } from '../delivery/backend.ts'
import { findRecipients, type Recipient } from '../delivery/recipients.ts'
import type { RollbackDetector } from '../delivery/rollback-detector.ts'
import type { WatermarkTracker } from '../delivery/watermark-tracker.ts'
import type { Ledger } from '../ledger/ledger.ts'
import { formatLivingPlayerSelector } from '../minecraft/selectors.ts'
import { RECEIPT_OBJECTIVE } from '../minecraft/world-names.ts'
import { createReceipt, type ScoreReceipts } from './score-receipts.ts'

/** The longest name in a selector: a Bedrock player's, whose prefix needs quotes. */
const LONGEST_NAME = `*${'x'.repeat(15)}`

/** Delivers items without the data pack: one command checks the player, gives the item and sets its receipt. */
export class ScoreItemSender implements ItemSender {
  readonly receiptKind = 'score'
  readonly #channel: CommandChannel
  readonly #ledger: Ledger
  readonly #receipts: ScoreReceipts
  readonly #rollbackDetector: RollbackDetector
  readonly #watermarks: WatermarkTracker

  constructor(
    channel: CommandChannel,
    ledger: Ledger,
    receipts: ScoreReceipts,
    rollbackDetector: RollbackDetector,
    watermarks: WatermarkTracker,
  ) {
    this.#channel = channel
    this.#ledger = ledger
    this.#receipts = receipts
    this.#rollbackDetector = rollbackDetector
    this.#watermarks = watermarks
  }

  canSend(itemDelivery: Pick<ItemDelivery, 'item' | 'count'>): boolean {
    return this.#channel.canSend(
      `execute as ${formatLivingPlayerSelector(LONGEST_NAME)} ${this.#formatGuardedGive(itemDelivery, 35, createReceipt())}`,
    )
  }

  deliver(
    batches: readonly PlayerBatch[],
    allowsDimension: (dimension: string) => boolean,
  ): Promise<Map<string, BlockReason>> {
    const players = batches.map(({ player }) => player)
    return this.#watermarks.withLock(players, async () => {
      const inspection = this.#rollbackDetector.startInspection()
      const [recipients] = await Promise.all([findRecipients(this.#channel, players), this.#watermarks.verify(players)])
      const blockReasons = new Map<string, BlockReason>()
      const sendable: (PlayerBatch & { recipient: Recipient })[] = []
      for (const { player, items } of batches) {
        const recipient = recipients.get(player.uuid)
        if (!recipient || !this.#watermarks.canMark(player)) blockReasons.set(player.uuid, 'away')
        else if (items.length === 0) continue
        else if (!allowsDimension(recipient.dimension)) blockReasons.set(player.uuid, 'away')
        else if (recipient.freeSlots.length === 0) blockReasons.set(player.uuid, 'full')
        else sendable.push({ player, recipient, items: items.slice(0, recipient.freeSlots.length) })
      }
      if (sendable.length > 0) await this.#sendItems(sendable, inspection)
      return blockReasons
    })
  }

  async #sendItems(batches: readonly (PlayerBatch & { recipient: Recipient })[], inspection: number): Promise<void> {
    const ledger = this.#ledger
    const watermarks = this.#watermarks
    const requests = ledger.transaction(() => {
      this.#rollbackDetector.confirmInspection(inspection)
      this.#rollbackDetector.incrementRevision()
      return batches.flatMap(({ player, recipient, items }) => {
        const sent = items.flatMap((item) => {
          const { id } = item.delivery
          const receipt = item.delivery.receipt ?? createReceipt()
          const command = this.#formatCommand(player.name, recipient, item, receipt)
          return ledger.deliveries.markSent(id, 'score', receipt) ? { id, receipt, command } : []
        })
        const deliveryIds = sent.map(({ id }) => id)
        return sent.length > 0 ? { player, sent, range: watermarks.issue(player, deliveryIds) } : []
      })
    })
    for (const { player, range, sent } of requests)
      watermarks.sendMarked(player, range, () => sent.forEach(({ command }) => this.#channel.send(command)))

    const attempts = requests.flatMap(({ sent }) => sent)
    const [confirmed, readings] = await Promise.all([
      this.#receipts.readConfirmed(attempts.map(({ receipt }) => receipt)),
      watermarks.readWatermarks(requests.map(({ player }) => player)),
    ])
    ledger.transaction(() => {
      for (const { id, receipt } of attempts) {
        ledger.deliveries.setState(id, confirmed.has(receipt) ? 'delivered' : 'pending')
        ledger.spentReceipts.add(receipt)
      }
      watermarks.confirmMarked(readings)
    })
  }

  /** The command repeats the checks, because the player may have died, left or filled the slot since they were read. */
  #formatCommand(
    name: string,
    { dimension, freeSlots }: Recipient,
    itemDelivery: ItemDelivery,
    receipt: string,
  ): string {
    const give = this.#formatGuardedGive(itemDelivery, Math.max(...freeSlots), receipt)
    const anywhere = `execute as ${formatLivingPlayerSelector(name)} ${give}`
    const inDimension = `execute in ${dimension.replace('minecraft:', '')} as ${formatLivingPlayerSelector(name, 'x=0')} ${give}`
    return this.#channel.canSend(inDimension) ? inDimension : anywhere
  }

  /** `/give` fills the last free slot last, so while that one is empty there is room. */
  #formatGuardedGive(
    { item, count }: Pick<ItemDelivery, 'item' | 'count'>,
    lastFreeSlot: number,
    receipt: string,
  ): string {
    const score = `${receipt} ${RECEIPT_OBJECTIVE}`
    const guards = `unless items entity @s container.${lastFreeSlot} * unless score ${score} matches 1`
    return `${guards} store result score ${score} run ${this.#channel.qualifyCommand('give')} @s ${item} ${count}`
  }
}
