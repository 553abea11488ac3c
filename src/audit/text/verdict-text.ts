import { formatNumber, formatCount, formatPercent } from '../../common/format.ts'
import type { AuditResult } from '../audit.ts'
import type { Discrepancies } from '../ledger/discrepancies.ts'
import type { Simulation } from '../simulate.ts'
import { DETECTABLE_ERROR, type ResultVerdict, type TableVerdict } from '../statistics/goodness-of-fit.ts'
import { formatColumns, joinParagraphs } from './layout.ts'
import { formatModifiers } from './overall-text.ts'

const MAX_RESULTS_SHOWN = 24
const MAX_DISCREPANCIES_SHOWN = 20

function formatResults({ trials }: TableVerdict, results: readonly ResultVerdict[]): string[] {
  const rows = results.map(({ result, observed, expected, probability, pValue, passed }) => [
    result,
    formatNumber(observed),
    formatNumber(expected),
    formatPercent(observed / trials),
    formatPercent(probability),
    passed ? '' : `FAILS (p = ${pValue.toPrecision(2)})`,
  ])
  return rows.length > 0 ? formatColumns('lrrrrl', [['', 'observed', 'expected', 'rate', 'odds', ''], ...rows]) : []
}

/** A table with more than MAX_RESULTS_SHOWN results shows only those that fail. */
function formatTable(title: string, table: TableVerdict): string[] {
  const { results, passed, shapePValue } = table
  const failures = results.filter((result) => !result.passed)
  const shown = results.length > MAX_RESULTS_SHOWN ? failures.slice(0, MAX_RESULTS_SHOWN) : results
  const lines = [title, ...formatResults(table, shown)]
  if (shown.length < results.length) {
    lines.push(`  ${formatNumber(results.length - failures.length)} of ${formatNumber(results.length)} results fit`)
  }
  if (!passed && failures.length === 0) lines.push(`  FAILS as a whole (p = ${shapePValue?.toPrecision(2)})`)
  return lines
}

function formatConclusion(passed: boolean, falseAlarmRate: number): string {
  return `${passed ? 'PASSED' : 'FAILED'}. Correct rolls fail this test by chance at most ${formatPercent(falseAlarmRate)} of the time.`
}

export function formatSimulation(simulation: Simulation): string {
  const { subject, trials, seconds, seed, verdicts, notes, passed, falseAlarmRate } = simulation
  return joinParagraphs([
    [`${subject}: ${formatCount(trials, 'trial')} in ${formatNumber(seconds)} s, seed ${seed}`],
    formatModifiers(simulation),
    ...verdicts.map((table) => formatTable(`${table.name}${table.per === 'card' ? ', per card' : ''}`, table)),
    notes,
    [formatConclusion(passed, falseAlarmRate)],
  ])
}

function formatDiscrepancies({ count, rows }: Discrepancies): string[] {
  const lines = rows
    .slice(0, MAX_DISCREPANCIES_SHOWN)
    .map(({ id, problem }) => `  ${id === undefined ? '' : `event ${id}: `}${problem}`)
  return count > lines.length
    ? [...lines, `  and ${formatNumber(count - lines.length)} more (--json lists more of them)`]
    : lines
}

function formatReplaySummary({ events, replayFaults, recordFaults }: AuditResult): string[] {
  return [
    `Replay: ${formatNumber(events - replayFaults.count)} of ${formatCount(events, 'event')} gave the recorded outcome`,
    ...formatDiscrepancies(replayFaults),
    ...formatDiscrepancies(recordFaults),
  ]
}

function formatDeliveryTotals({ books, deliveryFaults, unpaid }: AuditResult): string[] {
  const rows = [
    ['owed', formatNumber(books.owed)],
    ['delivered', formatNumber(books.delivered)],
    ['kept in albums', formatNumber(books.inAlbums)],
    ['pending', formatNumber(books.pending)],
    ['uncertain', formatNumber(books.uncertain), books.uncertain > 0 ? 'resolve them with "dropwright ledger"' : ''],
    ['written off', formatNumber(books.writtenOff)],
    ['rolled back', formatNumber(books.rolledBack)],
  ]
  const unpaidLine = `  Not credited: ${formatCount(unpaid.void, 'void roll')} and ${formatCount(unpaid.held, 'held roll')}`
  return [
    'Deliveries, in items, cards and commands',
    ...formatColumns('lrl', rows),
    ...(unpaid.void + unpaid.held > 0 ? [unpaidLine] : []),
    ...formatDiscrepancies(deliveryFaults),
  ]
}

function formatPlayerStateSummary({ holdingFaults }: AuditResult): string[] {
  const title = 'Pity counters, unopened drops and packs, and albums'
  if (!holdingFaults) return [`${title}: not checked, because the filter by time or subject excludes some events`]
  const verdict = holdingFaults.count === 0 ? 'match' : 'do NOT match'
  return [`${title} ${verdict} the events`, ...formatDiscrepancies(holdingFaults)]
}

export function formatTableStatus({ passed, trials, trialsNeeded }: TableVerdict): string {
  if (!passed) return 'FAILS'
  return trials >= trialsNeeded ? 'fits' : `too little data: needs ${formatNumber(trialsNeeded)}`
}

/** A table can have enough trials for its common results and not yet for its rare ones. */
function formatRareResultsNote({ trials, trialsNeeded, results }: TableVerdict): string {
  const trialCounts = results.map((result) => result.trialsNeeded).filter((needed) => needed > trials)
  if (trials < trialsNeeded || trialCounts.length === 0) return ''
  return `; ${formatCount(trialCounts.length, 'rare result')} would need up to ${formatNumber(trialCounts.reduce((a, b) => Math.max(a, b)))}`
}

function formatRates({ rates }: AuditResult): string[] {
  const rows = rates.map((table) => {
    const { config, scope, name, trials } = table
    return [String(config), scope, name, formatNumber(trials), formatTableStatus(table) + formatRareResultsNote(table)]
  })
  if (rows.length === 0) return ['Rates: too little data, because no roll matches the filter']
  return ['Rates', ...formatColumns('rllrl', [['config', 'subject', 'table', 'trials', ''], ...rows])]
}

export function formatAudit(audit: AuditResult): string {
  const failedTables = audit.rates.filter(({ passed }) => !passed)
  const sampleSizeNote = `Too little data does not fail the audit. A table has enough trials once an error of ${formatPercent(DETECTABLE_ERROR)} in a rate would be detected nine times in ten.`
  return joinParagraphs([
    formatReplaySummary(audit),
    formatDeliveryTotals(audit),
    formatPlayerStateSummary(audit),
    formatRates(audit),
    ...failedTables.map((table) => formatTable(`${table.scope}: ${table.name}, under config ${table.config}`, table)),
    audit.enoughData ? [] : [sampleSizeNote],
    [formatConclusion(audit.passed, audit.falseAlarmRate)],
  ])
}
