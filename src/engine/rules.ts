import type { CardRules } from './cards/rules.ts'
import type { FortuneRules } from './fortune/rules.ts'
import type { GrantDefinition } from './grants.ts'
import type { LuckyRules } from './lucky/rules.ts'
import type { Modifier } from './modifiers.ts'
import type { Region } from './regions.ts'
import type { CardReward, LuckyReward, PackReward } from './rewards.ts'

/** A chance to win a lucky drop, a booster pack or a particular card. Sources are rolled independently. */
export interface RewardSource {
  on: 'kill' | 'break' | 'fish' | 'chest'
  /** Mobs, blocks or chests' loot tables, with groups already expanded. For `fish`, it is `ANY_FISH`. */
  targets: string[]
  /** 0 to 1. */
  chance: number
  reward: LuckyReward | PackReward | CardReward
}

export const ANY_FISH = 'all'

/** A player's rolls pause where they have made `kills` kills within `radius` blocks in the last `seconds`. */
export interface FarmLimit {
  kills: number
  radius: number
  seconds: number
  /** The bosses, whose kills are neither counted nor limited. */
  exemptMobs: string[]
}

/**
 * Returns the farm limit for fish. An unattended rod is no faster than an attended one, at most about 300 fish an hour,
 * so only the duration distinguishes them: `kills` exceeds an hour of fishing, and `seconds` exceeds a night.
 */
export function getFishingLimit(farmLimit: FarmLimit): FarmLimit {
  return { ...farmLimit, kills: 400, seconds: 12 * 60 * 60 }
}

export interface Announcements {
  rarities: string[]
  tiers: string[]
  shiny: boolean
}

/** A validated config, as plain JSON data. The ledger stores it for every roll. An absent system is disabled. */
export interface Rules {
  cards?: CardRules
  lucky?: LuckyRules
  fortune?: FortuneRules
  sources: RewardSource[]
  regions?: Region[]
  modifiers?: Modifier[]
  grants?: GrantDefinition[]
  /** Set if a kill by a tamed wolf earns its owner nothing. */
  ignoreWolfKills?: boolean
  farmLimit?: FarmLimit
  announcements: Announcements
}
