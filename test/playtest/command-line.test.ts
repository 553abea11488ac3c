import { execFile } from 'node:child_process'
import { existsSync, readFileSync, writeFileSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { DOMParser } from 'linkedom'
import { describe, test, vi } from 'vitest'
import { createTempDirectory } from '../support/create-temp-directory.ts'

vi.setConfig({ testTimeout: 180_000 })

const cwd = createTempDirectory()

function runCli(...args: string[]): Promise<{ status: unknown; stdout: string }> {
  return new Promise((resolvePromise) => {
    execFile(process.execPath, [resolve('dist/cli/main.js'), ...args], { cwd }, (error, stdout) =>
      resolvePromise({ status: error?.code ?? 0, stdout }),
    )
  })
}

function writeScenario(file: string, name: string, step: string): string {
  writeFileSync(join(cwd, file), `name: ${name}\nplayers: [Alex]\nseed: 5\nsteps:\n  - ${step}\n`)
  return file
}

describe.concurrent('the command line', () => {
  test('demo ends with every reward in the ledger present in an inventory', async ({ expect }) => {
    const { status, stdout } = await runCli('demo', '--json', '--seed', '1')
    const { kills, breaks, owed, received } = JSON.parse(stdout)
    expect({ status, kills, breaks, received }).toEqual({ status: 0, kills: 42, breaks: 9, received: owed })
    expect(owed).toBeGreaterThan(breaks)
  })

  test('playtest reports a failure by line, with a transcript and JUnit XML', async ({ expect }) => {
    const passingFile = writeScenario('good.yml', 'Good', 'expect: { player: Alex, cards: 0 }')
    const failingFile = writeScenario('bad.yml', `'Tom & "<Jerry>"'`, 'expect: { player: Alex, cards: 2 }')
    const { status, stdout } = await runCli('playtest', passingFile, failingFile, '--junit', 'out/results.xml')
    expect(status).toBe(1)
    expect(stdout).toContain(
      [
        '  ✗ bad.yml:5  - expect: { player: Alex, cards: 2 }',
        '    expected  Alex to have 2 × card',
        '    found     0 (inventory: nothing)',
        '    seed      5',
      ].join('\n'),
    )
    expect(stdout).toMatch(/Transcript[^]*Alex joined the game[^]*Scenarios: 1 failed, 1 passed/)
    expect(stdout).not.toContain('left the game')

    const report = new DOMParser().parseFromString(readFileSync(join(cwd, 'out/results.xml'), 'utf8'), 'text/xml')
    const cases = [...report.querySelectorAll('testcase')]
    expect(cases.map((testCase) => testCase.querySelectorAll('failure').length)).toEqual([0, 1])
    expect(readFileSync(join(cwd, 'out/results.xml'), 'utf8')).toContain('name="Tom &#38; &#34;&#60;Jerry&#62;&#34;"')
    expect(report.querySelector('testsuite')?.getAttribute('failures')).toBe('1')
  })

  test('playtest runs no scenario if a file is invalid, and deletes the old report', async ({ expect }) => {
    const validFile = writeScenario('fine.yml', 'Fine', 'die: { player: Alex }')
    const invalidFile = writeScenario('typo.yml', 'Typo', 'kill: { player: Alex, mob: zombi }')
    writeFileSync(join(cwd, 'old.xml'), '<testsuites failures="0"/>')
    const { status, stdout } = await runCli(
      'playtest',
      '--json',
      '--junit=old.xml',
      validFile,
      invalidFile,
      'absent.yml',
    )
    expect(status).toBe(1)
    expect(existsSync(join(cwd, 'old.xml'))).toBe(false)
    expect(JSON.parse(stdout)).toMatchObject({
      passed: false,
      scenarios: [],
      diagnostics: [{ file: 'typo.yml', line: 5, code: 'unknown-mob' }, { file: 'absent.yml' }],
    })
  })

  test('playtest does not write its report over the ledger', async ({ expect }) => {
    writeFileSync(join(cwd, 'kept.db'), 'rolls')
    expect((await runCli('playtest', '--junit=kept.db', '--ledger=kept.db', 'any.yml')).status).toBe(1)
    expect(readFileSync(join(cwd, 'kept.db'), 'utf8')).toBe('rolls')
  })

  test.for(['--server=127.0.0.1:port', '--junit=first.yml'])('%s is wrong usage', async (flag, { expect }) => {
    expect((await runCli('playtest', flag, 'any.yml')).status).toBe(2)
  })
})
