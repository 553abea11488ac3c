import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { createInterface } from 'node:readline'
import { zipSync } from 'fflate'
import { describe, expect, test, vi } from 'vitest'
import { runScenario } from '../../src/playtest/runner.ts'
import { createTempDirectory } from '../support/create-temp-directory.ts'
import { createJar } from './fake-java/create-jar.ts'

const FAKE_JAVA_HOME = join(import.meta.dirname, 'fake-java')
vi.stubEnv('JAVA_HOME', FAKE_JAVA_HOME)
vi.setConfig({ testTimeout: 180_000 })

const tempDirectory = createTempDirectory()
const player = 'Alex'
const createScenario = (steps, rest) => ({ name: 'Test', players: [player], steps, ...rest })
const IDLE_SCENARIO = createScenario([{ wait: { ticks: 1 } }], { controller: false })

function writeTempFile(name, content) {
  writeFileSync(join(tempDirectory, name), content)
  return join(tempDirectory, name)
}

const VANILLA_JAR = writeTempFile('vanilla.jar', createJar())
const PAPER_JAR = writeTempFile('paper.jar', createJar({ profile: 'paper' }))
const HANGING_JAR = writeTempFile('hanging.jar', createJar({ behavior: 'hang' }))
const PLUGIN = writeTempFile('Plugin.jar', 'plugin')

/** Reads the process ids and directories that the fake `java` logged, and expects all to be gone. */
function expectCleanedUp(log, expectedStartCount = 1) {
  const starts = [...log.matchAll(/Starting process (\d+) in (.+)/g)]
  expect(starts).toHaveLength(expectedStartCount)
  for (const [, pid, directory] of starts) {
    expect(() => process.kill(Number(pid), 0)).toThrow('ESRCH')
    expect(existsSync(directory)).toBe(false)
  }
}

describe.concurrent('on a server jar', () => {
  test('a kill and a Fortune break are paid over RCON, also after a restart', async () => {
    const steps = [
      { kill: { player, mob: 'wither' } },
      { server: 'restart' },
      { mine: { player, block: 'diamond_ore', enchantments: { fortune: 3 } } },
      { expect: { player, cards: 1 } },
      { expect: { player, item: 'diamond' } },
    ]
    const options = { serverJar: PAPER_JAR, acceptEula: true, observer: 'rcon', plugins: [PLUGIN] }
    const { failure, transcript } = await runScenario(createScenario(steps), options)
    const log = transcript.join('\n')
    expect(failure).toBeUndefined()
    expect(log).toContain('Found in plugins: Plugin.jar')
    expect(log).toContain('Found in world/datapacks: dropwright.zip')
    expect(log).not.toContain('Dropwright joined the game')
    expectCleanedUp(log, 2)
  })

  test('a crash reverts to the last save', async () => {
    const give = { run: { player, command: 'give @s apple 1' } }
    const expectApples = (count) => ({ expect: { player, item: 'apple', count } })
    const steps = [give, { server: 'save' }, give, expectApples(2), { server: 'crash' }, expectApples(1)]
    const scenario = createScenario(steps, { controller: false })
    const { failure } = await runScenario(scenario, { serverJar: VANILLA_JAR, acceptEula: true })
    expect(failure).toBeUndefined()
  })

  test('an exit during startup is reported with the log, and Fabric gets its files', async () => {
    const serverJar = writeTempFile('fabric.jar', createJar({ profile: 'fabric', behavior: 'exit' }))
    const datapacks = [writeTempFile('extra.zip', zipSync({}))]
    const options = { serverJar, acceptEula: true, plugins: [PLUGIN], datapacks }
    const { message } = await runScenario(createScenario([{ die: { player } }]), options).catch((error) => error)
    expect(message).toMatch(/^The server exited with status 3 before it was ready[^]*FAILED TO BIND TO PORT!$/)
    expect(message).toContain('Found in mods: Plugin.jar')
    expect(message).toContain('Found in world/datapacks: dropwright.zip, extra.zip')
    expectCleanedUp(message)
  })

  test('a server that never gets ready is killed after startTimeoutSeconds', async () => {
    const options = { serverJar: HANGING_JAR, acceptEula: true, startTimeoutSeconds: 5 }
    const { message } = await runScenario(IDLE_SCENARIO, options).catch((error) => error)
    expect(message).toMatch(/^The server was not ready after 5 s[^]*Done preparing level/)
    expectCleanedUp(message)
  })

  test('an abort during startup fails the scenario, and kills the server', async () => {
    const interruption = new AbortController()
    const note = (_source, line) => line.includes('Done preparing level') && interruption.abort()
    const options = { serverJar: HANGING_JAR, acceptEula: true, signal: interruption.signal, note }
    const { failure, transcript } = await runScenario(IDLE_SCENARIO, options)
    expect(failure?.found).toBe('an interruption')
    expectCleanedUp(transcript.join('\n'))
  })

  test('SIGINT during a scenario leaves no process and no temporary file', async () => {
    const steps = [{ wait: { ticks: 1 } }, { wait: { ticks: 72_000 } }]
    const file = writeTempFile('long.yml', JSON.stringify(createScenario(steps)))
    const [report, TMPDIR] = [join(tempDirectory, 'report.xml'), join(tempDirectory, 'tmp')]
    mkdirSync(TMPDIR)
    const args = ['playtest', '--server-jar', VANILLA_JAR, '--accept-eula', '--junit', report, file]
    const cli = spawn(process.execPath, [resolve('dist/cli/main.js'), ...args], {
      cwd: tempDirectory,
      env: { ...process.env, TMPDIR },
      stdio: ['ignore', 'pipe', 'inherit'],
    })
    createInterface(cli.stdout).on('line', (line) => line.includes('✓') && cli.kill('SIGINT'))
    expect(await once(cli, 'close')).toEqual([1, null])
    expect(readFileSync(report, 'utf8')).toContain('an interruption')
    expectCleanedUp(readFileSync(report, 'utf8'))
    expect(readdirSync(TMPDIR).filter((name) => name.startsWith('dropwright'))).toEqual([])
  })
})

