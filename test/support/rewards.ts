import type { Reward } from '../../src/engine/rewards.ts'

export const ZOMBIE_CARD: Reward = {
  kind: 'card',
  rarity: 'common',
  series: 'default',
  id: 'zombie',
  shiny: false,
  count: 1,
}

export function createItemReward(item: string, count = 1): Reward {
  return { kind: 'item', item, count }
}

export function createCommandReward(command: string, source: 'console' | 'player' = 'console'): Reward {
  return { kind: 'command', commands: [command], source }
}
