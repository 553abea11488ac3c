// Times each page of the web console over HTTP, and the longest stall of the controller's event loop meanwhile.
import { join } from 'node:path'
import { monitorEventLoopDelay } from 'node:perf_hooks'
import { requireConfig } from '../../src/config/load.ts'
import { SHIPPED_CONFIGS } from '../../src/config/paths.ts'
import { startController } from '../../src/controller/controller.ts'
import { startSandbox } from '../../src/sandbox/sandbox.ts'
import { loadOrCreateSecret } from '../../src/web/secret.ts'
import { serveWebConsole } from '../../src/web/server.ts'
import { createPlayers, createTempDirectory, IS_SMOKE_RUN } from './support/environment.ts'
import { generateLedger } from './support/generate-ledger.ts'
import { computeMedian, type Measurement } from './support/measurement.ts'

const [EVENT_COUNT, PLAYER_COUNT] = IS_SMOKE_RUN
  ? [1000, 50]
  : [Number(process.env.TICKETS_EVENT_COUNT ?? 10_000_000), 50_000]
const SAMPLE_COUNT = IS_SMOKE_RUN ? 1 : 11
const PAGE_PATHS = [
  '',
  'players',
  'players?q=er4',
  'players/Player7',
  'events/1',
  'deliveries',
  'rewards',
  'config',
  'odds',
]

export default async function runBenchmark(): Promise<Measurement[]> {
  await using resources = new AsyncDisposableStack()
  const directory = resources.use(createTempDirectory()).path
  const ledger = join(directory, 'ledger.db')
  generateLedger(ledger, requireConfig(SHIPPED_CONFIGS).rules, EVENT_COUNT, createPlayers(PLAYER_COUNT))
  const { port } = resources.adopt(await startSandbox({ operators: ['Dropwright'] }), async (sandbox) => {
    await sandbox.stop()
  })
  const overrides = { 'controller.yml': { server: { host: '127.0.0.1', port } } }
  const controller = startController({ configDir: SHIPPED_CONFIGS, ledger, overrides })
  resources.defer(() => controller.stop())
  await controller.settled()
  const secretFile = join(directory, 'web-secret')
  const { url } = resources.use(
    await serveWebConsole(controller, { host: '127.0.0.1', port: 0, allowedHosts: [], secretFile }),
  )
  const body = new URLSearchParams({ secret: loadOrCreateSecret(secretFile) })
  const signIn = await fetch(`${url}sign-in`, {
    method: 'POST',
    body,
    headers: { Origin: new URL(url).origin },
    redirect: 'manual',
  })
  const headers = { Cookie: signIn.headers.get('Set-Cookie')!.split(';')[0]! }
  const measurePageMs = async (path: string): Promise<number> => {
    const startTime = performance.now()
    const response = await fetch(url + path, { headers, redirect: 'error' })
    await response.arrayBuffer()
    if (!response.ok) throw new Error(`GET /${path} returned ${response.status}; expected 200`)
    return performance.now() - startTime
  }

  const loopDelay = monitorEventLoopDelay({ resolution: 1 })
  loopDelay.enable()
  const measurements: Measurement[] = []
  for (const path of PAGE_PATHS) {
    const samples: number[] = []
    while (samples.length < SAMPLE_COUNT) samples.push(await measurePageMs(path))
    measurements.push({
      name: `console page /${path}`,
      value: computeMedian(samples),
      unit: 'ms',
      atMost: 200,
    })
  }
  measurements.push({
    name: 'odds report, built in a worker thread',
    value: await measurePageMs('odds/report'),
    unit: 'ms',
  })
  loopDelay.disable()
  return [
    ...measurements,
    { name: "longest stall of the controller's event loop", value: loopDelay.max / 1e6, unit: 'ms', atMost: 50 },
  ]
}
