import type { Player } from '../engine/events.ts'
import type { Ledger } from '../ledger/ledger.ts'
import { sumCounts } from './card-service.ts'

export const INVENTORY_SLOTS = 36

/**
 * Manages one player's deliveries that do not fit their inventory. More than `INVENTORY_SLOTS` pending stacks would
 * fill every slot that the player frees, so they are parked until the player claims them.
 */
export class BacklogService {
  readonly #ledger: Ledger
  readonly #uuid: string
  /** The newest event id at the time when the inventory was last found full. */
  #lastBlockedEventId = 0

  constructor(ledger: Ledger, player: Player) {
    this.#ledger = ledger
    this.#uuid = player.uuid
  }

  countParked(): number {
    return this.#ledger.backlog.countParked(this.#uuid)
  }

  countUncertain(): number {
    return this.#ledger.deliveries.countUncertain(this.#uuid)
  }

  hasParkedCards(): boolean {
    return this.#ledger.backlog.hasParkedCards(this.#uuid)
  }

  /**
   * Parks the pending stacks if they exceed `INVENTORY_SLOTS`. Returns the state that the deliveries have entered,
   * or undefined if an earlier call has already reported it.
   */
  handleFullInventory(): 'parked' | 'blocked' | undefined {
    const { backlog, deliveries, events } = this.#ledger
    const [oldest] = deliveries.listOutstanding(this.#uuid, 1)
    if (!oldest) return undefined
    const isOverflowing = backlog.countWaiting(this.#uuid, INVENTORY_SLOTS + 1) > INVENTORY_SLOTS
    // True only if everything that was blocked last time has been delivered since.
    const isNewlyBlocked = oldest.eventId > this.#lastBlockedEventId
    this.#lastBlockedEventId = events.getNextId() - 1
    if (!isNewlyBlocked && !isOverflowing) return undefined
    const wasParked = this.countParked() > 0
    if (isOverflowing) backlog.park(this.#uuid)
    if (wasParked) return undefined
    return isOverflowing ? 'parked' : 'blocked'
  }

  /** Makes the oldest parked stacks pending again, up to a total of `INVENTORY_SLOTS` pending stacks. */
  claimParked(): void {
    const { backlog } = this.#ledger
    backlog.claim(this.#uuid, INVENTORY_SLOTS - backlog.countWaiting(this.#uuid, INVENTORY_SLOTS))
  }

  /** Stores all parked cards in the album, and returns their number. */
  moveCardsToAlbum(): number {
    return this.#ledger.transaction(() => {
      const cards = this.#ledger.backlog.takeCards(this.#uuid)
      for (const card of cards) this.#ledger.album.store(this.#uuid, card)
      return sumCounts(cards)
    })
  }
}
