import { SCRATCH_NBT, TOOL_OBJECTIVE, VAR_OBJECTIVE } from '../names.ts'
import { mapCommands, type DataPackFiles, createFunctions, listIndices } from './data-pack-files.ts'

/** Up to this level, an unchanged tool costs one item test per tick. Above it, the player's data is read. */
const MAX_PREDICATE_LEVEL = 10

/** The tool's level when its data and the item predicates disagree. */
export const MISMATCHED_TOOL = -2

const MAIN_HAND_ITEM = 'items entity @s weapon.mainhand'
const HAS_SILK_TOUCH = 'enchantments~[{enchantments:"minecraft:silk_touch"}]'
const HAS_FORTUNE = 'enchantments~[{enchantments:"minecraft:fortune"}]'
const HAS_FORTUNE_OR_SILK_TOUCH = 'enchantments~[{enchantments:["minecraft:fortune","minecraft:silk_touch"]}]'
const ENCHANTMENTS_NBT = `${SCRATCH_NBT}.held.components."minecraft:enchantments"`

/** Tracks each player's Fortune level. A break in the tick of a tool change is ignored, because its tool is unknown. */
export function createToolFiles(): DataPackFiles {
  const formatReread = (levels: string, changeCondition: string): string =>
    `execute as @a[scores={${TOOL_OBJECTIVE}=${levels}}] ${changeCondition} run function dropwright:tools/read`
  const formatFortunePredicate = (level: number): string =>
    `enchantments~[{enchantments:"minecraft:fortune",levels:${level}}]`
  const setMismatched = `scoreboard players set #level ${VAR_OBJECTIVE} ${MISMATCHED_TOOL}`
  return createFunctions({
    'tools/tick': `
      execute as @a unless score @s ${TOOL_OBJECTIVE} matches -1..${MAX_PREDICATE_LEVEL} run function dropwright:tools/read
      ${formatReread('-1', `unless ${MAIN_HAND_ITEM} *[${HAS_SILK_TOUCH}]`)}
      ${formatReread('0', `if ${MAIN_HAND_ITEM} *[${HAS_FORTUNE_OR_SILK_TOUCH}]`)}
      ${mapCommands(listIndices(MAX_PREDICATE_LEVEL), (index) => formatReread(`${index + 1}`, `unless ${MAIN_HAND_ITEM} *[${formatFortunePredicate(index + 1)},!${HAS_SILK_TOUCH}]`))}`,

    'tools/read': `
      data remove ${SCRATCH_NBT}.held
      data modify ${SCRATCH_NBT}.held set from entity @s SelectedItem
      function dropwright:tools/compute_level
      execute if score @s ${TOOL_OBJECTIVE} = #level ${VAR_OBJECTIVE} run return fail
      scoreboard players operation @s ${TOOL_OBJECTIVE} = #level ${VAR_OBJECTIVE}
      function dropwright:breaks/forget`,

    'tools/verify': `
      # Compares the tracked level with the latest snapshot, in case the item predicates missed a change of tool.
      data remove ${SCRATCH_NBT}.held
      data modify ${SCRATCH_NBT}.held set from ${SCRATCH_NBT}.player.SelectedItem
      function dropwright:tools/compute_level
      execute if score #level ${VAR_OBJECTIVE} matches 0.. if score @s ${TOOL_OBJECTIVE} = #level ${VAR_OBJECTIVE} run return 1
      scoreboard players set @s ${TOOL_OBJECTIVE} ${MISMATCHED_TOOL}
      return fail`,

    'tools/compute_level': `
      execute store result score #level ${VAR_OBJECTIVE} run data get ${ENCHANTMENTS_NBT}."minecraft:fortune"
      # Before 1.21.5, the levels are nested under "levels".
      execute if data ${ENCHANTMENTS_NBT}.levels store result score #level ${VAR_OBJECTIVE} run data get ${ENCHANTMENTS_NBT}.levels."minecraft:fortune"
      ${mapCommands(['', '.levels'], (wrapper) => `execute if data ${ENCHANTMENTS_NBT}${wrapper}."minecraft:silk_touch" run scoreboard players set #level ${VAR_OBJECTIVE} -1`)}
      execute if score #level ${VAR_OBJECTIVE} matches -1 unless ${MAIN_HAND_ITEM} *[${HAS_SILK_TOUCH}] run ${setMismatched}
      execute if score #level ${VAR_OBJECTIVE} matches 0 if ${MAIN_HAND_ITEM} *[${HAS_FORTUNE_OR_SILK_TOUCH}] run ${setMismatched}
      execute if score #level ${VAR_OBJECTIVE} matches 1.. unless ${MAIN_HAND_ITEM} *[${HAS_FORTUNE},!${HAS_SILK_TOUCH}] run ${setMismatched}`,
  })
}
