import { expect, test } from 'vitest'
import { compareVersions, getDialect } from '../../src/minecraft/dialect.ts'
import { NEWEST_PROTOCOL_VERSION, TESTED_VERSIONS } from '../../src/minecraft/versions.ts'
import { createCoverageScenario, recordScenarioCommands } from '../spyglass/coverage-scenario.ts'
import { buildDataPackFiles, findUnexpandedMacros } from '../spyglass/data-pack-files.ts'
import { runPython } from './run-python.ts'

interface ParseResult {
  packFormat: [major: number, minor: number]
  errors: Record<string, string>
}

const VERSIONS = (await runPython<string[]>('list_versions.py'))
  .filter((version) => compareVersions(version, '1.21') >= 0)
  .toSorted(compareVersions)

/** 1.21.5 is added because it has SNBT text but not the game rule names of 1.21.11. */
const RECORDED_VERSIONS = [...TESTED_VERSIONS, '1.21.5'].toSorted(compareVersions)

const INVALID_COMMANDS = [
  'giev @s paper',
  'give @e paper',
  'give @s paper 0',
  'kill @e[colour=red]',
  'data merge storage a:b {a:1',
  'data modify storage a:b x set {}',
  'execute store result storage a:b x int run say hi',
  'scoreboard players add #a n -1',
  'tp @s 1 2',
]

/** Each command is invalid before its version, which shows that mecha loaded the requested command tree. */
const VERSIONED_COMMANDS = [
  { command: 'rotate @s 0 0', since: '1.21.2' },
  { command: 'dialog clear @s', since: '1.21.6' },
  { command: 'gamerule send_command_feedback true', since: '1.21.11' },
  { command: 'swing @s mainhand', since: '26.1' },
]

const recordings = new Map<string, Promise<string[]>>()

/** Returns the commands of the newest recorded version up to `version`, or of the oldest if there is none. */
function getRecordedCommands(version: string): Promise<string[]> {
  const recordedVersion =
    RECORDED_VERSIONS.findLast((candidate) => compareVersions(candidate, version) <= 0) ?? RECORDED_VERSIONS[0]!
  return recordings.getOrInsertComputed(recordedVersion, recordWithEachObserver)
}

async function recordWithEachObserver(version: string): Promise<string[]> {
  const observers = [
    'witness',
    'datapack',
    ...(version === NEWEST_PROTOCOL_VERSION ? (['rcon'] as const) : []),
  ] as const
  const commandSets = await Promise.all(
    observers.map((observer) => {
      const profile = observer === 'datapack' ? 'paper' : 'vanilla'
      return recordScenarioCommands(createCoverageScenario(observer), { version, observer, profile })
    }),
  )
  const commands = commandSets.flatMap((commandSet) => [...commandSet])
  expect(findUnexpandedMacros(buildDataPackFiles(version), commands)).toEqual([])
  return commands
}

test('mecha has a command tree for every tested version', () => {
  expect(VERSIONS).toEqual(expect.arrayContaining(RECORDED_VERSIONS))
})

test.concurrent.for(VERSIONS)(
  'mecha accepts the data pack and the recorded commands, and rejects the invalid samples, on %s',
  async (version) => {
    const functionLines = Object.entries(buildDataPackFiles(version))
      .filter(([path]) => path.endsWith('.mcfunction'))
      .flatMap(([, text]) => text.split('\n'))
    const samples = [...INVALID_COMMANDS, ...VERSIONED_COMMANDS.map(({ command }) => command)]
    const commands = [...new Set([...functionLines, ...(await getRecordedCommands(version)), ...samples])]

    const { packFormat, errors } = await runPython<ParseResult>('parse_commands.py', { version, commands })

    const unavailableCommands = VERSIONED_COMMANDS.filter(({ since }) => compareVersions(version, since) < 0)
    const expectedErrors = [...INVALID_COMMANDS, ...unavailableCommands.map(({ command }) => command)]
    expect(errors).toEqual(Object.fromEntries(expectedErrors.map((command) => [command, expect.any(String)])))
    const dialect = getDialect(version)
    expect([dialect.packFormat, dialect.packFormatMinor]).toEqual(packFormat)
  },
)
