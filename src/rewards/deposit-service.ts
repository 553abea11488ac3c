import type { Player } from '../engine/events.ts'
import type { Roll } from '../ledger/event-store.ts'
import type { CardItems } from '../minecraft/card-item-data.ts'
import { sumCounts } from './card-service.ts'
import type { InventoryPayment } from './inventory-payment.ts'
import type { RewardContext } from './reward-service.ts'
import type { InventoryAccess } from './trade-service.ts'

export interface DepositResult {
  /** The credited deposits. There are several if one payment cannot name all the cards. */
  rolls: Roll[]
  /** The number of cards that the server did not take, usually because the inventory changed after it was read. */
  failedCount: number
  /** The number of cards that were left alone, because the config does not define them. */
  unknownCount: number
}

/** Halves `stacks` until each part fits in one payment. */
function splitIntoPayments(stacks: CardItems[], payments: InventoryPayment): CardItems[][] {
  if (stacks.length === 0) return []
  if (stacks.length === 1 || payments.fitsInOnePayment({ cards: stacks })) return [stacks]
  const middle = stacks.length >> 1
  return [stacks.slice(0, middle), stacks.slice(middle)].flatMap((part) => splitIntoPayments(part, payments))
}

/**
 * Moves one player's cards from the inventory to the album. A deposit is a payment that buys the same cards, so it is
 * applied exactly once, and a rollback undoes it as it undoes a trade.
 */
export class DepositService {
  readonly #context: RewardContext
  readonly #player: Player
  readonly #inventory: InventoryAccess

  constructor(context: RewardContext, player: Player, inventory: InventoryAccess) {
    this.#context = context
    this.#player = player
    this.#inventory = inventory
  }

  get canDeposit(): boolean {
    return this.#inventory.payments !== undefined
  }

  async depositCards(): Promise<DepositResult> {
    const { rewardService } = this.#context
    const { payments } = this.#inventory
    const player = this.#player
    if (!payments) throw new Error('A deposit requires a back end that can take payments')
    const { known = [], unknown = [] } = Object.groupBy(await this.#inventory.readCards(), ({ card }) =>
      rewardService.engine.findCard(card) ? 'known' : 'unknown',
    )
    const result: DepositResult = {
      rolls: [],
      failedCount: 0,
      unknownCount: sumCounts(unknown.map(({ card }) => card)),
    }
    for (const stacks of splitIntoPayments(known, payments)) {
      const rewards = stacks.map(({ card }) => card)
      let roll: Roll | undefined
      const isTaken = await payments.takePayment(player, { cards: stacks }, () => {
        roll = rewardService.holdRoll({ kind: 'grant', player, at: Date.now(), reason: 'deposit', rewards })
        return roll.id
      })
      if (isTaken && roll) result.rolls.push(roll)
      else result.failedCount += sumCounts(rewards)
    }
    return result
  }
}
