import type { RankChange } from './grants.ts'
import type { WeightedPrize } from './lucky/rules.ts'
import type { CardReward, PackReward, Reward, SerialItem } from './rewards.ts'

export interface Player {
  /** Lower case, with dashes. */
  uuid: string
  name: string
}

export interface Position {
  /** A namespaced id, such as `minecraft:the_nether`. */
  dimension: string
  x: number
  y: number
  z: number
}

interface PlayerEvent {
  player: Player
  /** Milliseconds since 1970. It determines which scheduled series are active. */
  at: number
}

/**
 * Why a kill's rolls are skipped. The player's `toggle` skips cards only, and the others skip every roll. In a PvP kill,
 * `pvp-cooldown` means that the killer had a roll for this victim in the last day, and `unknown-victim` that the
 * observer could not identify the victim.
 */
export type PauseReason = 'toggle' | 'farm-limit' | 'pvp-cooldown' | 'unknown-victim' | 'creative'

/** Why an event has no card pool. */
export type ExclusionReason = PauseReason | 'world-list' | 'player-list' | 'spawner' | 'wolf' | 'self-kill'

/** What an observer reports for the modifiers. It may leave out whatever no modifier in the rules depends on. */
export interface ModifierInputs {
  /** The Looting level of the item in the killer's main hand. */
  looting?: number
  ranks?: string[]
  /** Vanilla's ids have no namespace, as in `dark_forest`. */
  biome?: string
}

interface WorldEvent extends PlayerEvent, ModifierInputs {
  /** The player's position. */
  place: Position
}

export interface KillEvent extends WorldEvent {
  kind: 'kill'
  /** `player` in a PvP kill. */
  mob: string
  /** The mob's custom name as plain text, or the victim's name in a PvP kill. */
  mobName?: string
  /** The victim's UUID in a PvP kill, if the observer could identify them. */
  victim?: string
  fromSpawner?: boolean
  /** Set if the player's tamed wolf made the kill. */
  byWolf?: boolean
  paused?: PauseReason
  /** The miss counts: for each rarity with pity, the eligible kills since this player last found it. */
  droughts?: Record<string, number>
}

/** An eligible block break: in survival mode, with the right tool, without Silk Touch and, for a crop, ripe. */
export interface BreakEvent extends WorldEvent {
  kind: 'break'
  block: string
  fortune: number
  /** Set when the natural drop stayed in the world, so that no yield is rolled. */
  droppedNaturally?: boolean
}

/** A fish that was caught with a rod. */
export interface FishEvent extends WorldEvent {
  kind: 'fish'
  paused?: 'farm-limit' | 'creative'
}

/** The first opening of a container with generated loot. */
export interface ChestEvent extends WorldEvent {
  kind: 'chest'
  /** The loot table without `minecraft:chests/`, as in `simple_dungeon`. Any other table has its full id. */
  table: string
  paused?: 'creative'
}

/** An event that an observer reports. */
export type GameEvent = KillEvent | BreakEvent | FishEvent | ChestEvent

export interface LuckyDrop {
  start: string
  tier: string
  taps: number
  /** In simple mode, the final tier. The first tap sets it. */
  destination?: string
}

interface ItemUse {
  /** Set if the drop or pack was an item, which may have been issued to another player. */
  serial?: string
}

export interface TapEvent extends PlayerEvent, ItemUse {
  kind: 'tap'
  drop: LuckyDrop
}

export interface OpenEvent extends PlayerEvent, ItemUse {
  kind: 'open'
  drop: LuckyDrop
}

interface TradeEvent extends PlayerEvent {
  /** Set in a trade: the cards spent from the album, or `inventory` if they were taken from the player's inventory. */
  paid?: CardReward[] | 'inventory'
  /** The cards taken from the inventory. Absent for a booster pack item, and in events of release 0.1.0. */
  taken?: CardReward[]
}

export interface PackEvent extends TradeEvent, ItemUse {
  kind: 'pack'
  pack: string
}

export interface UpgradeEvent extends TradeEvent {
  kind: 'upgrade'
  upgrade: string
}

/** Exchanges cards from the album for coins. */
export interface SaleEvent extends PlayerEvent {
  kind: 'sale'
  cards: CardReward[]
}

/** Exchanges `price` coins for a card or an unopened booster pack. */
export interface PurchaseEvent extends PlayerEvent {
  kind: 'purchase'
  product: CardReward | PackReward
  price: number
}

/** Grants fixed rewards, without a random roll. */
export interface GrantEvent extends PlayerEvent {
  kind: 'grant'
  /** `issue` turns one unopened drop or pack into an item, or gives an album book. */
  reason: 'gift' | 'issue' | 'return' | 'withdrawal' | 'deposit' | 'completion'
  rewards: Reward[]
  /** In a completion: the deposited copies that it bound to the album. */
  bound?: CardReward[]
  /** In a gift from the server: its id under `grants` in rules.yml, the caller's id, and its effect on ranks. */
  grant?: { reward: string; transactionId?: string; rankChanges: RankChange[] }
}

/** Records what an operator took back. */
export interface RevocationEvent extends PlayerEvent {
  kind: 'revocation'
  /** The id of the event whose rewards were revoked, if the operator named one. */
  revokedEvent?: number
  /** The coins, unopened lucky drops and packs, and album cards that were removed. */
  debited: Exclude<Reward, { kind: 'item' | 'command' }>[]
  /** Those of the `debited` drops and packs that were items. Their serials no longer open. */
  items?: SerialItem[]
  /** The rewards of the deliveries that were written off before they were sent. */
  cancelled: Reward[]
}

/** Every input of a roll except the rules and the seed, as plain JSON data. */
export type RollEvent =
  | GameEvent
  | TapEvent
  | OpenEvent
  | PackEvent
  | UpgradeEvent
  | SaleEvent
  | PurchaseEvent
  | GrantEvent
  | RevocationEvent

/** What modifiers depend on. A condition on an absent input does not hold. */
export interface ModifierContext extends ModifierInputs {
  at?: number
  mob?: string
  place?: Position
  /** For a query without a `place`. */
  dimension?: string
  /** For a query without a `place`: the ids of the regions that the player is in. */
  regions?: string[]
}

/** `Event` with only `kind` and the `Key` fields required. */
type PartialEvent<Event extends RollEvent, Key extends keyof Event> = Pick<Event, 'kind' | Key> & Partial<Event>

/**
 * The input of `Engine.getLoot`. A recorded event is a complete context. A query for odds may leave out optional
 * fields, and the conditions on those fields are then skipped: without `place`, the world list does not apply.
 */
export type LootContext =
  | (PartialEvent<KillEvent, 'mob' | 'at'> & ModifierContext)
  | (PartialEvent<BreakEvent, 'block' | 'fortune'> & ModifierContext)
  | (PartialEvent<FishEvent, 'at'> & ModifierContext)
  | (PartialEvent<ChestEvent, 'table' | 'at'> & ModifierContext)
  | PartialEvent<PackEvent, 'pack' | 'at'>
  | PartialEvent<UpgradeEvent, 'upgrade' | 'at'>
  | { kind: 'prize'; prize: WeightedPrize['prize']; at: number }

export interface Outcome {
  rewards: Reward[]
  /** After a tap or an opening: the new state of the lucky drop. */
  drop?: LuckyDrop
  /** After an opening: the index of the prize in its tier's `prizes`. */
  prize?: number
  /** After a kill that counts toward pity: the player's new miss counts. */
  droughts?: Record<string, number>
  /** The rarities for which pity forced a card. */
  pity?: string[]
}
