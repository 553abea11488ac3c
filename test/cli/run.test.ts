import { execFile, spawn } from 'node:child_process'
import { once } from 'node:events'
import { closeSync, existsSync, openSync, readFileSync, writeFileSync } from 'node:fs'
import { connect, createServer } from 'node:net'
import { join } from 'node:path'
import { createInterface } from 'node:readline'
import { promisify } from 'node:util'
import { expect, onTestFinished, test } from 'vitest'
import { createControllerFixture } from '../support/controller-fixture.ts'
import { findFreePort } from '../support/find-free-port.ts'
import { countItems } from '../support/server-fixture.ts'

const CLI_FILE = join(import.meta.dirname, '../../dist/cli/main.js')

function createCliRunner(fixture, extraSettings = '') {
  writeFileSync(
    join(fixture.directory, 'controller.yml'),
    `server: { host: 127.0.0.1, port: ${fixture.sandbox.port} }\n${extraSettings}`,
  )
  return async (...args) =>
    (await promisify(execFile)(process.execPath, [CLI_FILE, '--config', fixture.directory, ...args])).stdout
}

test('run delivers rewards from give, reloads on a file change or SIGHUP, and exits on SIGTERM', async () => {
  const fixture = await createControllerFixture()
  const runCli = createCliRunner(fixture, `health: { port: ${await findFreePort()} }`)
  const alex = fixture.sandbox.simulatePlayer('Alex')
  const child = spawn(process.execPath, [CLI_FILE, 'run', '--verbose', '--config', fixture.directory])
  onTestFinished(() => void child.kill('SIGKILL'))
  const lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]()
  const waitForLogEntry = async (pattern) => {
    for (;;) {
      const entry = JSON.parse((await lines.next()).value)
      if (pattern.test(entry.msg)) return entry
    }
  }

  const healthUrl = /http:\/\/127\.0\.0\.1:\S+healthz/.exec((await waitForLogEntry(/healthz/)).msg)[0]
  await waitForLogEntry(/^Connected/)
  expect(await (await fetch(healthUrl)).json()).toMatchObject({ healthy: true, backlog: 0 })

  expect(await runCli('give', 'alex', 'card', 'Zombie', '2', '--shiny')).toContain('Alex is owed 2 × shiny card')
  await waitForLogEntry(/reached Alex/)
  expect(countItems(alex, 'paper')).toBe(2)
  await expect(runCli('give', 'Alex', 'item', 'diamnod')).rejects.toMatchObject({
    code: 1,
    stderr: 'There is no item "diamnod". Did you mean "diamond"?\n',
  })
  expect(JSON.parse(await runCli('ledger', '--player', 'Alex', '--json'))).toMatchObject({
    history: [{ player: 'Alex', subject: 'gift' }],
    pending: { total: 0 },
  })
  expect(await runCli('give', 'Alex', '--coins', '250')).toContain('Alex is owed 250 coins')
  await expect(runCli('give', 'Alex', 'item')).rejects.toMatchObject({ stderr: expect.stringContaining('or --coins') })

  const chancesFile = join(fixture.directory, 'trading-cards/settings/chances.yml')
  const validText = readFileSync(chancesFile, 'utf8')
  writeFileSync(chancesFile, validText.replace(/^boss-chance: .*/m, 'boss-chance: often'))
  expect(await waitForLogEntry(/last good one/)).toMatchObject({
    level: 'error',
    msg: expect.stringMatching(/chances\.yml:\d+/),
  })
  alex.kill('wither')
  await waitForLogEntry(/reached Alex/)
  expect(countItems(alex, 'paper')).toBe(3)
  expect(await runCli('ledger')).toContain('kill wither')

  writeFileSync(chancesFile, validText)
  await waitForLogEntry(/^Reloaded/)
  child.kill('SIGHUP')
  await waitForLogEntry(/^Reloaded/)

  fixture.sandbox.on('command', (line) => line.includes('run give') && child.kill('SIGTERM'))
  const closed = once(child, 'close')
  alex.kill('wither')
  await waitForLogEntry(/^Stopping/)
  child.kill('SIGTERM')
  expect(await closed).toEqual([0, null])
  expect(countItems(alex, 'paper')).toBe(4)
  expect(await runCli('ledger')).toContain('Nothing is pending.')
})

test.skipIf(!existsSync('/dev/full'))(
  'run works with its log on a full disk, and exits despite a silent server and a stalled health client',
  async () => {
    const fixture = await createControllerFixture()
    const silentServer = createServer((socket) => socket.on('error', () => {}))
    await once(silentServer.listen(0, '127.0.0.1'), 'listening')
    const port = await findFreePort()
    writeFileSync(
      join(fixture.directory, 'controller.yml'),
      `server: { host: 127.0.0.1, port: ${silentServer.address().port} }\nhealth: { port: ${port} }`,
    )
    const logDescriptor = openSync('/dev/full', 'w')
    // Left open, the ping's socket would hold the process for over 30 s.
    const options = { stdio: ['ignore', logDescriptor, logDescriptor], timeout: 25_000, killSignal: 'SIGKILL' }
    const child = spawn(process.execPath, [CLI_FILE, 'run', '--config', fixture.directory], options)
    onTestFinished(() => {
      child.kill('SIGKILL')
      closeSync(logDescriptor)
      silentServer.close()
    })

    // The first ping can come before /healthz is served.
    const [firstSocket] = await once(silentServer, 'connection')
    await once(firstSocket, 'data')
    firstSocket.resetAndDestroy()
    await once(silentServer, 'connection')
    const client = connect(port, '127.0.0.1').on('error', () => {})
    client.write('GET /healthz HTTP/1.1\r\nHost: localhost\r\n\r\nGET /hea')
    expect(String(await once(client, 'data'))).toContain('503')
    child.kill('SIGTERM')
    expect(await once(child, 'close')).toEqual([0, null])
  },
)

test('run exits with status 1 on an invalid config', async () => {
  const fixture = await createControllerFixture()
  const runCli = createCliRunner(fixture, 'observer: witnes')
  await expect(runCli('run')).rejects.toMatchObject({
    code: 1,
    stdout: expect.stringMatching(/^\{"level":"error".*Did you mean.*\}\n$/),
    stderr: expect.stringContaining('Did you mean'),
  })
})
