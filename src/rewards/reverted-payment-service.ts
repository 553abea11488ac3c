import type { Player, RollEvent } from '../engine/events.ts'
import type { Reward } from '../engine/rewards.ts'
import type { Ledger } from '../ledger/ledger.ts'
import type { InventoryPayment } from './inventory-payment.ts'

/** Returns the items that paid for `event`. It is empty for a trade of release 0.1.0, which did not record them. */
function listPaidItems(event: RollEvent): Reward[] {
  if (event.kind === 'grant') return event.rewards
  if ('taken' in event && event.taken) return event.taken
  return event.kind === 'pack' ? [{ kind: 'pack', pack: event.pack, count: 1 }] : []
}

/** Manages one player's payments that a rollback returned to the inventory after what they bought was spent. */
export class RevertedPaymentService {
  readonly #ledger: Ledger
  readonly #player: Player
  readonly #payments: InventoryPayment | undefined

  constructor(ledger: Ledger, player: Player, payments: InventoryPayment | undefined) {
    this.#ledger = ledger
    this.#player = player
    this.#payments = payments
  }

  get hasPayments(): boolean {
    return this.#ledger.revertedPayments.list(this.#player.uuid).length > 0
  }

  listOwedItems(): Reward[] {
    return this.listPaymentItems(this.#ledger.revertedPayments.list(this.#player.uuid).map(({ ticket }) => ticket))
  }

  /** Returns the items that paid for the rolls with `rollIds`. */
  listPaymentItems(rollIds: readonly number[]): Reward[] {
    return rollIds.flatMap((rollId) => listPaidItems(this.#ledger.events.get(rollId).event))
  }

  /** Takes each payment again, until the inventory lacks one. */
  async retakePayments(): Promise<void> {
    await this.#payments?.retakeRevertedPayments(this.#player)
  }
}
