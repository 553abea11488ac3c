import { execFileSync } from 'node:child_process'
import { type Simulation, simulate } from '../../src/audit/simulate.ts'
import { requireConfig } from '../../src/config/load.ts'
import { SHIPPED_CONFIGS } from '../../src/config/paths.ts'
import { type Subject, formatSubject } from '../../src/engine/odds/subject.ts'
import type { Rules } from '../../src/engine/rules.ts'
import { CLI_PATH, IS_SMOKE_RUN } from './support/environment.ts'
import { measureBaselineSpeed } from './support/measure-baseline-speed.ts'
import { type Measurement, computeMedian } from './support/measurement.ts'

const TRIAL_COUNT = IS_SMOKE_RUN ? 1e5 : 2e8
const STEPWISE_TRIAL_COUNT = IS_SMOKE_RUN ? 1e3 : 1e6
const ROUND_COUNT = IS_SMOKE_RUN ? 1 : 5
const KILL: Subject = { kind: 'kill', mob: 'zombie' }
const SUBJECTS: Subject[] = [
  KILL,
  { kind: 'break', block: 'diamond_ore', fortune: 3 },
  { kind: 'break', block: 'potatoes', fortune: 3 },
  { kind: 'lucky', tier: 'common' },
]

function computeSpeed({ trials, seconds, passed }: Simulation): number {
  if (!passed) throw new Error(`A simulation of ${trials} trials failed its goodness-of-fit test`)
  return trials / seconds / 1e6
}

function measureCommandSpeed(subject: Subject, threads: number): number {
  const options = `--trials ${TRIAL_COUNT * threads} --threads ${threads} --seed 1 --json`
  const args = [CLI_PATH, 'simulate', ...`${formatSubject(subject)} ${options}`.split(' '), '--config', SHIPPED_CONFIGS]
  return computeSpeed(JSON.parse(execFileSync(process.execPath, args, { encoding: 'utf8' })))
}

async function measureLibrarySpeed(rules: Rules, subject: Subject, stepwise = false): Promise<number> {
  return computeSpeed(
    await simulate(rules, subject, {
      trials: stepwise ? STEPWISE_TRIAL_COUNT : TRIAL_COUNT,
      threads: 1,
      seed: 1,
      stepwise,
    }),
  )
}

/** Repeats the cards of `rules` up to `count`, which preserves each rarity's fraction of the cards. */
function replicateCards(rules: Rules, count: number): Rules {
  const { cards } = rules.cards!
  const replicatedCards = Array.from({ length: count }, (_, index) => ({
    ...cards[index % cards.length]!,
    id: `card_${index}`,
  }))
  return { ...rules, cards: { ...rules.cards!, cards: replicatedCards } }
}

export default async function runBenchmark(): Promise<Measurement[]> {
  const { rules } = requireConfig(SHIPPED_CONFIGS)
  const largeRules = replicateCards(rules, 10_000)
  const runs = new Map<string, () => number | Promise<number>>([
    ['bare loop', () => measureBaselineSpeed(TRIAL_COUNT)],
    ...SUBJECTS.flatMap((subject): [string, () => number | Promise<number>][] => [
      [`library, ${formatSubject(subject)}`, () => measureLibrarySpeed(rules, subject)],
      [`command, ${formatSubject(subject)}`, () => measureCommandSpeed(subject, 1)],
    ]),
    ['two threads', () => measureCommandSpeed(KILL, 2)],
    ['10,000 cards', () => measureLibrarySpeed(largeRules, KILL)],
    ['stepwise', () => measureLibrarySpeed(rules, KILL, true)],
  ])

  // Interleaves the runs, so that machine load affects all measurements equally.
  const samples = new Map([...runs.keys()].map((name) => [name, [] as number[]]))
  for (let round = 0; round < ROUND_COUNT; round++) for (const [name, run] of runs) samples.get(name)!.push(await run())
  const getMedianSpeed = (name: string): number => computeMedian(samples.get(name)!)
  const compareSpeeds = (name: string, baseline: string, atLeast: number): Measurement => ({
    name: `${name}, against ${baseline}`,
    value: getMedianSpeed(name) / getMedianSpeed(baseline),
    unit: '×',
    atLeast,
  })
  const names = [...runs.keys()]
  return [
    ...names.map((name) => ({ name, value: getMedianSpeed(name), unit: 'million/s' })),
    ...names.filter((name) => name.includes(', ')).map((name) => compareSpeeds(name, 'bare loop', 0.75)),
    compareSpeeds('two threads', 'command, kill zombie', 1.5),
    compareSpeeds('10,000 cards', 'library, kill zombie', 0.5),
  ]
}
