import { statSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, onTestFinished, test, vi } from 'vitest'
import {
  FAILURE_WINDOW_MS,
  MAX_FAILURES,
  MAX_FAILURES_PER_ADDRESS,
  SESSION_LIFETIME_MS,
} from '../../src/web/authentication.ts'
import { MAX_BODY_BYTES } from '../../src/web/guards.ts'
import { loadOrCreateSecret } from '../../src/web/secret.ts'
import { createTempDirectory } from '../support/create-temp-directory.ts'
import { RecordingLog } from '../support/recording-log.ts'
import { ConsoleClient, SECRET } from './fixture.ts'

const directory = createTempDirectory()

/** The controller is a stub, because /odds, the only page that these tests render, reads nothing from it. */
function createClient(allowedHosts?: string[]) {
  const log = new RecordingLog()
  return { log, client: new ConsoleClient({ controller: { context: { log } } }, allowedHosts) }
}

function advanceClock(milliseconds: number) {
  vi.setSystemTime(Date.now() + milliseconds)
  onTestFinished(() => void vi.useRealTimers())
}

test('every route but the sign-in page and the assets needs a session', async () => {
  const { client } = createClient()
  const routes = client.routes.filter(({ method, path }) => method !== 'ALL' && !/^\/(sign-in|console\.)/.test(path))
  expect(routes.length).toBeGreaterThan(10)
  for (const cookie of ['', 'dropwright-session-default=forged']) {
    client.cookie = cookie
    for (const { method, path } of routes) {
      const response = await (method === 'POST' ? client.post(path) : client.request(path))
      expect([path, response.headers.get('Location')]).toEqual([path, '/sign-in'])
    }
  }
})

test.for(['sign-out', 'expiry'])('a session ends on %s', async (cause) => {
  const { client } = createClient()
  expect((await client.signIn()).headers.get('Set-Cookie')).toMatch(/HttpOnly; SameSite=Strict/)
  const { status, headers } = await client.request('/odds')
  expect([status, headers.get('Cache-Control')]).toEqual([200, 'no-store'])
  expect(headers.get('Content-Security-Policy')).toContain("default-src 'none'")
  if (cause === 'sign-out') await client.post('/sign-out')
  else advanceClock(SESSION_LIFETIME_MS)
  expect((await client.request('/odds')).status).toBe(303)
})

test('failed sign-ins block their address for a while, and no input is logged', async () => {
  const { client, log } = createClient()
  const responses = await Promise.all(
    Array.from({ length: 8 }, () => client.post('/sign-in', { secret: `${SECRET}?` })),
  )
  expect(responses.filter(({ status }) => status === 401)).toHaveLength(MAX_FAILURES_PER_ADDRESS)
  expect((await client.post('/sign-in', { secret: SECRET })).status).toBe(429)
  expect((await client.post('/sign-in', { secret: SECRET }, { address: '127.0.0.2' })).status).toBe(303)
  advanceClock(FAILURE_WINDOW_MS)
  expect((await client.signIn()).status).toBe(303)
  expect(log.getLines('warn')).toHaveLength(MAX_FAILURES_PER_ADDRESS)
  expect(log.text).not.toContain(SECRET)
})

test('failed sign-ins from many addresses are limited in total', async () => {
  const { client } = createClient()
  for (let index = 0; index < MAX_FAILURES; index++)
    expect((await client.post('/sign-in', {}, { address: `127.0.1.${index}` })).status).toBe(401)
  expect((await client.post('/sign-in')).status).toBe(429)
})

test.for([
  [{}, 403],
  [{ Origin: 'null' }, 403],
  [{ Origin: 'http://other.example', 'Sec-Fetch-Site': 'cross-site' }, 403],
  [{ Origin: 'http://localhost:8123', 'Sec-Fetch-Site': 'same-site' }, 403],
  [{ Origin: 'http://other.example', 'Content-Type': 'application/json' }, 415],
])('a form with the headers %j is refused', async ([headers, status]) => {
  const { client } = createClient()
  await client.signIn()
  expect((await client.post('/sign-out', {}, { headers })).status).toBe(status)
  expect((await client.request('/odds')).status).toBe(200)
})

test('behind an HTTPS proxy, the cookie is Secure', async () => {
  const { client } = createClient(['console.example'])
  const headers = { Origin: 'https://console.example', 'Sec-Fetch-Site': 'same-origin' }
  const response = await client.post('http://console.example/sign-in', { secret: SECRET }, { headers })
  expect(response.headers.get('Set-Cookie')).toContain('Secure')
})

test.for([
  ['localhost:9', 200],
  ['[::1]', 200],
  ['console.example', 200],
  ['other.example', 421],
  ['localhost.other.example', 421],
])('the host %s gets status %i', async ([host, status]) => {
  const { client } = createClient(['Console.Example'])
  expect((await client.request(`http://${host}/sign-in`)).status).toBe(status)
})

test('an oversized body is refused', async () => {
  const response = await createClient().client.post('/sign-in', { secret: 'x'.repeat(MAX_BODY_BYTES) })
  expect(response.status).toBe(413)
})

test('the secret file is created once and private, and a short secret is refused without being quoted', () => {
  const file = join(directory, 'state/web-secret')
  const secret = loadOrCreateSecret(file)
  expect([secret.length, loadOrCreateSecret(file), statSync(file).mode & 0o777]).toEqual([32, secret, 0o600])
  writeFileSync(file, 'hunter2')
  expect(() => loadOrCreateSecret(file)).toThrow(/^(?!.*hunter2).*16 to 256 ASCII characters/)
})
