import { DropwrightError } from '../common/error.ts'
import { Engine } from '../engine/engine.ts'
import type { GrantEvent, Player, Position, RollEvent } from '../engine/events.ts'
import type { Reward } from '../engine/rewards.ts'
import { getEventSubject, type Roll, type RollStatus } from '../ledger/event-store.ts'
import type { DeliveryEntry, DeliveryList, HistoryEntry, QueryFilter } from '../ledger/ledger-queries.ts'
import type { Ledger } from '../ledger/ledger.ts'
import type { OperatorAction } from '../ledger/operator-action-store.ts'
import { explainRoll, type RollExplanation } from './explain-roll.ts'
import { addWaitReason, type DeliveryStatus } from './wait-reasons.ts'

export interface ExplainedEvent extends RollExplanation {
  id: number
  at: number
  player: Player
  kind: RollEvent['kind']
  subject: string
  status: RollStatus
  position?: Position
  /** Set for a grant from the server. */
  grant?: GrantEvent['grant']
  /** What was credited. Coins, lucky drops and booster packs went to the ledger at once, and have no delivery. */
  rewards: Reward[]
  /** What the event removed from the player: a price, or what an operator revoked. */
  debits: Reward[]
  deliveries: DeliveryList
  actions: OperatorAction[]
}

export interface HistoryOptions {
  /** The maximum length of each list. */
  limit: number
  /** Undefined if no controller runs. */
  deliveryStatus?: DeliveryStatus
}

/** The deliveries that have not arrived, or not for certain, by state. */
export type UnfinishedDeliveries = Record<
  'pending' | 'parked' | 'uncertain' | 'rolledBack' | 'unconfirmed',
  DeliveryList
>

export interface LedgerView extends UnfinishedDeliveries {
  /** The latest wins, oldest first. */
  history: HistoryEntry[]
  /** With a filter by player, event, subject or card: the latest events, whether or not they won. */
  events?: ExplainedEvent[]
}

export function getLedgerView(ledger: Ledger, filter: QueryFilter, options: HistoryOptions): LedgerView {
  const isExplained = (filter.player ?? filter.event ?? filter.subject ?? filter.card) !== undefined
  return ledger.audit.withSnapshot(() => ({
    history: ledger.queries.listHistory(filter, options.limit),
    events: isExplained ? explainHistory(ledger, filter, options) : undefined,
    ...listUnfinishedDeliveries(ledger, filter, options),
  }))
}

export function listUnfinishedDeliveries(
  { queries }: Ledger,
  filter: QueryFilter,
  { limit, deliveryStatus }: HistoryOptions,
): UnfinishedDeliveries {
  return {
    pending: addWaitReasons(queries.listDeliveries('open', filter, limit), deliveryStatus),
    parked: queries.listDeliveries('parked', filter, limit),
    uncertain: queries.listDeliveries('uncertain', filter, limit),
    rolledBack: queries.listDeliveries('rolledBack', filter, limit),
    unconfirmed: queries.listDeliveries('unconfirmed', filter, limit),
  }
}

/** Explains the latest events that match `filter`, oldest first, each under the config that it was rolled with. */
export function explainHistory(ledger: Ledger, filter: QueryFilter, options: HistoryOptions): ExplainedEvent[] {
  const engines = new Map<number, Engine>()
  return ledger.queries.listEventIds(filter, options.limit).map((id) => {
    const roll = ledger.events.get(id)
    const { event, outcome, status, configId } = roll
    const engine = engines.getOrInsertComputed(configId, () => new Engine(ledger.configs.get(configId)))
    const deliveries = ledger.queries.listDeliveries('any', { event: id }, options.limit)
    return {
      id,
      at: event.at,
      player: event.player,
      kind: event.kind,
      subject: getEventSubject(event),
      status,
      grant: event.kind === 'grant' ? event.grant : undefined,
      position: 'place' in event ? event.place : undefined,
      rewards: status === 'credited' ? outcome.rewards : [],
      debits: status === 'credited' ? listDebits(event) : [],
      ...explainRoll(roll, engine),
      deliveries: addWaitReasons(deliveries, options.deliveryStatus),
      actions: ledger.operatorActions.listByEvent(id),
    }
  })
}

export function requireRoll(ledger: Ledger, eventId: number): Roll {
  if (ledger.queries.listEventIds({ event: eventId }, 1).length > 0) return ledger.events.get(eventId)
  throw new DropwrightError('unknown-event', `The ledger has no event ${eventId}.`)
}

function listDebits(event: RollEvent): Reward[] {
  switch (event.kind) {
    case 'pack':
    case 'upgrade':
      return Array.isArray(event.paid) ? event.paid : (event.taken ?? [])
    case 'sale':
      return event.cards
    case 'purchase':
      return [{ kind: 'coins', count: event.price }]
    case 'revocation':
      return [...event.debited, ...event.cancelled]
    default:
      return []
  }
}

function addWaitReasons({ total, lines }: DeliveryList, status: DeliveryStatus | undefined): DeliveryList {
  return { total, lines: lines.map((line): DeliveryEntry => addWaitReason(line, status)) }
}
