import type { Dialect } from '../../minecraft/dialect.ts'
import { USABLE_ITEM_KEY } from '../../minecraft/usable-items.ts'
import { LAST_USE_OBJECTIVE, SCRATCH_NBT, VAR_OBJECTIVE } from '../names.ts'
import { createFunctions, createJsonFile, type DataPackFiles, listIndices, mapCommands } from './data-pack-files.ts'
import { CAPTURED_PLAYER } from './queue.ts'
import { formatPopOperand, formatReturnStatus, LOAD_STRING_OPERAND } from './requests.ts'

const USABLE_DATA = `{${USABLE_ITEM_KEY}:{}}`
const ITEM_DATA_NBT = `${SCRATCH_NBT}.item.components."minecraft:custom_data".${USABLE_ITEM_KEY}`
const SERIAL_PARAMETERS = listIndices(4).map((index) => `serial${index}`)
const SERIAL_PREDICATE = `*[custom_data~{${USABLE_ITEM_KEY}:{serial:[I;${SERIAL_PARAMETERS.map((name) => `$(${name})`).join(',')}]}}]`
const POP_SERIAL = mapCommands(SERIAL_PARAMETERS, (name) => formatPopOperand(`${SCRATCH_NBT}.order.${name}`))

/** Reports right-clicks with a usable item, and lets the controller change or remove the item with a given serial. */
export function createItemUseFiles({ typedLoot, equipmentNbt }: Dialect): DataPackFiles {
  const modifier = `{${typedLoot ? 'type' : 'function'}:"minecraft:set_components",components:$(components)}`
  return {
    ...createJsonFile('data/dropwright/advancement/use.json', {
      criteria: {
        use: {
          trigger: 'minecraft:using_item',
          conditions: { item: { predicates: { 'minecraft:custom_data': USABLE_DATA } } },
        },
      },
      rewards: { function: 'dropwright:items/use' },
    }),
    ...createFunctions({
      'items/use': `
        # Runs in every tick of a use. A gap of 0 or 1 tick since the last run means that the button is still held.
        advancement revoke @s only dropwright:use
        execute in minecraft:overworld store result score #gap ${VAR_OBJECTIVE} run time query gametime
        scoreboard players operation #gap ${VAR_OBJECTIVE} -= @s ${LAST_USE_OBJECTIVE}
        scoreboard players operation @s ${LAST_USE_OBJECTIVE} += #gap ${VAR_OBJECTIVE}
        execute unless score #gap ${VAR_OBJECTIVE} matches 0..1 run function dropwright:items/click`,

      'items/click': `
        execute unless score #lease ${VAR_OBJECTIVE} matches 1.. unless entity ${CAPTURED_PLAYER} run return run title @s actionbar "Dropwright is not running. Keep this item, and try again later."
        execute unless function dropwright:queue/has_room run return fail
        function dropwright:player/identify
        # A client tries the main hand first.
        data remove ${SCRATCH_NBT}.item
        data modify ${SCRATCH_NBT}.item set from ${SCRATCH_NBT}.player.${equipmentNbt ? 'equipment.offhand' : 'Inventory[{Slot:-106b}]'}
        execute if items entity @s weapon.mainhand *[custom_data~${USABLE_DATA}] run data modify ${SCRATCH_NBT}.item set from ${SCRATCH_NBT}.player.SelectedItem
        data modify ${SCRATCH_NBT}.event set value {kind:"use",serial:[0,0,0,0]}
        data modify ${SCRATCH_NBT}.event.player set from ${SCRATCH_NBT}.identity
        # A player in creative mode can write any item data, so only integers are copied from it.
        ${mapCommands(listIndices(4), (index) => `execute store result ${SCRATCH_NBT}.event.serial[${index}] int 1 run data get ${ITEM_DATA_NBT}.serial[${index}]`)}
        execute if data ${ITEM_DATA_NBT}.album run data remove ${SCRATCH_NBT}.event.serial
        function dropwright:events/submit`,

      'actions/update_item': `
        # Operands: player, the four integers of a serial, and a string of components.
        ${POP_SERIAL}
        ${LOAD_STRING_OPERAND}
        function dropwright:words/parse with ${SCRATCH_NBT}.word
        data modify ${SCRATCH_NBT}.order.components set from ${SCRATCH_NBT}.value
        function dropwright:items/update with ${SCRATCH_NBT}.order
        ${formatReturnStatus('done')}`,

      'items/update': mapCommands(
        ['weapon.mainhand', 'weapon.offhand'],
        (slot) =>
          `$execute if items entity @s ${slot} ${SERIAL_PREDICATE} run item modify entity @s ${slot} ${modifier}`,
      ),

      'actions/remove_item': `
        # Operands: player, and the four integers of a serial.
        ${POP_SERIAL}
        function dropwright:items/remove with ${SCRATCH_NBT}.order
        ${formatReturnStatus('done')}`,

      'items/remove': `$clear @s ${SERIAL_PREDICATE}`,
    }),
  }
}
