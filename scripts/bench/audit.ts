// The ledger of ten million events uses about 4 GB in the temporary directory, and takes minutes to generate.
import { spawnSync } from 'node:child_process'
import { join } from 'node:path'
import { requireConfig } from '../../src/config/load.ts'
import { SHIPPED_CONFIGS } from '../../src/config/paths.ts'
import { CLI_PATH, createTempDirectory, IS_SMOKE_RUN } from './support/environment.ts'
import { generateLedger } from './support/generate-ledger.ts'
import type { Measurement } from './support/measurement.ts'

const EVENT_COUNT = IS_SMOKE_RUN ? 200 : 1e6
const PRINT_PEAK_MEMORY = "data:text/javascript,process.on('exit', () => console.error(process.resourceUsage().maxRSS))"

function measureAudit(eventCount: number): { seconds: number; megabytes: number } {
  using directory = createTempDirectory()
  const file = join(directory.path, 'ledger.db')
  generateLedger(file, requireConfig(SHIPPED_CONFIGS).rules, eventCount)
  const args = ['--import', PRINT_PEAK_MEMORY, CLI_PATH, 'audit', '--ledger', file, '--json']
  const start = performance.now()
  const { status, stdout, stderr } = spawnSync(process.execPath, args, { encoding: 'utf8' })
  const seconds = (performance.now() - start) / 1000
  if (status !== 0 || JSON.parse(stdout).events !== eventCount)
    throw new Error(`The audit of ${eventCount} events failed with status ${status}: ${stdout}${stderr}`)
  return { seconds, megabytes: Number(stderr) / 1024 }
}

export default async function runBenchmark(): Promise<Measurement[]> {
  const [small, large] = [measureAudit(EVENT_COUNT), measureAudit(10 * EVENT_COUNT)]
  return [
    { name: 'audit of one million events', value: small.seconds, unit: 's', atMost: 10 },
    { name: 'peak memory, one million events', value: small.megabytes, unit: 'MB', atMost: 300 },
    {
      name: 'audit time, ten million / one million events',
      value: large.seconds / small.seconds,
      unit: '×',
      atMost: 12,
    },
    { name: 'peak memory, ten million events', value: large.megabytes, unit: 'MB', atMost: 300 },
  ]
}
