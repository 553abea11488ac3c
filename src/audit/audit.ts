import { isDeepStrictEqual } from 'node:util'
import type { Engine } from '../engine/engine.ts'
import type { Outcome, RollEvent } from '../engine/events.ts'
import { Random } from '../engine/random.ts'
import {
  type AuditRow,
  AuditQueries,
  formatIndexColumns,
  type ListedDelivery,
  type RowFilter,
} from '../ledger/audit-queries.ts'
import type { Roll } from '../ledger/event-store.ts'
import type { Ledger } from '../ledger/ledger.ts'
import { type DeliveryTotals, createDeliveryTotals, reconcileDeliveries } from './ledger/delivery-totals.ts'
import {
  countDiscrepancies,
  type Discrepancies,
  type LedgerDiscrepancies,
  createDiscrepancies,
  recordDiscrepancy,
} from './ledger/discrepancies.ts'
import { RateAccumulator } from './ledger/rate-accumulator.ts'
import { ReplayedItemStates } from './ledger/replayed-item-states.ts'
import { ReplayedPlayerState } from './ledger/replayed-player-state.ts'
import { DEFAULT_FALSE_ALARM_RATE, testGoodnessOfFit, type TableVerdict } from './statistics/goodness-of-fit.ts'

export interface AuditOptions extends RowFilter {
  /** Audits only kills of mobs that were in this group under the config of the event. */
  mobGroup?: string
  falseAlarmRate?: number
  /** Called for each readable roll that passes the filter. */
  onRoll?: (roll: Roll, isReproduced: boolean) => void
}

export interface AuditResult extends LedgerDiscrepancies {
  passed: boolean
  events: number
  books: DeliveryTotals
  /** The number of rolls that were not credited. They are excluded from `rates`. */
  unpaid: { held: number; void: number }
  falseAlarmRate: number
  /** Whether every table has enough trials for its test. Too few trials do not fail the audit. */
  enoughData: boolean
  rates: TableVerdict[]
}

const getErrorMessage = (error: unknown): string => (error instanceof Error ? error.message : String(error))

/** Rolls `event` again. Returns the outcome that `row` records, and a `problem` if the two disagree. */
function replayEvent(
  row: AuditRow,
  event: RollEvent,
  engine: Engine,
  random: Random,
): { outcome: Outcome; problem?: string } {
  const replayed = engine.roll(event, random)
  const replayedJson = JSON.stringify(replayed)
  const outcome = replayedJson === row.outcome ? replayed : (JSON.parse(row.outcome) as Outcome)
  if (outcome !== replayed && !isDeepStrictEqual(outcome, JSON.parse(replayedJson))) {
    return { outcome, problem: `it records the outcome ${row.outcome}, but its seed gives ${replayedJson}` }
  }
  if (row.indexColumns === formatIndexColumns(event)) return { outcome }
  return {
    outcome,
    problem: `it is indexed as "${row.indexColumns}", but its data says "${formatIndexColumns(event)}"`,
  }
}

function checkLedgerIntegrity(queries: AuditQueries): Discrepancies {
  const faults = createDiscrepancies()
  for (const { first, last } of queries.findMissingEvents()) {
    const range = last > first ? `, as are the events up to ${last}` : ''
    recordDiscrepancy(faults, `it is missing from the ledger${range}`, first)
  }
  for (const id of queries.findEditedConfigs()) recordDiscrepancy(faults, `config ${id} was edited after it was stored`)
  return faults
}

function compareStoredPlayerState(
  ledger: Ledger,
  queries: AuditQueries,
  playerStates: Map<string, ReplayedPlayerState>,
  faults: Discrepancies,
  player?: string,
): void {
  const uuids = player === undefined ? new Set([...playerStates.keys(), ...queries.listPlayersWithState()]) : [player]
  for (const uuid of uuids) {
    const name = ledger.players.find(uuid)?.name ?? uuid
    try {
      const state = playerStates.get(uuid) ?? new ReplayedPlayerState()
      const problems = state.compareWithStored(queries.getPlayerState(uuid))
      for (const problem of problems) recordDiscrepancy(faults, `${name}'s ${problem}`)
    } catch (error) {
      recordDiscrepancy(faults, `${name}'s stored state cannot be read: ${getErrorMessage(error)}`)
    }
  }
}

