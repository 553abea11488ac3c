import { type Context, Hono } from 'hono'
import { html } from 'hono/html'
import { HTTPException } from 'hono/http-exception'
import { formatNumber } from '../../common/format.ts'
import { normalizeId } from '../../minecraft/ids.ts'
import { describeEvent, formatEventName, formatLocation, UNRECORDED_EVENTS_NOTE } from '../../operations/event-text.ts'
import type { ExplainedEvent } from '../../operations/history.ts'
import { describePlayer } from '../../operations/player-text.ts'
import type { PlayerSummary } from '../../operations/players.ts'
import type { ConsoleServices } from '../console-services.ts'
import { parsePositiveInteger, renderForm } from '../forms.ts'
import {
  type ConsoleEnv,
  getPlayerPath,
  type Markup,
  renderCardImage,
  renderDeliveries,
  renderEmptyState,
  renderEventLink,
  renderPage,
  renderPlayerLink,
  renderProperties,
  renderTime,
} from '../layout.ts'
import type { AlbumCard } from '../query-worker.ts'

const MAX_SEARCH_RESULTS = 50
const MAX_LISTED_DELIVERIES = 10
const ALBUM_PAGE_SIZE = 28
const HISTORY_LENGTH = { default: 20, max: 320 }

export function createPlayerRoutes(services: ConsoleServices): Hono<ConsoleEnv> {
  return new Hono<ConsoleEnv>()
    .get('/players', async (context) =>
      renderPage(context, 'Players', await renderSearch(services, context.req.query('q') ?? '')),
    )
    .get('/players/:player', (context) => renderPlayerPage(services, context, context.req.param('player')))
    .get('/events/:id', async (context) => {
      const id = parsePositiveInteger('event id', context.req.param('id'))
      const options = { limit: HISTORY_LENGTH.max, deliveryStatus: services.controller.getDeliveryStatus() }
      const [event] = await services.runQuery('explainHistory', { event: id }, options)
      if (!event) throw new HTTPException(404, { message: `The ledger has no event ${id}.` })
      return renderPage(
        context,
        `Event ${id}`,
        html`<p>An event of ${renderPlayerLink(event.player)}.</p>
          ${renderEvent(event)}`,
      )
    })
    .get('/card-picture', async (context) => {
      const { card = '', shiny } = context.req.query()
      const picture = await services.runQuery('renderCardPicture', card, shiny === 'true')
      if (!picture) throw new HTTPException(404, { message: `The config has no card "${card}".` })
      return context.body(new Uint8Array(picture), 200, {
        'Content-Type': 'image/png',
        'Cache-Control': 'private, max-age=300',
      })
    })
}

async function renderSearch(services: ConsoleServices, text: string): Promise<Markup> {
  const players = await services.runQuery('searchPlayers', text, MAX_SEARCH_RESULTS + 1)
  const onlinePlayers = services.controller.getDeliveryStatus().players
  const rows = players.slice(0, MAX_SEARCH_RESULTS).map(
    (player) =>
      html`<li>
        <div>${renderPlayerLink(player)}<small>${player.uuid}</small></div>
        ${player.uuid in onlinePlayers && html`<span class="badge">online</span>`}
      </li>`,
  )
  const emptyText = `${text ? `No player matches "${text}".` : 'The ledger has no players yet.'} A player is known after being online while the controller runs.`
  return html`<form class="fields" role="search" action="/players">
      <label>Name or UUID <input name="q" type="search" value="${text}" autofocus /></label>
      <button class="primary">Search</button>
    </form>
    ${
      rows.length > 0
        ? html`<ul class="panel rows">
            ${rows}
          </ul>`
        : renderEmptyState(emptyText)
    }
    ${players.length > rows.length && html`<p class="muted">These are the first ${rows.length} matches. Type more of the name.</p>`}`
}

