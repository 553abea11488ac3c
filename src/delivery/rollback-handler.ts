import { formatCount } from '../common/format.ts'
import type { Log } from '../common/log.ts'
import type { Player } from '../engine/events.ts'
import type { Delivery, StateCause } from '../ledger/delivery-store.ts'
import type { Ledger } from '../ledger/ledger.ts'
import type { Payment } from '../ledger/reverted-payment-store.ts'
import type { Crash } from '../ledger/server-run-store.ts'
import type { InventoryOperation } from '../ledger/watermark-store.ts'

export const SETTLE_HINT = 'Replay them or write them off with "dropwright ledger settle".'

export interface RollbackHandlerOptions {
  ledger: Ledger
  log: Log
  /** The `after-crash` setting. */
  afterCrash: 'ask' | 'redeliver'
  /** Called after a rollback has made some of this player's deliveries `uncertain`. */
  onUncertain: (uuid: string) => void
}

/** Decides what becomes of the rewards and payments that a rollback has undone. Call its methods in a transaction. */
export class RollbackHandler {
  readonly #options: RollbackHandlerOptions

  constructor(options: RollbackHandlerOptions) {
    this.#options = options
  }

  /**
   * Handles operations that `player`'s file no longer contains. Without `crash`, the file was restored or, if
   * `isWiped`, deleted. A lost item may still exist in a chest or with another player, so by default none is resent.
   */
  handleLostOperations(
    player: Player,
    operations: readonly InventoryOperation[],
    crash?: Crash,
    isWiped = false,
  ): void {
    const { ledger } = this.#options
    const trigger = crash ? `Server crash ${crash.id}` : 'A restored or wiped player file'
    const cause = { reason: `${trigger} undid this.`, crashId: crash?.id }
    const deliveryIds = operations.filter((operation) => typeof operation === 'number')
    for (const id of deliveryIds)
      ledger.deliveries.setState(id, this.#chooseState(ledger.deliveries.get(id)!, crash), cause)
    for (const payment of operations.filter((operation) => typeof operation !== 'number'))
      if (!isWiped) this.#undoPayment(player, payment, cause)

    const summary = `${trigger} undid ${formatCount(operations.length, 'inventory change')} of ${player.name}.`
    this.#reportLoss(player, deliveryIds, summary, crash)
  }

  /**
   * Handles deliveries that were unconfirmed when the server restarted, and that `player`'s file lacks. They either
   * never ran or were undone by a crash that left no other evidence, so a yield's block may or may not be back.
   */
  handleInterruptedDeliveries(player: Player, deliveryIds: readonly number[]): void {
    const { ledger, afterCrash } = this.#options
    const reason = "The server restarted before it confirmed this, and the player's file does not contain it."
    for (const id of deliveryIds) {
      if (afterCrash === 'redeliver' && !this.#isBlockDrop(ledger.deliveries.get(id)!))
        ledger.deliveries.setState(id, 'pending')
      else ledger.deliveries.setState(id, 'uncertain', { reason })
    }
    const summary = `A server restart interrupted ${formatCount(deliveryIds.length, 'inventory change')} of ${player.name}.`
    this.#reportLoss(player, deliveryIds, summary)
  }

  /**
   * Cancels the yields that still wait for breaks which a rollback of the world has undone: those blocks are back.
   * `isUndone` judges an event by its key, and returns undefined for another observer's key. Returns whether any was.
   * `state` is `uncertain` if the rollback itself is not proven.
   */
  handleUndoneEvents(
    isUndone: (key: string) => boolean | undefined,
    state: 'rolled-back' | 'uncertain' = 'rolled-back',
  ): boolean {
    const { events, deliveries } = this.#options.ledger
    const undoneIds: number[] = []
    for (const { id, key } of events.iterateKeysNewestFirst()) {
      const result = isUndone(key)
      if (result === false) break
      if (result) undoneIds.push(id)
    }
    const [newestId, oldestId] = [undoneIds[0], undoneIds.at(-1)]
    if (newestId === undefined || oldestId === undefined) return false
    const reason = `A rollback of the world ${state === 'uncertain' ? 'may have ' : ''}put the block back.`
    // A returned natural drop is the event after its break.
    for (const delivery of deliveries.listByEvents(oldestId, newestId + 1)) {
      if ((delivery.state === 'pending' || delivery.state === 'parked') && this.#isBlockDrop(delivery))
        deliveries.setState(delivery.id, state, { reason })
    }
    return true
  }

  /** After the commit, logs `summary`, and tells the operator and the player if any of `deliveryIds` is `uncertain`. */
  #reportLoss({ uuid }: Player, deliveryIds: readonly number[], summary: string, crash?: Crash): void {
    const { ledger, log, onUncertain } = this.#options
    const uncertainCount = deliveryIds.filter((id) => ledger.deliveries.get(id)?.state === 'uncertain').length
    const command = `dropwright ledger settle ${crash ? `--crash ${crash.id}` : `--player ${uuid}`}`
    ledger.afterCommit(() => {
      if (uncertainCount === 0) return log.warn(summary)
      log.warn(`${summary} Now uncertain: ${uncertainCount}. Decide with "${command}" and --replay or --write-off.`)
      onUncertain(uuid)
    })
  }

  #chooseState(delivery: Delivery, crash?: Crash): 'rolled-back' | 'pending' | 'written-off' | 'uncertain' {
    if (this.#isBlockDrop(delivery)) return 'rolled-back'
    if (crash?.resolution) return crash.resolution
    // A command's effect, such as money, may be stored outside the player's file and have survived.
    const isRedelivered = crash && this.#options.afterCrash === 'redeliver' && delivery.reward.kind !== 'command'
    return isRedelivered ? 'pending' : 'uncertain'
  }

  /** Whether `delivery` is a Fortune yield or a returned natural drop. Both share the fate of a natural drop. */
  #isBlockDrop({ eventId, reward }: Delivery): boolean {
    if (reward.kind !== 'item') return false
    const { event } = this.#options.ledger.events.get(eventId)
    return event.kind === 'break' || (event.kind === 'grant' && event.reason === 'return')
  }

  /**
   * The price of a trade or a deposit is back in the inventory, so this takes back what it bought. If that is spent or
   * bound, the price is due again.
   */
  #undoPayment({ uuid, name }: Player, payment: Payment, cause: StateCause): void {
    const { ledger, log } = this.#options
    const { album, deliveries, revertedPayments } = ledger
    const goods = deliveries.listByEvents(payment.ticket)
    // Items were given after the payment, so the same rollback has undone them. Only album cards are still delivered.
    const albumCards = goods.flatMap(({ state, reward }) =>
      state === 'delivered' && reward.kind === 'card' ? reward : [],
    )
    if (!album.canRemove(uuid, albumCards)) {
      const message = `A rollback returned the items that ${name} paid in event ${payment.ticket}. They cannot shop, trade or deposit until those are taken again, or you run "dropwright ledger waive ${name}".`
      ledger.afterCommit(() => log.warn(message))
      return revertedPayments.add(uuid, payment)
    }
    for (const card of albumCards) album.remove(uuid, card)
    for (const { id } of goods)
      deliveries.setState(id, 'rolled-back', { ...cause, reason: 'A rollback returned the cards that paid for this.' })
  }
}
