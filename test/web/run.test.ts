import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { createInterface } from 'node:readline'
import { text } from 'node:stream/consumers'
import { expect, onTestFinished, test } from 'vitest'
import { createControllerFixture } from '../support/controller-fixture.ts'
import { findFreePort } from '../support/find-free-port.ts'

const CLI_FILE = join(import.meta.dirname, '../../dist/cli/main.js')

function spawnController({ directory, sandbox }, port: number) {
  const settings = `server: { host: 127.0.0.1, port: ${sandbox.port} }\nweb: { port: ${port} }\n`
  writeFileSync(join(directory, 'controller.yml'), settings)
  const child = spawn(process.execPath, [CLI_FILE, 'run', '--verbose', '--config', directory])
  onTestFinished(() => void child.kill('SIGKILL'))
  return child
}

test('run serves the console on loopback with a secret that it does not log, and stops with it', async () => {
  const fixture = await createControllerFixture()
  const port = await findFreePort()
  const origin = `http://127.0.0.1:${port}`
  const child = spawnController(fixture, port)
  const lines: string[] = []
  const { promise: listening, resolve } = Promise.withResolvers<void>()
  createInterface(child.stdout).on('line', (line) => {
    lines.push(line)
    if (line.includes(origin)) resolve()
  })
  await listening

  const secret = readFileSync(join(fixture.directory, '.dropwright/web-secret'), 'utf8').trim()
  const request = { method: 'POST', body: new URLSearchParams({ secret }), headers: { Origin: origin } }
  expect((await fetch(`${origin}/sign-in`, { ...request, redirect: 'manual' })).status).toBe(303)
  child.kill('SIGTERM')
  expect(await once(child, 'close')).toEqual([0, null])
  expect(lines.join('\n')).not.toContain(secret)
})

test("run exits with the cause if the console's port is in use", async () => {
  const fixture = await createControllerFixture()
  const child = spawnController(fixture, fixture.sandbox.port)
  const [message, [exitCode]] = await Promise.all([text(child.stderr), once(child, 'exit')])
  expect(message).toMatch(/^The web console cannot be served on 127\.0\.0\.1:\d+ \(EADDRINUSE\)/)
  expect(exitCode).toBe(1)
})
