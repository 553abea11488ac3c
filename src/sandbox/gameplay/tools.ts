import type { IndexedData } from 'minecraft-data'
import type { BlockState } from '../world/block-state.ts'
import { readNumber } from '../world/fields.ts'
import { getEnchantmentLevel, type ItemStack } from '../world/item-stack.ts'
import type { Player } from '../world/player.ts'
import { awardStatistic } from '../world/scripting.ts'

const MAIN_HAND_BREAK_STATUS = 47
const TOOL = /_(pickaxe|axe|shovel|hoe|sword)$|^(shears|mace|trident)$/
const isWeapon = (id: string): boolean => /_sword$|^(mace|trident)$/.test(id)

const getNumericItemId = (data: IndexedData, tool: ItemStack | undefined): number =>
  data.itemsByName[tool?.id ?? 'air']?.id ?? 0

export function canHarvest(data: IndexedData, { block }: BlockState, tool: ItemStack | undefined): boolean {
  return block.harvestTools === undefined || block.harvestTools[getNumericItemId(data, tool)] === true
}

/** Returns the fraction of `state` that `player` digs in one tick. */
export function getDigProgressPerTick(player: Player, state: BlockState): number {
  const { data } = player.world
  const { hardness, diggable, material } = state.block
  if (!diggable || hardness === null || hardness < 0) return 0
  const tool = player.inventory.held
  // minecraft-data lists ores under their required tier, a material that has no speeds for better tools.
  const speeds = data.materials[material?.startsWith('incorrect_for') ? 'mineable/pickaxe' : (material ?? 'default')]
  const toolSpeed = speeds?.[getNumericItemId(data, tool)] ?? 1
  const efficiency = getEnchantmentLevel(tool, 'efficiency')
  const speed = toolSpeed > 1 && efficiency > 0 ? toolSpeed + efficiency ** 2 + 1 : toolSpeed
  return (player.onGround ? speed : speed / 5) / hardness / (canHarvest(data, state, tool) ? 30 : 100)
}

export function applyMiningDurability(player: Player, { block }: BlockState): void {
  const id = player.inventory.held?.id
  if (!id || !TOOL.test(id)) return
  if (block.hardness !== 0 || id === 'shears') damageHeldItem(player, isWeapon(id) ? 2 : 1)
  awardStatistic(player, 'used', id)
}

export function applyAttackDurability(player: Player): void {
  const id = player.inventory.held?.id
  if (!id || id === 'shears' || !TOOL.test(id)) return
  awardStatistic(player, 'used', id)
  damageHeldItem(player, isWeapon(id) ? 1 : 2)
}

export function damageHeldItem(player: Player, amount: number): void {
  const { inventory, world } = player
  const tool = inventory.held
  if (!tool || player.gameMode === 'creative' || tool.components.has('minecraft:unbreakable')) return
  if (!world.random.nextBoolean(1 / (getEnchantmentLevel(tool, 'unbreaking') + 1))) return
  const damage = (readNumber(tool.components, 'minecraft:damage') ?? 0) + amount
  if (damage < (world.data.itemsByName[tool.id]?.maxDurability ?? Infinity)) {
    inventory.held = { ...tool, components: new Map(tool.components).set('minecraft:damage', damage) }
    return
  }
  inventory.held = undefined
  world.emit('entityStatus', player, MAIN_HAND_BREAK_STATUS)
}
