import type { Dialect } from '../../minecraft/dialect.ts'
import { NAME_SENT_OBJECTIVE, SCRATCH_NBT, VAR_OBJECTIVE, FILTER_NBT } from '../names.ts'
import { mapCommands, type DataPackFiles, createFunctions, createJsonFile, listIndices } from './data-pack-files.ts'

const HEAD_SELECTOR_START = '@e[type=item_display,tag=dropwright.head,distance=..1'
const TEST_TAG = 'dropwright.test'
const INVENTORY_SLOTS = 36

/** Queries about the executing player. Reading player data is slow, so `player/snapshot` copies it to storage first. */
export function createPlayerFiles({ typedLoot }: Dialect): DataPackFiles {
  const occupiedSlotConditions = listIndices(INVENTORY_SLOTS)
    .toReversed()
    .map((slot) => `if items entity @s container.${slot} *`)
  return {
    ...createJsonFile('data/dropwright/item_modifier/head.json', {
      [typedLoot ? 'type' : 'function']: 'minecraft:fill_player_head',
      entity: 'this',
    }),
    ...createFunctions({
      'player/snapshot': `
        data remove ${SCRATCH_NBT}.player
        data modify ${SCRATCH_NBT}.player set from entity @s`,

      'player/is_readable': `
        tag @s add ${TEST_TAG}
        function dropwright:player/snapshot
        tag @s remove ${TEST_TAG}
        execute ${[`{Tags:["${TEST_TAG}"]}`, '.UUID[3]', '.Health', '.Dimension'].map((path) => `if data ${SCRATCH_NBT}.player${path}`).join(' ')} run return 1
        return fail`,

      'player/identify': `
        function dropwright:player/snapshot
        data modify ${SCRATCH_NBT}.identity set value {}
        data modify ${SCRATCH_NBT}.identity.uuid set from ${SCRATCH_NBT}.player.UUID
        execute unless score @s ${NAME_SENT_OBJECTIVE} matches 1 at @s run function dropwright:player/name`,

      'player/name': `
        # Player data has no name, so read it from a player head in a temporary entity.
        scoreboard players set @s ${NAME_SENT_OBJECTIVE} 1
        summon item_display ~ ~ ~ {Tags:["dropwright.head"],item:{id:"minecraft:player_head",count:1}}
        item modify entity ${HEAD_SELECTOR_START}] contents dropwright:head
        data modify ${SCRATCH_NBT}.identity.name set from entity ${HEAD_SELECTOR_START},limit=1] item.components."minecraft:profile".name
        kill ${HEAD_SELECTOR_START}]`,

      'player/sign_event': `
        # Adds the player's identity, dimension, position and modifier inputs to the event.
        function dropwright:player/identify
        data modify ${SCRATCH_NBT}.event.player set from ${SCRATCH_NBT}.identity
        data modify ${SCRATCH_NBT}.event.dimension set from ${SCRATCH_NBT}.player.Dimension
        ${mapCommands(['x', 'y', 'z'].entries(), ([index, axis]) => `execute store result ${SCRATCH_NBT}.event.${axis} int 1 run data get ${SCRATCH_NBT}.player.Pos[${index}]`)}
        execute if data ${FILTER_NBT}.inputs run function dropwright:inputs/add`,

      'player/has_room': `
        execute ${occupiedSlotConditions.join(' ')} run return fail
        return 1`,

      'player/is_present': `
        # Tests whether the latest snapshot shows the player alive, in a world where deliveries are allowed.
        execute unless data ${SCRATCH_NBT}.player.Health run return fail
        execute if data ${SCRATCH_NBT}.player{Health:0.0f} run return fail
        execute unless data ${FILTER_NBT}.worlds run return 1
        function dropwright:player/is_listed with ${SCRATCH_NBT}.player
        execute store success score #whitelist ${VAR_OBJECTIVE} if data ${FILTER_NBT}{whitelist:1b}
        execute if score #listed ${VAR_OBJECTIVE} = #whitelist ${VAR_OBJECTIVE} run return 1
        return fail`,

      'player/is_listed': `$execute store success score #listed ${VAR_OBJECTIVE} if data ${FILTER_NBT}.worlds."$(Dimension)"`,
    }),
  }
}
