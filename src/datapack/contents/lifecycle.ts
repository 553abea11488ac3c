import { NATURAL_DROPS } from '../../engine/fortune/natural-drops.ts'
import { TRIGGER_IDLE_SCORE, TRIGGER_OBJECTIVE } from '../../minecraft/trigger.ts'
import {
  STORAGE_ID,
  REVISIONS_PATH,
  CHAT,
  EVENT_SPOOL,
  WATERMARK_PREFIX,
  CONTROLLER_TAG,
  SEQUENCE_OBJECTIVE,
  LOGOUTS_OBJECTIVE,
  RECEIPT_OBJECTIVE,
  WITNESS_KILLS,
  WITNESS_PREFIX,
} from '../../minecraft/world-names.ts'
import { LEADERBOARD_OBJECTIVES } from '../../rewards/leaderboards.ts'
import type { Coverage } from '../coverage.ts'
import {
  BOT_OBJECTIVE,
  CAPTURE_OBJECTIVE,
  CAPTURED_EVENTS_NBT,
  CHEST_COUNT_OBJECTIVE,
  CHEST_TABLE_OBJECTIVE,
  DEATHS_OBJECTIVE,
  FISH_OBJECTIVE,
  HANDSHAKE_NBT,
  KILLS_OBJECTIVE,
  LAST_USE_OBJECTIVE,
  MINER_OBJECTIVE,
  NAME_SENT_OBJECTIVE,
  OFFLINE_MESSAGE_PATH,
  PLAYTEST_LEDGERS_PATH,
  QUEUE_NBT,
  SCRATCH_NBT,
} from '../names.ts'
import {
  SERVER_NBT,
  SESSION_NBT,
  TAKEN_DROP_PATHS,
  TOOL_OBJECTIVE,
  VAR_OBJECTIVE,
  WAITING_OBJECTIVE,
  FILTER_NBT,
} from '../names.ts'
import { getActionCriteria, getMinedObjective } from './break-proof.ts'
import { mapCommands, type DataPackFiles, createFunctions, createJsonFile } from './data-pack-files.ts'
import { RECORD_FISH_AND_CHESTS } from './fish-and-chests.ts'
import { GRANT_INBOX_NBT } from './grants.ts'
import { FAILED_FUNCTIONS_NBT } from './self-test.ts'

const CRITERION_BY_OBJECTIVE = {
  [VAR_OBJECTIVE]: 'dummy',
  [BOT_OBJECTIVE]: 'dummy',
  [CAPTURE_OBJECTIVE]: 'dummy',
  [NAME_SENT_OBJECTIVE]: 'dummy',
  [WAITING_OBJECTIVE]: 'dummy',
  [TOOL_OBJECTIVE]: 'dummy',
  [LAST_USE_OBJECTIVE]: 'dummy',
  [MINER_OBJECTIVE]: 'dummy',
  [CHEST_COUNT_OBJECTIVE]: 'dummy',
  [CHEST_TABLE_OBJECTIVE]: 'dummy',
  [FISH_OBJECTIVE]: 'minecraft.custom:minecraft.fish_caught',
  [KILLS_OBJECTIVE]: 'totalKillCount',
  [DEATHS_OBJECTIVE]: 'deathCount',
}

/**
 * The objectives that `uninstall` removes, including those of earlier packs, the menu, the witness and its receipts.
 */
const ALL_OBJECTIVES = [
  ...Object.keys(CRITERION_BY_OBJECTIVE),
  ...[...NATURAL_DROPS.keys()].flatMap((block) => [getMinedObjective(block), WITNESS_PREFIX + block]),
  ...getActionCriteria([...NATURAL_DROPS.values()]).keys(),
  WITNESS_KILLS,
  LOGOUTS_OBJECTIVE,
  RECEIPT_OBJECTIVE,
  SEQUENCE_OBJECTIVE,
  TRIGGER_OBJECTIVE,
  ...LEADERBOARD_OBJECTIVES,
]

