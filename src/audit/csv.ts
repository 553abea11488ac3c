import { type Roll, getEventSubject } from '../ledger/event-store.ts'
import { getRewardContents } from './ledger/delivery-totals.ts'
import type { TableVerdict } from './statistics/goodness-of-fit.ts'
import { computeBinomialInterval } from './statistics/tail-probabilities.ts'

type Cell = string | number | boolean | undefined

/** Spreadsheets evaluate a cell that starts like a formula, even if quoted, unless an apostrophe comes first. */
function escapeCell(cell: Cell): string {
  if (typeof cell !== 'string') return String(cell ?? '')
  const text = cell.replace(/^(?=[\s=+\-@])/, "'")
  return /[",;\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text
}

function formatRow(cells: readonly Cell[]): string {
  return `${cells.map(escapeCell).join(',')}\r\n`
}

/** Writes one row for each result of each table. `low` and `high` are the 95% confidence interval of its rate. */
export function formatRatesCsv(rates: readonly TableVerdict[]): string {
  const header = 'config,subject,table,result,trials,observed,expected,probability,low,high,p_value,passed\r\n'
  const lines = rates.flatMap(({ config, scope, name, trials, results }) =>
    results.map(({ result, observed, expected, probability, pValue, passed }) => {
      const interval = computeBinomialInterval(observed, trials, 0.05)
      const figures = [trials, observed, expected, probability, ...interval, pValue]
      return formatRow([config, scope, name, result, ...figures, passed])
    }),
  )
  return header + lines.join('')
}

export const EVENTS_CSV_HEADER = 'id,time,player,uuid,kind,subject,config,status,rewards,replays\r\n'

export function formatEventCsv({ id, configId, event, outcome, status }: Roll, isReproduced: boolean): string {
  const { at, player, kind } = event
  const rewards = outcome.rewards.flatMap(getRewardContents).map(([name, count]) => `${count} ${name}`)
  const time = new Date(at).toJSON()
  const eventCells = [id, time, player.name, player.uuid, kind, getEventSubject(event)]
  return formatRow([...eventCells, configId, status, rewards.join(', '), isReproduced])
}
