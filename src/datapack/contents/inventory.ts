import { SCRATCH_NBT, VAR_OBJECTIVE, WAITING_OBJECTIVE } from '../names.ts'
import { type DataPackFiles, createFunctions } from './data-pack-files.ts'
import { formatReturnStatus, LOAD_STRING_OPERAND, formatPopOperand, STRING_PLACEHOLDERS } from './requests.ts'
import { FAILED_FUNCTIONS_NBT } from './self-test.ts'
import { REQUIRE_WATERMARK } from './watermarks.ts'

/** The actions that change an inventory. Each advances the watermark in the same tick, so it is applied only once. */
export function createInventoryFiles(): DataPackFiles {
  return createFunctions({
    'actions/give': `
      # Operands: player, expected watermark, first new watermark, then an item and a count per stack.
      execute if data ${FAILED_FUNCTIONS_NBT} run return run scoreboard players set @s ${WAITING_OBJECTIVE} 1
      ${REQUIRE_WATERMARK}
      function dropwright:player/snapshot
      execute if function dropwright:player/is_present run function dropwright:deliveries/next
      execute if data ${SCRATCH_NBT}.answer{status:"away"} run scoreboard players set @s ${WAITING_OBJECTIVE} 1
      execute if data ${SCRATCH_NBT}.answer{status:"full"} run scoreboard players set @s ${WAITING_OBJECTIVE} 1`,

    'deliveries/next': `
      execute unless data ${SCRATCH_NBT}.numbers[0] run ${formatReturnStatus('done')}
      execute unless function dropwright:player/has_room run ${formatReturnStatus('full')}
      ${LOAD_STRING_OPERAND}
      ${formatPopOperand(`${SCRATCH_NBT}.word.count`)}
      scoreboard players set #given ${VAR_OBJECTIVE} 0
      function dropwright:deliveries/hand_over with ${SCRATCH_NBT}.word
      execute if score #given ${VAR_OBJECTIVE} matches 0 run ${formatReturnStatus('refused')}
      function dropwright:marks/advance with ${SCRATCH_NBT}.order
      function dropwright:deliveries/next`,

    'deliveries/hand_over': `$execute store result score #given ${VAR_OBJECTIVE} run give @s ${STRING_PLACEHOLDERS} $(count)`,

    'deliveries/recheck': `
      # Queues a "ready" event once a player with a blocked delivery can receive it.
      execute if data ${FAILED_FUNCTIONS_NBT} run return fail
      function dropwright:player/snapshot
      execute unless function dropwright:player/is_present run return fail
      execute unless function dropwright:queue/has_room run return fail
      scoreboard players reset @s ${WAITING_OBJECTIVE}
      data modify ${SCRATCH_NBT}.event set value {kind:"ready"}
      function dropwright:queue/notify`,

    'actions/take': `
      # Operands: player, expected watermark, new watermark, and a string of item predicates with counts.
      execute if data ${FAILED_FUNCTIONS_NBT} run return fail
      ${REQUIRE_WATERMARK}
      ${LOAD_STRING_OPERAND}
      function dropwright:words/parse with ${SCRATCH_NBT}.word
      execute unless data ${SCRATCH_NBT}.value[0] run ${formatReturnStatus('refused')}
      data modify ${SCRATCH_NBT}.goods set from ${SCRATCH_NBT}.value
      execute unless function dropwright:trades/holds_all run ${formatReturnStatus('missing')}
      function dropwright:trades/remove with ${SCRATCH_NBT}.value[0]
      function dropwright:marks/advance with ${SCRATCH_NBT}.order
      ${formatReturnStatus('done')}`,

    'trades/holds_all': `
      execute unless data ${SCRATCH_NBT}.goods[0] run return 1
      scoreboard players set #held ${VAR_OBJECTIVE} 0
      function dropwright:trades/count with ${SCRATCH_NBT}.goods[0]
      execute store result score #wanted ${VAR_OBJECTIVE} run data get ${SCRATCH_NBT}.goods[0].count
      execute if score #held ${VAR_OBJECTIVE} < #wanted ${VAR_OBJECTIVE} run return fail
      data remove ${SCRATCH_NBT}.goods[0]
      return run function dropwright:trades/holds_all`,

    'trades/count': `$execute store result score #held ${VAR_OBJECTIVE} run clear @s *[$(test)] 0`,

    'trades/remove': `
      $clear @s *[$(test)] $(count)
      data remove ${SCRATCH_NBT}.value[0]
      execute if data ${SCRATCH_NBT}.value[0] run function dropwright:trades/remove with ${SCRATCH_NBT}.value[0]`,
  })
}