/** The pack's entry points: `load`, `tick` and `uninstall`. */
export function createLifecycleFiles({ blocks }: Coverage): DataPackFiles {
  return {
    ...createJsonFile('data/minecraft/tags/function/load.json', { values: ['dropwright:load'] }),
    ...createJsonFile('data/minecraft/tags/function/tick.json', { values: ['dropwright:tick'] }),
    ...createFunctions({
      load: `
        ${mapCommands([...Object.entries(CRITERION_BY_OBJECTIVE), ...getActionCriteria(blocks)], ([name, criterion]) => `scoreboard objectives add ${name} ${criterion}`)}
        ${mapCommands(blocks, ({ block }) => `scoreboard objectives add ${getMinedObjective(block)} minecraft.mined:minecraft.${block}`)}
        scoreboard players set #installed ${VAR_OBJECTIVE} 1
        scoreboard players set #lease ${VAR_OBJECTIVE} 0
        scoreboard players reset * ${NAME_SENT_OBJECTIVE}
        # The objective also counts while the pack is absent, and kills/tick would report those kills as unmatched.
        scoreboard players reset * ${KILLS_OBJECTIVE}
        scoreboard players reset * ${FISH_OBJECTIVE}
        data modify ${FAILED_FUNCTIONS_NBT} set value {self_test:1b}
        function dropwright:self_test
        data remove ${SERVER_NBT}.boot
        data remove ${SESSION_NBT}.ack
        # After a crash, the ledger may already hold later events under this page's keys.
        function dropwright:queue/seal
        data modify ${SCRATCH_NBT}.event set value {kind:"load"}
        execute if data ${SESSION_NBT}.id run function dropwright:queue/add`,

      tick: `
        # "scoreboard players reset *" clears #installed, so load again. An uninstall also clears the storage.
        execute if data ${SERVER_NBT}.world unless score #installed ${VAR_OBJECTIVE} matches 1 run function dropwright:load
        execute if score #installed ${VAR_OBJECTIVE} matches 1 run function dropwright:step`,

      step: `
        execute if data ${SESSION_NBT}.ack run function dropwright:session/heartbeat
        execute if score #bot ${VAR_OBJECTIVE} matches 1 unless entity @a[scores={${BOT_OBJECTIVE}=1}] run function dropwright:session/bot_left
        execute if score #lease ${VAR_OBJECTIVE} matches 1.. run function dropwright:session/tick
        # A controller that uses the witness holds no lease. It removes the filter, and answers the trigger itself.
        execute if score #lease ${VAR_OBJECTIVE} matches ..0 if data ${FILTER_NBT} if data storage ${STORAGE_ID} ${OFFLINE_MESSAGE_PATH} run function dropwright:menu/tick_offline
        function dropwright:kills/tick
        function dropwright:breaks/tick
        ${RECORD_FISH_AND_CHESTS}
        scoreboard players remove @a[scores={${CAPTURE_OBJECTIVE}=1..}] ${CAPTURE_OBJECTIVE} 1
        scoreboard players reset @a[scores={${DEATHS_OBJECTIVE}=1..}] ${DEATHS_OBJECTIVE}
        function dropwright:queue/tick`,

      click: `
        data modify ${SCRATCH_NBT}.event set value {kind:"click"}
        execute store result ${SCRATCH_NBT}.event.value int 1 run scoreboard players get @s ${TRIGGER_OBJECTIVE}
        scoreboard players set @s ${TRIGGER_OBJECTIVE} ${TRIGGER_IDLE_SCORE}
        function dropwright:queue/notify`,

      uninstall: `
        execute if score #lease ${VAR_OBJECTIVE} matches 1.. run return run function dropwright:uninstall/refuse
        ${mapCommands(TAKEN_DROP_PATHS, (path) => `execute if data storage ${STORAGE_ID} ${path} run return run function dropwright:uninstall/refuse`)}
        execute if data ${GRANT_INBOX_NBT}[0] run return run function dropwright:uninstall/refuse
        execute as @a run function dropwright:uninstall/player
        tag @a remove ${CONTROLLER_TAG}
        ${mapCommands(ALL_OBJECTIVES, (name) => `scoreboard objectives remove ${name}`)}
        ${mapCommands([QUEUE_NBT, SESSION_NBT, FILTER_NBT, SERVER_NBT, HANDSHAKE_NBT, SCRATCH_NBT, CAPTURED_EVENTS_NBT, GRANT_INBOX_NBT], (root) => `data remove ${root}`)}
        data remove storage ${STORAGE_ID} ${REVISIONS_PATH}
        data remove storage ${STORAGE_ID} ${PLAYTEST_LEDGERS_PATH}
        ${mapCommands([CHAT, EVENT_SPOOL], ({ storage, root }) => `data remove storage ${storage} ${root}`)}
        tellraw @s "Dropwright is uninstalled. Delete its zip before the next reload."
        return 1`,

      'uninstall/refuse': `
        tellraw @s "The controller is running, or has yet to record grants or drops that Dropwright took. Let it connect, stop it, and try again."
        return 0`,

      'uninstall/player': `
        data modify ${SCRATCH_NBT}.search set value {prefix:"${WATERMARK_PREFIX}",length:${WATERMARK_PREFIX.length}}
        function dropwright:marks/find
        execute if data ${SCRATCH_NBT}.marks[0] run function dropwright:uninstall/mark with ${SCRATCH_NBT}.marks[0]`,

      'uninstall/mark': `
        $tag @s remove $(tag)
        data remove ${SCRATCH_NBT}.marks[0]
        execute if data ${SCRATCH_NBT}.marks[0] run function dropwright:uninstall/mark with ${SCRATCH_NBT}.marks[0]`,
    }),
  }
}