async function renderPlayerPage(
  services: ConsoleServices,
  context: Context<ConsoleEnv>,
  nameOrUuid: string,
): Promise<Response> {
  const query = Object.fromEntries(new URL(context.req.url).searchParams)
  const rarity = query.rarity || undefined
  const subject = normalizeId(query.subject?.trim() ?? '') || undefined
  const page = parsePositiveInteger('page', query.page ?? '1')
  const limit = parsePositiveInteger('limit', query.limit ?? String(HISTORY_LENGTH.default), HISTORY_LENGTH.max)
  const deliveryStatus = services.controller.getDeliveryStatus()
  const summary = await services.runQuery('getPlayerSummary', nameOrUuid, {
    limit: MAX_LISTED_DELIVERIES,
    deliveryStatus,
  })
  const { uuid, name, album } = summary
  // Each query asks for one more than is shown, which tells whether there is a next page.
  const cards = await services.runQuery('listAlbumCards', uuid, {
    rarity,
    offset: (page - 1) * ALBUM_PAGE_SIZE,
    limit: ALBUM_PAGE_SIZE + 1,
  })
  const events = await services.runQuery(
    'explainHistory',
    { player: uuid, subject },
    { limit: limit + 1, deliveryStatus },
  )

  const getHref = (changes: Record<string, string>, anchor: string): string =>
    `?${new URLSearchParams({ ...query, ...changes }).toString()}#${anchor}`
  const rarityLinks = [['', album] as const, ...Object.entries(album.rarities)].map(
    ([id, { found, total }]) =>
      total > 0 &&
      html`<a href="${getHref({ rarity: id, page: '1' }, 'album')}" aria-current="${String(id === (rarity ?? ''))}"
        >${id || 'all'} ${found}/${total}</a
      >`,
  )
  const nextLimit = String(Math.min(2 * limit, HISTORY_LENGTH.max))
  const content = html`<p class="muted">
      ${uuid} <span class="badge">${uuid in deliveryStatus.players ? 'online' : 'offline'}</span>
    </p>
    <p class="actions">
      <a href="#history">Go to the history</a
      ><a href="/rewards?${new URLSearchParams({ player: name })}">Give or revoke a reward</a>
    </p>
    <div class="panel">
      ${renderProperties(Object.fromEntries(Object.entries(describePlayer(summary)).map(([label, values]) => [label, [values.join(', ') || 'none']])))}
    </div>
    ${renderUnfinishedDeliveries(summary)}
    <h2 id="album">Album</h2>
    <nav aria-label="Rarities">${rarityLinks}</nav>
    ${
      cards.length > 0
        ? html`<ul class="panel album">
            ${cards.slice(0, ALBUM_PAGE_SIZE).map(renderAlbumCard)}
          </ul>`
        : renderEmptyState('There are no cards on this page of the album.')
    }
    <p class="actions">
      ${page > 1 && html`<a href="${getHref({ page: String(page - 1) }, 'album')}">Previous cards</a>`}
      ${cards.length > ALBUM_PAGE_SIZE && html`<a href="${getHref({ page: String(page + 1) }, 'album')}">Next cards</a>`}
    </p>
    <h2 id="history">History</h2>
    <form class="fields" action="${getPlayerPath(uuid)}#history">
      <label>Mob, block, tier or pack <input name="subject" value="${subject}" placeholder="wither" /></label>
      <button>Filter</button>
    </form>
    ${events.length > 0 ? events.toReversed().slice(0, limit).map(renderEvent) : renderEmptyState(`No event matches. ${UNRECORDED_EVENTS_NOTE}`)}
    ${events.length > limit && (limit < HISTORY_LENGTH.max ? html`<p><a href="${getHref({ limit: nextLimit }, 'history')}">Show older events</a></p>` : html`<p class="muted">Use the filter to find older events.</p>`)}`
  return renderPage(context, name, content)
}

function renderUnfinishedDeliveries({ pending, parked, uncertain }: PlayerSummary): (Markup | false)[] {
  return Object.entries({ Pending: pending, Parked: parked, Uncertain: uncertain }).map(
    ([label, list]) =>
      list.total > 0 &&
      html`<h2>${label} deliveries</h2>
        <div class="panel">${renderDeliveries(list, ({ reason }) => html`<p class="muted">${reason}</p>`)}</div>`,
  )
}

function renderAlbumCard(card: AlbumCard): Markup {
  const { name, rarity, foundCount, shinyCount, storedCount } = card
  const counts = Object.entries({ found: foundCount, shiny: shinyCount, 'in the album': storedCount }).flatMap(
    ([label, count]) => (count > 0 ? `${formatNumber(count)} ${label}` : []),
  )
  return html`<li class="${counts.length > 0 ? 'found' : 'missing'}">
    ${renderCardImage(card, shinyCount > 0)}${name}<small>${rarity}</small
    ><small>${counts.join(', ') || 'not found'}</small>
  </li>`
}

function renderEvent(event: ExplainedEvent): Markup {
  const { id, at, rewards } = event
  const revokeForm = renderForm(
    '/rewards/revoke-event',
    { event: id },
    html`<p>
        This takes back what the ledger still holds of these rewards. That includes unopened drops and packs that are
        items. Anything else that was delivered, opened or spent stays with the player.
      </p>
      <button class="danger">Revoke event ${id}</button>`,
  )
  return html`<article class="panel">
    <h3>${formatEventName(event)}</h3>
    <small>${renderEventLink(id)}, ${renderTime(at)}${formatLocation(event)}</small>
    ${renderProperties(describeEvent(event, 'the Deliveries page lists those that are unfinished'))}
    ${
      rewards.length > 0 &&
      html`<details>
        <summary>Revoke…</summary>
        ${revokeForm}
      </details>`
    }
  </article>`
}
