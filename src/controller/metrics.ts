import type { EventEmitter } from 'node:events'
import { Counter, Gauge, Histogram, Registry } from 'prom-client'
import { isLedgerFailure } from '../ledger/database.ts'
import type { Ledger } from '../ledger/ledger.ts'
import type { ControllerEvents } from './context.ts'
import type { Status } from './health.ts'

/** From one tick to one day, because a delivery can wait for a player who is offline. */
const LATENCY_BUCKETS_SECONDS = [0.05, 0.1, 0.25, 0.5, 1, 2.5, 10, 60, 600, 3600, 86_400]

export interface MetricsSource extends Pick<EventEmitter<ControllerEvents>, 'on'> {
  readonly ledger: Ledger
  getStatus(): Status
}

/**
 * Creates the Prometheus metrics of `controller`. Counters are kept in memory and gauges read only partial indexes, so
 * the cost of a scrape does not depend on the length of the ledger's history. No label identifies a player.
 */
export function createMetricsRegistry(controller: MetricsSource): Registry {
  const registry = new Registry()
  const createOptions = (name: string, help: string) => ({ name: `dropwright_${name}`, help, registers: [registry] })

  const events = new Counter({ ...createOptions('events_total', 'Events that were rolled.'), labelNames: ['kind'] })
  controller.on('rolled', ({ event }) => events.inc({ kind: event.kind }))

  const deliveries = new Counter({
    ...createOptions('deliveries_total', 'Deliveries that the server confirmed.'),
    labelNames: ['kind'],
  })
  const latency = new Histogram({
    ...createOptions('delivery_latency_seconds', 'Time from an event to the confirmation of its delivery.'),
    buckets: LATENCY_BUCKETS_SECONDS,
  })
  controller.on('delivered', ({ reward, eventId }) => {
    deliveries.inc({ kind: reward.kind })
    try {
      latency.observe(Math.max(0, Date.now() - controller.ledger.events.get(eventId).event.at) / 1000)
    } catch (error) {
      // A failed read omits one observation. Rethrowing it would end the process.
      if (!isLedgerFailure(error)) throw error
    }
  })

  const failures = new Counter(createOptions('connection_failures_total', 'Lost connections and failed attempts.'))
  controller.on('disconnected', () => failures.inc())

  // The gauges of one scrape are collected synchronously, and share one status.
  let status: Status | undefined
  const getStatus = (): Status => {
    if (!status) queueMicrotask(() => (status = undefined))
    return (status ??= controller.getStatus())
  }
  const addGauge = (name: string, help: string, getValue: (status: Status) => number | boolean): Gauge =>
    new Gauge({
      ...createOptions(name, help),
      collect() {
        this.set(Number(getValue(getStatus())))
      },
    })
  addGauge('connected', '1 while connected to the server.', ({ connected }) => connected)
  addGauge('healthy', '1 while /healthz answers 200.', ({ healthy }) => healthy)
  addGauge('backlog_deliveries', 'Deliveries that are pending or sent.', ({ backlog }) => backlog)
  addGauge('uncertain_deliveries', "Deliveries that wait for the operator's decision.", ({ uncertain }) => uncertain)
  addGauge('online_players', 'Players who are online.', ({ onlinePlayerCount }) => onlinePlayerCount)
  addGauge(
    'last_backup_timestamp_seconds',
    'Unix time of the newest scheduled backup, or 0.',
    ({ lastBackupAt = 0 }) => lastBackupAt / 1000,
  )
  return registry
}
