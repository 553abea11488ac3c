import type { TestEnvironment } from '../../../src/playtest/environment/test-environment.ts'
import type { TestPlayer } from '../../../src/playtest/environment/test-player.ts'
import type { SandboxPlugin } from '../../../src/sandbox/world/plugin.ts'

/** Test functions by title. Each gets a new player, in an environment that it shares with the other cases. */
export type TestCases = Record<string, (player: TestPlayer, environment: TestEnvironment) => Promise<void>>

/** An emerald, and at Fortune III a gold ingot too. */
const YIELD = [{ item: 'emerald' }, { item: 'gold_ingot', chance: [0, 0, 0, 1] }]

/** Every hostile kill pays a card. Each yield differs from the natural drop, so that the two can be told apart. */
export const DISTINCT_REWARDS_CONFIG = {
  'trading-cards/settings/chances.yml': { 'hostile-chance': 100_000 },
  'rules.yml': { sources: [] },
  'fortune.yml': {
    blocks: {
      diamond_ore: YIELD,
      wheat: YIELD,
      carrots: YIELD,
      oak_leaves: YIELD,
      short_grass: YIELD,
    },
  },
}

export const SILK_TOUCH = { enchantments: { silk_touch: 1 } }
export const FORTUNE = { enchantments: { fortune: 3 } }

/** Waits for deliveries, picks up all drops, and returns the player's item counts. All cards count under `cards`. */
export async function collectRewardCounts(
  player: TestPlayer,
  environment: TestEnvironment,
): Promise<Record<string, number>> {
  await environment.waitUntilIdle([player])
  await player.collect()
  await environment.waitUntilIdle([player])
  const counts: Record<string, number> = {}
  for (const { item, card, count } of player.stacks) {
    const key = card ? 'cards' : item
    counts[key] = (counts[key] ?? 0) + count
  }
  return counts
}

export function joinAdjacentPlayer(player: TestPlayer, environment: TestEnvironment): Promise<TestPlayer> {
  return environment.addPlayer(`${player.name}_b`, { beside: player })
}

/** Adds a sandbox plugin that calls `handler` for this player's block breaks. */
export function addBreakHandler(
  player: TestPlayer,
  environment: TestEnvironment,
  handler: NonNullable<SandboxPlugin['blockBreak']>,
): void {
  environment.sandbox.addPlugin({
    blockBreak(event) {
      if (event.player.name === player.name) handler(event)
    },
  })
}

/** Runs a command right after this player's break: before the next tick, and before any bot can react. */
export function runAfterBreak(player: TestPlayer, environment: TestEnvironment, command: string): Promise<unknown> {
  return new Promise((resolve) => addBreakHandler(player, environment, resolve)).then(() => player.runCommand(command))
}
