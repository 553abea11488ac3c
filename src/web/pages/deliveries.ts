import { Hono } from 'hono'
import { html } from 'hono/html'
import { DropwrightError } from '../../common/error.ts'
import { formatNumber } from '../../common/format.ts'
import type { Controller } from '../../controller/controller.ts'
import { resolveDeliveries, type UncertainGroup } from '../../operations/uncertain-deliveries.ts'
import type { ConsoleServices } from '../console-services.ts'
import { createActionHandler, parseChoice, parsePositiveInteger, renderForm } from '../forms.ts'
import {
  type ActionResult,
  type ConsoleEnv,
  type Markup,
  renderDeliveries,
  renderEmptyState,
  renderPage,
} from '../layout.ts'

const PATH = '/deliveries'
const MAX_LISTED_DELIVERIES = 10
const MAX_LISTED_GROUPS = 30

export function createDeliveryRoutes(services: ConsoleServices): Hono<ConsoleEnv> {
  const { controller } = services
  return new Hono<ConsoleEnv>()
    .get(PATH, async (context) => {
      const options = { limit: MAX_LISTED_DELIVERIES, deliveryStatus: controller.getDeliveryStatus() }
      const { uncertain, pending } = await services.runQuery('listDeliveries', options)
      const introduction = html`<p class="muted">
        These may or may not have reached the player. A replay delivers them again, which can duplicate them. A
        write-off never delivers them.
      </p>`
      const content = html`<h2>Uncertain</h2>
        ${uncertain.length > 0 ? [introduction, uncertain.slice(0, MAX_LISTED_GROUPS).map(renderGroup)] : renderEmptyState('No delivery is uncertain. One appears here if a server crash undoes it, or if a reward command fails.')}
        ${uncertain.length > MAX_LISTED_GROUPS && html`<p class="muted">More causes appear once these are resolved.</p>`}
        <h2>Pending</h2>
        ${pending.total > 0 ? html`<div class="panel">${renderDeliveries(pending, ({ reason }) => html`<p class="muted">${reason}</p>`)}</div>` : renderEmptyState('No delivery is pending.')}`
      return renderPage(context, 'Deliveries', content)
    })
    .post(
      PATH,
      createActionHandler(
        (form) => resolveSelection(controller, form),
        () => PATH,
      ),
    )
}

function renderGroup(group: UncertainGroup): Markup {
  const { filter, total } = group
  const cause = 'crash' in filter ? `Server crash ${filter.crash}` : filter.reason || 'No cause was recorded'
  const renderButtons = (suffix: string, subject: string): Markup =>
    html`<button name="action" value="replay" aria-label="Replay${suffix} ${subject}">Replay${suffix}</button
      ><button class="danger" name="action" value="write-off" aria-label="Write off${suffix} ${subject}">
        Write off${suffix}
      </button>`
  // A browser rewrites the line breaks of a field, so the reason is encoded.
  const selection = 'crash' in filter ? filter : { reason: Buffer.from(filter.reason).toString('base64url') }
  return html`<article class="panel">
    <h3>${cause}</h3>
    ${'crash' in filter && html`<p class="muted">A decision for the whole crash also applies to players who have not rejoined yet.</p>`}
    ${renderForm(PATH, { ...selection, total }, renderButtons(` all ${formatNumber(total)}`, 'of this cause'))}
    ${renderDeliveries(group, ({ id }) => renderForm(PATH, { delivery: id }, renderButtons('', `delivery ${id}`)))}
  </article>`
}

function resolveSelection(controller: Controller, form: URLSearchParams): ActionResult {
  const { ledger } = controller
  const action = parseChoice('action', form.get('action'), ['replay', 'write-off'])
  const readInteger = (name: string): number => parsePositiveInteger(name, form.get(name))
  const selection = form.has('delivery')
    ? { ids: [readInteger('delivery')] }
    : {
        filter: form.has('crash')
          ? { crash: readInteger('crash') }
          : { reason: Buffer.from(form.get('reason') ?? '', 'base64url').toString() },
      }
  const expectedTotal = form.has('delivery') ? 1 : readInteger('total')
  ledger.transaction(() => {
    const { total, lines } = resolveDeliveries(ledger, { action, ...selection }, 'web-console')
    // Throwing rolls back a decision that was made on an outdated page.
    if (total !== expectedTotal || lines.some(({ state }) => state !== 'uncertain'))
      throw new DropwrightError(
        'outdated-page',
        'The deliveries have changed since the page was loaded. Review them again.',
      )
  })
  controller.notifyLedgerChange()
  const subject = expectedTotal === 1 ? '1 delivery is' : `${formatNumber(expectedTotal)} deliveries are`
  return { kind: 'success', text: `${subject} ${action === 'replay' ? 'owed again' : 'written off'}.`, location: PATH }
}
