import { expect } from 'vitest'
import { createUuid } from '../../../src/playtest/environment/fixture-items.ts'
import { createItemStack } from '../../../src/sandbox/world/item-stack.ts'
import { collectRewardCounts, addBreakHandler, runAfterBreak, type TestCases } from './support.ts'

const selectNearbyItem = (item: string) => `@e[type=item,distance=..2,nbt={Item:{id:"minecraft:${item}"}},limit=1]`

export const dropReplacementCases: TestCases = {
  async 'a drop that has merged with another stack is not replaced'(player, environment) {
    const merge = runAfterBreak(
      player,
      environment,
      `data merge entity ${selectNearbyItem('diamond')} {Item:{count:6}}`,
    )
    await Promise.all([player.mine('diamond_ore'), merge])
    expect(await collectRewardCounts(player, environment)).toEqual({ diamond: 6 })
  },

  async 'an older stack on the same position is not removed'(player, environment) {
    await player.setBlock('diamond_ore')
    await player.runCommand('summon item ~ ~1 ~ {Item:{id:"minecraft:diamond",count:1},Age:100s}')
    await player.mine('diamond_ore')
    expect([{ diamond: 1, emerald: 1 }, { diamond: 2 }]).toContainEqual(await collectRewardCounts(player, environment))
  },

  async 'when one stack of a drop is removed first, the player keeps the rest and gets no yield'(player, environment) {
    const removal = runAfterBreak(player, environment, `kill ${selectNearbyItem('wheat_seeds')}`)
    await Promise.all([player.mine('wheat[age=7]'), removal])
    expect(await collectRewardCounts(player, environment)).toEqual({ wheat: 1 })
  },

  async 'either a hopper gets the drop or the player gets the yield'(player, environment) {
    await player.equipTool('diamond_pickaxe')
    await player.setBlock('diamond_ore')
    await player.runCommand('setblock ~ ~-1 ~ hopper')
    await player.dig()
    const rewardCounts = await collectRewardCounts(player, environment)
    const hopper = environment.sandbox.world.levels
      .get(player.area.position.dimension)!
      .hoppers.get(player.target.offset(0, -1, 0).toString())!
    const hopperContents = hopper.inventory.stacks.map(({ id, count }) => `${count} ${id}`)
    expect([
      { rewardCounts: { emerald: 1 }, hopperContents: [] },
      { rewardCounts: {}, hopperContents: ['1 diamond'] },
      { rewardCounts: { diamond: 1 }, hopperContents: [] },
    ]).toContainEqual({ rewardCounts, hopperContents })
  },

  async 'items thrown at a break that drops nothing are not mistaken for its drop'(player, environment) {
    addBreakHandler(player, environment, (event) => void (event.drops = []))
    await player.runCommand('give @s carrot 2')
    await player.setBlock('carrots[age=7]')
    await player.toss('carrot')
    await player.toss('carrot')
    await player.dig()
    expect(await collectRewardCounts(player, environment)).toEqual({ carrot: 2 })
  },

  async 'a thrown item is not removed, even if it appears exactly where and when the drop would'(player, environment) {
    addBreakHandler(player, environment, (event) => void (event.drops = []))
    const thrown = `{Item:{id:"minecraft:diamond",count:1},PickupDelay:10s,Thrower:${createUuid().nbtUuid}}`
    await Promise.all([
      player.mine('diamond_ore'),
      runAfterBreak(player, environment, `summon item ~ ~0.4 ~ ${thrown}`),
    ])
    expect(await collectRewardCounts(player, environment)).toEqual({ diamond: 1 })
  },

  async 'drops that a plugin altered are not replaced'(player, environment) {
    addBreakHandler(player, environment, (event) => void (event.drops = [createItemStack('diamond', 7)]))
    await player.mine('diamond_ore')
    expect(await collectRewardCounts(player, environment)).toEqual({ diamond: 7 })
  },

  async 'with no free slot, a block drops naturally'(player, environment) {
    await player.setFreeSlotCount(0)
    await player.mine('diamond_ore')
    expect(await collectRewardCounts(player, environment)).toEqual({})
    await player.setFreeSlotCount(5)
    expect(await collectRewardCounts(player, environment)).toEqual({ diamond: 1 })
  },
}
