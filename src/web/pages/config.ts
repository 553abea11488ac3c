import { Hono } from 'hono'
import { html } from 'hono/html'
import { DropwrightError } from '../../common/error.ts'
import { formatCount } from '../../common/format.ts'
import { type Diagnostic, hasErrors, renderDiagnostics } from '../../config/diagnostics.ts'
import { formatRemovals } from '../../config/outline.ts'
import type { Controller } from '../../controller/controller.ts'
import type { HeldReload } from '../../controller/reload.ts'
import { ORIGIN_NAMES } from '../../operations/event-text.ts'
import type { ConsoleServices } from '../console-services.ts'
import { createActionHandler, renderForm } from '../forms.ts'
import {
  type ActionResult,
  type ConsoleEnv,
  type Markup,
  renderEmptyState,
  renderNotice,
  renderPage,
  renderTime,
} from '../layout.ts'

const PATH = '/config'
const MAX_LISTED_DIAGNOSTICS = 200
const MAX_LISTED_CHANGES = 100

export function createConfigRoutes(services: ConsoleServices): Hono<ConsoleEnv> {
  const { controller } = services
  return new Hono<ConsoleEnv>()
    .get(PATH, async (context) => {
      const { diagnostics, ruleChanges } = await services.runQuery('inspectConfig')
      const latestReload = controller.ledger.operatorActions.findLatestReload()
      const { heldReload } = controller.health()
      const content = html`${hasErrors(diagnostics) && renderNotice({ kind: 'error', text: 'The saved config has errors, so the last good one still runs.' })}
        <h2>Held reload</h2>
        ${heldReload ? renderHeldReload(heldReload, ruleChanges) : renderEmptyState('No reload is held. A saved config applies at once, unless it removes something. It then waits here for you to accept it.')}
        ${latestReload && html`<p class="muted">The last reload that an operator requested was at ${renderTime(latestReload.at)}, from ${ORIGIN_NAMES[latestReload.origin]}.</p>`}
        <h2>Diagnostics</h2>
        ${renderDiagnosticList(diagnostics)}`
      return renderPage(context, 'Config', content)
    })
    .post(
      PATH,
      createActionHandler(
        (form) => acceptHeldReload(controller, form),
        () => PATH,
      ),
    )
}

function renderHeldReload({ at, removals }: HeldReload, ruleChanges: string[]): Markup {
  return html`<article class="panel">
    <p>The config that was saved at ${renderTime(at)} would remove:</p>
    <pre>${formatRemovals(removals)}</pre>
    ${
      ruleChanges.length > 0 &&
      html`<p>
          It would change
          ${formatCount(ruleChanges.length, 'rule')}${ruleChanges.length > MAX_LISTED_CHANGES && `, of which these are the first ${MAX_LISTED_CHANGES}`}:
        </p>
        <pre>${ruleChanges.slice(0, MAX_LISTED_CHANGES).join('\n')}</pre>`
    }
    <p class="muted">The previous config still runs. To keep it, put these entries back and save again.</p>
    ${renderForm(PATH, { 'saved-at': at }, html`<button class="primary">Accept and reload</button>`)}
  </article>`
}

function renderDiagnosticList(diagnostics: Diagnostic[]): Markup {
  if (diagnostics.length === 0) return renderEmptyState('The saved config has no errors or warnings.')
  const omittedCount = diagnostics.length - MAX_LISTED_DIAGNOSTICS
  const entries = diagnostics
    .toSorted((left, right) => Number(right.severity === 'error') - Number(left.severity === 'error'))
    .slice(0, MAX_LISTED_DIAGNOSTICS)
    .map((diagnostic) => html`<pre class="notice ${diagnostic.severity}">${renderDiagnostics([diagnostic])}</pre>`)
  return html`${entries}${omittedCount > 0 && html`<p class="muted">and ${formatCount(omittedCount, 'other')}</p>`}`
}

function acceptHeldReload(controller: Controller, form: URLSearchParams): ActionResult {
  const { heldReload } = controller.health()
  if (!heldReload || String(heldReload.at) !== form.get('saved-at'))
    throw new DropwrightError('outdated-page', 'The config was saved again since the page was loaded. Review it again.')
  const { accepted, message } = controller.reloadForOperator('web-console')
  if (!accepted) throw new DropwrightError('bad-config', message)
  return { kind: 'success', text: message, location: PATH }
}
