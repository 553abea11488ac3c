import { randomInt } from 'node:crypto'
import { addAbortListener } from 'node:events'
import { cpSync, mkdtempDisposableSync, statSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { DropwrightError } from '../common/error.ts'
import { SHIPPED_CONFIGS } from '../config/paths.ts'
import type { EnvironmentOptions } from './environment/environment-options.ts'
import { TestEnvironment } from './environment/test-environment.ts'
import { StepFailure } from './failure.ts'
import { requireScenario, type Scenario, type Step } from './scenario.ts'
import type { ScenarioContext } from './steps/step.ts'

export interface StepResult {
  kind: string
  line: number
  /** What happened, as a sentence. */
  summary: string
  seconds: number
}

export interface Failure {
  /** The failing step's line and text, or in a scenario object its number and JSON. Absent outside a step. */
  line?: number
  source?: string
  expected: string
  found: string
}

export interface ScenarioResult {
  name: string
  file: string
  /** Passing this as the `seed` option repeats the run. */
  seed: number
  passed: boolean
  seconds: number
  steps: StepResult[]
  failure?: Failure
  /** Commands, chat and logs, each with its time and source. */
  transcript: string[]
}

export interface RunOptions extends EnvironmentOptions {
  onStep?: (step: StepResult) => void
}

const INTERRUPTION: Failure = { expected: 'the scenario to finish', found: 'an interruption' }

/** Runs a scenario file, or the same data as an object, in a new test environment. Throws if the input is invalid. */
export async function runScenario(source: string | object, options?: RunOptions): Promise<ScenarioResult> {
  return executeScenario(requireScenario(source, options), options)
}

/**
 * Runs a validated scenario. If its environment cannot be opened, `throwOnStartFailure` selects whether that throws
 * or is returned as a failure.
 * @internal
 */
export async function executeScenario(
  scenario: Scenario,
  options: RunOptions = {},
  throwOnStartFailure = true,
): Promise<ScenarioResult> {
  const startTime = performance.now()
  const getElapsedSeconds = () => (performance.now() - startTime) / 1000
  const seed = options.seed ?? scenario.seed ?? randomInt(2 ** 32)
  const transcript: string[] = []
  const steps: StepResult[] = []
  let failure: Failure | undefined
  const note = (source: string, line: string) => {
    const label = `${getElapsedSeconds().toFixed(3).padStart(8)} ${source.padEnd(10)}`
    // Lines logged during clean-up would push the cause of a failure out of the transcript's printed tail.
    if (!failure) transcript.push(...line.split('\n').map((part) => `${label} ${part}`))
    options.note?.(source, line)
  }

  // An `edit` step must not change the operator's own files, so it works on a copy.
  const hasEditStep = scenario.steps.some(({ kind }) => kind === 'edit')
  using configCopy = hasEditStep ? mkdtempDisposableSync(join(tmpdir(), 'dropwright-config-')) : undefined
  if (configCopy) copyConfig(options.configDir ?? SHIPPED_CONFIGS, configCopy.path)
  let environment: TestEnvironment | undefined
  try {
    environment = await TestEnvironment.open({
      ...options,
      profile: options.profile ?? scenario.profile,
      observer: selectObserver(scenario, options),
      configDir: configCopy?.path ?? options.configDir,
      overrides: scenario.config,
      seed,
      note,
    })
    const running = runSteps(environment, scenario, (step) => {
      steps.push(step)
      note('step', step.summary)
      options.onStep?.(step)
    })
    failure = await raceWithAbort(running, options.signal)
  } catch (error) {
    if (options.signal?.aborted) failure = { ...INTERRUPTION }
    else if (throwOnStartFailure || !(error instanceof DropwrightError)) throw error
    else failure = { expected: 'the scenario to start', found: error.message }
  } finally {
    await environment?.close().catch((error: unknown) => {
      failure ??= { expected: 'the test areas to be cleared', found: getErrorMessage(error) }
    })
  }
  const { name, file } = scenario
  return { name, file, seed, passed: !failure, seconds: getElapsedSeconds(), steps, failure, transcript }
}

/**
 * Adds the scenario's players to `environment`, which may be shared, and runs its steps up to the first failure.
 * @internal
 */
export async function runSteps(
  environment: TestEnvironment,
  scenario: Scenario,
  onStep?: (step: StepResult) => void,
): Promise<Failure | undefined> {
  const context: ScenarioContext = { environment, trials: new Map() }
  let currentStep: Step | undefined
  try {
    const { players } = scenario
    await Promise.all(
      players.filter(({ beside }) => !beside).map(({ name, at }) => environment.addPlayer(name, { at })),
    )
    for (const { name, beside } of players)
      if (beside) await environment.addPlayer(name, { beside: environment.players.get(beside) })
    for (currentStep of scenario.steps) {
      const startTime = performance.now()
      const summary = await currentStep.execute(context)
      const { kind, line } = currentStep
      onStep?.({ kind, line, summary, seconds: (performance.now() - startTime) / 1000 })
    }
    return undefined
  } catch (error) {
    const { expected, found } =
      error instanceof StepFailure ? error : { expected: 'the step to succeed', found: getErrorMessage(error) }
    return { line: currentStep?.line, source: currentStep?.source, expected, found }
  }
}

function getErrorMessage(error: unknown): string {
  return error instanceof Error ? error.message : String(error)
}

async function raceWithAbort(
  running: Promise<Failure | undefined>,
  signal?: AbortSignal,
): Promise<Failure | undefined> {
  const aborted = Promise.withResolvers<Failure>()
  using _listener = signal && addAbortListener(signal, () => aborted.resolve({ ...INTERRUPTION }))
  return await Promise.race([running, aborted.promise])
}

/** @internal */
export function copyConfig(source: string, destination: string): void {
  const filter = (path: string) => /\.ya?ml$/.test(path) || statSync(path).isDirectory()
  cpSync(source, destination, { recursive: true, dereference: true, filter })
}

function selectObserver(scenario: Scenario, { observer }: RunOptions): RunOptions['observer'] | 'none' {
  if (!scenario.controller) return 'none'
  return scenario['data-pack'] && observer !== 'rcon' ? 'datapack' : observer
}
