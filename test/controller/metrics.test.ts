import { readdirSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { createControllerFixture, waitForDisconnect } from '../support/controller-fixture.ts'
import { findFreePort } from '../support/find-free-port.ts'
import { waitUntil } from '../support/wait-until.ts'

test('/metrics reports events, deliveries, the backlog, backups and the connection, and names no player', async () => {
  const fixture = await createControllerFixture()
  const port = await findFreePort()
  const controller = await fixture.connectController({ settings: { health: { port }, backups: { keep: 1 } } })
  await waitUntil(fixture.sandbox, () => ['Serving', 'Backed up'].every((text) => fixture.log.text.includes(text)))
  const fetchMetrics = async () => {
    const response = await fetch(`http://127.0.0.1:${port}/metrics`)
    expect(response.headers.get('content-type')).toContain('text/plain; version=0.0.4')
    const text = await response.text()
    expect(text).not.toMatch(/Alex|Steve/)
    const samples = text.matchAll(/^dropwright_(\S+) (\S+)$/gm)
    return Object.fromEntries(samples.map(([, name, value]) => [name, Number(value)]))
  }

  await fixture.joinPlayer('Alex', controller)
  controller.ledger.players.upsert({ uuid: '00000000-0000-4000-8000-000000000001', name: 'Steve' }, 0)
  const diamond = { kind: 'item', item: 'diamond', count: 1 }
  controller.give('Alex', [diamond])
  for (let index = 0; index < 3; index++) controller.give('Steve', [diamond])
  await fixture.waitUntilIdle(controller)
  controller.ledger.deliveries.setState(4, 'uncertain')
  const metrics = await fetchMetrics()
  expect(metrics).toMatchObject({
    'events_total{kind="grant"}': 4,
    'deliveries_total{kind="item"}': 1,
    'delivery_latency_seconds_bucket{le="60"}': 1,
    backlog_deliveries: 2,
    uncertain_deliveries: 1,
    online_players: 1,
    connected: 1,
    healthy: 1,
    connection_failures_total: 0,
  })
  expect(metrics.delivery_latency_seconds_sum).toBeGreaterThan(0)
  const backupTime = new Date(metrics.last_backup_timestamp_seconds * 1000).toISOString().replaceAll(/:|\.000/g, '')
  expect(readdirSync(join(fixture.directory, '.dropwright/backups'))).toEqual([expect.stringContaining(backupTime)])

  await Promise.all([waitForDisconnect(controller), fixture.sandbox.stop()])
  const metricsAfterDisconnect = await fetchMetrics()
  expect(metricsAfterDisconnect).toMatchObject({ connected: 0, healthy: 0, online_players: 0 })
  expect(metricsAfterDisconnect.connection_failures_total).toBeGreaterThan(0)
})
