import { Hono } from 'hono'
import { html } from 'hono/html'
import type { ConsoleServices } from '../console-services.ts'
import { type ConsoleEnv, renderPage } from '../layout.ts'

export function createOddsRoutes(services: ConsoleServices): Hono<ConsoleEnv> {
  /** Concurrent requests share one build, so that reports cannot occupy every worker thread. */
  let currentBuild: Promise<string> | undefined
  const content = html`<p class="muted">
      The exact odds of the running config. They can take a few seconds to compute.
      <a href="/odds/report" download="report.html">Download the report</a>
    </p>
    <iframe src="/odds/report" title="Odds report"></iframe>`
  return new Hono<ConsoleEnv>()
    .get('/odds', (context) => renderPage(context, 'Odds', content))
    .get('/odds/report', async (context) => {
      currentBuild ??= services.runQuery('renderOddsReport').finally(() => (currentBuild = undefined))
      return context.html(await currentBuild)
    })
}
