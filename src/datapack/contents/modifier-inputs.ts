import { RANK_TAG_PREFIX, STORAGE_ID } from '../../minecraft/world-names.ts'
import { FILTER_NBT, SCRATCH_NBT } from '../names.ts'
import { type DataPackFiles, createFunctions, mapCommands } from './data-pack-files.ts'

/** The results of `inputs/query`, by key. They last as long as the session. */
export const QUERIED_INPUTS_PATH = 'session.inputs'

const ENCHANTMENTS_NBT = `${SCRATCH_NBT}.player.SelectedItem.components."minecraft:enchantments"`
/** The ranks or biomes that are yet to be tested. */
const CANDIDATES_NBT = `${SCRATCH_NBT}.candidates`
/** The highest y that is within every vanilla dimension. */
const FALLBACK_BIOME_Y = 255

/**
 * Adds the executing player's Looting level, ranks and biome to the event, each only if the filter asks for it. No
 * command returns a biome's id, so the filter lists the biomes and ranks to test, and macros test them one by one.
 */
export function createModifierInputFiles(): DataPackFiles {
  const formatLoop = (input: 'rank' | 'biome', condition = ''): string => `
    data modify ${SCRATCH_NBT}.candidate.${input} set from ${CANDIDATES_NBT}[0]
    function dropwright:inputs/test_${input} with ${SCRATCH_NBT}.candidate
    data remove ${CANDIDATES_NBT}[0]
    execute ${condition}if data ${CANDIDATES_NBT}[0] run function dropwright:inputs/next_${input}`
  return createFunctions({
    'inputs/add': `
      # Before 1.21.5, the levels are nested under "levels".
      ${mapCommands(['', '.levels'], (wrapper) => `execute if data ${FILTER_NBT}.inputs.looting run data modify ${SCRATCH_NBT}.event.looting set from ${ENCHANTMENTS_NBT}${wrapper}."minecraft:looting"`)}
      execute if data ${FILTER_NBT}.inputs.ranks[0] run function dropwright:inputs/add_ranks
      execute if data ${FILTER_NBT}.inputs.biomes[0] at @s run function dropwright:inputs/add_biome`,

    'inputs/query': `
      # Stores the executing player's inputs for the Odds page, without recording an event.
      function dropwright:player/snapshot
      data modify ${SCRATCH_NBT}.event set value {}
      function dropwright:inputs/add
      $data modify storage ${STORAGE_ID} ${QUERIED_INPUTS_PATH}."$(key)" set from ${SCRATCH_NBT}.event`,

    'inputs/add_ranks': `
      data modify ${CANDIDATES_NBT} set from ${FILTER_NBT}.inputs.ranks
      function dropwright:inputs/next_rank`,
    'inputs/next_rank': formatLoop('rank'),
    'inputs/test_rank': `$execute if entity @s[tag=${RANK_TAG_PREFIX}$(rank)] run data modify ${SCRATCH_NBT}.event.ranks."$(rank)" set value 1b`,

    'inputs/add_biome': `
      data modify ${CANDIDATES_NBT} set from ${FILTER_NBT}.inputs.biomes
      # Outside the build height, "if biome" fails, and so do both of these block tests.
      ${mapCommands(['if', 'unless'], (test) => `execute ${test} block ~ ~ ~ minecraft:air run return run function dropwright:inputs/next_biome`)}
      execute positioned ~ ${FALLBACK_BIOME_Y} ~ run function dropwright:inputs/next_biome`,
    'inputs/next_biome': formatLoop('biome', `unless data ${SCRATCH_NBT}.event.biome `),
    // This does not parse for a biome that the server lacks. The loop is a separate function, and so continues.
    'inputs/test_biome': `$execute if biome ~ ~ ~ $(biome) run data modify ${SCRATCH_NBT}.event.biome set value "$(biome)"`,
  })
}
