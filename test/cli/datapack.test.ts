import { execFile } from 'node:child_process'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { promisify } from 'node:util'
import { expect, test } from 'vitest'
import { requireConfig } from '../../src/config/load.ts'
import { SHIPPED_CONFIGS } from '../../src/config/paths.ts'
import { buildDataPack } from '../../src/datapack/build-data-pack.ts'
import { createTempDirectory } from '../support/create-temp-directory.ts'

const { rules } = requireConfig(SHIPPED_CONFIGS)
const directory = createTempDirectory()

test('datapack writes a zip, rejects an unsupported version and warns of an unverified one', () => {
  const outputFile = join(directory, 'packs/dropwright.zip')
  const runCommand = (version: string, file = outputFile) =>
    promisify(execFile)(process.execPath, ['dist/cli/main.js', 'datapack', '--minecraft', version, '--out', file])
  return Promise.all([
    expect(runCommand('1.20.6')).rejects.toMatchObject({
      code: 1,
      stderr: expect.stringMatching(/^Minecraft 1.20.6 is not supported.*\n$/),
    }),
    expect(runCommand('26.4', `${outputFile}.future.zip`)).resolves.toMatchObject({
      stderr: expect.stringContaining('26.4 is unverified'),
    }),
    runCommand('1.21.4').then(() => expect(readFileSync(outputFile).equals(buildDataPack(rules, '1.21.4'))).toBe(true)),
  ])
})
