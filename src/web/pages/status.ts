import { Hono } from 'hono'
import { html } from 'hono/html'
import { formatCount, formatNumber } from '../../common/format.ts'
import { getEventSubject, type Roll } from '../../ledger/event-store.ts'
import { formatEventName } from '../../operations/event-text.ts'
import { describeRewards } from '../../operations/reward-text.ts'
import type { ConsoleServices } from '../console-services.ts'
import {
  type ConsoleEnv,
  type Markup,
  renderCardImage,
  renderEmptyState,
  renderEventLink,
  renderFigures,
  renderNotice,
  renderPage,
  renderPlayerLink,
  renderTime,
} from '../layout.ts'

export function createStatusRoutes(services: ConsoleServices): Hono<ConsoleEnv> {
  return new Hono<ConsoleEnv>()
    .get('/', (context) => {
      const content = html`<label class="checkbox"
          ><input id="live-toggle" type="checkbox" checked /> Update automatically</label
        >
        <p id="live-error" class="notice error" role="alert" hidden>
          The controller does not answer, so this page is out of date. It keeps trying.
        </p>
        <div id="live">${renderStatus(services)}</div>
        <script type="module" src="/console.js"></script>`
      return renderPage(context, 'Status', content)
    })
    .get('/live', (context) => context.html(renderStatus(services)))
}

function renderStatus({ controller, finds }: ConsoleServices): Markup {
  const { problem, connected, observer, minecraftVersion, uncertain, heldReload, ...status } = controller.getStatus()
  const notices = [
    problem !== undefined && renderNotice({ kind: 'error', text: `The controller has a problem: ${problem}` }),
    uncertain > 0 &&
      renderNotice(
        { kind: 'warning', text: 'Uncertain deliveries wait for your decision.' },
        html`<a href="/deliveries">Review the deliveries</a>`,
      ),
    heldReload &&
      renderNotice(
        {
          kind: 'warning',
          text: `A saved config is held, because of ${formatCount(heldReload.removals.length, 'removal')}.`,
        },
        html`<a href="/config">Review the config</a>`,
      ),
  ]
  const figures = renderFigures({
    Controller: problem === undefined ? 'Healthy' : 'Unhealthy',
    Minecraft: minecraftVersion ?? 'Not connected',
    'Players online': formatNumber(status.onlinePlayerCount),
    Events: formatNumber(status.eventCount),
    Pending: formatNumber(status.backlog),
    Uncertain: formatNumber(uncertain),
  })
  const observerNote = connected && `, and observing with the ${observer === 'witness' ? 'witness' : 'data pack'}`
  return html`${notices}${figures}
    <p class="muted">Running since ${renderTime(status.startedAt)}${observerNote}.</p>
    <h2>Latest finds</h2>
    ${
      finds.length > 0
        ? html`<ul class="panel rows feed">
            ${finds.map(renderFind)}
          </ul>`
        : renderEmptyState(
            'Nothing has been found since the controller started. Cards, lucky drops, packs and prizes appear here as players win them.',
          )
    }`
}

function renderFind({ id, event, outcome: { rewards } }: Roll): Markup {
  const card = rewards.find((reward) => reward.kind === 'card')
  const eventName = formatEventName({ kind: event.kind, subject: getEventSubject(event) })
  return html`<li>
    ${card ? renderCardImage(card, card.shiny) : html`<span class="icon" aria-hidden="true">✦</span>`}
    <div>
      ${renderPlayerLink(event.player)} got <strong>${describeRewards(rewards)}</strong>
      <small>${eventName}, ${renderEventLink(id)}, ${renderTime(event.at)}</small>
    </div>
  </li>`
}
