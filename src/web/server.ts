import { once } from 'node:events'
import { createServer } from 'node:http'
import type { AddressInfo } from 'node:net'
import { getRequestListener } from '@hono/node-server'
import { DropwrightError } from '../common/error.ts'
import type { WebSettings } from '../config/settings.ts'
import type { Controller } from '../controller/controller.ts'
import { createApp } from './app.ts'
import { ConsoleServices } from './console-services.ts'
import { formatHost } from './guards.ts'
import { loadOrCreateSecret } from './secret.ts'

const REQUEST_TIMEOUT_MS = 10_000
const MAX_CONNECTIONS = 256

export interface WebConsole extends AsyncDisposable {
  url: string
}

/** Serves the web console of `controller` until it is disposed of. Port 0 selects a free port. */
export async function serveWebConsole(controller: Controller, settings: WebSettings): Promise<WebConsole> {
  const { host, port, allowedHosts, secretFile } = settings
  const secret = loadOrCreateSecret(secretFile)
  await using resources = new AsyncDisposableStack()
  const services = resources.use(new ConsoleServices(controller))
  const app = createApp(services, { secret, allowedHosts: [host, ...allowedHosts] })
  const listener = getRequestListener(app.fetch, { overrideGlobalObjects: false })
  const server = createServer(
    { requestTimeout: REQUEST_TIMEOUT_MS },
    (request, response) => void listener(request, response),
  )
  server.maxConnections = MAX_CONNECTIONS
  await once(server.listen({ host, port }), 'listening').catch((cause: NodeJS.ErrnoException) => {
    const message = `The web console cannot be served on ${formatHost(host)}:${port} (${cause.code}). Choose another host or port.`
    throw new DropwrightError('web-address', message, { cause })
  })
  resources.defer(() => server.close().closeAllConnections())

  const url = `http://${formatHost(host)}:${(server.address() as AddressInfo).port}/`
  controller.context.log.info(`Serving the web console at ${url} with the secret in ${secretFile}`)
  const ownedResources = resources.move()
  return { url, [Symbol.asyncDispose]: () => ownedResources.disposeAsync() }
}
