import type { Context } from 'hono'
import { html } from 'hono/html'
import { formatNumber } from '../common/format.ts'
import type { Player } from '../engine/events.ts'
import { type CardKey, getCardPath } from '../engine/rewards.ts'
import type { DeliveryEntry, DeliveryList } from '../ledger/ledger-queries.ts'
import { describeReward, formatTime } from '../operations/reward-text.ts'

/** HTML in which every interpolated string has been escaped. */
export type Markup = ReturnType<typeof html>

export interface Notice {
  kind: 'success' | 'warning' | 'error'
  text: string
}

/** What a form did, and the page that shows it. */
export interface ActionResult extends Notice {
  location: string
}

export interface Session {
  expiresAt: number
  /** Shown once, on the next page. */
  notice?: Notice
  /** The results of the latest successful forms, by path and body. */
  submissions: Map<string, ActionResult>
}

export interface ConsoleEnv {
  Variables: { session: Session }
}

const NAVIGATION_LABELS = {
  '': 'Status',
  players: 'Players',
  deliveries: 'Deliveries',
  rewards: 'Give and revoke',
  config: 'Config',
  odds: 'Odds',
}

export function renderDocument(title: string, body: Markup): Markup {
  return html`<!doctype html>
    <html lang="en">
      <head>
        <meta charset="utf-8" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <title>${title} · Dropwright</title>
        <link rel="icon" href="data:," />
        <link rel="stylesheet" href="/console.css" />
      </head>
      <body>
        ${body}
      </body>
    </html>`
}

/** Responds with `content` under the navigation, and consumes the session's notice. */
export function renderPage(context: Context<ConsoleEnv>, title: string, content: Markup): Response | Promise<Response> {
  const session = context.get('session')
  const { notice } = session
  session.notice = undefined
  const currentSection = context.req.path.split('/')[1]
  const links = Object.entries(NAVIGATION_LABELS).map(
    ([section, label]) =>
      html`<a href="/${section}" aria-current="${section === currentSection ? 'page' : 'false'}">${label}</a>`,
  )
  const body = html`<a class="skip" href="#main">Skip to the content</a>
    <header>
      <strong class="brand">Dropwright</strong>
      <nav aria-label="Pages">${links}</nav>
      <form method="post" action="/sign-out"><button>Sign out</button></form>
    </header>
    <main id="main" tabindex="-1">
      <h1>${title}</h1>
      ${notice && renderNotice(notice)}${content}
    </main>`
  return context.html(renderDocument(title, body))
}

export function renderNotice({ kind, text }: Notice, link?: Markup): Markup {
  return html`<p class="notice ${kind}" role="${kind === 'error' ? 'alert' : 'status'}">${text} ${link}</p>`
}

export function renderEmptyState(text: string): Markup {
  return html`<p class="empty">${text}</p>`
}

export function renderFigures(figures: Record<string, string | Markup>): Markup {
  const entries = Object.entries(figures).map(
    ([label, value]) =>
      html`<div>
        <dt>${label}</dt>
        <dd>${value}</dd>
      </div>`,
  )
  return html`<dl class="figures">${entries}</dl>`
}

/** Renders each label with its lines, and omits a label that has none. */
export function renderProperties(properties: Record<string, string[]>): Markup {
  const entries = Object.entries(properties).map(
    ([label, lines]) =>
      lines.length > 0 &&
      html`<dt>${label}</dt>
        ${lines.map((line) => html`<dd>${line}</dd>`)}`,
  )
  return html`<dl class="properties">${entries}</dl>`
}

export function renderTime(at: number): Markup {
  const time = formatTime(at)
  return html`<time datetime="${time}">${time.replace('T', ' ').replace('Z', ' UTC')}</time>`
}

export function getPlayerPath(uuid: string): string {
  return `/players/${encodeURIComponent(uuid)}`
}

export function renderPlayerLink({ uuid, name }: Player): Markup {
  return html`<a href="${getPlayerPath(uuid)}">${name}</a>`
}

export function renderEventLink(eventId: number): Markup {
  return html`<a href="/events/${eventId}">event ${eventId}</a>`
}

/** The picture is decorative, so the card's name must stand next to it. */
export function renderCardImage(card: CardKey, shiny: boolean): Markup {
  const query = new URLSearchParams({ card: getCardPath(card), shiny: String(shiny) })
  return html`<img src="/card-picture?${query}" alt="" width="128" height="128" loading="lazy" />`
}

export function renderDeliveries(
  { total, lines }: DeliveryList,
  renderDetail: (entry: DeliveryEntry) => Markup,
): Markup {
  const rows = lines.map(
    (entry) =>
      html`<li>
        <div>
          <strong>${describeReward(entry.reward)}</strong> for
          ${renderPlayerLink({ uuid: entry.uuid, name: entry.player })}
          <small>Delivery ${entry.id} of ${renderEventLink(entry.event)}, ${renderTime(entry.at)}</small>
        </div>
        ${renderDetail(entry)}
      </li>`,
  )
  return html`<ul class="rows">
    ${rows}${total > lines.length && html`<li class="muted">and ${formatNumber(total - lines.length)} more</li>`}
  </ul>`
}
