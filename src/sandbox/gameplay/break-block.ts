import type { Vec3 } from 'vec3'
import type { ItemStack } from '../world/item-stack.ts'
import type { Level } from '../world/level.ts'
import type { Player } from '../world/player.ts'
import { awardStatistic } from '../world/scripting.ts'
import { rollBlockLoot } from './block-loot.ts'
import { dropItem, spillItem } from './drop-item.ts'
import { applyMiningDurability, canHarvest } from './tools.ts'

/** Plants that break when the block below them is removed. */
const NEEDS_SUPPORT =
  /^(wheat|carrots|potatoes|beetroots|nether_wart|sweet_berry_bush|sugar_cane|cactus|short_grass|fern)$/

/** Breaks a block with no player involved, as a piston, lost support or `setblock … destroy` does. */
export function destroyBlock(level: Level, position: Vec3): boolean {
  const state = level.getBlock(position)
  if (state.name === 'air') return false
  level.world.emit('blockDestroyed', level, position, state.stateId)
  dropBlockItems(level, position, rollBlockLoot(level.world, state, undefined))
  removeBlock(level, position)
  return true
}

/** Breaks the block at `position` on behalf of `player`. Returns whether the block broke. */
export function breakBlock(player: Player, position: Vec3): boolean {
  const { world, level, gameMode } = player
  const block = level.getBlock(position)
  const tool = player.inventory.held
  if (block.name === 'air' || gameMode === 'adventure' || gameMode === 'spectator') return false
  if (gameMode === 'creative' && tool?.id.endsWith('_sword')) return false

  const harvests = gameMode === 'survival' && canHarvest(world.data, block, tool)
  const event = { player, position, block, drops: harvests ? rollBlockLoot(world, block, tool) : [], cancelled: false }
  for (const plugin of world.plugins) plugin.blockBreak?.(event)
  if (event.cancelled) {
    world.emit('breakCancelled', player, position)
    return false
  }

  world.emit('blockDestroyed', level, position, block.stateId, player)
  removeBlock(level, position)
  if (gameMode === 'survival') applyMiningDurability(player, block)
  if (harvests) awardStatistic(player, 'mined', block.name)
  dropBlockItems(level, position, event.drops)
  return true
}

function removeBlock(level: Level, position: Vec3): void {
  for (const stack of level.hoppers.get(position.toString())?.inventory.stacks ?? []) spillItem(level, position, stack)
  level.setBlock(position, level.world.blocks.getById(0))
  const above = position.offset(0, 1, 0)
  if (NEEDS_SUPPORT.test(level.getBlock(above).name)) destroyBlock(level, above)
}

function dropBlockItems(level: Level, position: Vec3, stacks: ItemStack[]): void {
  const { random, rules } = level.world
  if (!rules.doTileDrops) return
  for (const stack of stacks) {
    const dropPosition = position.offset(
      0.5 + random.nextOffset(0.25),
      0.375 + random.nextOffset(0.25),
      0.5 + random.nextOffset(0.25),
    )
    dropItem(level, dropPosition, stack)
  }
}
