import { execFileSync } from 'node:child_process'
import { cpSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { formatOdds } from '../../src/audit/text/odds-text.ts'
import { LIMITS } from '../../src/config/limits.ts'
import { loadConfig, requireConfig } from '../../src/config/load.ts'
import { SHIPPED_CONFIGS } from '../../src/config/paths.ts'
import { Engine } from '../../src/engine/engine.ts'
import { computeOdds } from '../../src/engine/odds/odds.ts'
import { CLI_PATH, createTempDirectory, IS_SMOKE_RUN, PROJECT_DIRECTORY } from './support/environment.ts'
import { type Measurement, measureSeconds, computeMedian } from './support/measurement.ts'

const SAMPLE_COUNT = IS_SMOKE_RUN ? 1 : 9
const CARD_COUNT = IS_SMOKE_RUN ? 10 : 10_000
const BASELINE_ARGS = ['--input-type=module', '-e', "import 'yaml'; import 'zod'; import 'commander'"]

function measureNodeSeconds(args: string[]): number {
  return measureSeconds(() => execFileSync(process.execPath, args, { cwd: PROJECT_DIRECTORY, stdio: 'ignore' }))
}

/** Alternates `command` with the baseline, so that machine load affects both equally. */
function compareWithBaseline(...command: string[]): Measurement {
  const ratios = Array.from(
    { length: SAMPLE_COUNT },
    () => measureNodeSeconds([CLI_PATH, ...command]) / measureNodeSeconds(BASELINE_ARGS),
  )
  return {
    name: `${command.join(' ')}, against importing yaml, zod and commander`,
    value: computeMedian(ratios),
    unit: '×',
    atMost: 2,
  }
}

function generateCardsYaml(count: number): string {
  const cards = Array.from(
    { length: count },
    (_, index) => `    card_${index}:
      display-name: "Card ${index}"
      series: default
      type: hostile
      has-shiny-version: true
      custom-model-data: ${index}
      info: "One of a great many, and proud of it."\n`,
  )
  return `cards:\n  common:\n${cards.join('')}`
}

function measureMaxRejectionSeconds(directory: string): number {
  const aliases = Array.from(
    { length: 20 },
    (_, index) => `l${index + 1}: &l${index + 1} [*l${index}, *l${index}, *l${index}]`,
  )
  const files = ['#'.repeat(LIMITS.fileBytes + 1), '['.repeat(LIMITS.fileBytes), `l0: &l0 x\n${aliases.join('\n')}`]
  const durations = files.map((text) => {
    writeFileSync(join(directory, 'fortune.yml'), text)
    return measureSeconds(() => {
      if (!loadConfig(directory).diagnostics.some(({ code }) => code === 'limit-exceeded'))
        throw new Error(`Expected a limit-exceeded diagnostic for a file that starts with ${text.slice(0, 10)}`)
    })
  })
  return Math.max(...durations)
}

/** Measures one cold run, as `odds kill zombie` makes it once the config is loaded. */
function measureOddsSeconds(directory: string): number {
  const { rules } = requireConfig(directory)
  return measureSeconds(() => formatOdds(computeOdds(new Engine(rules), { kind: 'kill', mob: 'zombie' }, Date.now())))
}

export default async function runBenchmark(): Promise<Measurement[]> {
  using directory = createTempDirectory()
  const rejectionSeconds = measureMaxRejectionSeconds(directory.path)
  cpSync(SHIPPED_CONFIGS, directory.path, { recursive: true })
  writeFileSync(join(directory.path, 'trading-cards', 'cards', 'many.yml'), generateCardsYaml(CARD_COUNT))
  const largeConfigSeconds = computeMedian(
    Array.from({ length: Math.min(SAMPLE_COUNT, 3) }, () =>
      measureNodeSeconds([CLI_PATH, 'validate', '--config', directory.path]),
    ),
  )
  return [
    compareWithBaseline('validate'),
    compareWithBaseline('odds', 'kill', 'zombie'),
    { name: 'validate with 10,000 cards', value: largeConfigSeconds, unit: 's', atMost: 2.5 },
    {
      name: 'odds kill zombie through every route with 10,000 cards, after loading',
      value: measureOddsSeconds(directory.path),
      unit: 's',
      atMost: 0.5,
    },
    {
      name: 'rejecting a file that exceeds the size, nesting or alias limit',
      value: rejectionSeconds,
      unit: 's',
      atMost: 1,
    },
  ]
}
