import { dot, ruleX, ruleY } from '@observablehq/plot'
import { formatNumber, formatPercent } from '../../common/format.ts'
import type { AuditResult } from '../audit.ts'
import { countDiscrepancies } from '../ledger/discrepancies.ts'
import { DETECTABLE_ERROR, type ResultVerdict, type TableVerdict } from '../statistics/goodness-of-fit.ts'
import { computeBinomialInterval } from '../statistics/tail-probabilities.ts'
import { formatTableStatus } from '../text/verdict-text.ts'
import {
  type Content,
  renderChart,
  type Html,
  markup,
  PALETTE,
  renderPanel,
  renderSection,
  renderTable,
} from './html.ts'

const INTERVAL_ALPHA = 0.05
const MAX_RESULTS = 8
const MAX_PANELS = 60
const MAX_PROBLEMS = 5
/** The largest ratio of observed to expected rate that the charts show. */
const MAX_RATIO = 2

function renderIntervalChart(
  { probability, observed, passed }: ResultVerdict,
  trials: number,
  interval: number[],
): Html {
  const [rate, low, high] = [observed / trials, ...interval].map((fraction) =>
    fraction === 0 ? 0 : Math.min(MAX_RATIO, fraction / probability),
  )
  const color = passed ? PALETTE.ours : PALETTE.failure
  return renderChart(`95% interval: ${interval.map(formatPercent).join(' to ')}`, {
    width: 110,
    height: 18,
    margin: 0,
    x: { axis: null, domain: [0, MAX_RATIO], inset: 5 },
    y: { axis: null, domain: [-1, 1] },
    marks: [
      ruleX([1], { strokeOpacity: 0.6 }),
      ruleY([0], { x1: low, x2: high, stroke: color, strokeWidth: 4, strokeOpacity: 0.45 }),
      dot([[rate, 0]], { fill: color, r: 3.5 }),
    ],
  })
}

/** Shows at most MAX_RESULTS results: those that fail first, then the most likely. */
function renderRatePanel(verdict: TableVerdict): Html {
  const { config, scope, name, trials, passed, results } = verdict
  const sortedResults = results.toSorted((a, b) => Number(a.passed) - Number(b.passed) || b.expected - a.expected)
  const shown = new Set(sortedResults.slice(0, MAX_RESULTS))
  const rows = results
    .filter((result) => shown.has(result))
    .map((result) => {
      const interval = computeBinomialInterval(result.observed, trials, INTERVAL_ALPHA)
      return [
        result.result.split(/(?<=\/)/).map((part) => markup`${part}<wbr>`),
        formatNumber(result.observed),
        formatNumber(result.expected),
        renderIntervalChart(result, trials, interval),
      ]
    })
  const truncationNote =
    results.length > shown.size ? `, ${shown.size} of ${formatNumber(results.length)} results shown` : ''
  return renderPanel(
    markup`${scope}: ${name} <span class="badge ${passed ? '' : 'failed'}">${formatTableStatus(verdict)}</span>`,
    [
      markup`<p class="blocks">${formatNumber(trials)} trials under config ${config}${truncationNote}</p>`,
      renderTable(['', 'Observed', 'Expected', '0 to 2×'], rows),
    ],
  )
}

function listProblems({ replayFaults, recordFaults, deliveryFaults, holdingFaults, rates }: AuditResult): string[] {
  return [
    ...[replayFaults, recordFaults, deliveryFaults, holdingFaults].flatMap((faults) =>
      (faults?.rows ?? []).map(({ id, problem }) => (id === undefined ? problem : `event ${id}: ${problem}`)),
    ),
    ...rates.flatMap(({ passed, scope, name, config }) =>
      passed ? [] : `${scope}: ${name}, under config ${config}, does not fit its odds`,
    ),
  ]
}

function summarizeVerdict({ passed, events, rates }: AuditResult): string {
  if (!passed) return 'The first problems are listed here. The command “dropwright audit” gives more detail.'
  if (events === 0) return 'The ledger has no events yet.'
  const testedCount = rates.filter(({ trials, trialsNeeded }) => trials >= trialsNeeded).length
  return `Every event gave its recorded outcome again, the deliveries match the rewards, and no rate contradicts its odds. Rate tables with enough data to detect an error of ${formatPercent(DETECTABLE_ERROR)}: ${testedCount} of ${rates.length}.`
}

export function renderVerdictSection(audit: AuditResult): Html {
  const { events, books, passed } = audit
  const summaryItems = Object.entries({
    events,
    faults: countDiscrepancies(audit),
    owed: books.owed,
    'delivered or in albums': books.delivered + books.inAlbums,
    pending: books.pending,
    uncertain: books.uncertain,
    'written off': books.writtenOff,
    'rolled back': books.rolledBack,
  }).map(([label, value]) => markup`<div><dt>${label}</dt><dd>${formatNumber(value)}</dd></div>`)
  const problems = listProblems(audit)
    .slice(0, MAX_PROBLEMS)
    .map((problem) => markup`<li>${problem}</li>`)
  const section = renderSection(`The ledger ${passed ? 'passes' : 'fails'} its audit`, summarizeVerdict(audit), [
    problems.length > 0 && markup`<ul>${problems}</ul>`,
    markup`<dl>${summaryItems}</dl>`,
  ])
  return markup`<div class="verdict ${passed ? '' : 'failed'}">${section}</div>`
}

export function renderRatesSection(audit: AuditResult): Content {
  const rates = audit.rates
    .filter(({ results }) => results.length > 1)
    .sort((a, b) => Number(a.passed) - Number(b.passed) || b.trials - a.trials)
  const omittedCount = rates.length - MAX_PANELS
  if (rates.length === 0) return undefined
  return renderSection(
    'Observed rates',
    `Each dot is an observed count divided by its expected count, on a scale from 0 to 2, with a 95% confidence interval. About one interval in twenty misses the expected value by chance. The verdict allows for that, so correct rolls fail at most ${formatPercent(audit.falseAlarmRate)} of the time.`,
    [
      markup`<div class="grid wide">${rates.slice(0, MAX_PANELS).map(renderRatePanel)}</div>`,
      omittedCount > 0 &&
        markup`<p class="note">${omittedCount} more tables are in <code>dropwright audit --csv</code>.</p>`,
    ],
  )
}
