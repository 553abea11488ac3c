import { execFileSync } from 'node:child_process'
import { sumCounts } from '../../src/playtest/client/stacks.ts'
import { TestEnvironment } from '../../src/playtest/environment/test-environment.ts'
import { runScenario } from '../../src/playtest/runner.ts'
import { CLI_PATH, IS_SMOKE_RUN } from './support/environment.ts'
import { computePercentile, type Measurement, measureSeconds } from './support/measurement.ts'

const KILL_COUNT = IS_SMOKE_RUN ? 2 : 500
const PLAYER_COUNT = IS_SMOKE_RUN ? 2 : 20
const EVENTS_PER_PLAYER = IS_SMOKE_RUN ? 1 : 50
const GUARANTEED_DROP_CONFIG = { 'trading-cards/settings/chances.yml': { 'hostile-chance': 100_000 } }

/** Returns the milliseconds from each attack packet until the card appears in the client's inventory. */
async function measureKillLatencies(): Promise<number[]> {
  const environment = await TestEnvironment.open({ overrides: GUARANTEED_DROP_CONFIG })
  try {
    const alex = await environment.addPlayer('Alex')
    const countCards = () => sumCounts(alex.bot.inventory.items().filter(({ name }) => name === 'paper'))
    const milliseconds: number[] = []
    for (let kill = 1; kill <= KILL_COUNT; kill++) {
      const zombie = await alex.summon('zombie', { at: alex.target.offset(1, 0, 0) })
      const before = countCards()
      const arrivalTime = alex.client.waitUntil('a card', () => countCards() > before && performance.now())
      const attackTime = performance.now()
      await alex.attack(zombie)
      milliseconds.push((await arrivalTime) - attackTime)
      if (kill % 20 === 0) await environment.waitUntilIdle().then(() => alex.clearInventory())
    }
    return milliseconds
  } finally {
    await environment.close()
  }
}

function measureDemoSeconds(): number {
  return measureSeconds(() => execFileSync(process.execPath, [CLI_PATH, 'demo']))
}

async function measureScenarioSeconds(observer: 'witness' | 'datapack'): Promise<number> {
  const player = Array.from({ length: PLAYER_COUNT }, (_, index) => `Player${index}`)
  const config = {
    ...GUARANTEED_DROP_CONFIG,
    'fortune.yml': { blocks: { diamond_ore: [{ item: 'emerald' }] } },
  }
  const steps = [
    { kill: { player, mob: 'zombie', times: EVENTS_PER_PLAYER } },
    { mine: { player, block: 'diamond_ore', enchantments: { efficiency: 5 }, times: EVENTS_PER_PLAYER } },
    { expect: { player, cards: EVENTS_PER_PLAYER } },
    { expect: { player, item: 'emerald', count: EVENTS_PER_PLAYER } },
  ]
  const { failure, seconds } = await runScenario(
    { name: 'Concurrent players', players: player, config, steps },
    { observer },
  )
  if (failure) throw new Error(`Expected ${failure.expected}, but found ${failure.found}`)
  return seconds
}

export default async function runBenchmark(): Promise<Measurement[]> {
  const latencies = await measureKillLatencies()
  const scenarioLabel = '20 players, 1,000 kills, 1,000 ores at Efficiency V, all delivered'
  return [
    { name: 'killing blow to item, witness, median', value: computePercentile(latencies, 0.5), unit: 'ms' },
    {
      name: 'killing blow to item, witness, p99',
      value: computePercentile(latencies, 0.99),
      unit: 'ms',
      atMost: 50,
    },
    { name: 'dropwright demo', value: measureDemoSeconds(), unit: 's', atMost: 20 },
    {
      name: `${scenarioLabel}, witness`,
      value: await measureScenarioSeconds('witness'),
      unit: 's',
      atMost: 60,
    },
    {
      name: `${scenarioLabel}, data pack`,
      value: await measureScenarioSeconds('datapack'),
      unit: 's',
      atMost: 60,
    },
  ]
}
