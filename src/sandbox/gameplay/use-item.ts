import type { Vec3 } from 'vec3'
import { LOOT_CONTAINERS } from '../world/level.ts'
import { Living } from '../world/living.ts'
import type { Player } from '../world/player.ts'
import { awardStatistic } from '../world/scripting.ts'
import { drawBow, releaseBow } from './archery.ts'
import { startConsuming } from './consume-item.ts'
import { canReach } from './digging.ts'
import { useFishingRod } from './fishing.ts'
import { getBlockBox, getHitbox, overlaps } from './geometry.ts'

const REPLACEABLE = new Set(['air', 'water', 'lava', 'short_grass', 'fern', 'vine', 'snow'])

/** By item id: the block that the item plants, and the required block below it. */
const PLANTS: Record<string, [block: string, ground: RegExp]> = {
  wheat_seeds: ['wheat', /^farmland$/],
  beetroot_seeds: ['beetroots', /^farmland$/],
  carrot: ['carrots', /^farmland$/],
  potato: ['potatoes', /^farmland$/],
  nether_wart: ['nether_wart', /^soul_sand$/],
  sweet_berries: ['sweet_berry_bush', /^(grass_block|dirt|farmland)$/],
}

/** Handles a right click in the air. */
export function useItem(player: Player, slot: number): void {
  const id = player.inventory.slots[slot]?.id ?? 'air'
  if (!player.alive || player.isSpectator) return
  if (id === 'bow') drawBow(player)
  if (id === 'fishing_rod') useFishingRod(player)
  if (id.endsWith('_on_a_stick')) awardStatistic(player, 'used', id)
  startConsuming(player, slot)
}

/** Handles the release of the right button. */
export function releaseItem(player: Player): void {
  player.consuming = undefined
  releaseBow(player)
}

/** Generates the loot of the container at `position`, if it has a loot table. Its items and window are not simulated. */
export function openContainer(player: Player, position: Vec3): void {
  const { level, world } = player
  const lootTable = level.lootTables.get(position.toString())
  if (!lootTable || player.isSpectator || !canReach(player, position)) return
  level.lootTables.delete(position.toString())
  world.scripting.fireTrigger(player, { trigger: 'player_generates_container_loot', lootTable })
}

/** Handles a right click on `face` of the block at `clicked`. */
export function placeBlock(player: Player, slot: number, clicked: Vec3, face: Vec3): void {
  const { level, world, inventory, gameMode } = player
  if (LOOT_CONTAINERS.has(level.getBlock(clicked).name) && !player.sneaking) return openContainer(player, clicked)
  const id = inventory.slots[slot]?.id
  // The wheat item shares its name with the crop, but does not place it.
  if (!id || id === 'wheat' || gameMode === 'spectator' || gameMode === 'adventure') return
  const position = REPLACEABLE.has(level.getBlock(clicked).name) ? clicked : clicked.plus(face)
  const [name, ground] = PLANTS[id] ?? [id]
  const state = world.blocks.find(name)
  if (!state || !canReach(player, clicked) || !REPLACEABLE.has(level.getBlock(position).name)) return
  if (ground && !ground.test(level.getBlock(position.offset(0, -1, 0)).name)) return
  const isObstructed = level.entities
    .findNear(position, 3)
    .filter((entity) => entity instanceof Living && entity.alive && !entity.isSpectator)
    .some((entity) => overlaps(getHitbox(entity), getBlockBox(position)))
  if ((isObstructed && state.block.boundingBox === 'block') || !level.setBlock(position, state)) return
  if (gameMode === 'survival') inventory.take(slot, 1)
  awardStatistic(player, 'used', id)
}
