// Compares the CPU and memory use of `dropwright run` and a stock mineflayer bot that receive the same packets.
import { type ChildProcess, spawn } from 'node:child_process'
import { once } from 'node:events'
import { cpSync } from 'node:fs'
import { SHIPPED_CONFIGS } from '../../src/config/paths.ts'
import { startSandbox } from '../../src/sandbox/sandbox.ts'
import { writeConfigFile } from '../faults/config.ts'
import { CLI_PATH, createTempDirectory, IS_SMOKE_RUN, PROJECT_DIRECTORY } from './support/environment.ts'
import type { Measurement } from './support/measurement.ts'

const WARM_UP_TICKS = IS_SMOKE_RUN ? 10 : 200
const MEASURED_TICKS = IS_SMOKE_RUN ? 20 : 400
const USAGE_REPORTER = `data:text/javascript,process.on('message', () => process.send({ ...process.cpuUsage(), rss: process.memoryUsage.rss() }))`

function spawnInstrumentedNode(...args: string[]): ChildProcess {
  return spawn(process.execPath, ['--import', USAGE_REPORTER, ...args], {
    cwd: PROJECT_DIRECTORY,
    stdio: ['ignore', 'ignore', 'inherit', 'ipc'],
  })
}

async function readUsage(child: ChildProcess): Promise<{ cpuMs: number; megabytes: number }> {
  child.send('measure')
  const [{ user, system, rss }] = await once(child, 'message')
  return { cpuMs: (user + system) / 1000, megabytes: rss / 2 ** 20 }
}

export default async function runBenchmark(): Promise<Measurement[]> {
  const sandbox = await startSandbox({ operators: ['Dropwright'], viewDistance: 10 })
  const server = { host: '127.0.0.1', port: sandbox.port }
  using directory = createTempDirectory()
  cpSync(SHIPPED_CONFIGS, directory.path, { recursive: true })
  writeConfigFile(directory.path, 'controller.yml', { server })
  const stockOptions = JSON.stringify({ ...server, username: 'Stock', version: sandbox.version })
  const bots = [
    spawnInstrumentedNode(CLI_PATH, 'run', '--config', directory.path),
    spawnInstrumentedNode('--eval', `require('mineflayer').createBot(${stockOptions})`),
  ]
  try {
    while (!sandbox.world.findPlayer('Stock') || !sandbox.world.findPlayer('Dropwright')) await once(sandbox, 'join')
    sandbox.addWanderingMobs(500)
    // Teleporting back and forth loads a row of chunks twice a second, and keeps the mobs within view distance.
    sandbox.on('tick', ({ tick }) => tick % 10 === 0 && sandbox.console(`tp @a ${tick % 20 === 0 ? 8 : -8} 64 0`))
    await sandbox.ticks(WARM_UP_TICKS)
    const before = await Promise.all(bots.map(readUsage))
    await sandbox.ticks(MEASURED_TICKS)
    const [controller, stock] = (await Promise.all(bots.map(readUsage))).map(({ cpuMs, megabytes }, index) => ({
      cpuPercent: ((cpuMs - before[index]!.cpuMs) / (MEASURED_TICKS * 50)) * 100,
      megabytes,
    }))
    return [
      { name: 'CPU, controller (witness)', value: controller!.cpuPercent, unit: '% of a core' },
      { name: 'CPU, stock mineflayer bot', value: stock!.cpuPercent, unit: '% of a core' },
      {
        name: 'CPU, controller / stock',
        value: controller!.cpuPercent / stock!.cpuPercent,
        unit: '×',
        atMost: 0.5,
      },
      { name: 'resident memory, controller', value: controller!.megabytes, unit: 'MB' },
      {
        name: 'resident memory, controller / stock',
        value: controller!.megabytes / stock!.megabytes,
        unit: '×',
        atMost: 1,
      },
    ]
  } finally {
    await Promise.all(bots.map((bot) => (bot.kill('SIGKILL'), once(bot, 'close'))))
    await sandbox.stop()
  }
}
