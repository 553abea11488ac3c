import type { Reward } from './rewards.ts'

/** Adds `days` to a rank in the ledger. Without `days` the rank is permanent, and 0 removes it. */
export interface RankChange {
  rank: string
  days?: number
}

/** A named reward of rules.yml, which `/function dropwright:grant` pays. */
export interface GrantDefinition {
  id: string
  rewards: Reward[]
  rankChanges: RankChange[]
}
