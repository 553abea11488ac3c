import { expect } from 'vitest'
import { formatCardLore, formatCardTitle } from '../../../src/minecraft/card-text.ts'
import { toPlainText } from '../../../src/minecraft/text.ts'
import { waitForDeaths } from '../../../src/playtest/client/combat.ts'
import { collectRewardCounts, FORTUNE, joinAdjacentPlayer, type TestCases } from './support.ts'

/** These cases use each piece of command syntax and protocol that differs between Minecraft versions. */
export const dialectCases: TestCases = {
  async 'a melee kill pays a card with its name, lore and identity'(player, environment) {
    await player.kill('zombie')
    expect(await collectRewardCounts(player, environment)).toEqual({ cards: 1 })

    const { name, lore, card: identity } = player.cards[0]!
    const rules = environment.readConfig().rules.cards!
    const card = rules.cards.find(({ id, rarity }) => id === identity?.id && rarity === identity.rarity)!
    expect(name).toBe(toPlainText(formatCardTitle(card, identity!.shiny, rules)))
    expect(lore).toEqual(formatCardLore(card, identity!.shiny, rules).map(toPlainText))
  },

  async 'a yield replaces the natural drop, at the level of Fortune used'(player, environment) {
    await player.mine('diamond_ore')
    expect(await collectRewardCounts(player, environment)).toEqual({ emerald: 1 })
    await player.mine('diamond_ore', FORTUNE)
    expect(await collectRewardCounts(player, environment)).toEqual({ emerald: 2, gold_ingot: 1 })
  },

  async 'instant breaks of ripe crops pay'(player, environment) {
    await player.mine('wheat[age=7]')
    expect(await collectRewardCounts(player, environment)).toEqual({ emerald: 1 })
    await player.mine('wheat[age=7]', FORTUNE)
    expect(await collectRewardCounts(player, environment)).toEqual({ emerald: 2, gold_ingot: 1 })
  },
}

export const rewardCases: TestCases = {
  async 'an arrow kill pays the archer'(player, environment) {
    await player.kill('zombie', { tool: 'bow' })
    expect(await collectRewardCounts(player, environment)).toEqual({ cards: 1 })
  },

  async 'a sweep pays for every victim'(player, environment) {
    const positions = [0, -0.6, 0.6].map((southOffset) => player.home.offset(2, 0, southOffset))
    const victims = await Promise.all(positions.map((at) => player.summon('zombie', { at })))
    // Only a fully charged attack sweeps.
    await environment.commandRunner.waitForTicks(15)
    await waitForDeaths(player.client, victims, () => player.attack(victims[0]!))
    expect(await collectRewardCounts(player, environment)).toEqual({ cards: 3 })
  },

  async 'the last player to hurt a mob is paid when fall damage kills it'(player, environment) {
    const otherPlayer = await joinAdjacentPlayer(player, environment)
    const zombie = await player.summon('zombie', { health: 20 })
    await otherPlayer.attack(zombie)
    await environment.commandRunner.waitForTicks(12)
    await player.attack(zombie)
    await environment.commandRunner.waitForTicks(12)
    await waitForDeaths(player.client, [zombie], () => player.runCommand(`damage ${zombie.uuid} 100 fall`))
    expect(await collectRewardCounts(player, environment)).toEqual({ cards: 1 })
    expect(await collectRewardCounts(otherPlayer, environment)).toEqual({})
  },

  async 'two players side by side are each paid for their own break'(player, environment) {
    const otherPlayer = await joinAdjacentPlayer(player, environment)
    await player.mine('diamond_ore', FORTUNE)
    await otherPlayer.mine('diamond_ore')
    expect(await collectRewardCounts(player, environment)).toEqual({ emerald: 1, gold_ingot: 1 })
    expect(await collectRewardCounts(otherPlayer, environment)).toEqual({ emerald: 1 })
  },
}
