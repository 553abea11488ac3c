import { readdirSync } from 'node:fs'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { SHIPPED_CONFIGS } from '../../src/config/paths.ts'
import { runChecks } from '../doctor/fixture.ts'
import { recordScenarioCommands, recordCommands } from '../spyglass/coverage-scenario.ts'
import { buildDataPackFiles } from '../spyglass/data-pack-files.ts'
import { Spyglass } from '../spyglass/spyglass.ts'
import { buildDefaultDataPack } from '../support/build-default-data-pack.ts'
import { createControllerFixture } from '../support/controller-fixture.ts'

const SCHEMA_DIRECTORY = process.env.VANILLA_MCDOC_DIRECTORY
const PLAYTEST_DIRECTORY = join(SHIPPED_CONFIGS, 'playtests')

test.each([
  { version: '1.21.1', observer: 'witness' },
  { version: '26.1', observer: 'datapack' },
] as const)(
  'Spyglass accepts the commands of the doctor and the default playtests on $version with the $observer',
  { timeout: 600_000 },
  async ({ version, observer }) => {
    const commands = new Set<string>()
    const fixture = await createControllerFixture({
      version,
      datapacks: observer === 'datapack' ? [buildDefaultDataPack(version)] : [],
    })
    recordCommands(fixture.sandbox, commands)
    await runChecks(fixture)
    expect(commands.size).toBeGreaterThan(10)
    const playtestCommands = await Promise.all(
      readdirSync(PLAYTEST_DIRECTORY).map((file) =>
        recordScenarioCommands(join(PLAYTEST_DIRECTORY, file), { version, observer }),
      ),
    )

    const spyglass = await Spyglass.open(version, SCHEMA_DIRECTORY)
    onTestFinished(() => spyglass.close())
    await spyglass.checkFiles(buildDataPackFiles(version))
    // The doctor detects the TradingCards plugin by sending its command, which is invalid on vanilla.
    const doctorCommands = [...commands].filter((command) => !command.includes(' run tradingcards:'))
    expect(
      await spyglass.checkCommands(
        new Set([...doctorCommands, ...playtestCommands.flatMap((recorded) => [...recorded])]),
      ),
    ).toEqual([])
  },
)
