import type { Pity } from '../engine/cards/rules.ts'
import type { Engine } from '../engine/engine.ts'
import type { LuckyDrop, Player } from '../engine/events.ts'
import type { AlbumEntry } from '../ledger/album-store.ts'
import type { Ledger } from '../ledger/ledger.ts'
import type { Rank } from '../ledger/rank-store.ts'
import { Collection, type Progress } from '../rewards/collection.ts'
import { listPendingGrants, type PendingGrant } from './grants.ts'
import { type HistoryOptions, listUnfinishedDeliveries, type UnfinishedDeliveries } from './history.ts'

export interface PlayerSummary extends Player, Pick<UnfinishedDeliveries, 'pending' | 'parked' | 'uncertain'> {
  album: Progress & { rarities: Record<string, Progress>; cards: AlbumEntry[] }
  /** The unopened drops in the menu by starting tier, including `tappedDrops`. */
  luckyDrops: Record<string, number>
  tappedDrops: LuckyDrop[]
  packs: Record<string, number>
  /** The unopened items that were issued to the player, by starting tier or pack. They may have changed hands. */
  items: { luckyDrops: Record<string, number>; packs: Record<string, number> }
  coins: number
  /** The ids of the events whose payment a rollback returned to the inventory, and which the player owes again. */
  owedPayments: number[]
  /** The unexpired ranks in the ledger. Ranks from entity tags are only on the server. */
  ranks: Rank[]
  /** The grants that name the player, and have not been paid. */
  pendingGrants: PendingGrant[]
  /** Each pity rule, with the number of eligible kills since the player last found its rarity. */
  pity: (Pity & { missCount: number })[]
  settings: { cardsOn: boolean; toAlbum: boolean; chatMenu: boolean }
}

/** Finds the players whose name contains `text` in any letter case, or whose UUID is `text`. Best matches first. */
export function searchPlayers(ledger: Ledger, text: string, limit: number): Player[] {
  return ledger.players.search(text.trim(), limit)
}

/** Returns what a player has, and is owed. `engine` has the current rules, which define the album and pity. */
export function getPlayerSummary(
  ledger: Ledger,
  engine: Engine,
  nameOrUuid: string,
  options: HistoryOptions,
): PlayerSummary {
  return ledger.audit.withSnapshot(() => {
    const { uuid, name } = ledger.players.require(nameOrUuid)
    const { rarities = [], pity = [], albumByDefault = false } = engine.rules.cards ?? {}
    const cards = ledger.album.listEntries(uuid)
    const collection = new Collection(engine, cards, Date.now())
    const { cardsOn, toAlbum = albumByDefault, chatMenu, droughts } = ledger.profiles.get(uuid)
    const getCounts = (kind: 'lucky' | 'pack'): Map<string, number> =>
      new Map(ledger.unopened.list(uuid, kind).map(({ id, count }) => [id, count]))
    const tappedDrops = [ledger.unopened.getActiveDrop(uuid) ?? [], ledger.unopened.listDeferredDrops(uuid)].flat()
    const dropCounts = getCounts('lucky')
    for (const { start } of tappedDrops) dropCounts.set(start, (dropCounts.get(start) ?? 0) + 1)
    const itemCounts = { lucky: new Map<string, number>(), pack: new Map<string, number>() }
    for (const { item } of ledger.usableItems.listUnopened(uuid)) {
      const [counts, id] = [itemCounts[item.kind], item.kind === 'lucky' ? item.tier : item.pack]
      counts.set(id, (counts.get(id) ?? 0) + 1)
    }
    const { pending, parked, uncertain } = listUnfinishedDeliveries(ledger, { player: uuid }, options)
    return {
      name,
      uuid,
      album: {
        ...collection.getProgress(),
        rarities: Object.fromEntries(rarities.map(({ id }) => [id, collection.getProgress({ rarity: id })])),
        cards,
      },
      luckyDrops: Object.fromEntries(dropCounts),
      tappedDrops,
      packs: Object.fromEntries(getCounts('pack')),
      items: { luckyDrops: Object.fromEntries(itemCounts.lucky), packs: Object.fromEntries(itemCounts.pack) },
      coins: ledger.coins.getBalance(uuid),
      owedPayments: ledger.revertedPayments.list(uuid).map(({ ticket }) => ticket),
      ranks: ledger.ranks.listActive(uuid, Date.now()),
      pendingGrants: listPendingGrants(ledger, engine.rules, uuid),
      pity: pity.map((rule) => ({ ...rule, missCount: droughts[rule.rarity] ?? 0 })),
      settings: { cardsOn, toAlbum, chatMenu },
      pending,
      parked,
      uncertain,
    }
  })
}
