import type { Dialect } from '../../minecraft/dialect.ts'
import { DIALOG_REJECTED_SCORE, TRIGGER_IDLE_SCORE, TRIGGER_OBJECTIVE } from '../../minecraft/trigger.ts'
import { STORAGE_ID } from '../../minecraft/world-names.ts'
import { OFFLINE_MESSAGE_PATH, PENDING_DIALOG_PATH, SCRATCH_NBT, SESSION_NBT } from '../names.ts'
import { type DataPackFiles, createFunctions, createJsonFile } from './data-pack-files.ts'
import { formatPopOperand, LOAD_STRING_OPERAND } from './requests.ts'
import { REQUIRE_SESSION } from './session.ts'

const PENDING_NBT = `storage ${STORAGE_ID} ${PENDING_DIALOG_PATH}`
const DIALOG_NBT = `${PENDING_NBT}.dialog`
const LAST_MESSAGE_NBT = `${DIALOG_NBT}.body[-1].contents`

/** The pack's part of the menu: the reply while the controller is offline and, from 1.21.6, dialogs. */
export function createMenuFiles(dialect: Dialect): DataPackFiles {
  return { ...createOfflineFiles(), ...(dialect.dialogs && { ...createDialogFiles(), ...createPauseScreenFiles() }) }
}

function createOfflineFiles(): DataPackFiles {
  const message = JSON.stringify({ nbt: OFFLINE_MESSAGE_PATH, storage: STORAGE_ID, interpret: true })
  return createFunctions({
    'menu/set_offline_message': `
      ${REQUIRE_SESSION}
      $function dropwright:words/load {session:$(s),word:$(word)}
      function dropwright:words/parse with ${SCRATCH_NBT}.word
      data modify storage ${STORAGE_ID} ${OFFLINE_MESSAGE_PATH} set from ${SCRATCH_NBT}.value`,

    'menu/tick_offline': `
      execute as @a unless score @s ${TRIGGER_OBJECTIVE} matches ${TRIGGER_IDLE_SCORE} run function dropwright:menu/reply_offline
      scoreboard players enable @a ${TRIGGER_OBJECTIVE}`,

    'menu/reply_offline': `
      # A player who has not used the trigger has no score, or 0.
      execute if score @s ${TRIGGER_OBJECTIVE} matches 1.. run tellraw @s ${message}
      scoreboard players set @s ${TRIGGER_OBJECTIVE} ${TRIGGER_IDLE_SCORE}`,
  })
}

/**
 * A dialog is a list of operands: the player, and for each element the index of its template in the string table,
 * followed by the template's arguments. An expanded template is a compound with a `title`, `line`, `item` or `button`.
 */
