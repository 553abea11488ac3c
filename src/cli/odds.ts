import { type Command, Option } from 'commander'
import { serializeBaseline, readBaseline } from '../audit/baseline/baseline-file.ts'
import { type Baseline, compareBaselines, createBaseline } from '../audit/baseline/baseline.ts'
import { formatComparison } from '../audit/text/comparison-text.ts'
import { formatOdds } from '../audit/text/odds-text.ts'
import { requireConfig } from '../config/load.ts'
import { validateSubject } from '../config/validate-subject.ts'
import { Engine } from '../engine/engine.ts'
import { listSubjects } from '../engine/odds/baseline.ts'
import { computeHourlyOutput, computeOdds } from '../engine/odds/odds.ts'
import type { Subject } from '../engine/odds/subject.ts'
import type { Rules } from '../engine/rules.ts'
import type { GlobalOptions } from './main.ts'
import { createIntegerParser, parseFraction } from './option-values.ts'
import { readSubject, rejectSubjectFlags, type SubjectFlags, addSubjectFlags } from './subject.ts'

const MAX_EVENTS_PER_HOUR = 1e9

interface OddsFlags extends GlobalOptions, SubjectFlags {
  cards?: boolean
  perHour?: number
  all?: boolean
  check?: string
  against?: string
  tolerance?: number
}

export function registerCommand(program: Command): void {
  addSubjectFlags(program.command('odds').description('show exact odds, or what a change does to them'))
    .option('--cards', 'list the odds of each card')
    .addOption(
      new Option('--per-hour <count>', 'show what this many events an hour put into the economy')
        .argParser(createIntegerParser(1, MAX_EVENTS_PER_HOUR))
        .conflicts(['all', 'check', 'against']),
    )
    .option('--all', 'show every subject; with --json, print a baseline for --check')
    .option('--check <file>', 'compare with a baseline, and fail if anything changed')
    .addOption(
      new Option('--against <dir>', 'show how the odds differ from those of another config directory').conflicts(
        'check',
      ),
    )
    .option('--tolerance <fraction>', 'ignore relative changes up to this size, such as 5%', parseFraction)
    .action((kind: string | undefined, _id, _options, command: Command) => {
      const flags = command.optsWithGlobals<OddsFlags>()
      const { all, check, against, tolerance } = flags
      const coversAllSubjects = all || check !== undefined
      const isComparison = check !== undefined || against !== undefined
      if (coversAllSubjects && kind !== undefined)
        command.error('error: --all and --check cannot be used with a subject')
      if (isComparison && flags.at !== undefined)
        console.error('warning: a comparison does not depend on the time, so --at has no effect')
      if (!isComparison && tolerance !== undefined) command.error('error: --tolerance requires --check or --against')
      const subject = coversAllSubjects || (isComparison && kind === undefined) ? undefined : readSubject(command)
      if (!subject) rejectSubjectFlags(command)
      const { rules } = requireConfig(flags.config)
      const subjects = subject && [validateSubject(rules, subject)]

      if (check !== undefined) {
        if (!showChanges(readBaseline(check), createBaseline(rules), flags)) process.exitCode = 1
      } else if (against !== undefined) {
        showChanges(createBaseline(requireConfig(against).rules, subjects), createBaseline(rules, subjects), flags)
      } else {
        showOdds(rules, subjects, flags)
      }
    })
}

/** Prints the changes from `before` to `after`. Returns true if there are none. */
function showChanges(before: Baseline, after: Baseline, { json, tolerance }: OddsFlags): boolean {
  const comparison = compareBaselines(before, after, tolerance)
  console.log(json ? JSON.stringify(comparison) : formatComparison(comparison))
  return comparison.passed
}

function showOdds(
  rules: Rules,
  subjects: Subject[] | undefined,
  { json, cards, perHour, at = Date.now() }: OddsFlags,
): void {
  if (json && !subjects) return console.log(serializeBaseline(createBaseline(rules)))
  const engine = new Engine(rules)
  const results = (subjects ?? listSubjects(rules)).map((subject) => {
    const odds = computeOdds(engine, subject, at)
    return perHour === undefined ? odds : { ...odds, perHour: computeHourlyOutput(odds.expected, perHour) }
  })
  console.log(json ? JSON.stringify(results[0]) : results.map((odds) => formatOdds(odds, cards)).join('\n\n\n'))
}
