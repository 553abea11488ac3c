import { spawnSync } from 'node:child_process'
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { afterAll, expect, test } from 'vitest'
import { audit } from '../../src/audit/audit.ts'
import { parseTime, createIntegerParser } from '../../src/cli/option-values.ts'
import { SHIPPED_CONFIGS } from '../../src/config/paths.ts'
import { Ledger } from '../../src/ledger/ledger.ts'
import { recordRounds, createPopulatedLedger } from '../audit/ledger-fixture.ts'
import { closeTo } from '../engine/close-to.ts'

const CLI = join(import.meta.dirname, '../../dist/cli/main.js')
const cwd = mkdtempSync(join(tmpdir(), 'dropwright-'))
cpSync(SHIPPED_CONFIGS, join(cwd, 'configs'), { recursive: true })
afterAll(() => rmSync(cwd, { recursive: true }))

function runCli(commandLine: string) {
  return spawnSync(process.execPath, [CLI, ...commandLine.split(' ')], { cwd, encoding: 'utf8' })
}

const runCliJson = (commandLine: string) => JSON.parse(runCli(`${commandLine} --json`).stdout)

test('odds shows percentages, "1 in N", weights and bars, or JSON', () => {
  expect(runCli('odds kill Minecraft:Zombie').stdout).toMatch(/common +16\.53% +1 in 6\.05 +weight 100,000 +█/)
  expect(runCliJson('odds break diamond_ore --fortune 3').tables).toEqual({
    diamond: closeTo({ 1: 0.4, 2: 0.2, 3: 0.2, 4: 0.2 }),
  })
})

test('odds leads with every route, and takes the conditions of modifiers and a rate', () => {
  expect(runCli('odds kill zombie').stdout).toMatch(/^kill zombie \(group: hostile\)\n[^]*?legendary +1 in 37,171/)
  const { subject, expected, perHour } = runCliJson('odds kill zombie --looting 3 --dimension the_nether --per-hour 10')
  expect(subject).toBe('kill zombie --looting 3 --dimension minecraft:the_nether')
  expect(perHour.cards.rare).toBe(10 * expected.cards.rare)
  expect(runCliJson('odds fish').subject).toBe('fish')
  expect(runCli('odds lucky common --rank vip').status).toBe(2)
})

test('a bad id fails with a suggestion, and wrong usage with status 2', () => {
  expect(runCli('odds kill zombi')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('Did you mean "zombie"?'),
  })
  expect(runCli('simulate kill zombie --fortune 3').status).toBe(2)
})

test('odds --check passes on its own baseline, and lists the odds that an edit changed', () => {
  writeFileSync(join(cwd, 'odds.json'), runCli('odds --all --json').stdout)
  expect(runCli('odds --check odds.json').status).toBe(0)
  cpSync(SHIPPED_CONFIGS, join(cwd, 'edited'), { recursive: true })
  const chances = join(cwd, 'edited/trading-cards/settings/chances.yml')
  writeFileSync(chances, readFileSync(chances, 'utf8').replace(/^hostile-chance: \d+/m, 'hostile-chance: 21000'))
  expect(runCli('odds --check odds.json --config edited')).toMatchObject({
    status: 1,
    stdout: expect.stringMatching(/kill hostile: rarity .*\n +common +16\.53% +-> +17\.35% +moved \+5%/),
  })
})

test('odds --check refuses a baseline of release 0.1.0, and prints the command that renews it', () => {
  cpSync(join(import.meta.dirname, '../fixtures/format-1/odds.json'), join(cwd, 'old.json'))
  expect(runCli('odds --check old.json')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('`dropwright odds --all --json > old.json`'),
  })
})

test('odds rejects an empty --against and an invalid --tolerance', () => {
  expect(runCli('odds --against=').status).toBe(1)
  expect(runCli('odds kill zombie --tolerance 5%').status).toBe(2)
  expect(runCli('odds --check odds.json --tolerance 5').stderr).toContain('percentage')
})

test('odds rejects a modifier option without a subject, and names the tables of a chest group', () => {
  expect(runCli('odds --all --rank vip')).toMatchObject({ status: 2, stderr: expect.stringContaining('a subject') })
  expect(runCli('odds chest village').stderr).toContain('village/village_armorer')
})

