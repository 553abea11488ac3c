import * as z from 'zod'
import { DropwrightError } from '../common/error.ts'
import { hasErrors, sortDiagnostics, renderDiagnostics, type Diagnostic } from '../config/diagnostics.ts'
import { CONFIG_PATHS } from '../config/layout.ts'
import { loadConfig, requireConfig, type ConfigOverrides } from '../config/load.ts'
import { CARD_DEFINITIONS_DIRECTORY, SHIPPED_CONFIGS } from '../config/paths.ts'
import { listSchema, objectSchema, recordSchema } from '../config/schema/collections.ts'
import { integerSchema } from '../config/schema/numbers.ts'
import { enumSchema, booleanSchema, patternSchema, nameSchema } from '../config/schema/scalars.ts'
import { formatSuggestion } from '../config/suggest.ts'
import { openYaml } from '../config/yaml/read-yaml.ts'
import { SourceFile } from '../config/yaml/source-file.ts'
import { validateYaml } from '../config/yaml/validate-yaml.ts'
import { YamlCursor } from '../config/yaml/yaml-cursor.ts'
import { applyOverride } from '../config/yaml/yaml-node.ts'
import type { Position } from '../engine/events.ts'
import type { Rules } from '../engine/rules.ts'
import type { EnvironmentOptions } from './environment/environment-options.ts'
import { actionSteps } from './steps/action-steps.ts'
import { expectStep } from './steps/expect-step.ts'
import { menuSteps } from './steps/menu-steps.ts'
import { operatorSteps } from './steps/operator-steps.ts'
import { playerStateSteps } from './steps/player-state-steps.ts'
import { playerNameSchema, type StepAction } from './steps/step.ts'

export interface Step extends StepAction {
  kind: string
  /** The step's line number in the file. For a scenario object, the step's 1-based index. */
  line: number
  /** The text of that line, or the step as JSON. */
  source: string
}

export interface Scenario {
  name: string
  file: string
  players: { name: string; beside?: string; at?: Position }[]
  steps: Step[]
  seed?: number
  controller: boolean
  /** Whether the scenario needs the data pack, and so is never played with the witness. */
  'data-pack'?: boolean
  profile?: 'vanilla' | 'paper'
  config: ConfigOverrides
}

/** The config that a scenario is validated against. For each file, `overrides` replaces the scenario's entry. */
type ConfigSource = Pick<EnvironmentOptions, 'configDir' | 'overrides'>

/** The number of test areas that fit in one witness's view. */
const MAX_PLAYERS = 25
const STEP_SCHEMAS = { ...actionSteps, ...menuSteps, ...playerStateSteps, ...operatorSteps, expect: expectStep }

const coordinateSchema = integerSchema(-29_999_000, 29_999_000)
const dimensionSchema = patternSchema(/^([\w.-]+:)?[\w./-]+$/, 'Expected a dimension id, such as the_nether.')
  .transform((id) => (id.includes(':') ? id : `minecraft:${id}`).toLowerCase())
  .prefault('overworld')
const positionSchema = objectSchema({
  dimension: dimensionSchema,
  x: coordinateSchema,
  y: integerSchema(-60, 310).default(200),
  z: coordinateSchema,
})
const playerSchema = z.preprocess(
  (input) => (typeof input === 'object' ? input : { name: input }),
  objectSchema({ name: playerNameSchema, beside: playerNameSchema.optional(), at: positionSchema.optional() }),
)
const stepSchema = objectSchema(
  Object.fromEntries(Object.entries(STEP_SCHEMAS).map(([kind, schema]) => [kind, schema.optional()])),
)
const scenarioSchema = objectSchema({
  name: nameSchema,
  players: listSchema(playerSchema, { min: 1, max: MAX_PLAYERS }),
  steps: listSchema(stepSchema, { min: 1 }),
  seed: integerSchema(0, 2 ** 32 - 1).optional(),
  controller: booleanSchema.default(true),
  'data-pack': booleanSchema.optional(),
  profile: enumSchema(['vanilla', 'paper']).optional(),
  config: recordSchema(z.unknown()).default([]),
})

/** Reads a scenario file, or the same data as an object. Throws only if the config directory itself is invalid. */
export function loadScenario(
  source: string | object,
  { configDir = SHIPPED_CONFIGS, overrides }: ConfigSource = {},
): { scenario?: Scenario; diagnostics: Diagnostic[] } {
  const diagnostics: Diagnostic[] = []
  const file = typeof source === 'string' ? source : 'scenario'
  const root =
    typeof source === 'string'
      ? openYaml(source, { diagnostics })
      : new YamlCursor(new SourceFile(file, '', diagnostics), applyOverride({ value: null, offset: 0 }, source))
  const value = root && validateYaml(root, scenarioSchema, false)
  if (!root || !value) return { diagnostics: sortDiagnostics(diagnostics) }

  const playerNames = checkPlayers(value.players, root.at('players'))
  const steps = value.steps.flatMap((actions, index) => readStep(actions, root.at('steps', index), playerNames))
  if (typeof source !== 'string') numberSteps(steps, source)
  checkOperatorSteps(value, root.at('steps'))
  const config = { ...Object.fromEntries(value.config), ...getRawConfig(source), ...overrides }
  const scenario = { ...value, file, steps, config }
  const rules = readRules(configDir, config, root.at('config'))
  if (rules) verifySteps(value.steps, rules, root.at('steps'))
  return { scenario: hasErrors(diagnostics) ? undefined : scenario, diagnostics: sortDiagnostics(diagnostics) }
}

