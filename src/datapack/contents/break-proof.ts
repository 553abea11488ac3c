import { MAX_FORTUNE } from '../../engine/fortune/formulas.ts'
import { type NaturalDrop, getNaturalDropRanges, getStacksPerBreak } from '../../engine/fortune/natural-drops.ts'
import type { Drop } from '../../engine/fortune/rules.ts'
import { MINER_OBJECTIVE, OBJECTIVE_PREFIX, TOOL_OBJECTIVE, VAR_OBJECTIVE } from '../names.ts'
import { mapCommands } from './data-pack-files.ts'

/** The distance from a player's feet to the far corner of the farthest block that they can break. */
export const WITHIN_REACH = 'distance=..8'
/** The search radius for the drops of several blocks, since a vein miner breaks blocks that are out of reach. */
export const WITHIN_VEIN = 'distance=..32'
/** The distance between two players who can reach the same block. */
const WITHIN_PLANTING = 'distance=..16'
/** The search radius for a Silk Touch drop. It exceeds the distance that a server lets a player move in one tick. */
export const WITHIN_MOVEMENT = 'distance=..64'

/** Matches an item that a block, mob or item frame dropped in this tick. Other sources set other pickup delays. */
const IF_FRESH_DROP = 'if entity @s[nbt={Age:0s,PickupDelay:10s}] unless data entity @s Thrower'
/**
 * A block spawns its drops at 0.25 to 0.75 of its width and 0.125 to 0.625 of its height. Only there does an item's
 * hitbox overlap both of these unit cubes. The test uses no scores, which would overflow far from the origin.
 */
const IF_IN_SPAWN_VOLUME = ['align xyz positioned ~0.374 ~0.374 ~0.374', 'positioned ~-0.748 ~-0.748 ~-0.748']
  .map((origin) => `${origin} if entity @s[dx=0,dy=0,dz=0]`)
  .join(' ')
/** Moves to the centre of a block's spawn volume, from which `WITHIN_BLOCK` selects the drops of that block only. */
export const AT_SPAWN_CENTER = 'align xyz positioned ~0.5 ~0.375 ~0.5'
export const WITHIN_BLOCK = 'distance=..0.5'

/** The tags of the item entities under examination, by the index of their drop in the block's `drops`. */
export const DROP_TAGS = ['dropwright.drop.0', 'dropwright.drop.1'] as const
/** Marks an item entity that has proved a break, so that it cannot prove a second one in the same tick. */
export const COUNTED_TAG = 'dropwright.counted'

const MOB_KILLS_OBJECTIVE = `${OBJECTIVE_PREFIX}mob_kills`
const REJECT = `scoreboard players set #natural ${VAR_OBJECTIVE} 0`

export function getMinedObjective(block: string): string {
  return OBJECTIVE_PREFIX + block
}

function getPlantedObjective(block: string): string {
  return `${OBJECTIVE_PREFIX}planted.${block}`
}

/** Returns the criterion of each objective that counts an action which can forge the drops of a ripe crop. */
export function getActionCriteria(blocks: readonly NaturalDrop[]): Map<string, string> {
  const plantingCriteria = blocks
    .filter(({ ripeAge }) => ripeAge !== undefined)
    .map((crop) => [getPlantedObjective(crop.block), `minecraft.used:minecraft.${getSeedItem(crop)}`] as const)
  return new Map([[MOB_KILLS_OBJECTIVE, 'minecraft.custom:minecraft.mob_kills'], ...plantingCriteria])
}

/** The functions that the proofs of all blocks share. */
export const SHARED_PROOF_FUNCTIONS = {
  'breaks/check_stack': `
    # Counts this item entity, and clears #natural if a block could not have dropped it.
    scoreboard players add #stacks ${VAR_OBJECTIVE} 1
    execute store result score #count ${VAR_OBJECTIVE} run data get entity @s Item.count
    execute if score #count ${VAR_OBJECTIVE} < #least ${VAR_OBJECTIVE} run ${REJECT}
    execute if score #count ${VAR_OBJECTIVE} > #most ${VAR_OBJECTIVE} run ${REJECT}
    execute if data entity @s Item.components run ${REJECT}
    # On Paper, a frame on the ceiling drops its item at this one point of the spawn volume.
    execute at @s align xyz positioned ~0.5 ~0.36875 ~0.5 if entity @s[distance=..0.001] run ${REJECT}
    execute at @s ${IF_IN_SPAWN_VOLUME} run return 1
    ${REJECT}`,

  'breaks/check_pair': `
    # A ripe carrot or potato leaves two stacks in its block, and an unripe one leaves a single stack.
    execute store result score #stacks ${VAR_OBJECTIVE} if entity @e[type=item,tag=${DROP_TAGS[0]},${WITHIN_BLOCK}]
    execute if score #stacks ${VAR_OBJECTIVE} matches ..1 run ${REJECT}`,

  'breaks/clear_group': `
    ${mapCommands(DROP_TAGS, (tag) => `execute at @a[scores={${MINER_OBJECTIVE}=1}] run tag @e[type=item,tag=${tag},${WITHIN_VEIN}] remove ${tag}`)}
    scoreboard players reset @a[scores={${MINER_OBJECTIVE}=1}] ${MINER_OBJECTIVE}`,
}

