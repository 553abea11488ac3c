// 100 players on the paper profile, and the real controller in a process of its own. Every event pays one item.
import { once } from 'node:events'
import { setTimeout as delay } from 'node:timers/promises'
import { requireConfig } from '../../src/config/load.ts'
import { buildDataPack } from '../../src/datapack/build-data-pack.ts'
import { NEWEST_PROTOCOL_VERSION } from '../../src/minecraft/versions.ts'
import { startSandbox } from '../../src/sandbox/sandbox.ts'
import type { Sandbox, SandboxEvents } from '../../src/sandbox/types.ts'
import { ORE, writeConfigFile, writeRules, writeYield } from '../faults/config.ts'
import { ControllerProcess, createCliSpawner } from '../faults/controller-process.ts'
import { createTempDirectory, IS_SMOKE_RUN, RCON_PASSWORD } from './support/environment.ts'
import { type Measurement, computePercentile } from './support/measurement.ts'

const PLAYER_COUNT = IS_SMOKE_RUN ? 20 : 100
const TICKS_PER_SECOND = 20
const REWARD_ITEMS = new Set(['paper', ORE.yield])
const DURATION_SECONDS = IS_SMOKE_RUN
  ? { warmUp: 0.1, latency: 0.1, throughput: 0.1, quiet: 0.2, idle: 0.5 }
  : { warmUp: 8, latency: 10, throughput: 15, quiet: 3, idle: 30 }

/** Simulated players that alternate kills and breaks. Their inventories are counted and cleared every tick. */
class LoadGenerator {
  readonly #sandbox: Sandbox
  /** `pendingTicks` holds the tick of each event whose item has not been delivered. */
  readonly #players
  #tick = 0
  #eventIndex = 0

  constructor(sandbox: Sandbox) {
    this.#sandbox = sandbox
    this.#players = Array.from({ length: PLAYER_COUNT }, (_, index) => ({
      client: sandbox.simulatePlayer(`Player${index}`, { x: 50 * index, y: 64, z: 0 }),
      pendingTicks: [] as number[],
    }))
    sandbox.world.rules.doMobLoot = false
    sandbox.console('item replace entity @a weapon.mainhand with diamond_pickaxe[unbreakable={}]')
  }

  /** Latencies are rounded up to whole ticks. `backlog` is the number of events still undelivered after `seconds`. */
  async generateLoad(eventsPerSecond: number, seconds: number) {
    const latencies: number[] = []
    const start = performance.now()
    for (let tick = 0; tick < seconds * TICKS_PER_SECOND; tick++) {
      for (let event = 0; event < eventsPerSecond / TICKS_PER_SECOND; event++) this.#generateEvent()
      await this.#collectDeliveries(latencies)
    }
    const rate = (eventsPerSecond * seconds * 1000) / (performance.now() - start)
    const backlog = this.#countPendingEvents()
    for (let tick = 0; this.#countPendingEvents() > 0; tick++) {
      if (tick > 60 * TICKS_PER_SECOND)
        throw new Error(
          `${this.#countPendingEvents()} events had no delivery within 60 s. Ores drop naturally while the controller is disconnected.`,
        )
      await this.#collectDeliveries(latencies)
    }
    return { p99: computePercentile(latencies, 0.99), rate, backlog }
  }

  #generateEvent(): void {
    const eventIndex = this.#eventIndex++
    const { client, pendingTicks } = this.#players[eventIndex % PLAYER_COUNT]!
    if ((eventIndex + Math.floor(eventIndex / PLAYER_COUNT)) % 2 === 0) client.kill('zombie')
    else client.mine(ORE.block)
    pendingTicks.push(this.#tick)
  }

  async #collectDeliveries(latencies: number[]): Promise<void> {
    await this.#sandbox.ticks(1)
    this.#tick++
    for (const { client, pendingTicks } of this.#players) {
      const { slots } = client.player.inventory
      const deliveredCount = slots.reduce(
        (sum, stack) => sum + (stack && REWARD_ITEMS.has(stack.id) ? stack.count : 0),
        0,
      )
      slots.fill(undefined, 1)
      for (const eventTick of pendingTicks.splice(0, deliveredCount)) latencies.push(this.#tick - eventTick)
    }
  }

  #countPendingEvents(): number {
    return this.#players.reduce((sum, { pendingTicks }) => sum + pendingTicks.length, 0)
  }
}