function auditSnapshot(ledger: Ledger, queries: AuditQueries, options: AuditOptions): AuditResult {
  const { falseAlarmRate = DEFAULT_FALSE_ALARM_RATE, since, until, kinds, subject, mobGroup } = options
  const hasCompleteHistories = (since ?? until ?? kinds ?? subject ?? mobGroup) === undefined
  const rates = new RateAccumulator(ledger.configs)
  const playerStates = new Map<string, ReplayedPlayerState>()
  const itemStates = hasCompleteHistories && options.player === undefined ? new ReplayedItemStates() : undefined
  const replayFaults = createDiscrepancies()
  const deliveryFaults = createDiscrepancies()
  const recordFaults = checkLedgerIntegrity(queries)
  const holdingFaults = hasCompleteHistories ? createDiscrepancies() : undefined
  const books = createDeliveryTotals()
  const unpaid = { held: 0, void: 0 }
  let events = 0

  function auditEvent(row: AuditRow): [roll: Roll, isReproduced: boolean] | undefined {
    const { id, configId, status } = row
    const engine = rates.loadEngine(configId)
    const event = JSON.parse(row.event) as RollEvent
    if (mobGroup && (event.kind !== 'kill' || engine.catalog?.getMobGroup(event.mob) !== mobGroup)) return undefined
    const { outcome, problem } = replayEvent(row, event, engine, new Random(ledger.getSeed(id)))
    const roll = { id, configId, event, outcome, status }

    const deliveries = row.deliveries === null ? [] : (JSON.parse(`[${row.deliveries}]`) as ListedDelivery[])
    recordDiscrepancy(deliveryFaults, reconcileDeliveries(books, roll, deliveries), id)
    if (holdingFaults) {
      const playerState = playerStates.getOrInsertComputed(event.player.uuid, () => new ReplayedPlayerState())
      recordDiscrepancy(holdingFaults, playerState.applyRoll(roll, deliveries, engine), id)
      recordDiscrepancy(holdingFaults, itemStates?.applyRoll(roll, engine), id)
    }
    if (status === 'credited') rates.add(event, outcome)
    else unpaid[status]++
    recordDiscrepancy(replayFaults, problem, id)
    return [roll, problem === undefined]
  }

  for (const row of queries.iterateEvents(options)) {
    let audited: ReturnType<typeof auditEvent>
    try {
      audited = auditEvent(row)
      if (audited) events++
    } catch (error) {
      events++
      recordDiscrepancy(replayFaults, `it cannot be replayed: ${getErrorMessage(error)}`, row.id)
    }
    if (audited) options.onRoll?.(...audited)
  }
  if (holdingFaults) compareStoredPlayerState(ledger, queries, playerStates, holdingFaults, options.player)
  for (const problem of itemStates?.compareWithStored(ledger.usableItems) ?? [])
    recordDiscrepancy(holdingFaults!, problem)

  const verdicts = testGoodnessOfFit(rates.getFrequencyTables(), falseAlarmRate)
  const faults = { replayFaults, deliveryFaults, recordFaults, holdingFaults }
  return {
    passed: countDiscrepancies(faults) === 0 && verdicts.every(({ passed }) => passed),
    events,
    ...faults,
    books,
    unpaid,
    falseAlarmRate,
    enoughData: events > 0 && verdicts.every(({ trials, trialsNeeded }) => trials >= trialsNeeded),
    rates: verdicts,
  }
}

/** Replays the rolls, reconciles the deliveries and tests the drop rates of one snapshot of `ledger`. */
export function audit(ledger: Ledger, options: AuditOptions = {}): AuditResult {
  const queries = ledger.audit
  return queries.withSnapshot(() => auditSnapshot(ledger, queries, options))
}
