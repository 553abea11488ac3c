import type { CardKey } from '../rewards.ts'

/** The denominator of every chance in the TradingCards plugin's config. */
export const CHANCE_SCALE = 100_000

export const MOB_GROUPS = ['hostile', 'neutral', 'passive', 'boss', 'all'] as const
export type MobGroup = (typeof MOB_GROUPS)[number]

/** Display text in these rules carries `&` colour codes, as in TradingCards. */
export interface Card extends CardKey {
  name: string
  /** The display name of the card's type. A label only. */
  type: string
  hasShiny: boolean
  material: string
  info?: string
  about?: string
  modelData?: number
  buyPrice?: number
  sellPrice?: number
  /** Ids are lower case. This holds their original spelling, if it differs, because TradingCards' item data uses it. */
  spelling?: CardKey
}

export interface Rarity {
  id: string
  name: string
  color: string
  weights: Partial<Record<MobGroup, number>>
  /** Commands that run once for a player who has found every card of the rarity. `<player>` is the player's name. */
  completionCommands: string[]
}

/**
 * A window of wall-clock time that includes its start and excludes its end, and may wrap around. Each bound
 * lists its fields from the largest: `date` [year, month, day, minute of the day], `yearly` [month, day,
 * minute], `monthly` [day, minute], `weekly` [ISO weekday, minute], `daily` [minute].
 */
export interface Schedule {
  type: 'date' | 'yearly' | 'monthly' | 'weekly' | 'daily'
  from: number[]
  until: number[]
  timeZone: string
}

export interface Series {
  id: string
  name: string
  active: boolean | Schedule
  /** Commands that run once for a player who has collected every card of the series. Absent if there are none. */
  completionCommands?: string[]
  colors: Record<'series' | 'type' | 'info' | 'about' | 'rarity', string>
}

export interface DropPool {
  mob: string
  /** Applies only to mobs with this name, compared as plain text. */
  mobName?: string
  /** Out of CHANCE_SCALE. The default is the chance of the mob's group. */
  chance?: number
  minRolls: number
  maxRolls: number
  entries: { pick: 'card' | 'rarity'; id: string; weight: number }[]
}

/** `count` cards of a rarity. Without `series`, they come from the active series. */
export interface CardBatch {
  rarity: string
  count: number
  series?: string
}

export interface BoosterPack {
  id: string
  /** The id as the file spells it, where that differs. TradingCards' pack items carry it. */
  spelling?: string
  name: string
  content: CardBatch[]
  /** The price of the pack in cards. Empty if it cannot be traded for. */
  trade: CardBatch[]
  /** The price of the pack in coins. Absent if the shop does not sell it. */
  price?: number
}

export interface Upgrade {
  id: string
  required: CardBatch
  result: CardBatch
}

export interface Pity {
  rarity: string
  /** A card is guaranteed within this many consecutive eligible kills. */
  hard?: number
  /** After `after` misses, each further kill adds `step` (0 to 1) to the chance of a forced drop. */
  soft?: { after: number; step: number }
}

export interface NameList {
  whitelist: boolean
  names: string[]
}

/** Whether a whitelist or blacklist allows `name`. The comparison ignores case, as Minecraft does. */
export function isAllowedByList({ whitelist, names }: NameList, name: string): boolean {
  return names.some((listedName) => listedName.toLowerCase() === name.toLowerCase()) === whitelist
}

export interface CardStyle {
  prefix: string
  shinyName: string
  title: string
  shinyTitle: string
  labels: Record<'series' | 'type' | 'info' | 'about', string>
  lineLength: number
}

export interface CardRules {
  chances: Record<MobGroup, number>
  shinyChance: number
  /** Set when `boss-drop` is on. */
  bossRarity?: string
  /** Every mob's group, overrides included. A mob that is not listed is in `all`. */
  mobGroups: Record<string, MobGroup>
  rarities: Rarity[]
  series: Series[]
  cards: Card[]
  pools: DropPool[]
  packs: BoosterPack[]
  upgrades: Upgrade[]
  pity: Pity[]
  /** Set when players drop their own card in PvP. */
  playerCards?: { series: string; chance: number }
  blockSpawnerMobs: boolean
  players: NameList
  /** Holds dimension ids, mapped from Bukkit's world names. */
  worlds: NameList
  style: CardStyle
  /** Whether new cards go to the album for players who have not chosen. */
  albumByDefault: boolean
  broadcastCompletions: boolean
  /** Set if players can sell and buy for coins. */
  hasShop?: true
}
