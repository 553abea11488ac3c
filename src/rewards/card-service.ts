import type { BoosterPack } from '../engine/cards/rules.ts'
import type { Player } from '../engine/events.ts'
import type { CardReward } from '../engine/rewards.ts'
import type { AlbumEntry } from '../ledger/album-store.ts'
import type { Roll } from '../ledger/event-store.ts'
import type { Preference, Profile } from '../ledger/profile-store.ts'
import { OPEN_ALL_LIMIT } from './lucky-drop-service.ts'
import { listOpenablePacks } from './offers.ts'
import type { RewardContext } from './reward-service.ts'

export interface OwnedPack {
  pack: BoosterPack
  count: number
}

export function toCardReward({ rarity, series, id, shiny }: AlbumEntry, count: number): CardReward {
  return { kind: 'card', rarity, series, id, shiny, count }
}

export function sumCounts(entries: readonly { count: number }[]): number {
  return entries.reduce((sum, { count }) => sum + count, 0)
}

/** Withdraws one player's cards, and opens their booster packs. */
export class CardService {
  readonly #context: RewardContext
  readonly #player: Player

  constructor(context: RewardContext, player: Player) {
    this.#context = context
    this.#player = player
  }

  getProfile(): Profile {
    return this.#context.ledger.profiles.get(this.#player.uuid)
  }

  setPreference(preference: Preference, isOn: boolean): void {
    this.#context.ledger.profiles.setPreference(this.#player.uuid, preference, isOn)
  }

  /** Removes `cards` from the album and delivers them as items. Throws if the album holds too few. */
  withdrawCards(cards: CardReward[]): void {
    this.#context.rewardService.spend(
      { kind: 'cards', cards },
      { kind: 'grant', player: this.#player, at: Date.now(), reason: 'withdrawal', rewards: cards },
    )
  }

  /** Returns the player's booster packs that can be opened now. */
  listOwnedPacks(): OwnedPack[] {
    return this.#selectOwned(listOpenablePacks(this.#context.rewardService.engine))
  }

  /** Returns the player's booster packs that stay unopened, because they would lack a card now. */
  listBlockedPacks(): OwnedPack[] {
    const { engine } = this.#context.rewardService
    return this.#selectOwned([...new Set(engine.rules.cards?.packs).difference(new Set(listOpenablePacks(engine)))])
  }

  /** Opens up to `limit` of the player's booster packs with the id `pack`, in one transaction. */
  openPacks(pack: string, limit = OPEN_ALL_LIMIT): Roll[] {
    const { ledger, rewardService } = this.#context
    const player = this.#player
    return ledger.transaction(() => {
      const ownedCount = ledger.unopened.list(player.uuid, 'pack').find(({ id }) => id === pack)?.count ?? 0
      return Array.from({ length: Math.min(limit, ownedCount) }, () =>
        rewardService.spend({ kind: 'pack', pack }, { kind: 'pack', pack, player, at: Date.now() }),
      )
    })
  }

  #selectOwned(packs: BoosterPack[]): OwnedPack[] {
    const counts = this.#context.ledger.unopened.list(this.#player.uuid, 'pack')
    return packs.flatMap((pack) => counts.filter(({ id }) => id === pack.id).map(({ count }) => ({ pack, count })))
  }
}