test('simulate gives the same counts on any number of threads', () => {
  const [singleThreaded, multiThreaded] = [1, 3].map((threads) =>
    runCliJson(`simulate kill zombie --trials 3e7 --seed 7 --threads ${threads}`),
  )
  expect(multiThreaded).toMatchObject({
    trials: 3e7,
    passed: true,
    tables: singleThreaded.tables,
    sources: singleThreaded.sources,
  })
})

test('audit reads a ledger in the middle of a write, exports CSV, and fails on a changed row', () => {
  const { ledger, rewardService } = createPopulatedLedger(5, join(cwd, 'ledger.db'))
  ledger.transaction(() => {
    recordRounds({ ledger, rewardService }, 1)
    expect(runCliJson('audit kill --ledger ledger.db --player alex --csv rates.csv')).toMatchObject({
      passed: true,
      events: 5,
    })
  })
  expect(readFileSync(join(cwd, 'rates.csv'), 'utf8')).toContain('1,kill boss,rarity,rare,5,')
  ledger.sql.run(`UPDATE events SET outcome = '{"rewards":[]}' WHERE id = 1`)
  expect(runCli('audit --ledger ledger.db')).toMatchObject({
    status: 1,
    stdout: expect.stringContaining('event 1: it records'),
  })
  expect(runCli('report --ledger ledger.db --out new/report.html')).toMatchObject({
    status: 1,
    stdout: expect.stringContaining('Wrote new/report.html. The ledger FAILS'),
  })
  for (const file of ['./ledger.db', 'ledger.db-wal'])
    expect(runCli(`audit --ledger ledger.db --csv ${file}`).stderr).toContain('is part of the ledger')
  ledger.close()
})

test('audit finds the ledger although another config file is broken', () => {
  mkdirSync(join(cwd, 'broken'))
  writeFileSync(join(cwd, 'broken/controller.yml'), 'ledger: kept.db')
  writeFileSync(join(cwd, 'broken/fortune.yml'), 'blocks: [')
  createPopulatedLedger(1, join(cwd, 'broken/kept.db')).ledger.close()
  expect(runCliJson('audit --config broken')).toMatchObject({ passed: true, events: 10 })
})

test('audit reads one snapshot, and ignores commits made while it runs', () => {
  const file = join(cwd, 'busy.db')
  const fixture = createPopulatedLedger(2, file)
  const reader = Ledger.open(file, { access: 'read' })
  const onRoll = ({ id }: { id: number }) => id === 1 && recordRounds(fixture, 3)
  expect(audit(reader, { onRoll })).toMatchObject({ passed: true, events: 20 })
  expect(audit(reader)).toMatchObject({ passed: true, events: 50 })
  reader.close()
  fixture.ledger.close()
})

test('audit rejects a filter that cannot match any event', () => {
  createPopulatedLedger(1, join(cwd, 'filtered.db')).ledger.close()
  const runAudit = (filter: string) => runCli(`audit ${filter} --ledger filtered.db`)
  expect(runAudit('pack startr')).toMatchObject({ status: 1, stderr: expect.stringContaining('"starter"?') })
  expect(runAudit('--since 1d --until 7d').status).toBe(2)
  expect(runAudit('kill creeper').status).toBe(0)
})

test('numbers and times are parsed in their common notations', () => {
  expect(['1,000,000', '1_000_000', '1e6'].map(createIntegerParser(1, 1e9))).toEqual([1e6, 1e6, 1e6])
  for (const input of ['1,5', '', '-1', '0', '2.5'])
    expect(() => createIntegerParser(1, 99)(input)).toThrow('whole number')
  expect(['2026-03-01', '2026-03-01 00:00', '2026-02-28T24:00', '2026-03-01T01:00+01:00'].map(parseTime)).toEqual(
    Array(4).fill(Date.UTC(2026, 2)),
  )
  for (const input of ['2026-02-31', '2026-03-01T18', '03/01/2026', '5'])
    expect(() => parseTime(input)).toThrow('Use a date')
})
