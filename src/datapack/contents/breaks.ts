import { type NaturalDrop, getStacksPerBreak } from '../../engine/fortune/natural-drops.ts'
import type { Coverage } from '../coverage.ts'
import { BOT_OBJECTIVE, FILTER_NBT, SCRATCH_NBT, TOOL_OBJECTIVE, VAR_OBJECTIVE } from '../names.ts'
import {
  AT_SPAWN_CENTER,
  COUNTED_TAG,
  createProofFunctions,
  DROP_TAGS,
  getActionCriteria,
  getMinedObjective,
  SHARED_PROOF_FUNCTIONS,
  WITHIN_BLOCK,
  WITHIN_MOVEMENT,
  WITHIN_REACH,
  WITHIN_VEIN,
} from './break-proof.ts'
import { mapCommands, type DataPackFiles, createFunctions } from './data-pack-files.ts'
import { CAPTURED_PLAYER, formatFaultReport } from './queue.ts'
import { FAILED_FUNCTIONS_NBT } from './self-test.ts'
import { MISMATCHED_TOOL } from './tools.ts'

/** Marks the item entities that the current event lists. */
const LISTED_TAG = 'dropwright.listed'
const LISTED_DROPS = `@e[type=item,tag=${LISTED_TAG},${WITHIN_MOVEMENT}]`
/** The controller skips a captured or incomplete event, and so would never replace its drops. */
const IF_REPLACEABLE = `unless entity ${CAPTURED_PLAYER} ${['player.uuid[3]', 'dimension', 'stacks[0].id'].map((path) => `if data ${SCRATCH_NBT}.event.${path}`).join(' ')}`
/** Keeps an event's list of stacks short enough to be printed in full. */
const MAX_BREAKS_PER_EVENT = 32
/** The limit on the blocks of all veins in a tick. It keeps the pack within the default `maxCommandChainLength`. */
const MAX_BREAKS_PER_TICK = 256
/** Fewer breaks by one player do not count toward `MAX_BREAKS_PER_TICK`, so a vein never displaces ordinary mining. */
const MIN_VEIN_BREAKS = 8

/** A break is recorded if the `mined` statistic increased and the fresh drops nearby prove it (see break-proof.ts). */
export function createBreakFiles({ blocks }: Coverage): DataPackFiles {
  if (blocks.length === 0) return createFunctions({ 'breaks/tick': 'return 0', 'breaks/forget': 'return 0' })
  const ifMined = formatIfAnyScore(blocks.map(({ block }) => getMinedObjective(block)))
  const actionObjectives = [...getActionCriteria(blocks).keys()]
  const formatListStack = (tag: string): string =>
    `as @n[type=item,tag=${tag},${WITHIN_BLOCK}] run function dropwright:breaks/list_stack`
  return createFunctions({
    'breaks/tick': `
      function dropwright:tools/tick
      scoreboard players set #vein_breaks ${VAR_OBJECTIVE} 0
      execute as @a[scores={${TOOL_OBJECTIVE}=0..}] ${ifMined} unless score @s ${BOT_OBJECTIVE} matches 1 at @s run function dropwright:breaks/examine
      execute as @a[scores={${TOOL_OBJECTIVE}=${MISMATCHED_TOOL}}] ${ifMined} if data ${FILTER_NBT}.blocks run ${formatFaultReport('tool-mismatch')}
      execute as @a ${ifMined} run function dropwright:breaks/forget
      execute as @a ${formatIfAnyScore(actionObjectives)} run function dropwright:breaks/reset_actions`,

    'breaks/reset_actions': mapCommands(actionObjectives, (objective) => `scoreboard players set @s ${objective} 0`),

    'breaks/examine': `
      execute if data ${FAILED_FUNCTIONS_NBT} run return fail
      ${mapCommands(blocks, ({ block }) => `execute if score @s ${getMinedObjective(block)} matches 1..${MAX_BREAKS_PER_TICK} run function dropwright:mined/${block}`)}`,

    // Resets the player's `mined` scores.
    'breaks/forget': mapCommands(blocks, ({ block }) => `scoreboard players set @s ${getMinedObjective(block)} 0`),

    'breaks/diagnose': `
      # Drops that do not match are a fault if the tool's level was wrong, or if the items cannot be read.
      function dropwright:player/snapshot
      function dropwright:tools/verify
      data remove ${SCRATCH_NBT}.item
      data modify ${SCRATCH_NBT}.item set from entity @e[type=item,${WITHIN_REACH},limit=1]
      execute if data ${SCRATCH_NBT}.item.Age if data ${SCRATCH_NBT}.item.PickupDelay if data ${SCRATCH_NBT}.item.Item.count run return 1
      execute if data ${SCRATCH_NBT}.item run ${formatFaultReport('item-format')}`,

    'breaks/record': `
      # Queues #breaks proved breaks, and counts that score down.
      execute unless function dropwright:queue/has_room run return run function dropwright:queue/overflow
      function dropwright:player/sign_event
      execute unless function dropwright:tools/verify run return fail
      execute store result ${SCRATCH_NBT}.event.fortune int 1 run scoreboard players get @s ${TOOL_OBJECTIVE}
      function dropwright:breaks/submit`,

    'breaks/submit': `
      # The drops are removed only if the lease is held and the player can receive the yield.
      data remove ${SCRATCH_NBT}.event.stacks
      scoreboard players set #listed_blocks ${VAR_OBJECTIVE} 0
      function dropwright:breaks/list_blocks
      execute if score #listed_blocks ${VAR_OBJECTIVE} matches 0 run return fail
      execute store result ${SCRATCH_NBT}.event.count int 1 run scoreboard players get #listed_blocks ${VAR_OBJECTIVE}
      execute if score #replace ${VAR_OBJECTIVE} matches 1 if score #lease ${VAR_OBJECTIVE} matches 1.. ${IF_REPLACEABLE} if function dropwright:player/is_present if function dropwright:player/has_room run data modify ${SCRATCH_NBT}.event.taken set value 1b
      function dropwright:events/submit
      execute if data ${SCRATCH_NBT}.event.taken run kill ${LISTED_DROPS}
      execute unless data ${SCRATCH_NBT}.event.taken run tag ${LISTED_DROPS} remove ${LISTED_TAG}
      # A page of many long events would be too long to send.
      execute if data ${SCRATCH_NBT}.event.stacks[4] run function dropwright:queue/seal
      execute if score #breaks ${VAR_OBJECTIVE} matches 1.. run function dropwright:breaks/submit`,

    'breaks/list_blocks': `
      # Adds the drops of the nearest blocks to the event. The rest belong to the other members of the group.
      execute at @n[type=item,tag=${DROP_TAGS[0]},${WITHIN_VEIN}] ${AT_SPAWN_CENTER} run function dropwright:breaks/list_block
      scoreboard players remove #breaks ${VAR_OBJECTIVE} 1
      execute if score #breaks ${VAR_OBJECTIVE} matches 1.. if score #listed_blocks ${VAR_OBJECTIVE} matches ..${MAX_BREAKS_PER_EVENT - 1} run function dropwright:breaks/list_blocks`,

    'breaks/list_block': `
      scoreboard players add #listed_blocks ${VAR_OBJECTIVE} 1
      ${mapCommands(DROP_TAGS, (tag) => `execute ${formatListStack(tag)}`)}
      execute if score #stacks_per_break ${VAR_OBJECTIVE} matches 2 ${formatListStack(DROP_TAGS[0])}`,

    'breaks/list_stack': `
      data modify ${SCRATCH_NBT}.event.stacks append from entity @s Item
      ${mapCommands(DROP_TAGS, (tag) => `tag @s remove ${tag}`)}
      tag @s add ${COUNTED_TAG}
      tag @s add ${LISTED_TAG}`,

    ...SHARED_PROOF_FUNCTIONS,
    ...Object.fromEntries(
      blocks.flatMap((naturalDrop) => [
        [`mined/${naturalDrop.block}`, formatBlockExamination(naturalDrop)],
        ...Object.entries(createProofFunctions(naturalDrop)),
      ]),
    ),
  })
}

