import { hash } from 'node:crypto'
import { once } from 'node:events'
import { existsSync, mkdtempSync, readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { createServer } from 'node:http'
import { basename, join } from 'node:path'
import { afterAll, beforeEach, expect, test, vi } from 'vitest'
import { downloadJar, getCacheDirectory } from '../../src/playtest/jar/download-jar.ts'
import { prepareJar } from '../../src/playtest/jar/prepare-jar.ts'
import { runSuite } from '../../src/playtest/run-suite.ts'
import { createTempDirectory } from '../support/create-temp-directory.ts'
import { createJar } from './fake-java/create-jar.ts'

const VERSION = '1.21.11'
const JAR = Buffer.from(createJar({ version: VERSION }))
const HALF_JAR = JAR.subarray(0, JAR.length / 2)
const PAPER_BUILDS_PATH = `/v3/projects/paper/versions/${VERSION}/builds`
const JAR_PATHS = {
  paper: '/objects/paper-99.jar',
  vanilla: '/objects/server.jar',
  fabric: `/v2/versions/loader/${VERSION}/0.18.4/1.1.0/server/jar`,
}
const SOFTWARE = Object.keys(JAR_PATHS)

const tempDirectory = createTempDirectory()
/** By path: a Buffer, a JSON document or a request handler. */
let routes
let requests

const api = createServer((request, response) => {
  requests.push({ path: request.url, userAgent: request.headers['user-agent'] })
  const route = routes[request.url]
  if (typeof route === 'function') route(response)
  else if (route === undefined) response.writeHead(404).end('{"ok":false}')
  else response.end(Buffer.isBuffer(route) ? route : JSON.stringify(route))
})
await once(api.listen(0, '127.0.0.1'), 'listening')
const baseUrl = `http://127.0.0.1:${api.address().port}`
afterAll(() => void api.close())

function createPaperBuild(id, channel) {
  const server = { url: `${baseUrl}/objects/paper-${id}.jar`, checksums: { sha256: hash('sha256', JAR) } }
  return { id, channel, downloads: { 'server:default': server } }
}

const listCachedFiles = () => (existsSync(getCacheDirectory()) ? readdirSync(getCacheDirectory()) : [])
const countRequests = (path) => requests.filter((request) => request.path === path).length

beforeEach(() => {
  vi.stubEnv('DROPWRIGHT_DOWNLOAD_URL', baseUrl)
  vi.stubEnv('XDG_CACHE_HOME', mkdtempSync(join(tempDirectory, 'cache-')))
  vi.stubEnv('JAVA_HOME', join(import.meta.dirname, 'fake-java'))
  requests = []
  routes = {
    [PAPER_BUILDS_PATH]: [
      createPaperBuild(100, 'BETA'),
      createPaperBuild(98, 'STABLE'),
      createPaperBuild(99, 'STABLE'),
    ],
    '/mc/game/version_manifest_v2.json': {
      versions: ['26.1', VERSION].map((id) => ({ id, url: `${baseUrl}/v1/packages/${id}.json` })),
    },
    [`/v1/packages/${VERSION}.json`]: {
      downloads: { server: { url: baseUrl + JAR_PATHS.vanilla, sha1: hash('sha1', JAR) } },
    },
    [`/v2/versions/loader/${VERSION}`]: [
      { loader: { version: '0.19.0-beta.1', stable: false } },
      { loader: { version: '0.18.4', stable: true } },
    ],
    '/v2/versions/installer': [{ version: '1.1.0', stable: true }],
    ...Object.fromEntries(Object.values(JAR_PATHS).map((path) => [path, JAR])),
  }
})

test.for([
  ['paper', 'paper-1.21.11-99.jar'],
  ['vanilla', 'vanilla-1.21.11.jar'],
  ['fabric', 'fabric-1.21.11-0.18.4-1.1.0.jar'],
])('downloads the newest stable %s build once', async ([software, fileName]) => {
  const file = await downloadJar(software, VERSION)
  expect(basename(file)).toBe(fileName)
  expect(readFileSync(file)).toEqual(JAR)
  expect(await downloadJar(software, VERSION)).toBe(file)
  expect(countRequests(JAR_PATHS[software])).toBe(1)
  expect(listCachedFiles()).toEqual([fileName])
})

test.for(SOFTWARE)('replaces a truncated %s jar in the cache', async (software) => {
  writeFileSync(await downloadJar(software, VERSION), HALF_JAR)
  expect(readFileSync(await downloadJar(software, VERSION))).toEqual(JAR)
})

test.for(SOFTWARE)('rejects a release that %s does not list', async (software) => {
  await expect(downloadJar(software, '1.21.2')).rejects.toThrow(`no stable ${software} build for Minecraft 1.21.2`)
})

test.for(['paper', 'vanilla'])('discards a %s jar whose hash differs', async (software) => {
  routes[JAR_PATHS[software]] = Buffer.from(createJar({ behavior: 'exit' }))
  await expect(downloadJar(software, VERSION)).rejects.toMatchObject({ code: 'bad-checksum' })
  expect(listCachedFiles()).toEqual([])
})

test('discards a truncated Fabric jar, although Fabric publishes no hash', async () => {
  routes[JAR_PATHS.fabric] = HALF_JAR
  await expect(downloadJar('fabric', VERSION)).rejects.toThrow('is not a complete jar')
  expect(listCachedFiles()).toEqual([])
})

test('caches nothing if the connection closes during the download', async () => {
  routes[JAR_PATHS.paper] = (response) =>
    response.writeHead(200, { 'content-length': JAR.length }).write(HALF_JAR, () => response.destroy())
  await expect(downloadJar('paper', VERSION)).rejects.toThrow(`download of ${baseUrl}${JAR_PATHS.paper} failed`)
  expect(listCachedFiles()).toEqual([])
})

test('an abort signal ends a stalled download', async () => {
  const interruption = new AbortController()
  routes[JAR_PATHS.paper] = (response) => response.write(HALF_JAR, () => interruption.abort())
  await expect(downloadJar('paper', VERSION, interruption.signal)).rejects.toThrow('aborted')
  expect(listCachedFiles()).toEqual([])
})

test.for([
  ['HTTP status 503', (response) => response.writeHead(503).end()],
  ['not valid JSON', Buffer.from('<html>')],
  ['unexpected JSON', { builds: [] }],
])('reports an API response with %s', async ([expectedMessage, route]) => {
  routes[PAPER_BUILDS_PATH] = route
  await expect(downloadJar('paper', VERSION)).rejects.toMatchObject({
    code: 'download-failed',
    message: expect.stringContaining(expectedMessage),
  })
})

test('names the project and the contact in the User-Agent header', async () => {
  vi.stubEnv('DROPWRIGHT_DOWNLOAD_CONTACT', 'operator@example.org')
  await downloadJar('paper', VERSION)
  const expected = expect.stringMatching(/^dropwright\/[\d.]+ \(operator@example\.org\)$/)
  expect(requests.map(({ userAgent }) => userAgent)).toEqual([expected, expected])
})

test.for(['plugins', 'datapacks'])('a missing file in %s is reported before any request', async (option) => {
  const options = { download: 'paper', version: VERSION, acceptEula: true, [option]: ['absent.zip'] }
  await expect(prepareJar(options)).rejects.toThrow('absent.zip does not exist')
  expect(requests).toEqual([])
})

test('a suite downloads only after the EULA is accepted, and runs on that jar', async () => {
  const file = join(tempDirectory, 'scenario.yml')
  writeFileSync(file, 'name: Wait\nplayers: [Alex]\ncontroller: false\nsteps: [{ wait: { ticks: 1 } }]\n')
  const options = { download: 'paper', version: VERSION }
  await expect(runSuite([file], options, () => {})).rejects.toThrow('--accept-eula')
  expect(requests).toEqual([])

  const { scenarios } = await runSuite([file], { ...options, acceptEula: true }, () => {})
  expect(scenarios).toMatchObject([{ passed: true }])
  expect(requests.map(({ path }) => path)).toEqual([PAPER_BUILDS_PATH, JAR_PATHS.paper])
})
