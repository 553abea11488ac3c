// The controller runs in a child process, so that its heap contains no sandbox objects.
import { fork } from 'node:child_process'
import { EventEmitter, once } from 'node:events'
import { join } from 'node:path'
import { requireConfig } from '../../src/config/load.ts'
import { buildDataPack } from '../../src/datapack/build-data-pack.ts'
import { NEWEST_PROTOCOL_VERSION } from '../../src/minecraft/versions.ts'
import { startSandbox } from '../../src/sandbox/sandbox.ts'
import { ORE, writeConfigFile, writeRules, writeYield } from '../faults/config.ts'
import { FaultProxy } from '../faults/fault-proxy.ts'
import { createTempDirectory, IS_SMOKE_RUN, RCON_PASSWORD } from './support/environment.ts'
import type { Request, HeapUsage } from './support/instrumented-controller.ts'
import type { Measurement } from './support/measurement.ts'

const CONNECTION_MODES = ['witness', 'pack', 'RCON'] as const
const CYCLE_COUNT = IS_SMOKE_RUN ? 1 : 100

function forkController(configDirectory: string) {
  const child = fork(join(import.meta.dirname, 'support/instrumented-controller.ts'), [configDirectory], {
    env: { ...process.env, DROPWRIGHT_RCON_PASSWORD: RCON_PASSWORD },
  })
  const messages = new EventEmitter()
  const exit = new AbortController()
  child.on('message', ([name, value]: [string, unknown]) => messages.emit(name, value))
  const closed = once(child, 'close').then(() => exit.abort(new Error('The controller exited')))
  const waitForMessage = async (name: string) => (await once(messages, name, { signal: exit.signal }))[0]
  return {
    waitForMessage,
    sendRequest: (request: Request) => (child.send(request), waitForMessage(request)),
    kill: () => (child.kill('SIGKILL'), closed),
  }
}

async function runRepeatedly(count: number, callback: (index: number) => Promise<unknown>): Promise<void> {
  for (let index = 0; index < count; index++) await callback(index)
}

async function measureConnectionMode(mode: (typeof CONNECTION_MODES)[number]): Promise<Measurement[]> {
  using directory = createTempDirectory()
  writeRules(directory.path)
  const sandbox = await startSandbox({
    operators: ['Dropwright'],
    rcon: { password: RCON_PASSWORD },
    datapacks: mode === 'witness' ? [] : [buildDataPack(requireConfig(directory.path).rules, NEWEST_PROTOCOL_VERSION)],
  })
  // An RCON client cannot be kicked, so a proxy drops its connection.
  const proxy = new FaultProxy(0)
  proxy.targetPort = sandbox.rconPort!
  writeConfigFile(directory.path, 'controller.yml', {
    server: { host: '127.0.0.1', port: sandbox.port },
    ...(mode === 'RCON' && { rcon: { port: await proxy.listen() } }),
  })
  const alex = sandbox.simulatePlayer('Alex')
  sandbox.console('item replace entity Alex weapon.mainhand with diamond_pickaxe[unbreakable={}]')
  const controller = forkController(directory.path)

  async function generateEvents(): Promise<void> {
    alex.kill('silverfish')
    alex.mine(ORE.block)
    await controller.sendRequest('waitUntilIdle')
    alex.player.inventory.slots.fill(undefined, 1)
  }

  async function reconnect(): Promise<void> {
    await generateEvents()
    if (mode === 'RCON') proxy.dropConnections()
    else sandbox.console('kick Dropwright')
    await controller.waitForMessage('ready')
  }

  async function reload(index: number): Promise<void> {
    writeYield(directory.path, 1 + (index % 10))
    await controller.sendRequest('reload')
    await generateEvents()
  }

  const waitForDisconnect = () => controller.waitForMessage('disconnected')

  /** Reconnects before returning, because a login in progress retains almost 1 MB. */
  async function rejectLogins(count: number): Promise<void> {
    sandbox.console('deop Dropwright')
    await runRepeatedly(count, waitForDisconnect)
    sandbox.console('op Dropwright')
    await controller.sendRequest('waitUntilIdle')
  }

  /** Runs `runRound` twice and returns the heap growth over the second run. The first is the warm-up. */
  async function measureHeapGrowth(count: number, label: string, runRound: (count: number) => Promise<void>) {
    const measureAfterRound = (): Promise<HeapUsage> =>
      runRound(count).then(() => controller.sendRequest('measureHeap'))
    const before = await measureAfterRound()
    const after = await measureAfterRound()
    const name = `heap growth over ${count} ${label}, ${mode}`
    return [
      { name, value: after.totalMegabytes - before.totalMegabytes, unit: 'MB', atMost: 1 },
      { name: '  compiled code alone', value: after.codeMegabytes - before.codeMegabytes, unit: 'MB' },
    ]
  }

  try {
    await controller.waitForMessage('ready')
    const measurements: Measurement[] = await measureHeapGrowth(CYCLE_COUNT, 'reconnects', (count) =>
      runRepeatedly(count, reconnect),
    )
    measurements.push(...(await measureHeapGrowth(CYCLE_COUNT, 'reloads', (count) => runRepeatedly(count, reload))))
    if (mode !== 'RCON') measurements.push(...(await measureHeapGrowth(CYCLE_COUNT, 'logins without op', rejectLogins)))
    proxy.close()
    await sandbox.stop()
    return [
      ...measurements,
      ...(await measureHeapGrowth(10 * CYCLE_COUNT, 'attempts on a stopped server', (count) =>
        runRepeatedly(count, waitForDisconnect),
      )),
    ]
  } finally {
    await controller.kill()
    proxy.close()
    await sandbox.stop()
  }
}

export default async function runBenchmark(): Promise<Measurement[]> {
  const measurements: Measurement[] = []
  for (const mode of CONNECTION_MODES) measurements.push(...(await measureConnectionMode(mode)))
  return measurements
}