/**
 * Creates `mined/<block>/prove`. It tags the fresh drops around the executing player with `DROP_TAGS`, and sets
 * `#natural` to 1 if they are exactly what the group's breaks must drop. The group is that player and, for a crop,
 * every other harvester who could reach the same drops: the pack cannot tell whose crop was ripe unless all were.
 */
export function createProofFunctions(naturalDrop: NaturalDrop): Record<string, string> {
  const { block, drops, ripeAge } = naturalDrop
  const minedObjective = getMinedObjective(block)
  const isCrop = ripeAge !== undefined
  const addHarvesters = `execute at ${selectDrops(0)} as @a[scores={${minedObjective}=1..},${WITHIN_REACH}] unless score @s ${MINER_OBJECTIVE} matches 1 at @s run function dropwright:mined/${block}/add_miner`
  // A broken block leaves air, or water if it was waterlogged. A crop may have been replanted.
  const unlessVacated = ['air', 'cave_air', 'water', ...(isCrop ? [block] : [])]
    .map((id) => `unless block ~ ~ ~ minecraft:${id}`)
    .join(' ')
  return {
    [`mined/${block}/add_miner`]: `
      execute if score @s ${MINER_OBJECTIVE} matches 1 run return fail
      scoreboard players set @s ${MINER_OBJECTIVE} 1
      scoreboard players operation #group_breaks ${VAR_OBJECTIVE} += @s ${minedObjective}
      scoreboard players operation #group_level ${VAR_OBJECTIVE} > @s ${TOOL_OBJECTIVE}
      ${formatDropTagging(naturalDrop, '', WITHIN_REACH)}
      ${formatDropTagging(naturalDrop, `if score #vein ${VAR_OBJECTIVE} matches 1 if score @s ${minedObjective} matches 2.. `, WITHIN_VEIN)}
      ${isCrop ? addHarvesters : ''}`,

    [`mined/${block}/prove`]: `
      scoreboard players set #natural ${VAR_OBJECTIVE} 1
      scoreboard players set #group_breaks ${VAR_OBJECTIVE} 0
      scoreboard players set #group_level ${VAR_OBJECTIVE} 0
      function dropwright:mined/${block}/add_miner
      ${mapCommands(drops.entries(), ([index, drop]) => formatDropCheck(block, drop, index))}
      execute at ${selectDrops(0)} ${unlessVacated} run ${REJECT}
      ${isCrop ? formatRipenessCheck(naturalDrop) : formatSilkTouchCheck(block)}`,
  }
}

function selectDrops(dropIndex: number): string {
  return `@e[type=item,tag=${DROP_TAGS[dropIndex]},${WITHIN_VEIN}]`
}

function listDropItems({ item, otherwise }: Drop): string[] {
  return otherwise ? [item, otherwise.item] : [item]
}

/** Tags the fresh drops within `distance`, if `condition` holds. Except for crops, each belongs to the nearest miner. */
function formatDropTagging({ block, drops, ripeAge }: NaturalDrop, condition: string, distance: string): string {
  const ifNearestMiner =
    ripeAge === undefined
      ? ` at @s if score @p[scores={${getMinedObjective(block)}=1..,${TOOL_OBJECTIVE}=0..},${distance}] ${MINER_OBJECTIVE} matches 1`
      : ''
  return mapCommands(drops.entries(), ([index, drop]) =>
    mapCommands(
      listDropItems(drop),
      (item) =>
        `execute ${condition}as @e[type=item,tag=!${COUNTED_TAG},${distance}] if items entity @s contents minecraft:${item} ${IF_FRESH_DROP}${ifNearestMiner} run tag @s add ${DROP_TAGS[index]}`,
    ),
  )
}

function formatDropCheck(block: string, drop: Drop, dropIndex: number): string {
  const comparison = drop.chance && !drop.otherwise ? '<=' : '='
  return `
    scoreboard players set #stacks ${VAR_OBJECTIVE} 0
    ${mapCommands(listDropItems(drop), (item) => formatStackCheck(block, item, dropIndex))}
    scoreboard players set #expected ${VAR_OBJECTIVE} ${getStacksPerBreak(drop.item)}
    scoreboard players operation #expected ${VAR_OBJECTIVE} *= #group_breaks ${VAR_OBJECTIVE}
    execute unless score #stacks ${VAR_OBJECTIVE} ${comparison} #expected ${VAR_OBJECTIVE} run ${REJECT}`
}

/** Checks each stack of `item`. In every vanilla formula, the maximum count is linear in the level, up to a cap. */
function formatStackCheck(block: string, item: string, dropIndex: number): string {
  const getRange = (level: number): { min: number; max: number } =>
    getNaturalDropRanges(block, level).find((range) => range.item === item) ?? { min: 0, max: 0 }
  const { min, max } = getRange(0)
  const maxCount = Math.max(max, getRange(MAX_FORTUNE).max)
  return `
    scoreboard players set #least ${VAR_OBJECTIVE} ${Math.floor(min / getStacksPerBreak(item))}
    scoreboard players set #most ${VAR_OBJECTIVE} ${getRange(1).max - max}
    scoreboard players operation #most ${VAR_OBJECTIVE} *= #group_level ${VAR_OBJECTIVE}
    scoreboard players add #most ${VAR_OBJECTIVE} ${max}
    execute if score #most ${VAR_OBJECTIVE} matches ${maxCount}.. run scoreboard players set #most ${VAR_OBJECTIVE} ${maxCount}
    execute as ${selectDrops(dropIndex)} if items entity @s contents minecraft:${item} run function dropwright:breaks/check_stack`
}

/**
 * The pack samples the tool once per tick, so it misses a swap to Silk Touch and back. That break drops the block
 * itself, which no hopper or player can collect before the pack runs. Only another miner can account for a distant one.
 */
function formatSilkTouchCheck(block: string): string {
  const asFreshBlockItem = (distance: string): string =>
    `as @e[type=item,tag=!${DROP_TAGS[0]},tag=!${COUNTED_TAG},${distance}] if items entity @s contents minecraft:${block} ${IF_FRESH_DROP}`
  return `
    execute ${asFreshBlockItem(WITHIN_REACH)} run ${REJECT}
    execute ${asFreshBlockItem(WITHIN_MOVEMENT)} at @s unless entity @a[scores={${getMinedObjective(block)}=1..},${WITHIN_REACH}] run ${REJECT}`
}

/**
 * Requires each block to hold the complete drop of a ripe crop. Mob loot can complete the drop of an unripe crop, and
 * so can an earlier crop in the same block. So nobody nearby may have killed a mob, or planted except to replant it.
 */
function formatRipenessCheck(crop: NaturalDrop): string {
  const { block, drops } = crop
  const atEachBlock = `at ${selectDrops(0)} ${AT_SPAWN_CENTER}`
  const selectPlanters = (minCount: number): string =>
    `@a[scores={${getPlantedObjective(block)}=${minCount}..},${WITHIN_PLANTING}]`
  const checkPairs = `execute ${atEachBlock} run function dropwright:breaks/check_pair`
  const checkSeeds = `execute ${atEachBlock} unless entity @e[type=item,tag=${DROP_TAGS[1]},${WITHIN_BLOCK}] run ${REJECT}`
  return `
    ${getStacksPerBreak(drops[0]!.item) > 1 ? checkPairs : ''}
    ${getSeedItem(crop) === drops[1]?.item ? checkSeeds : ''}
    execute ${atEachBlock} if entity @a[scores={${MOB_KILLS_OBJECTIVE}=1..},${WITHIN_REACH}] run ${REJECT}
    execute store result score #planters ${VAR_OBJECTIVE} if entity ${selectPlanters(1)}
    execute if score #planters ${VAR_OBJECTIVE} matches 1 ${atEachBlock} unless block ~ ~ ~ minecraft:${block} run ${REJECT}
    execute if score #planters ${VAR_OBJECTIVE} matches 2.. run ${REJECT}
    execute if entity ${selectPlanters(2)} run ${REJECT}`
}

/** Returns the item that plants `crop`. */
function getSeedItem({ drops }: NaturalDrop): string {
  return drops.findLast(({ chance }) => !chance)!.item
}
