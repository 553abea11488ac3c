import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { createDoctorFixture, DATA_PACK, listChecksWithStatus, runChecks, waitForBotDisconnect } from './fixture.ts'

const RELEASED_PACK = readFileSync(join(import.meta.dirname, '../fixtures/format-1/datapack.zip'))

test('warns about the released data pack, and fails no check', async () => {
  const fixture = await createDoctorFixture({ version: '1.21.11', datapacks: [RELEASED_PACK] })
  const results = await runChecks(fixture, { files: { 'fortune.yml': null, 'rules.yml': { sources: [] } } })
  expect(listChecksWithStatus(results, 'failed')).toEqual([])
  expect(results.pack).toMatchObject({ status: 'warning', message: expect.stringContaining('before you upgrade') })
})

test('fails if a data pack that was in use is missing', async () => {
  const fixture = await createDoctorFixture({ datapacks: [DATA_PACK] })
  await (await fixture.connectController()).stop()
  await waitForBotDisconnect(fixture.sandbox)
  fixture.installDataPacks()
  const { pack } = await runChecks(fixture)
  expect(pack).toMatchObject({ status: 'failed', message: expect.stringContaining('was in use is missing') })
})

test('names the rules that the witness cannot see', async () => {
  const fixture = await createDoctorFixture({})
  const { pack } = await runChecks(fixture, {
    files: { 'rules.yml': { modifiers: [{ biome: 'desert', multiplier: 0 }] } },
  })
  expect(pack).toMatchObject({ status: 'warning', message: expect.stringContaining('should reduce or stop: number 1') })
})
