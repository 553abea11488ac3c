// 50,000 rewards for 50 players, on the paper profile with its packet limiter.
import { requireConfig } from '../../src/config/load.ts'
import { SHIPPED_CONFIGS } from '../../src/config/paths.ts'
import { startController } from '../../src/controller/controller.ts'
import { buildDataPack } from '../../src/datapack/build-data-pack.ts'
import { NEWEST_PROTOCOL_VERSION } from '../../src/minecraft/versions.ts'
import { startSandbox } from '../../src/sandbox/sandbox.ts'
import { FaultProxy } from '../faults/fault-proxy.ts'
import { IS_SMOKE_RUN } from './support/environment.ts'
import type { Measurement } from './support/measurement.ts'

const PLAYER_NAMES = Array.from({ length: IS_SMOKE_RUN ? 2 : 50 }, (_, index) => `Player${index}`)
const REWARDS_PER_PLAYER = IS_SMOKE_RUN ? 8 : 1000
const ITEMS = ['diamond', 'emerald', 'coal', 'apple']

async function measureBacklog(observer: 'witness' | 'datapack', roundTripMs: number): Promise<Measurement[]> {
  const datapacks =
    observer === 'datapack' ? [buildDataPack(requireConfig(SHIPPED_CONFIGS).rules, NEWEST_PROTOCOL_VERSION)] : []
  const sandbox = await startSandbox({
    profile: 'paper',
    operators: ['Dropwright'],
    maxPlayers: 99,
    datapacks,
  })
  const players = PLAYER_NAMES.map((name) => sandbox.simulatePlayer(name).player)
  const proxy = new FaultProxy(roundTripMs)
  proxy.targetPort = sandbox.port
  const overrides = {
    'controller.yml': { observer, server: { host: '127.0.0.1', port: await proxy.listen() } },
  }
  const controller = startController({ configDir: SHIPPED_CONFIGS, overrides, ledger: ':memory:' })
  const countReceivedItems = (): number[] =>
    players.map(({ inventory }) => inventory.stacks.reduce((sum, { count }) => sum + count, 0))
  try {
    await controller.settled()
    let kickCount = 0
    let maxDifference = 0
    controller.on('disconnected', () => kickCount++)
    sandbox.on(
      'tick',
      () =>
        (maxDifference = Math.max(
          maxDifference,
          Math.max(...countReceivedItems()) - Math.min(...countReceivedItems()),
        )),
    )
    const rewards = Array.from(
      { length: REWARDS_PER_PLAYER },
      (_, index) => ({ kind: 'item', item: ITEMS[index % ITEMS.length]!, count: 1 }) as const,
    )
    for (const name of PLAYER_NAMES) controller.give(name, rewards)

    const start = performance.now()
    await controller.settled()
    const seconds = (performance.now() - start) / 1000
    const label = `${observer}, ${roundTripMs} ms round trip`
    const mismatchCount = countReceivedItems().filter((count) => count !== REWARDS_PER_PLAYER).length
    return [
      { name: `${label}: time to deliver the backlog`, value: seconds, unit: 's' },
      {
        name: `${label}: kicks, and players with a wrong count`,
        value: kickCount + mismatchCount,
        unit: '',
        atMost: 0,
      },
      {
        name: `${label}: maximum difference between players`,
        value: maxDifference,
        unit: 'rewards',
        atMost: 64,
      },
    ]
  } finally {
    await controller.stop()
    proxy.close()
    await sandbox.stop()
  }
}

export default async function runBenchmark(): Promise<Measurement[]> {
  return [
    ...(await measureBacklog('datapack', 0)),
    ...(await measureBacklog('datapack', 100)),
    ...(await measureBacklog('witness', 100)),
  ]
}