function createDialogFiles(): DataPackFiles {
  return createFunctions({
    'dialog/add': `
      # Buffers the operands o, for a dialog that does not fit in one command.
      ${REQUIRE_SESSION}
      $data modify ${SCRATCH_NBT}.numbers set value $(o)
      data modify ${SESSION_NBT}.operands append from ${SCRATCH_NBT}.numbers[]`,

    'dialog/show': `
      ${REQUIRE_SESSION}
      $function dropwright:dialog/add {s:$(s),o:$(o)}
      data modify ${SCRATCH_NBT}.numbers set from ${SESSION_NBT}.operands
      data remove ${SESSION_NBT}.operands
      $data modify ${SCRATCH_NBT}.order set value {session:$(s),action:"dialog"}
      ${formatPopOperand(`${SCRATCH_NBT}.order.word`)}
      data modify ${PENDING_NBT} set value {dialog:{type:"notice",title:"",pause:false,body:[]}}
      function dropwright:orders/address with ${SCRATCH_NBT}.order
      function dropwright:orders/visit with ${SCRATCH_NBT}.order`,

    'actions/dialog': `
      function dropwright:dialog/next
      scoreboard players enable @s ${TRIGGER_OBJECTIVE}
      execute unless data ${PENDING_NBT}.failed run function dropwright:dialog/open with ${PENDING_NBT}
      execute if data ${PENDING_NBT} run scoreboard players set @s ${TRIGGER_OBJECTIVE} ${DIALOG_REJECTED_SCORE}`,

    'dialog/open': `
      # If the server cannot decode the dialog, no line of this function runs.
      $dialog show @s $(dialog)
      data remove ${PENDING_NBT}`,

    'dialog/next': `
      ${LOAD_STRING_OPERAND}
      execute if data ${SCRATCH_NBT}.word.parameters[0] run function dropwright:dialog/next_argument
      function dropwright:words/parse with ${SCRATCH_NBT}.word
      execute unless data ${SCRATCH_NBT}.value run return run data modify ${PENDING_NBT}.failed set value 1b
      execute if data ${SCRATCH_NBT}.value.title run data modify ${DIALOG_NBT}.title set from ${SCRATCH_NBT}.value.title
      execute if data ${SCRATCH_NBT}.value.item run data modify ${DIALOG_NBT}.body append from ${SCRATCH_NBT}.value
      execute if data ${SCRATCH_NBT}.value.line run function dropwright:dialog/add_line
      execute if data ${SCRATCH_NBT}.value.button run function dropwright:dialog/add_button
      execute if data ${SCRATCH_NBT}.numbers[0] run function dropwright:dialog/next`,

    'dialog/next_argument': `
      data modify ${SCRATCH_NBT}.order.chunk set from ${SCRATCH_NBT}.word.parameters[0][0]
      data remove ${SCRATCH_NBT}.word.parameters[0][0]
      function dropwright:dialog/set_argument with ${SCRATCH_NBT}.order
      execute unless data ${SCRATCH_NBT}.word.parameters[0][0] run data remove ${SCRATCH_NBT}.numbers[0]
      execute unless data ${SCRATCH_NBT}.word.parameters[0][0] run data remove ${SCRATCH_NBT}.word.parameters[0]
      execute if data ${SCRATCH_NBT}.word.parameters[0] run function dropwright:dialog/next_argument`,

    'dialog/set_argument': `$data modify ${SCRATCH_NBT}.word.p$(chunk) set from ${SCRATCH_NBT}.numbers[0]`,

    'dialog/add_line': `
      # Consecutive lines share one message, because the client pads each message.
      execute if data ${LAST_MESSAGE_NBT} run data modify ${LAST_MESSAGE_NBT}.extra append value "\\n"
      execute unless data ${LAST_MESSAGE_NBT} run data modify ${DIALOG_NBT}.body append value {type:"plain_message",width:310,contents:{text:""}}
      data modify ${LAST_MESSAGE_NBT}.extra append from ${SCRATCH_NBT}.value.line`,

    'dialog/add_button': `
      data modify ${DIALOG_NBT} merge value {type:"multi_action",columns:2,after_action:"wait_for_response"}
      execute if data ${SCRATCH_NBT}.value.caption run data modify ${SCRATCH_NBT}.value.button.label append from ${LAST_MESSAGE_NBT}.extra[-1]
      data modify ${DIALOG_NBT}.actions append from ${SCRATCH_NBT}.value.button`,
  })
}

/** Dialog files load only when the server starts, so the tag must tolerate a missing one after `/reload`. */
function createPauseScreenFiles(): DataPackFiles {
  return {
    ...createJsonFile('data/dropwright/dialog/menu.json', {
      type: 'minecraft:confirmation',
      title: 'Dropwright',
      yes: {
        label: { translate: 'gui.continue' },
        action: { type: 'minecraft:run_command', command: `trigger ${TRIGGER_OBJECTIVE}` },
      },
      no: { label: { translate: 'gui.back' } },
    }),
    ...createJsonFile('data/minecraft/tags/dialog/pause_screen_additions.json', {
      values: [{ id: 'dropwright:menu', required: false }],
    }),
  }
}
