import type { WatermarkTracker } from '../../delivery/watermark-tracker.ts'
import type { Player } from '../../engine/events.ts'
import type { Ledger } from '../../ledger/ledger.ts'
import type { Payment } from '../../ledger/reverted-payment-store.ts'
import type { InventoryOperation } from '../../ledger/watermark-store.ts'
import { formatPlayerSelector } from '../../minecraft/selectors.ts'
import { writeSnbt } from '../../minecraft/snbt.ts'
import type { DataPackClient } from '../protocol/data-pack-client.ts'
import type { OperationResult } from '../protocol/messages.ts'

export interface InventoryRequest {
  player: Player
  /** Called in the transaction that records the operations. `args` follow the player and watermarks in the request. */
  prepare: () => { operations: InventoryOperation[]; args: number[] }
}

/**
 * Changes inventories exactly once: each operation is recorded first, and the watermark shows whether it ran. Every
 * method requires the players' locks in `watermarks`.
 */
export class InventoryTransactor {
  readonly #client: DataPackClient
  readonly #ledger: Ledger
  readonly #onPaymentRetaken: ((uuid: string, rollId: number) => void) | undefined
  readonly watermarks: WatermarkTracker

  constructor(
    client: DataPackClient,
    ledger: Ledger,
    watermarks: WatermarkTracker,
    onPaymentRetaken?: (uuid: string, rollId: number) => void,
  ) {
    this.#client = client
    this.#ledger = ledger
    this.watermarks = watermarks
    this.#onPaymentRetaken = onPaymentRetaken
  }

  /** Reads and reconciles the watermark of each unverified player. Offline players stay unverified. */
  async verify(players: readonly Player[]): Promise<void> {
    const unverified = players.filter((player) => !this.watermarks.isVerified(player))
    if (unverified.length === 0) return
    for (const player of unverified) this.watermarks.removeSupersededTag(player)
    const results = await this.#client.request(
      'look',
      unverified.map((player) => [this.#internSelector(player)]),
    )
    this.#ledger.transaction(() => {
      for (const [index, player] of unverified.entries()) {
        const { uuid, tag } = results[index] ?? {}
        if (uuid === player.uuid)
          this.watermarks.reconcile(player, Number(tag?.slice(this.#client.watermarkPrefix.length) ?? 0))
      }
    })
  }

  /** Executes one request for each verified player, and resolves with the status of each. */
  async executeRequests(
    action: 'give' | 'take',
    requests: readonly InventoryRequest[],
  ): Promise<OperationResult['status'][]> {
    if (requests.length === 0) return []
    const sent = this.#ledger.transaction(() =>
      requests.map(({ player, prepare }) => {
        const { operations, args } = prepare()
        const range = this.watermarks.reconciler.issue(player, operations)
        for (const [index, operation] of operations.entries())
          if (typeof operation === 'number')
            this.#ledger.deliveries.markSent(operation, 'watermark', `${range.to + index}`)
        return { player, args, ...range }
      }),
    )
    for (const { player } of sent) this.watermarks.invalidate(player)
    const argumentLists = sent.map(({ player, from, to, args }) => [this.#internSelector(player), from, to, ...args])
    const results = await this.#client.request(action, argumentLists)
    const statuses = results.map(({ status }) => status)
    this.#ledger.transaction(() => {
      for (const [index, { player, from }] of sent.entries())
        this.watermarks.reconcile(player, results[index]?.mark ?? from)
    })
    for (const [index, { player }] of sent.entries())
      if (statuses[index] === 'moved') this.watermarks.invalidate(player)
    return statuses
  }

  /** Whether `goods` fits in one request. */
  canTake(goods: Payment['goods']): boolean {
    const { strings, channel } = this.#client
    return strings.canUpload(writeSnbt(goods, channel.dialect))
  }

  /** Removes all of `goods` from a verified player's inventory, or nothing. Resolves with whether it was removed. */
  async take(player: Player, goods: Payment['goods'], getTicket: () => number): Promise<boolean> {
    const { strings, channel } = this.#client
    const stringId = strings.overwrite(`price ${player.uuid}`, writeSnbt(goods, channel.dialect))
    const prepare: InventoryRequest['prepare'] = () => ({
      operations: [{ ticket: getTicket(), goods }],
      args: [stringId],
    })
    const [status] = await this.executeRequests('take', [{ player, prepare }])
    return status === 'done'
  }

  /** Takes payments again that a crash reverted. Resolves with whether the player is verified and has none left. */
  async retakeRevertedPayments(player: Player): Promise<boolean> {
    for (const { goods, ticket } of this.#ledger.revertedPayments.list(player.uuid)) {
      if (!this.watermarks.isVerified(player) || !(await this.take(player, goods, () => ticket))) return false
      this.#onPaymentRetaken?.(player.uuid, ticket)
    }
    return this.watermarks.isVerified(player)
  }

  #internSelector({ name }: Player): number {
    return this.#client.strings.intern(formatPlayerSelector(name))
  }
}