/** Returns the condition that the executing player's score in one of `objectives` is nonzero or unset. */
function formatIfAnyScore(objectives: readonly string[]): string {
  return `unless entity @s[scores={${objectives.map((objective) => `${objective}=0`).join(',')}}]`
}

function formatBlockExamination({ block, drops }: NaturalDrop): string {
  const minedObjective = getMinedObjective(block)
  const ifReplaced = `if data ${FILTER_NBT}.blocks{${block}:1b}`
  const ifLongVein = `if score #breaks ${VAR_OBJECTIVE} matches ${MIN_VEIN_BREAKS}..`
  const ifVein = `if score #vein ${VAR_OBJECTIVE} matches 1`
  return `
    execute unless data ${FILTER_NBT}.blocks.${block} unless entity ${CAPTURED_PLAYER} run return fail
    # Without the lease no drop is taken, so only a source can reward the break.
    execute unless score #lease ${VAR_OBJECTIVE} matches 1.. ${ifReplaced} if data ${FILTER_NBT}.sources unless data ${FILTER_NBT}.sources.${block} unless entity ${CAPTURED_PLAYER} run return fail
    scoreboard players operation #breaks ${VAR_OBJECTIVE} = @s ${minedObjective}
    execute ${ifLongVein} run scoreboard players operation #vein_breaks ${VAR_OBJECTIVE} += #breaks ${VAR_OBJECTIVE}
    execute ${ifLongVein} unless score #vein_breaks ${VAR_OBJECTIVE} matches ..${MAX_BREAKS_PER_TICK} run return fail
    scoreboard players set #vein ${VAR_OBJECTIVE} 0
    function dropwright:mined/${block}/prove
    execute if score #natural ${VAR_OBJECTIVE} matches 0 if score #breaks ${VAR_OBJECTIVE} matches 2.. run scoreboard players set #vein ${VAR_OBJECTIVE} 1
    execute ${ifVein} run function dropwright:breaks/clear_group
    execute ${ifVein} run function dropwright:mined/${block}/prove
    data modify ${SCRATCH_NBT}.event set value {kind:"break",block:"${block}"}
    scoreboard players set #stacks_per_break ${VAR_OBJECTIVE} ${getStacksPerBreak(drops[0]!.item)}
    execute store success score #replace ${VAR_OBJECTIVE} ${ifReplaced}
    execute if score #natural ${VAR_OBJECTIVE} matches 1 run function dropwright:breaks/record
    execute if score #natural ${VAR_OBJECTIVE} matches 0 run function dropwright:breaks/diagnose
    # Recorded breaks and their drops no longer count in the proof of another player.
    scoreboard players operation @s ${minedObjective} = #breaks ${VAR_OBJECTIVE}
    function dropwright:breaks/clear_group`
}
