// The entry point `dropwright/engine`: everything that needs no server. It must not load mineflayer or SQLite.
export type { SimulateOptions, Simulation } from '../audit/simulate.ts'
export { loadConfig, renderDiagnostics, requireConfig } from '../config/load.ts'
export type { Config, ConfigOverrides, Diagnostic, LoadResult } from '../config/load.ts'
export { SHIPPED_CONFIGS } from '../config/paths.ts'
export type { Distribution } from '../engine/distribution.ts'
export { DropwrightError } from '../common/error.ts'
export type { Odds } from '../engine/odds/odds.ts'
export type { Subject } from '../engine/odds/subject.ts'
export { Random } from '../engine/random.ts'
export type {
  CardReward,
  CommandReward,
  ItemReward,
  LuckyReward,
  PackReward,
  Reward,
} from '../engine/rewards.ts'
export type { Rules } from '../engine/rules.ts'
export * from './fortune.ts'
export { odds, roll, simulate } from './rolls.ts'
