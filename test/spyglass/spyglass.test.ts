import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest'
import { NEWEST_PROTOCOL_VERSION, TESTED_VERSIONS } from '../../src/minecraft/versions.ts'
import { getGameVersion } from '../../src/sandbox/game-version.ts'
import { CommandFixture, createDataPack } from '../sandbox/command-fixture.ts'
import { recordScenarioCommands, createCoverageScenario } from './coverage-scenario.ts'
import { buildDataPackFiles, findUnexpandedMacros } from './data-pack-files.ts'
import { INVALID_FILES, type CommandSample, COMMAND_SAMPLES } from './samples.ts'
import { Spyglass } from './spyglass.ts'

function isValid({ since = '1', until }: CommandSample, version: string): boolean {
  const release = getGameVersion(version)
  return release.isAtLeast(since) && !(until && release.isAtLeast(until))
}

/** The vanilla-mcdoc directory. Only `npm run test:shared-data` sets it. */
const schemaDirectory = process.env.VANILLA_MCDOC_DIRECTORY

const canValidate = ({ needsSchemas }: { needsSchemas?: boolean }): boolean => Boolean(schemaDirectory) || !needsSchemas

// To stay quick, `npm test` checks only the oldest release. `npm run test:shared-data` checks all of them.
describe.each(schemaDirectory ? TESTED_VERSIONS : TESTED_VERSIONS.slice(0, 1))('Spyglass on %s', (version) => {
  let spyglass: Spyglass
  beforeAll(async () => {
    spyglass = await Spyglass.open(version, schemaDirectory)
  })
  afterAll(() => spyglass.close())

  test('reports exactly the invalid samples', async () => {
    const samples = COMMAND_SAMPLES.filter(canValidate)
    const diagnostics = await spyglass.checkCommands(samples.map(({ command }) => command))
    const invalidCommands = samples.filter((sample) => !isValid(sample, version)).map(({ command }) => command)
    expect(new Set(diagnostics.map(({ source }) => source))).toEqual(new Set(invalidCommands))
    for (const { file, text } of INVALID_FILES.filter(canValidate)) {
      expect(await spyglass.checkFiles({ [file]: text }), file).not.toEqual([])
    }
  })

  test('accepts the data pack and the commands recorded with each observer', async () => {
    const [witnessCommands, dataPackCommands] = await Promise.all([
      recordScenarioCommands(createCoverageScenario('witness'), { version, observer: 'witness' }),
      recordScenarioCommands(createCoverageScenario('datapack'), {
        version,
        observer: 'datapack',
        profile: 'paper',
      }),
    ])
    const files = buildDataPackFiles(version)
    expect([...witnessCommands].filter((command) => / give @s .*Jerry/.test(command))).not.toEqual([])
    expect(findUnexpandedMacros(files, dataPackCommands)).toEqual([])
    expect(await spyglass.checkFiles(files)).toEqual([])
    expect(await spyglass.checkCommands(new Set([...witnessCommands, ...dataPackCommands]))).toEqual([])
  })

  test('the sandbox accepts and rejects the same samples', () => {
    const fixture = new CommandFixture(version)
    const canLoadFile = (file: string, text: string): boolean => {
      fixture.engine.setDatapacks([createDataPack({ [file.replace('data/', '')]: text })])
      return fixture.engine.runAsServer('console', 'reload').succeeded
    }
    const mismatches = COMMAND_SAMPLES.filter(
      (sample) => canLoadFile('data/a/function/f.mcfunction', sample.command) !== isValid(sample, version),
    )
    expect(mismatches).toEqual([])
    expect(INVALID_FILES.filter(({ file, text }) => canLoadFile(file, text))).toEqual([])
  })
})

// The sandbox does not implement these versions, so they are checked with the commands recorded on
// `NEWEST_PROTOCOL_VERSION`.
describe.runIf(schemaDirectory)('Spyglass on the versions that require RCON', () => {
  let commands: Set<string>
  beforeAll(async () => {
    commands = await recordScenarioCommands(createCoverageScenario('rcon'), {
      version: NEWEST_PROTOCOL_VERSION,
      observer: 'rcon',
    })
  })

  // Dialogs have the same syntax in every release. This covers the pack formats that `TESTED_VERSIONS` lacks.
  test.each(['1.21.6', '1.21.8', '1.21.10'])('accepts the recorded dialogs on %s', async (version) => {
    const spyglass = await Spyglass.open(version, schemaDirectory)
    onTestFinished(() => spyglass.close())
    const dialogCommands = [...commands].filter((command) => command.startsWith('dialog show'))
    expect(dialogCommands.filter((command) => /type:"item".*Jerry|Jerry.*type:"item"/.test(command))).not.toEqual([])
    expect(await spyglass.checkCommands(dialogCommands)).toEqual([])
    const dialogFiles = Object.entries(buildDataPackFiles(version)).filter(([path]) => /\/dialog\/.*json$/.test(path))
    expect(await spyglass.checkFiles(Object.fromEntries(dialogFiles))).toEqual([])
  })

  test.each(['26.2', '26.3'])('accepts the data pack for %s and the recorded commands', async (version) => {
    const spyglass = await Spyglass.open(version, schemaDirectory)
    onTestFinished(() => spyglass.close())
    expect(await spyglass.checkFiles(buildDataPackFiles(version))).toEqual([])
    // The pack for 26.3 has the other key in its macro line, which test/datapack/usable-items.test.ts runs.
    const modifierKey = version === '26.3' ? 'type' : 'function'
    const expandedCommands = [...commands].map((command) => command.replace('{function:"', `{${modifierKey}:"`))
    expect(await spyglass.checkCommands(expandedCommands)).toEqual([])
  })
})
