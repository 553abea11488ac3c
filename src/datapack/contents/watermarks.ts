import { SCRATCH_NBT, SESSION_NBT, VAR_OBJECTIVE, WAITING_OBJECTIVE } from '../names.ts'
import { type DataPackFiles, createFunctions } from './data-pack-files.ts'
import { formatFaultReport } from './queue.ts'
import { formatReturnStatus, formatPopOperand } from './requests.ts'
import { FAILED_FUNCTIONS_NBT } from './self-test.ts'

/** The first commands of an inventory change. They return `moved` unless the player has the expected watermark. */
export const REQUIRE_WATERMARK = `
  ${formatPopOperand(`${SCRATCH_NBT}.order.from`)}
  ${formatPopOperand(`${SCRATCH_NBT}.order.to`)}
  scoreboard players set #marked ${VAR_OBJECTIVE} 0
  function dropwright:marks/check with ${SCRATCH_NBT}.order
  execute if score #marked ${VAR_OBJECTIVE} matches 0 run ${formatReturnStatus('moved')}`

/**
 * Creates the functions that read, check and advance a player's watermark (`mark` in the pack's names). The watermark
 * is an entity tag, so it is saved in the same file, and at the same moment, as the inventory.
 */
export function createWatermarkFiles(): DataPackFiles {
  return createFunctions({
    'actions/look': `
      # Returns the player's UUID and watermark tag. A player without a tag starts at 0.
      execute if data ${FAILED_FUNCTIONS_NBT} run return run scoreboard players set @s ${WAITING_OBJECTIVE} 1
      # A watermark that cannot be read would look like a rollback.
      execute unless function dropwright:player/is_readable run return run ${formatFaultReport('player-format')}
      data modify ${SCRATCH_NBT}.search set from ${SESSION_NBT}.marks
      function dropwright:marks/find
      execute unless data ${SCRATCH_NBT}.marks[0] run function dropwright:marks/start with ${SESSION_NBT}.marks
      data modify ${SCRATCH_NBT}.answer.uuid set from ${SCRATCH_NBT}.player.UUID
      data modify ${SCRATCH_NBT}.answer.tag set from ${SCRATCH_NBT}.marks[0].tag
      ${formatReturnStatus('done')}`,

    'marks/find': `
      function dropwright:player/snapshot
      data remove ${SCRATCH_NBT}.marks
      execute if data ${SCRATCH_NBT}.player.Tags[0] run function dropwright:marks/sift with ${SCRATCH_NBT}.search`,

    'marks/sift': `
      # Collects, recursively, the tags that start with the prefix.
      data remove ${SCRATCH_NBT}.start
      data modify ${SCRATCH_NBT}.candidate.tag set from ${SCRATCH_NBT}.player.Tags[-1]
      data remove ${SCRATCH_NBT}.player.Tags[-1]
      $data modify ${SCRATCH_NBT}.start set string ${SCRATCH_NBT}.candidate.tag 0 $(length)
      $execute if data ${SCRATCH_NBT}{start:"$(prefix)"} run data modify ${SCRATCH_NBT}.marks append from ${SCRATCH_NBT}.candidate
      execute if data ${SCRATCH_NBT}.player.Tags[0] run function dropwright:marks/sift with ${SCRATCH_NBT}.search`,

    'marks/start': '$tag @s add $(prefix)0',

    'marks/check': `$execute if entity @s[tag=$(prefix)$(from)] run scoreboard players set #marked ${VAR_OBJECTIVE} 1`,

    // Moves the watermark from `order.from` to `order.to`, and updates both for the order's next operation.
    'marks/advance': `
      $tag @s remove $(prefix)$(from)
      $tag @s add $(prefix)$(to)
      data modify ${SCRATCH_NBT}.answer.mark set from ${SCRATCH_NBT}.order.to
      data modify ${SCRATCH_NBT}.order.from set from ${SCRATCH_NBT}.order.to
      execute store result score #mark ${VAR_OBJECTIVE} run data get ${SCRATCH_NBT}.order.to
      execute store result ${SCRATCH_NBT}.order.to int 1 run scoreboard players add #mark ${VAR_OBJECTIVE} 1`,
  })
}
