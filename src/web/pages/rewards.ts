import { Hono } from 'hono'
import { html } from 'hono/html'
import { findReward, MAX_REQUEST_COUNT, REWARD_REQUEST_KINDS } from '../../config/find-reward.ts'
import { LIMITS } from '../../config/limits.ts'
import { getCardPath, type Reward } from '../../engine/rewards.ts'
import type { Rules } from '../../engine/rules.ts'
import { ALL_ONLINE_PLAYERS, giveOrDeferRewards, requireOnlineUuids } from '../../operations/give.ts'
import { cancelGrant, type PendingGrant } from '../../operations/grants.ts'
import { type Revocation, revokeEvent, revokeReward } from '../../operations/revoke.ts'
import { describeGift, describeGrantContent, describeRevocation } from '../../operations/reward-text.ts'
import type { ConsoleServices } from '../console-services.ts'
import { createActionHandler, parseChoice, parsePositiveInteger, renderForm } from '../forms.ts'
import {
  type ActionResult,
  type ConsoleEnv,
  getPlayerPath,
  type Markup,
  renderEmptyState,
  renderPage,
  renderTime,
} from '../layout.ts'

const KIND_LABELS = { lucky: 'Lucky drop', pack: 'Booster pack', card: 'Card', item: 'Item', coins: 'Coins' }
const FIELD_NAMES = ['player', 'kind', 'id', 'count', 'shiny']
const MAX_SUGGESTED_CARDS = 500
const MAX_LISTED_GRANTS = 50
const MAX_FIELD_LENGTH = 200

export function createRewardRoutes(services: ConsoleServices): Hono<ConsoleEnv> {
  const { controller } = services
  const { context: controllerContext } = controller
  const readPlayer = (form: URLSearchParams): string => form.get('player')?.trim() ?? ''
  const readReward = (form: URLSearchParams): Reward => parseReward(form, controllerContext.config.rules)
  const giveFromForm = (form: URLSearchParams): ActionResult => {
    const [name, reward] = [readPlayer(form), readReward(form)]
    const recipients = name === ALL_ONLINE_PLAYERS ? requireOnlineUuids(controller.getDeliveryStatus()) : [name]
    const gifts = controller.ledger.transaction(() =>
      recipients.map((recipient) => giveOrDeferRewards(controllerContext, recipient, [reward], 'web-console')),
    )
    const [gift] = gifts
    const location = gifts.length === 1 && gift && 'event' in gift ? getPlayerPath(gift.player.uuid) : '/rewards'
    return {
      kind: 'success',
      text: gifts.map((entry) => describeGift(entry, () => 'cancel the grant below')).join(' '),
      location,
    }
  }
  const finishRevocation = (revocation: Revocation): ActionResult => {
    controller.notifyLedgerChange()
    return {
      kind: 'success',
      text: describeRevocation(revocation).join(' '),
      location: getPlayerPath(revocation.player.uuid),
    }
  }
  const revokeFromForm = (form: URLSearchParams): ActionResult =>
    finishRevocation(revokeReward(controllerContext, readPlayer(form), readReward(form), 'web-console'))
  const readEventId = (form: URLSearchParams): number => parsePositiveInteger('event id', form.get('event'))
  const revokeEventFromForm = (form: URLSearchParams): ActionResult =>
    finishRevocation(revokeEvent(controllerContext, readEventId(form), 'web-console'))
  const cancelGrantFromForm = (form: URLSearchParams): ActionResult => {
    const id = parsePositiveInteger('grant number', form.get('grant'))
    cancelGrant(controller.ledger, id, 'web-console')
    return { kind: 'success', text: `Grant ${id} is cancelled.`, location: '/rewards' }
  }

  return new Hono<ConsoleEnv>()
    .get('/rewards', async (context) => {
      const form = renderRewardForm(context.req.query(), controllerContext.config.rules)
      const grants = renderPendingGrants(await services.runQuery('listPendingGrants'))
      return renderPage(
        context,
        'Give and revoke',
        html`${form}
          <h2>Pending grants</h2>
          ${grants}`,
      )
    })
    .post(
      '/rewards/cancel-grant',
      createActionHandler(cancelGrantFromForm, () => '/rewards'),
    )
    .post('/rewards/give', createActionHandler(giveFromForm, getFilledFormPath))
    .post('/rewards/revoke', createActionHandler(revokeFromForm, getFilledFormPath))
    .post(
      '/rewards/revoke-event',
      createActionHandler(revokeEventFromForm, (form) => `/events/${readEventId(form)}`),
    )
}

