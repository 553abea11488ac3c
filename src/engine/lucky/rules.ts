import type { CommandReward, ItemReward } from '../rewards.ts'

/** A random active card of a rarity, or one named card. */
export interface CardPrize {
  kind: 'card'
  rarity: string
  series?: string
  id?: string
  count: number
  label?: string
}

export interface WeightedPrize {
  weight: number
  prize: ItemReward | CommandReward | CardPrize
}

export interface Sound {
  key: string
  volume: number
  pitch: number
}

export interface Particle {
  type: string
  count: number
  offset: [x: number, y: number, z: number]
  speed: number
}

/** Display text in these rules is MiniMessage, as in LuckyDrops. */
export interface Tier {
  id: string
  name: string
  /** `#rrggbb` */
  color: string
  particle?: Particle
  /** The item whose model a drop of this tier has in hand. */
  material?: string
  /** The Base64 `textures` property of a player head. */
  texture?: string
  prizes: WeightedPrize[]
  /** An id from `LuckyRules.dropTypes`. Absent for a tier of the main drop type. */
  dropType?: string
}

/** Both modes are indexed like the tiers of one drop type. */
export type LuckyChances =
  | {
      mode: 'simple'
      /** `rows[start][end]` is a relative weight. With a row of zeros, the drop keeps its starting tier. */
      rows: number[][]
    }
  | {
      mode: 'advanced'
      /** `perTap[tier][tap - 1]` is the chance, 0 to 1, of moving up one tier, with `per-click` applied. */
      perTap: number[][]
    }

/** One kind of lucky drop. A drop never leaves the tiers of its type. */
export interface DropType {
  /** Whether a card prize that no card matches is left out of its tier. Absent in the rules that 0.1.0 recorded. */
  skipsEmptyPrizes?: boolean
  maxTaps: number
  chances: LuckyChances
  display: { name: string; lore: string[] }
  progress: { filled: string; empty: string; separator: string }
  sounds: Partial<Record<'click' | 'upgrade' | 'open', Sound>>
}

/** Its own `DropType` fields are those of the main drop type. */
export interface LuckyRules extends DropType {
  /** The tiers of all types, starting with the main one's. Each type's are ordered from lowest to highest. */
  tiers: Tier[]
  dropTypes?: (DropType & { id: string })[]
}