describe('invalid input', () => {
  const runWith = (options) => runScenario(IDLE_SCENARIO, { serverJar: PAPER_JAR, acceptEula: true, ...options })

  test.for([
    ['pass --accept-eula', { acceptEula: undefined }],
    ['pass --accept-eula', { acceptEula: 'false' }],
    ['absent.jar does not exist', { serverJar: 'absent.jar' }],
    ['is not a complete jar', { serverJar: writeTempFile('half.jar', createJar().subarray(0, 200)) }],
    ['is not a complete jar', { serverJar: writeTempFile('empty.jar', '') }],
    ['has no Main-Class', { serverJar: writeTempFile('library.jar', zipSync({})) }],
    ['does not state its release', { serverJar: writeTempFile('custom.jar', createJar({ version: null })) }],
    ['is Minecraft 1.21.11, but --minecraft is 1.21.4', { version: '1.21.4' }],
    ['1.20.4 is not supported', { serverJar: undefined, download: 'paper', version: '1.20.4' }],
    ['add ViaVersion', { serverJar: writeTempFile('new.jar', createJar({ version: '26.2' })) }],
    ['--download needs a release', { serverJar: undefined, download: 'paper' }],
    ['not "forge"', { serverJar: undefined, download: 'forge' }],
    ['exactly one of', { download: 'paper' }],
    ['--plugin absent.jar does not exist', { plugins: ['absent.jar'] }],
    ['has the same name', { plugins: [PLUGIN, PLUGIN] }],
    ['loads no --plugin', { serverJar: VANILLA_JAR, plugins: [PLUGIN] }],
    ['need --server-jar', { serverJar: undefined, plugins: [PLUGIN] }],
  ])('is rejected with "%s"', async ([expectedMessage, options]) => {
    await expect(runWith(options)).rejects.toThrow(expectedMessage)
  })

  test.for([
    ['1.21.11', { JAVA_HOME: tempDirectory }, /needs Java 21 or later.*from JAVA_HOME\) was not found/],
    ['1.21.11', { FAKE_JAVA_VERSION: '1.8.0_402' }, /needs Java 21 or later.*is Java 8\./],
    ['26.1', { FAKE_JAVA_VERSION: '21.0.5' }, /needs Java 25 or later.*is Java 21\./],
  ])('Minecraft %s with %o', async ([version, environment, expectedMessage]) => {
    vi.stubEnv('JAVA_HOME', FAKE_JAVA_HOME)
    for (const [name, value] of Object.entries(environment)) vi.stubEnv(name, value)
    const serverJar = writeTempFile('versioned.jar', createJar({ version }))
    await expect(runWith({ serverJar })).rejects.toThrow(expectedMessage)
  })
})
