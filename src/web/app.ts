import { type Context, Hono } from 'hono'
import { html } from 'hono/html'
import { HTTPException } from 'hono/http-exception'
import type { ContentfulStatusCode } from 'hono/utils/http-status'
import { DropwrightError } from '../common/error.ts'
import { SCRIPT, STYLESHEET } from './assets.ts'
import { createAuthentication } from './authentication.ts'
import type { ConsoleServices } from './console-services.ts'
import { createGuards } from './guards.ts'
import { type ConsoleEnv, renderDocument, renderNotice, renderPage } from './layout.ts'
import { createConfigRoutes } from './pages/config.ts'
import { createDeliveryRoutes } from './pages/deliveries.ts'
import { createOddsRoutes } from './pages/odds.ts'
import { createPlayerRoutes } from './pages/players.ts'
import { createRewardRoutes } from './pages/rewards.ts'
import { createStatusRoutes } from './pages/status.ts'

export interface AccessOptions {
  secret: string
  /** The host names and addresses that a request may name, besides those of loopback. */
  allowedHosts: readonly string[]
}

export function createApp(services: ConsoleServices, { secret, allowedHosts }: AccessOptions): Hono<ConsoleEnv> {
  const { log } = services.controller.context
  return new Hono<ConsoleEnv>()
    .use(...createGuards(allowedHosts))
    .get('/console.css', (context) => context.body(STYLESHEET, 200, { 'Content-Type': 'text/css; charset=utf-8' }))
    .get('/console.js', (context) => context.body(SCRIPT, 200, { 'Content-Type': 'text/javascript; charset=utf-8' }))
    .route('/', createAuthentication(secret, log))
    .route('/', createStatusRoutes(services))
    .route('/', createPlayerRoutes(services))
    .route('/', createDeliveryRoutes(services))
    .route('/', createRewardRoutes(services))
    .route('/', createConfigRoutes(services))
    .route('/', createOddsRoutes(services))
    .notFound((context) => renderError(context, 404, 'The console has no page at this address.'))
    .onError((error, context) => {
      // Only the exception of `csrf` has no message.
      if (error instanceof HTTPException)
        return renderError(context, error.status, error.message || 'The console refuses requests from other sites.')
      if (error instanceof DropwrightError) return renderError(context, 400, error.message)
      log.error(
        `The web console failed to answer ${context.req.method} ${new URL(context.req.url).pathname}: ${error.stack}`,
      )
      return renderError(context, 500, "The request failed. The controller's log has the cause.")
    })
}

function renderError(
  context: Context<ConsoleEnv>,
  status: ContentfulStatusCode,
  text: string,
): Response | Promise<Response> {
  const title = status === 404 ? 'Not found' : 'Request failed'
  const content = html`${renderNotice({ kind: 'error', text })}
    <p><a href="/">Go to the status page</a></p>`
  context.status(status)
  if (context.get('session')) return renderPage(context, title, content)
  return context.html(
    renderDocument(
      title,
      html`<main class="narrow">
        <h1>${title}</h1>
        ${content}
      </main>`,
    ),
  )
}
