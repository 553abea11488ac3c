import { expect } from 'vitest'
import { waitForDeaths } from '../../../src/playtest/client/combat.ts'
import { sendDigAction } from '../../../src/playtest/client/digging.ts'
import {
  collectRewardCounts,
  FORTUNE,
  joinAdjacentPlayer,
  addBreakHandler,
  SILK_TOUCH,
  type TestCases,
} from './support.ts'

const ANY_COUNT = expect.any(Number)

export const silkTouchCases: TestCases = {
  async 'Silk Touch earns only the block'(player, environment) {
    await player.mine('diamond_ore', SILK_TOUCH)
    expect(await collectRewardCounts(player, environment)).toEqual({ diamond_ore: 1 })
  },
}

export const noFreeItemCases: TestCases = {
  async 'shears earn only the block, however often it is placed again'(player, environment) {
    const shears = { tool: 'shears', enchantments: { fortune: 3, efficiency: 5 } }
    await player.mine('short_grass', shears)
    await player.mine('oak_leaves[persistent=true]', shears)
    expect(await collectRewardCounts(player, environment)).toEqual({ oak_leaves: 1, short_grass: 1 })
    await player.place('oak_leaves')
    await player.dig()
    expect(await collectRewardCounts(player, environment)).toEqual({ oak_leaves: 1, short_grass: 1 })
  },

  async 'creative mode earns nothing'(player, environment) {
    await player.setGameMode('creative')
    await player.kill('zombie')
    expect(await player.mine('diamond_ore', FORTUNE)).toBe(true)
    expect(await collectRewardCounts(player, environment)).toEqual({})
  },

  async 'the wrong tool earns nothing'(player, environment) {
    const toolOptions = { tool: 'wooden_pickaxe', enchantments: { efficiency: 5, fortune: 3 } }
    expect(await player.mine('diamond_ore', toolOptions)).toBe(true)
    expect(await collectRewardCounts(player, environment)).toEqual({})
  },

  async 'unripe crops drop naturally'(player, environment) {
    await player.mine('wheat[age=6]', FORTUNE)
    await player.mine('carrots[age=6]', FORTUNE)
    expect(await collectRewardCounts(player, environment)).toEqual({ wheat_seeds: 1, carrot: 1 })
  },

  async 'a piston earns nothing, even for a player who was digging there'(player, environment) {
    await player.equipTool('diamond_pickaxe')
    await player.setBlock('diamond_ore')
    sendDigAction(player.client, 'start', player.target)
    await environment.commandRunner.waitForTicks(3)
    sendDigAction(player.client, 'abort', player.target)
    await player.client.roundTrip()
    environment.sandbox.breakByPiston(player.target)
    await player.setBlock('wheat[age=7]')
    environment.sandbox.breakByPiston(player.target)
    expect(await collectRewardCounts(player, environment)).toEqual({ diamond: 1, wheat: 1, wheat_seeds: ANY_COUNT })
  },

  async 'a cancelled break earns nothing'(player, environment) {
    addBreakHandler(player, environment, (event) => void (event.cancelled = true))
    expect(await player.mine('diamond_ore')).toBe(false)
    expect(await player.mine('wheat[age=7]')).toBe(false)
    expect(await collectRewardCounts(player, environment)).toEqual({})
  },

  async 'placing and breaking an ore repeatedly pays once'(player, environment) {
    await player.mine('diamond_ore', SILK_TOUCH)
    await player.collect()
    await player.place('diamond_ore')
    await player.dig()
    expect(await collectRewardCounts(player, environment)).toEqual({ diamond_ore: 1 })
    await player.place('diamond_ore')
    await player.equipTool('diamond_pickaxe')
    await player.dig()
    expect(await collectRewardCounts(player, environment)).toEqual({ emerald: 1 })
  },

  async 'an ore that one player places and another breaks pays once'(player, environment) {
    const otherPlayer = await joinAdjacentPlayer(player, environment)
    await player.mine('diamond_ore', SILK_TOUCH)
    await player.collect()
    await player.place('diamond_ore')
    await otherPlayer.equipTool('diamond_pickaxe')
    await otherPlayer.dig(player.target)
    expect(await collectRewardCounts(otherPlayer, environment)).toEqual({ emerald: 1 })
    expect(await collectRewardCounts(player, environment)).toEqual({})
  },

  async 'a lethal attack that sends no damage event is not credited to the previous attacker'(player, environment) {
    const otherPlayer = await joinAdjacentPlayer(player, environment)
    await otherPlayer.equipTool('stick')
    const zombie = await player.summon('zombie', { health: 1.2 })
    // The second, stronger attack lands during the invulnerability ticks of the first.
    await waitForDeaths(player.client, [zombie], () => otherPlayer.attack(zombie).then(() => player.attack(zombie)))
    expect(await collectRewardCounts(otherPlayer, environment)).toEqual({})
    expect([{}, { cards: 1 }]).toContainEqual(await collectRewardCounts(player, environment))
  },

  async "when two players break blocks in one tick, neither is paid for the other's"(player, environment) {
    const otherPlayer = await joinAdjacentPlayer(player, environment)
    await Promise.all([player.equipTool('diamond_hoe', FORTUNE.enchantments), otherPlayer.equipTool('diamond_hoe')])
    await Promise.all([player.setBlock('carrots[age=7]'), otherPlayer.setBlock('carrots[age=7]')])
    await Promise.all([player.dig(), otherPlayer.dig()])
    const { carrot: carrots = 0, ...playerCounts } = await collectRewardCounts(player, environment)
    const { carrot: otherCarrots = 0, ...otherCounts } = await collectRewardCounts(otherPlayer, environment)
    expect([{}, { emerald: 1, gold_ingot: 1 }]).toContainEqual(playerCounts)
    expect([{}, { emerald: 1 }]).toContainEqual(otherCounts)
    // A ripe carrot plant drops at least two carrots.
    const unpaidCount = 2 - (playerCounts.emerald ?? 0) - (otherCounts.emerald ?? 0)
    expect(carrots + otherCarrots).toBeGreaterThanOrEqual(2 * unpaidCount)
    expect(carrots + otherCarrots > 0).toBe(unpaidCount > 0)
  },

  async 'a Fortune tool equipped just after the break earns no bonus'(player, environment) {
    await player.runCommand('item replace entity @s hotbar.1 with diamond_hoe[enchantments={fortune:3}]')
    await player.setBlock('carrots[age=7]')
    sendDigAction(player.client, 'start', player.target)
    player.bot.setQuickBarSlot(1)
    expect([
      { diamond_hoe: 1, carrot: ANY_COUNT },
      { diamond_hoe: 1, emerald: 1 },
    ]).toContainEqual(await collectRewardCounts(player, environment))
  },
}