/** Like `loadScenario`, but throws an error that lists the diagnostics. */
export function requireScenario(source: string | object, config?: ConfigSource): Scenario {
  const { scenario, diagnostics } = loadScenario(source, config)
  if (!scenario) throw new DropwrightError('bad-scenario', renderDiagnostics(diagnostics))
  return scenario
}

function readRules(configDir: string, overrides: ConfigOverrides, cursor: YamlCursor): Rules | undefined {
  const { config, diagnostics } = loadConfig(configDir, overrides)
  if (!config) requireConfig(configDir)
  for (const { file, severity, code, message } of diagnostics)
    if (severity === 'error') cursor.at(file).key.error(code, `In ${file}: ${message}`)
  return config?.rules
}

/** Reports a path that the config loader does not read, because editing that file would silently have no effect. */
function checkConfigPath(file: string, cursor: YamlCursor): void {
  if (CONFIG_PATHS.includes(file) || file.startsWith(`${CARD_DEFINITIONS_DIRECTORY}/`)) return
  cursor.error('unknown-key', `A config has no file "${file}".${formatSuggestion(file, CONFIG_PATHS)}`)
}

function checkOperatorSteps({ steps, controller }: z.output<typeof scenarioSchema>, cursor: YamlCursor): void {
  for (const [index, actions] of steps.entries()) {
    const file = cursor.at(index, 'edit', 'file')
    if (actions.edit) checkConfigPath(file.text, file)
    const message =
      'This step needs a controller, but the scenario sets "controller: false". Remove that setting, and make "- controller: stop" the first step.'
    if (actions.controller && !controller) cursor.at(index, 'controller').error('conflicting-keys', message)
  }
}

/** Returns the unvalidated `config` of a scenario object. Validation drops nulls, which here remove a file or a key. */
function getRawConfig(source: string | { config?: unknown }): object | undefined {
  return typeof source === 'object' && typeof source.config === 'object' ? { ...source.config } : undefined
}

/** A scenario object has no lines, so each step gets its 1-based index as `line` and its JSON as `source`. */
function numberSteps(steps: Step[], { steps: rawSteps }: { steps?: unknown }): void {
  const rawStepList = [rawSteps].flat()
  steps.forEach((step, index) => Object.assign(step, { line: index + 1, source: JSON.stringify(rawStepList[index]) }))
}

/** Verifies the steps up to the first `edit`. Later steps are verified at run time, when their config is known. */
function verifySteps(steps: Record<string, StepAction | undefined>[], rules: Rules, cursor: YamlCursor): void {
  for (const [index, actions] of steps.entries()) {
    if (actions.edit) return
    for (const [kind, action] of Object.entries(actions)) {
      try {
        action?.verify?.(rules)
      } catch (error) {
        if (!(error instanceof DropwrightError)) throw error
        cursor.at(index, kind).error('bad-value', error.message)
      }
    }
  }
}

function checkPlayers(players: Scenario['players'], cursor: YamlCursor): string[] {
  const playerNames = players.map(({ name }) => name)
  const usedNames = new Set(['dropwright', 'playtest'])
  const namesWithFreeSlot = new Set<string>()
  for (const [index, { name, beside, at }] of players.entries()) {
    if (usedNames.has(name.toLowerCase())) cursor.at(index).error('bad-value', `The name ${name} is already in use.`)
    usedNames.add(name.toLowerCase())
    if (beside === undefined) namesWithFreeSlot.add(name)
    else if (at || !namesWithFreeSlot.delete(beside))
      cursor
        .at(index, 'beside')
        .error(
          'bad-value',
          '"beside" must name an earlier player whose area is not shared yet, and cannot be combined with "at".',
        )
  }
  return playerNames
}

function readStep(actions: Record<string, StepAction | undefined>, cursor: YamlCursor, playerNames: string[]): Step[] {
  const steps = Object.entries(actions).flatMap(([kind, action]) => {
    if (!action) return []
    for (const name of action.players.filter((playerName) => !playerNames.includes(playerName)))
      cursor
        .at(kind, 'player')
        .error('bad-value', `"${name}" is not among the players.${formatSuggestion(name, playerNames)}`)
    const { line, offset } = cursor.at(kind).key
    return { ...action, kind, line, source: cursor.source.getLine(offset).trim() }
  })
  if (steps.length !== 1 && cursor.isValid)
    cursor.error('conflicting-keys', 'A step must have exactly one action. Start each action with its own "- ".')
  return steps
}
