/** A card's identity. Ids are unique only within a rarity and a series. */
export interface CardKey {
  rarity: string
  series: string
  id: string
}

export interface CardReward extends CardKey {
  kind: 'card'
  shiny: boolean
  count: number
  /** Set if one of `rules.sources` gave it. Pity, and the tables of a kill's own drop, ignore such a card. */
  fromSource?: true
}

export interface ItemCount {
  /** An id without a namespace, such as `diamond`. All ids in the engine have this form and are lower case. */
  item: string
  count: number
}

/** An item entity. */
export interface GroundStack extends ItemCount {
  uuid: string
}

/** Names, lore and labels are MiniMessage, as in LuckyDrops. */
export interface ItemReward extends ItemCount {
  kind: 'item'
  name?: string
  lore?: string[]
  enchantments?: Record<string, number>
  modelData?: number
  label?: string
  /** Set if a right-click with the item does something. Its look then comes from the rules. */
  usable?: UsableItem
}

/** What an item was issued as. A `serial` is a random UUID, under which the ledger keeps the item's state. */
export type UsableItem = SerialItem | { kind: 'album' }

/** A lucky drop or a booster pack as an item. `tier` is the starting tier. */
export type SerialItem =
  | { kind: 'lucky'; tier: string; serial: string }
  | { kind: 'pack'; pack: string; serial: string }

export interface CommandReward {
  kind: 'command'
  /** Without the leading slash. `<player>` is replaced by the winner's name. */
  commands: string[]
  source: 'console' | 'player'
  label?: string
}

/** An unopened lucky drop. It is stored in the ledger, not in an inventory. */
export interface LuckyReward {
  kind: 'lucky'
  tier: string
  count: number
}

/** An unopened booster pack. It is stored in the ledger, not in an inventory. */
export interface PackReward {
  kind: 'pack'
  pack: string
  count: number
}

/** Coins for the shop. They are stored in the ledger, not in an inventory. */
export interface CoinsReward {
  kind: 'coins'
  count: number
}

/** A reward that must be delivered through the server. */
export type Deliverable = CardReward | ItemReward | CommandReward

export type Reward = Deliverable | LuckyReward | PackReward | CoinsReward

export function isDeliverable(reward: Reward): reward is Deliverable {
  return reward.kind === 'card' || reward.kind === 'item' || reward.kind === 'command'
}

/** Returns `rarity/series/id`, the key of a card in odds tables. */
export function getCardPath({ rarity, series, id }: CardKey): string {
  return `${rarity}/${series}/${id}`
}

/** Returns a function that counts how many of `item` a reward holds. */
export function createItemCounter(item: string): (reward: Reward) => number {
  return (reward) => (reward.kind === 'item' && reward.item === item ? reward.count : 0)
}
