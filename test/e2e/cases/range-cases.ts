import { expect } from 'vitest'
import type { Position } from '../../../src/engine/events.ts'
import { collectRewardCounts, FORTUNE, type TestCases } from './support.ts'

function createRangeCase(position: Position): TestCases[string] {
  return async (nearPlayer, environment) => {
    const farPlayer = await environment.addPlayer(`${nearPlayer.name}_far`, { at: position })
    for (const player of [nearPlayer, farPlayer]) {
      await player.kill('zombie')
      await player.mine('carrots[age=7]', FORTUNE)
      expect(await collectRewardCounts(player, environment)).toEqual({ cards: 1, emerald: 1, gold_ingot: 1 })
    }
  }
}

/** Events outside a witness's view, which only the data pack observes. */
export const rangeCases: TestCases = {
  'players 10,000 blocks apart are both paid': createRangeCase({
    dimension: 'minecraft:overworld',
    x: 11_000,
    y: 200,
    z: 1000,
  }),
  'a player in another dimension is paid': createRangeCase({ dimension: 'minecraft:the_nether', x: 0, y: 200, z: 0 }),
}
