import type { Command } from 'commander'
import { DEFAULT_TRIALS, MAX_THREADS, MAX_TRIALS } from '../audit/simulation/limits.ts'
import { formatBar } from '../audit/text/layout.ts'
import { requireConfig } from '../config/load.ts'
import { validateSubject } from '../config/validate-subject.ts'
import type { GlobalOptions } from './main.ts'
import { parseProbability, createIntegerParser } from './option-values.ts'
import { readSubject, type SubjectFlags, addSubjectFlags } from './subject.ts'

const BAR_WIDTH = 40
const PROGRESS_DELAY_MS = 500
const CLEAR_LINE = '\r\u001B[K'

interface SimulateFlags extends GlobalOptions, SubjectFlags {
  trials: number
  seed?: string
  threads?: number
  stepwise?: boolean
  falseAlarmRate?: number
}

/** Returns a progress callback, which draws nothing during the first `PROGRESS_DELAY_MS`. */
function createProgressBar(trials: number): (completed: number) => void {
  const start = performance.now()
  return (completed) => {
    const elapsed = performance.now() - start
    if (elapsed < PROGRESS_DELAY_MS || completed === 0) return
    const secondsLeft = Math.ceil((elapsed * (trials / completed - 1)) / 1000)
    const filled = formatBar(completed / trials, BAR_WIDTH).padEnd(BAR_WIDTH)
    process.stderr.write(`${CLEAR_LINE}|${filled}| ${Math.floor((100 * completed) / trials)}%, ${secondsLeft} s left`)
  }
}

export function registerCommand(program: Command): void {
  addSubjectFlags(program.command('simulate').description('roll a subject many times, and test the counts'))
    .option('--trials <count>', 'the number of rolls', createIntegerParser(1, MAX_TRIALS), DEFAULT_TRIALS)
    .option('--seed <text>', 'the random seed, to repeat a run exactly with any number of threads')
    .option(
      '--threads <count>',
      'thread count (default: every core for long runs)',
      createIntegerParser(1, MAX_THREADS),
    )
    .option('--stepwise', 'roll stage by stage and tap by tap, which is much slower')
    .option(
      '--false-alarm-rate <chance>',
      'the chance that correct rolls fail the test (default: 0.1%)',
      parseProbability,
    )
    .action(async (_kind, _id, _options, command: Command) => {
      const flags = command.optsWithGlobals<SimulateFlags>()
      const subject = readSubject(command)
      const { rules } = requireConfig(flags.config)
      const { simulate } = await import('../audit/simulate.ts')
      const { formatSimulation } = await import('../audit/text/verdict-text.ts')

      const onProgress = process.stderr.isTTY ? createProgressBar(flags.trials) : undefined
      const simulation = await simulate(rules, validateSubject(rules, subject), { ...flags, onProgress })
      if (onProgress) process.stderr.write(CLEAR_LINE)
      console.log(flags.json ? JSON.stringify(simulation) : formatSimulation(simulation))
      if (!simulation.passed) process.exitCode = 1
    })
}