async function withController(
  channel: 'bot' | 'rcon',
  callback: (generator: LoadGenerator, sandbox: Sandbox) => Promise<Measurement[]>,
): Promise<Measurement[]> {
  using directory = createTempDirectory()
  writeRules(directory.path)
  writeYield(directory.path, 1)
  const sandbox = await startSandbox({
    profile: 'paper',
    operators: ['Dropwright'],
    maxPlayers: PLAYER_COUNT + 1,
    rcon: { password: RCON_PASSWORD },
    datapacks: [buildDataPack(requireConfig(directory.path).rules, NEWEST_PROTOCOL_VERSION)],
  })
  writeConfigFile(directory.path, 'controller.yml', {
    server: { host: '127.0.0.1', port: sandbox.port },
    ...(channel === 'rcon' && { rcon: { port: sandbox.rconPort } }),
  })
  const controller = new ControllerProcess(
    directory.path,
    createCliSpawner({ DROPWRIGHT_RCON_PASSWORD: RCON_PASSWORD }),
  )
  try {
    const generator = new LoadGenerator(sandbox)
    controller.start()
    await once(controller, 'connected')
    // Warm-up: a card's item data is uploaded to the server on its first delivery.
    await generator.generateLoad(400, DURATION_SECONDS.warmUp)
    return await callback(generator, sandbox)
  } catch (error) {
    console.error(controller.output.join('\n'))
    throw error
  } finally {
    await controller.stop('SIGTERM')
    await sandbox.stop()
  }
}

async function measureIdleLoad(sandbox: Sandbox): Promise<Measurement[]> {
  let commandCount = 0
  sandbox.on('command', (_command, origin) => (commandCount += Number(origin === 'player')))
  // New-card notifications are rate-limited and continue after the last event, so wait until they stop.
  for (
    let seconds = 0;
    seconds === 0 || (commandCount > 0 && seconds < 20 * DURATION_SECONDS.quiet);
    seconds += DURATION_SECONDS.quiet
  ) {
    commandCount = 0
    await sandbox.ticks(DURATION_SECONDS.quiet * TICKS_PER_SECOND)
  }
  const ticks: SandboxEvents['tick'][0][] = []
  sandbox.on('tick', (tickStatistics) => ticks.push(tickStatistics))
  await delay(DURATION_SECONDS.idle * 1000)
  const getMaximum = (field: 'commands' | 'nonPlayerScans'): number => Math.max(...ticks.map((tick) => tick[field]))
  return [
    { name: 'idle: commands in the busiest tick', value: getMaximum('commands'), unit: '', atMost: 60 },
    {
      name: 'idle: scans of entities other than players',
      value: getMaximum('nonPlayerScans'),
      unit: '',
      atMost: 0,
    },
    { name: "idle: the controller's commands in 30 s", value: commandCount, unit: '', atMost: 12 },
  ]
}

async function measureLatency(generator: LoadGenerator, channel: string, atMost: number): Promise<Measurement> {
  const { p99 } = await generator.generateLoad(200, DURATION_SECONDS.latency)
  return { name: `${channel}, 200 events a second: event to item, p99`, value: p99, unit: 'ticks', atMost }
}

export default async function runBenchmark(): Promise<Measurement[]> {
  const botMeasurements = await withController('bot', async (generator, sandbox) => {
    const latency = await measureLatency(generator, 'bot', 3)
    const { rate, backlog } = await generator.generateLoad(1000, DURATION_SECONDS.throughput)
    return [
      latency,
      {
        name: 'bot, 1,000 events a second: sustained rate',
        value: rate,
        unit: '/s',
        atLeast: 950,
      },
      {
        name: 'bot, 1,000 events a second: undelivered after 15 s',
        value: backlog,
        unit: 'events',
        atMost: 250,
      },
      ...(await measureIdleLoad(sandbox)),
    ]
  })
  return [
    ...botMeasurements,
    ...(await withController('rcon', async (generator) => [await measureLatency(generator, 'RCON', 5)])),
  ]
}
