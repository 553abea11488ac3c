import { copyFileSync, mkdtempDisposableSync, readFileSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { stringify } from 'yaml'
import { audit } from '../../src/audit/audit.ts'
import { requireConfig } from '../../src/config/load.ts'
import { buildDataPack } from '../../src/datapack/build-data-pack.ts'
import { Ledger } from '../../src/ledger/ledger.ts'
import { createControllerFixture } from '../support/controller-fixture.ts'
import { countItems } from '../support/server-fixture.ts'

const FIXTURE_DIRECTORY = join(import.meta.dirname, '../fixtures/format-1')
const VERSION = '1.21.11'
const CONFIG_FILES = {
  'trading-cards/settings/chances.yml': { 'hostile-chance': 100_000, common: { hostile: 1 } },
  // A released controller.yml has no `items-in-hand`.
  'controller.yml': {},
  'rules.yml': { sources: [] },
  'fortune.yml': { blocks: { diamond_ore: [{ item: 'emerald' }] } },
}

test.each([
  ['the released pack', () => readFileSync(join(FIXTURE_DIRECTORY, 'datapack.zip'))],
  ['a regenerated pack', (rules) => buildDataPack(rules, VERSION)],
])('a released ledger, queue and watermarks pay each reward once with %s', async (_, getPack) => {
  const fixture = await createControllerFixture({ version: VERSION })
  for (const [file, content] of Object.entries(CONFIG_FILES))
    writeFileSync(join(fixture.directory, file), stringify(content))
  copyFileSync(join(FIXTURE_DIRECTORY, 'ledger.sqlite'), fixture.ledgerFile)
  const { sandbox } = fixture
  const players = ['Alex', 'Sam'].map((name) => sandbox.simulatePlayer(name))
  for (const line of readFileSync(join(FIXTURE_DIRECTORY, 'world.mcfunction'), 'utf8').trim().split('\n').slice(1))
    sandbox.console(line)
  fixture.installDataPacks(getPack(requireConfig(fixture.directory).rules))
  await sandbox.ticks(2)

  const controller = await fixture.connectController()
  await fixture.waitUntilIdle(controller)

  const [alex, sam] = players
  expect(['paper', 'emerald', 'cake'].map((id) => countItems(alex, id))).toEqual([5, 2, 1])
  expect(['apple', 'bread'].map((id) => countItems(sam, id))).toEqual([1, 2])
  expect(controller.health()).toMatchObject({ observer: 'datapack', backlog: 0, uncertain: 0 })
  expect(audit(controller.ledger)).toMatchObject({ passed: true, events: 11 })
})

test.each(['read', 'write', 'own'])(
  'a released ledger opens with all its data with %s access, and passes the audit',
  (access) => {
    using directory = mkdtempDisposableSync(join(tmpdir(), 'dropwright-'))
    const file = join(directory.path, 'ledger.sqlite')
    copyFileSync(join(FIXTURE_DIRECTORY, 'ledger.sqlite'), file)
    using ledger = Ledger.open(file, { access })

    expect(audit(ledger)).toMatchObject({ passed: true, events: 8 })
    const { uuid } = ledger.players.require('Sam')
    expect(ledger.unopened.list(uuid)).toEqual([
      { kind: 'lucky', id: 'common', count: 1 },
      { kind: 'pack', id: 'starter-pack', count: 1 },
    ])
    expect(ledger.unopened.getActiveDrop(uuid)).toMatchObject({ start: 'common', taps: 1 })
  },
)
