import { writeFileSync } from 'node:fs'
import { resolve } from 'node:path'
import type { Command } from 'commander'
import type { AuditOptions } from '../audit/audit.ts'
import { requireSettings } from '../config/controller-file.ts'
import { validateSubject } from '../config/validate-subject.ts'
import { MOB_GROUPS } from '../engine/cards/rules.ts'
import type { Subject } from '../engine/odds/subject.ts'
import type { Rules } from '../engine/rules.ts'
import { normalizeId } from '../minecraft/ids.ts'
import { openOutputFile, withLedger } from './ledger-access.ts'
import type { GlobalOptions } from './main.ts'
import { parseProbability, parseTime } from './option-values.ts'
import { parseSubjectKind } from './subject.ts'

interface AuditFlags extends GlobalOptions {
  since?: number
  until?: number
  player?: string
  falseAlarmRate?: number
  csv?: string
  eventsCsv?: string
}

function createSubjectFilter(kind: Subject['kind'] | undefined, id: string | undefined): AuditOptions {
  if (kind === undefined) return {}
  if (kind === 'kill' && MOB_GROUPS.some((group) => group === id)) return { kinds: [kind], mobGroup: id }
  return { kinds: kind === 'lucky' ? ['tap', 'open'] : [kind], subject: id }
}

/** Throws unless one of `configs` knows `id`. Otherwise a misspelt id would match no event, and pass the audit. */
function validateSubjectId(configs: Iterable<Rules>, kind: Subject['kind'], id: string): void {
  let firstError: unknown
  for (const rules of configs) {
    try {
      validateSubject(rules, { kind, mob: id, block: id, table: id, tier: id, pack: id })
      return
    } catch (error) {
      firstError ??= error
    }
  }
  if (firstError) throw firstError
}

export function registerCommand(program: Command): void {
  program
    .command('audit')
    .description("replay the ledger's rolls, reconcile its deliveries and test its rates")
    .argument('[kind]', 'only kill, break, fish, chest, lucky or pack', parseSubjectKind)
    .argument('[id]', 'only this mob or mob group, block, starting tier or pack', normalizeId)
    .option('--since <time>', 'only events from this date, time or age (such as 7d) onward', parseTime)
    .option('--until <time>', 'only events before this date, time or age', parseTime)
    .option('--player <name>', 'only this player, by name or UUID')
    .option(
      '--false-alarm-rate <chance>',
      'the chance that correct rolls fail the test (default: 0.1%)',
      parseProbability,
    )
    .option('--csv <file>', 'write the observed and expected rates as CSV')
    .option('--events-csv <file>', 'write one CSV row for each event')
    .action(async (kind: Subject['kind'] | undefined, id: string | undefined, _options, command: Command) => {
      const flags = command.optsWithGlobals<AuditFlags>()
      if ((flags.since ?? -Infinity) >= (flags.until ?? Infinity))
        command.error('error: --since must be before --until')
      if (flags.csv && flags.eventsCsv && resolve(flags.csv) === resolve(flags.eventsCsv))
        command.error('error: --csv and --events-csv must name different files')
      const { audit } = await import('../audit/audit.ts')
      const { EVENTS_CSV_HEADER, formatEventCsv, formatRatesCsv } = await import('../audit/csv.ts')
      const { formatAudit } = await import('../audit/text/verdict-text.ts')

      const file = flags.ledger ?? requireSettings(flags.config).ledger
      withLedger({ ...flags, ledger: file }, 'read', (ledger) => {
        const player = flags.player === undefined ? undefined : ledger.players.require(flags.player).uuid
        const [rates, events] = [flags.csv, flags.eventsCsv].map((path) =>
          path ? openOutputFile(path, file) : undefined,
        )
        if (events) writeFileSync(events, EVENTS_CSV_HEADER)
        const onRoll: AuditOptions['onRoll'] = events
          ? (roll, replays) => writeFileSync(events, formatEventCsv(roll, replays))
          : undefined
        const result = audit(ledger, { ...flags, ...createSubjectFilter(kind, id), player, onRoll })
        if (kind && id && result.events === 0) validateSubjectId(ledger.configs.iterateNewestFirst(), kind, id)
        if (rates) writeFileSync(rates, formatRatesCsv(result.rates))
        console.log(flags.json ? JSON.stringify(result) : formatAudit(result))
        if (!result.passed) process.exitCode = 1
      })
    })
}
