import { mkdtempDisposableSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { SHIPPED_CONFIGS } from '../config/paths.ts'
import type { Rules } from '../engine/rules.ts'
import type { EnvironmentOptions } from './environment/environment-options.ts'
import { TestEnvironment } from './environment/test-environment.ts'
import { StepFailure } from './failure.ts'
import { copyConfig, runSteps } from './runner.ts'
import { requireScenario, type Scenario } from './scenario.ts'

const PLAYER_NAMES = ['Alex', 'Sam']
const MOBS = ['zombie', 'skeleton', 'spider', 'cow']

/** A simulated server on which bots keep playing. It runs on a copy of the config, which it may edit. */
export class LiveDemo implements AsyncDisposable {
  readonly environment: TestEnvironment
  readonly #resources: AsyncDisposableStack

  static async start(options: EnvironmentOptions): Promise<LiveDemo> {
    await using resources = new AsyncDisposableStack()
    const configDir = resources.use(mkdtempDisposableSync(join(tmpdir(), 'dropwright-config-'))).path
    copyConfig(options.configDir ?? SHIPPED_CONFIGS, configDir)
    const environment = resources.use(await TestEnvironment.open({ ...options, configDir }))
    await environment.disableMobLoot()
    await Promise.all([...PLAYER_NAMES, 'Kai'].map((name) => environment.addPlayer(name)))
    return new LiveDemo(environment, resources.move())
  }

  private constructor(environment: TestEnvironment, resources: AsyncDisposableStack) {
    this.environment = environment
    this.#resources = resources
  }

  /** Creates finds, uncertain and pending deliveries, and a held reload. */
  async populate(): Promise<void> {
    const { environment } = this
    await populateLedger(environment)
    rmSync(join(environment.configDir, 'fortune.yml'), { force: true })
    environment.reloadConfig('watched')
  }

  /** Makes the bots kill and mine until `signal` aborts. */
  async playUntil(signal: AbortSignal): Promise<void> {
    const { environment } = this
    const steps = MOBS.flatMap((mob) => [
      ...PLAYER_NAMES.map((player) => createKillStep(player, mob, 3)),
      { mine: { player: 'Sam', block: 'diamond_ore', tool: 'diamond_pickaxe', enchantments: { fortune: 3 } } },
      { wait: { ticks: 20 } },
    ])
    const scenario = createScenario(environment, steps)
    for (;;) {
      for (const step of scenario.steps) {
        if (signal.aborted) return
        await runScenarioSteps(environment, { ...scenario, steps: [step] })
      }
      for (const name of PLAYER_NAMES) await environment.players.get(name)!.clearInventory()
    }
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.#resources.disposeAsync()
  }
}

async function populateLedger(environment: TestEnvironment): Promise<void> {
  const { controller, config, players } = environment
  await environment.waitUntilIdle()
  await players.get('Kai')!.leave()
  await environment.waitUntilIdle()
  controller.give('Kai', [{ kind: 'item', item: 'diamond', count: 3 }])
  // Nobody has this tag, so the command fails, and its delivery becomes uncertain.
  for (const name of PLAYER_NAMES)
    controller.give(name, [{ kind: 'command', commands: ['tag <player> remove trial'], source: 'console' }])
  const steps = PLAYER_NAMES.flatMap((player) => [
    createKillStep(player, 'zombie', 8),
    createKillStep(player, 'wither', 1),
    ...createGiftSteps(player, config.rules),
  ])
  await runScenarioSteps(environment, createScenario(environment, steps))
  await environment.waitUntilIdle()
}

function createKillStep(player: string, mob: string, times: number): object {
  return { kill: { player, mob, times, tool: 'diamond_sword', collect: false } }
}

function createGiftSteps(player: string, { lucky, cards }: Rules): object[] {
  const gifts = [lucky?.tiers[0] && { lucky: lucky.tiers[0].id }, cards?.packs[0] && { pack: cards.packs[0].id }]
  return gifts.flatMap((gift) => (gift ? { give: { player, ...gift } } : []))
}

/** Returns a scenario that adds no players, because they have already joined. */
function createScenario({ configDir }: TestEnvironment, steps: object[]): Scenario {
  return { ...requireScenario({ name: 'Live demo', players: PLAYER_NAMES, steps }, { configDir }), players: [] }
}

async function runScenarioSteps(environment: TestEnvironment, scenario: Scenario): Promise<void> {
  const failure = await runSteps(environment, scenario)
  if (failure) throw new StepFailure(failure.expected, failure.found)
}
