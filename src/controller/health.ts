import { once } from 'node:events'
import { createServer } from 'node:http'
import { isIPv6 } from 'node:net'
import type { Registry } from 'prom-client'
import { DropwrightError } from '../common/error.ts'
import type { Log } from '../common/log.ts'
import type { ObserverName } from '../delivery/backend.ts'
import type { HeldReload } from './reload.ts'

export interface Health {
  /** Connected, able to write the ledger, and without a data pack that is missing or cannot record. */
  healthy: boolean
  connected: boolean
  observer?: ObserverName
  /** Why it is not healthy. */
  problem?: string
  /** The number of deliveries that are pending or sent. */
  backlog: number
  /** The number of deliveries that wait for the operator's decision. */
  uncertain: number
  /** Present while a saved config waits for `dropwright reload`. It does not affect `healthy`. */
  heldReload?: HeldReload
}

/** What `dropwright status` reports. */
export interface Status extends Health {
  startedAt: number
  /** Absent while not connected. */
  minecraftVersion?: string
  onlinePlayerCount: number
  eventCount: number
  /** The time of the newest scheduled backup. */
  lastBackupAt?: number
}

/** Answers `GET /healthz` with 200 or 503, and the details as JSON, and `GET /metrics` in Prometheus's format. */
export async function serveHealth(
  address: { host: string; port: number },
  getHealth: () => Health,
  metrics: Registry,
  log: Log,
): Promise<{ close(): void }> {
  const server = createServer((request, response) => {
    const path = request.url?.split('?', 1)[0]
    if (path === '/metrics') {
      return void metrics.metrics().then(
        (body) => response.writeHead(200, { 'content-type': metrics.contentType }).end(body),
        (error: Error) => response.writeHead(500, { 'content-type': 'text/plain' }).end(error.message),
      )
    }
    if (path !== '/healthz') return void response.writeHead(404).end()
    const health = getHealth()
    response.writeHead(health.healthy ? 200 : 503, { 'content-type': 'application/json' })
    response.end(JSON.stringify(health))
  })
  const hostAndPort = `${isIPv6(address.host) ? `[${address.host}]` : address.host}:${address.port}`
  await once(server.listen(address), 'listening').catch((cause: NodeJS.ErrnoException) => {
    const message = `/healthz cannot be served on ${hostAndPort} (${cause.code}). Change health in controller.yml.`
    throw new DropwrightError('health-address', message, { cause })
  })
  log.info(`Serving http://${hostAndPort}/healthz and /metrics`)
  // An open request would keep the process alive, and would then read a closed ledger.
  return { close: () => server.close().closeAllConnections() }
}
