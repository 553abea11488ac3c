import { CHEST_LOOT_TABLES, getChestLootTableId } from '../../minecraft/chest-loot-tables.ts'
import type { Dialect } from '../../minecraft/dialect.ts'
import type { Coverage } from '../coverage.ts'
import {
  BOT_OBJECTIVE,
  CHEST_COUNT_OBJECTIVE,
  CHEST_TABLE_OBJECTIVE,
  FILTER_NBT,
  FISH_OBJECTIVE,
  SCRATCH_NBT,
} from '../names.ts'
import { type DataPackFiles, createFunctions, createJsonFile, mapCommands } from './data-pack-files.ts'
import { ADMIT_CREATIVE_EVENT } from './queue.ts'
import { FAILED_FUNCTIONS_NBT } from './self-test.ts'

/** Both halves of a double chest generate loot. More triggers in one tick come from `advancement grant`. */
const MAX_TRIGGERS_PER_OPENING = 2

/** Records the catches and the opened chests since the last tick. */
export const RECORD_FISH_AND_CHESTS = `
  execute as @a[scores={${FISH_OBJECTIVE}=1..}] run function dropwright:fish/record
  execute as @a[scores={${CHEST_COUNT_OBJECTIVE}=1..}] run function dropwright:chests/record`

/**
 * A catch is an increase of the `fish_caught` statistic. The `fishing_rod_hooked` trigger is not used, because it also
 * fires for a hooked entity. A chest is the trigger of its loot table, which fires only when the loot is generated.
 */
export function createFishAndChestFiles({ customChestTables }: Coverage, dialect: Dialect): DataPackFiles {
  const tables = [...CHEST_LOOT_TABLES, ...customChestTables]
  return Object.assign(
    createFunctions({
      'fish/record': `
        scoreboard players remove @s ${FISH_OBJECTIVE} 1
        data modify ${SCRATCH_NBT}.event set value {kind:"fish"}
        execute if data ${FILTER_NBT}{fish:1b} run function dropwright:events/record`,

      'chests/record': `
        execute if data ${FILTER_NBT}{chests:1b} if score @s ${CHEST_COUNT_OBJECTIVE} matches ..${MAX_TRIGGERS_PER_OPENING} run function dropwright:chests/submit
        scoreboard players reset @s ${CHEST_COUNT_OBJECTIVE}
        scoreboard players reset @s ${CHEST_TABLE_OBJECTIVE}`,

      'chests/submit': `
        data modify ${SCRATCH_NBT}.event set value {kind:"chest"}
        ${mapCommands(tables.entries(), ([index, table]) => `execute if score @s ${CHEST_TABLE_OBJECTIVE} matches ${index} run data modify ${SCRATCH_NBT}.event.table set value "${table}"`)}
        function dropwright:events/record`,

      'events/record': `
        execute if data ${FAILED_FUNCTIONS_NBT} run return fail
        ${ADMIT_CREATIVE_EVENT}
        execute if score @s ${BOT_OBJECTIVE} matches 1 run return fail
        execute unless function dropwright:queue/has_room run return run function dropwright:queue/overflow
        function dropwright:player/sign_event
        function dropwright:queue/add`,
    }),
    ...tables.map((table, index) => createChestAdvancement(table, index, dialect)),
  )
}

function createChestAdvancement(table: string, tableIndex: number, { typedLoot }: Dialect): DataPackFiles {
  const tableId = getChestLootTableId(table)
  const name = `opened/${tableId.replace(':', '/')}`
  const conditions = { [typedLoot ? 'loot_tables' : 'loot_table']: tableId }
  return {
    ...createJsonFile(`data/dropwright/advancement/${name}.json`, {
      criteria: { opened: { trigger: 'minecraft:player_generates_container_loot', conditions } },
      rewards: { function: `dropwright:${name}` },
    }),
    ...createFunctions({
      [name]: `
        advancement revoke @s only dropwright:${name}
        scoreboard players add @s ${CHEST_COUNT_OBJECTIVE} 1
        scoreboard players set @s ${CHEST_TABLE_OBJECTIVE} ${tableIndex}`,
    }),
  }
}
