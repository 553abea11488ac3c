import { execFile } from 'node:child_process'
import { once } from 'node:events'
import { writeFileSync } from 'node:fs'
import { connect, createServer } from 'node:net'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { createDoctorFixture, waitForBotDisconnect } from '../doctor/fixture.ts'
import { BOT_NAME } from '../support/server-fixture.ts'

test('doctor prints fixes or JSON, and exits even if the server never closes the connection', async () => {
  const fixture = await createDoctorFixture({ operators: [] })
  const relay = createServer({ allowHalfOpen: true }, (client) => {
    const server = connect(fixture.sandbox.port, '127.0.0.1')
    for (const socket of [client, server]) socket.on('error', () => server.destroy())
    client.pipe(server).pipe(client, { end: false })
    client.unref()
  }).listen(0, '127.0.0.1')
  await once(relay, 'listening')
  onTestFinished(() => void relay.close())
  writeFileSync(join(fixture.directory, 'controller.yml'), `server: { host: 127.0.0.1, port: ${relay.address().port} }`)
  const runDoctorCli = async (...flags) => {
    const args = ['dist/cli/main.js', 'doctor', '--config', fixture.directory, ...flags]
    const result = await new Promise((resolve) => {
      // Left open, the ping's socket would hold the process for 30 s.
      execFile(process.execPath, args, { timeout: 25_000, killSignal: 'SIGKILL' }, (error, stdout) =>
        resolve([error ? error.code : 0, stdout]),
      )
    })
    await waitForBotDisconnect(fixture.sandbox)
    return result
  }
  expect(await runDoctorCli()).toEqual([1, expect.stringMatching(/^failed +operator .*\n +Fix: Run "op Dropwright"/)])
  fixture.sandbox.console(`op ${BOT_NAME}`)
  const [exitCode, json] = await runDoctorCli('--json')
  expect(exitCode).toBe(0)
  expect(JSON.parse(json)).toMatchObject({
    passed: true,
    checks: expect.arrayContaining([expect.objectContaining({ check: 'round-trip', status: 'ok' })]),
  })
})
