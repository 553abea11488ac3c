import { Entity } from '../world/entity.ts'
import { createItemStack } from '../world/item-stack.ts'
import { Living } from '../world/living.ts'
import type { Player } from '../world/player.ts'
import { awardStatistic } from '../world/scripting.ts'
import { dropItem } from './drop-item.ts'
import { distanceToBox, getHitbox, getLookDirection } from './geometry.ts'

const CAST_RANGE = 8
const COLLISION_STEP = 0.2
/** A bite lasts at least this long. The 5 to 30 seconds before it are not simulated: it starts one tick after the cast. */
const BITE_TICKS = 20
/** Junk and treasure have the remaining weight, 15 of 100. */
const FISH_CHANCE = 0.85

class FishingHook extends Entity {
  hookedEntity: Entity | undefined
}

const hooks = new WeakMap<Player, FishingHook>()

/** Casts the hook of `player`, or retrieves it if it is already cast. */
export function useFishingRod(player: Player): void {
  const hook = hooks.get(player)
  if (!hook || hook.removed) return castHook(player)
  player.world.remove(hook)
  const isBiting =
    hook.level.getBlock(hook.position).name === 'water' && hook.ticksLived >= 1 && hook.ticksLived <= BITE_TICKS
  // Pulling an entity, even a dropped fish, raises no statistic.
  if (hook.hookedEntity || !isBiting) return
  catchItem(player, player.world.random.nextBoolean(FISH_CHANCE) ? 'cod' : 'bowl')
}

/** Delivers a catch to the feet of `player`. Only the items of the `fishes` tag raise `fish_caught`. */
export function catchItem(player: Player, item: string): void {
  dropItem(player.level, player.position, createItemStack(item)).pickupDelay = 0
  if (/^(cod|salmon|pufferfish|tropical_fish)$/.test(item)) awardStatistic(player, 'custom', 'fish_caught')
}

/** The hook flies instantly and in a straight line, to the first mob or block. */
function castHook(player: Player): void {
  const { level, eyePosition } = player
  const hook = new FishingHook(level, 'fishing_bobber', eyePosition)
  const direction = getLookDirection(player)
  const mobs = level.entities
    .findNear(eyePosition, CAST_RANGE)
    .filter((entity) => entity instanceof Living && entity !== player && entity.alive)
  for (let distance = 0; distance <= CAST_RANGE; distance += COLLISION_STEP) {
    hook.position = eyePosition.plus(direction.scaled(distance))
    hook.hookedEntity = mobs.find((mob) => distanceToBox(hook.position, getHitbox(mob)) === 0)
    if (hook.hookedEntity || level.getBlock(hook.position).name !== 'air') break
  }
  hooks.set(player, hook)
  level.world.add(hook)
}
