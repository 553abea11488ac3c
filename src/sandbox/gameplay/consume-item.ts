import { readCompound, readNumber } from '../world/fields.ts'
import { EQUIPMENT_SLOTS } from '../world/inventory.ts'
import type { ItemStack } from '../world/item-stack.ts'
import type { Player } from '../world/player.ts'

const DEFAULT_USE_SECONDS = 1.6

/** Returns how long `stack` takes to consume, or undefined if `player`, who is never hungry, cannot consume it. */
function getUseSeconds({ world }: Player, { components }: ItemStack): number | undefined {
  const food = readCompound(components, 'minecraft:food')
  if (food && !readNumber(food, 'can_always_eat')) return undefined
  const [component, key] = world.version.isAtLeast('1.21.2')
    ? [readCompound(components, 'minecraft:consumable'), 'consume_seconds']
    : [food, 'eat_seconds']
  return component && (readNumber(component, key) ?? DEFAULT_USE_SECONDS)
}

/** Starts to use the stack in `slot`, if its own components make it consumable. Vanilla's foods are not simulated. */
export function startConsuming(player: Player, slot: number): void {
  const stack = player.inventory.slots[slot]
  const seconds = stack && getUseSeconds(player, stack)
  if (!stack || seconds === undefined) return
  player.consuming ??= { slot, id: stack.id, remainingTicks: Math.floor(seconds * 20) }
}

/** A use lasts while the same hand holds the same item type, and fires `using_item` in each of its ticks. */
export function tickConsuming(player: Player): void {
  const { consuming, inventory } = player
  if (!consuming) return
  const stack = inventory.slots[consuming.slot]
  const isInHand = consuming.slot === inventory.selected || consuming.slot === EQUIPMENT_SLOTS.offhand
  if (!player.alive || !isInHand || stack?.id !== consuming.id) return void (player.consuming = undefined)
  player.world.scripting.fireTrigger(player, { trigger: 'using_item', stack })
  if (--consuming.remainingTicks > 0) return
  player.consuming = undefined
  if (player.gameMode !== 'creative') inventory.take(consuming.slot, 1)
}
