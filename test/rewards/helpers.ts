import { type Config, type ConfigOverrides, requireConfig } from '../../src/config/load.ts'
import { SHIPPED_CONFIGS } from '../../src/config/paths.ts'
import type { KillEvent, Player } from '../../src/engine/events.ts'
import type { CardReward, Deliverable } from '../../src/engine/rewards.ts'
import type { Ledger } from '../../src/ledger/ledger.ts'
import type { RewardService } from '../../src/rewards/reward-service.ts'

const configCache = new Map<string, Config>()

export function loadConfig(overrides: ConfigOverrides = {}): Config {
  return configCache.getOrInsertComputed(JSON.stringify(overrides), () => requireConfig(SHIPPED_CONFIGS, overrides))
}

export function createKill(player: Player, fields: Partial<KillEvent> = {}): KillEvent {
  const position = { dimension: 'minecraft:overworld', x: 0, y: 64, z: 0 }
  return { kind: 'kill', player, at: Date.now(), mob: 'zombie', place: position, ...fields }
}

export function createCardRewards(rewardService: RewardService, rarity: string, count = 1): CardReward[] {
  return rewardService.engine
    .getActiveCards(Date.now())
    .filter((card) => card.rarity === rarity)
    .map(({ series, id }) => ({ kind: 'card', rarity, series, id, shiny: false, count }))
}

export function listPendingRewards(ledger: Ledger, { uuid }: Player): Deliverable[] {
  return ledger.deliveries.listOutstanding(uuid, 10_000).map(({ reward }) => reward)
}