function parseReward(form: URLSearchParams, rules: Rules): Reward {
  const kind = parseChoice('kind', form.get('kind'), [...REWARD_REQUEST_KINDS, 'coins'])
  const count = parsePositiveInteger('count', form.get('count'), kind === 'coins' ? LIMITS.coins : MAX_REQUEST_COUNT)
  if (kind === 'coins') return { kind, count }
  const id = (form.get('id') ?? '').trim().slice(0, MAX_FIELD_LENGTH)
  return findReward(rules, { kind, id, count, shiny: form.has('shiny') })
}

/** Returns the path of the form with the values of `form`, so that an error does not clear it. */
function getFilledFormPath(form: URLSearchParams): string {
  const fields = [...form].flatMap(([name, value]) =>
    FIELD_NAMES.includes(name) ? [[name, value.slice(0, MAX_FIELD_LENGTH)] as [string, string]] : [],
  )
  return `/rewards?${new URLSearchParams(fields).toString()}`
}

function renderRewardForm(
  { player, kind, id, count = '1', shiny }: Record<string, string | undefined>,
  { lucky, cards }: Rules,
): Markup {
  const suggestions = [
    lucky?.tiers.map((tier) => html`<option value="${tier.id}">Lucky drop</option>`),
    cards?.packs.map((pack) => html`<option value="${pack.id}">Booster pack</option>`),
    cards?.cards.slice(0, MAX_SUGGESTED_CARDS).map((card) => html`<option value="${getCardPath(card)}">Card</option>`),
  ]
  const kindOptions = Object.entries(KIND_LABELS).map(
    ([value, label]) => html`<option value="${value}" ${value === kind && 'selected'}>${label}</option>`,
  )
  const fields = html`<div class="fields">
      <label>Player <input name="player" value="${player}" required /></label>
      <label
        >Kind
        <select name="kind">
          ${kindOptions}
        </select></label
      >
      <label>Id (none for coins) <input name="id" value="${id}" list="ids" autocomplete="off" /></label>
      <label>Count <input name="count" type="number" min="1" value="${count}" required /></label>
      <label class="checkbox"><input name="shiny" type="checkbox" ${shiny && 'checked'} /> Shiny card</label>
    </div>
    <datalist id="ids">${suggestions}</datalist>
    <button class="primary">Give</button>
    <button class="danger" formaction="/rewards/revoke">Revoke</button>`
  return html`<div class="panel">${renderForm('/rewards/give', {}, fields)}</div>
    <p class="muted">
      A gift is delivered now, or when the player next joins. The player @a stands for everyone who is online.
    </p>
    <p class="muted">
      Revoking takes back coins, unopened lucky drops and packs, and cards in the album. To undo one gift or win,
      including items that are not delivered yet, find it in the player's history.
    </p>`
}

function renderPendingGrants(grants: PendingGrant[]): Markup {
  if (grants.length === 0)
    return renderEmptyState('No gift or grant waits for a player to join, or for its reward to be defined.')
  const rows = grants
    .slice(-MAX_LISTED_GRANTS)
    .toReversed()
    .map(
      ({ id, player, content, receivedAt, reason }) =>
        html`<li>
          <div>
            <strong>${describeGrantContent(content)}</strong> for ${player}<small
              >Grant ${id}, ${renderTime(receivedAt)}. ${reason}</small
            >
          </div>
          ${renderForm('/rewards/cancel-grant', { grant: id }, html`<button class="danger">Cancel grant ${id}</button>`)}
        </li>`,
    )
  return html`<ul class="panel rows">
    ${rows}${grants.length > rows.length && html`<li class="muted">and ${grants.length - rows.length} older</li>`}
  </ul>`
}
