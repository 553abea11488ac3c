import { randomUUID } from 'node:crypto'
import type { LuckyDrop, Player } from '../engine/events.ts'
import type { LuckyReward, PackReward, UsableItem } from '../engine/rewards.ts'
import type { Roll } from '../ledger/event-store.ts'
import type { UnopenedCount } from '../ledger/unopened-store.ts'
import { USABLE_ITEM_ID } from '../minecraft/usable-items.ts'
import { LuckyDropService } from './lucky-drop-service.ts'
import { listOpenablePacks } from './offers.ts'
import type { RewardContext } from './reward-service.ts'

/** These items do not stack, so more than a hotbar of one kind stays in the menu, where one click opens them all. */
export const MAX_ISSUED_COUNT = 9

export type UseResult =
  /** `unknown`: this ledger never issued the serial. `spent`: the item, or a copy of it, has been opened. */
  | { kind: 'unknown' | 'spent' | 'revoked' }
  /** The current rules lack the item's contents, or could pay nothing for them. The item is unchanged. */
  | { kind: 'blocked' }
  | { kind: 'tapped'; drop: LuckyDrop; wasUpgraded: boolean }
  | { kind: 'opened'; roll: Roll }

/** Turns one player's unopened lucky drops and booster packs into items, and applies their right-clicks. */
export class UsableItemService {
  readonly #context: RewardContext
  readonly #player: Player

  constructor(context: RewardContext, player: Player) {
    this.#context = context
    this.#player = player
  }

  /** Moves untapped drops and unopened packs from the menu into items, each with a new serial. Returns what moved. */
  issueItems(): (LuckyReward | PackReward)[] {
    const { ledger } = this.#context
    const { uuid } = this.#player
    const listIssuable = (): UnopenedCount[] => ledger.unopened.list(uuid).filter((entry) => this.#isIssuable(entry))
    if (listIssuable().length === 0) return []
    return ledger.transaction(() =>
      listIssuable().map(({ kind, id, count }) => {
        const contents = kind === 'lucky' ? { kind, tier: id } : { kind, pack: id }
        while (ledger.unopened.take(uuid, kind, id)) {
          const item = { ...contents, serial: randomUUID() }
          ledger.usableItems.add(uuid, { item, eventId: this.#grantItem(item).id })
        }
        return { ...contents, count }
      }),
    )
  }

  /** Grants an album book, which holds no value. `name` is MiniMessage. */
  issueAlbumBook(name: string): void {
    this.#grantItem({ kind: 'album' }, name)
  }

  /** Taps or opens the item with `serial`, whoever it was issued to. */
  useItem(serial: string): UseResult {
    const { ledger, rewardService } = this.#context
    return ledger.transaction((): UseResult => {
      const state = ledger.usableItems.get(serial)
      if (!state || state.kind === 'spent' || state.kind === 'revoked') return { kind: state?.kind ?? 'unknown' }
      const { engine } = rewardService
      const eventFields = { player: this.#player, at: Date.now(), serial }
      if (state.kind === 'pack') {
        if (!listOpenablePacks(engine, eventFields.at).some(({ id }) => id === state.pack)) return { kind: 'blocked' }
        ledger.usableItems.set(serial, { kind: 'spent' })
        return { kind: 'opened', roll: rewardService.rollEvent({ ...state, ...eventFields }) }
      }

      const drop = engine.progression?.isDefined(state.drop) && engine.progression.normalize(state.drop)
      if (!drop || new LuckyDropService(this.#context, this.#player).isBlocked(drop)) return { kind: 'blocked' }
      if (engine.isReadyToOpen(drop)) {
        ledger.usableItems.set(serial, { kind: 'spent' })
        return { kind: 'opened', roll: rewardService.rollEvent({ kind: 'open', drop, ...eventFields }) }
      }
      const tappedDrop = rewardService.rollEvent({ kind: 'tap', drop, ...eventFields }).outcome.drop!
      ledger.usableItems.set(serial, { kind: 'lucky', drop: tappedDrop })
      return { kind: 'tapped', drop: tappedDrop, wasUpgraded: tappedDrop.tier !== drop.tier }
    })
  }

  #isIssuable({ kind, id, count }: UnopenedCount): boolean {
    const { lucky, cards } = this.#context.rewardService.engine.rules
    const definitions = kind === 'lucky' ? lucky?.tiers : cards?.packs
    return count <= MAX_ISSUED_COUNT && definitions?.some((definition) => definition.id === id) === true
  }

  #grantItem(usable: UsableItem, name?: string): Roll {
    return this.#context.rewardService.grantRewards(this.#player, 'issue', [
      { kind: 'item', item: USABLE_ITEM_ID, count: 1, usable, ...(name && { name }) },
    ])
  }
}
