import { MAX_STRING_CHUNKS, SERVER_NBT, VAR_OBJECTIVE } from '../names.ts'
import { mapCommands, type DataPackFiles, createFunctions, listIndices } from './data-pack-files.ts'

/** A compound with one key for each function that failed the self-test. It is absent if all passed. */
export const FAILED_FUNCTIONS_NBT = `${SERVER_NBT}.failed`

const FUNCTION_PATH = /^data\/dropwright\/function\/(.+)\.mcfunction$/
/** `load` starts the self-test. A `killed/` function that is missing shows as an `unmatched-kill` fault. */
const UNTESTED_FUNCTION = /^(load$|killed\/)/

/** `#self_test` is set only during the self-test, so that a call proves that the function loaded and does nothing else. */
const RETURN_IF_TESTING = `execute if score #self_test ${VAR_OBJECTIVE} matches 1.. run return run scoreboard players set #self_test ${VAR_OBJECTIVE} 2`

/** SNBT values for the macro parameters whose lines would not parse with the default value, 1. */
const SAMPLE_ARGUMENTS: Record<string, string> = {
  ...Object.fromEntries(listIndices(MAX_STRING_CHUNKS).map((index) => [`p${index}`, index === 0 ? '"stone"' : '""'])),
  action: '"look"',
  biome: '"plains"',
  components: '{}',
  dialog: '{type:"notice",title:""}',
  player: '"@s"',
  terms: '{}',
  test: '"custom_data"',
}

/**
 * A server skips a function that it cannot parse, and runs the callers without it: an item could be given without
 * its watermark. This adds the function `self_test`, which lists every such function at `FAILED_FUNCTIONS_NBT`.
 */
export function addSelfTest(files: DataPackFiles): DataPackFiles {
  const testedFunctions = Object.entries(files).flatMap(([path, source]) => {
    const name = FUNCTION_PATH.exec(path)?.[1]
    return name === undefined || UNTESTED_FUNCTION.test(name) ? [] : { name, source }
  })
  return {
    ...files,
    ...createFunctions({
      ...Object.fromEntries(testedFunctions.map(({ name, source }) => [name, `${RETURN_IF_TESTING}\n${source}`])),
      self_test: `
        data remove ${FAILED_FUNCTIONS_NBT}
        ${mapCommands(testedFunctions, ({ name, source }) => createTestCommands(name, source))}
        scoreboard players reset #self_test ${VAR_OBJECTIVE}`,
    }),
  }
}

/** A macro's lines are all parsed before its first line runs, so calling it with sample arguments tests them. */
function createTestCommands(name: string, source: string): string {
  const parameters = new Set(source.matchAll(/\$\((\w+)\)/g).map(([, parameter]) => parameter!))
  const entries = [...parameters].map((parameter) => `${parameter}:${SAMPLE_ARGUMENTS[parameter] ?? 1}`)
  return `
    scoreboard players set #self_test ${VAR_OBJECTIVE} 1
    function dropwright:${name}${entries.length > 0 ? ` {${entries.join(',')}}` : ''}
    execute if score #self_test ${VAR_OBJECTIVE} matches 1 run data modify ${FAILED_FUNCTIONS_NBT}."${name}" set value 1b`
}
