import { DropwrightError } from '../common/error.ts'
import type { RevocationEvent, RollEvent } from '../engine/events.ts'
import type { Deliverable, Reward } from '../engine/rewards.ts'
import type { DeliveryState } from './delivery-store.ts'
import type { RollStatus } from './event-store.ts'
import type { SqlConnection } from './sql-connection.ts'

/** Times are milliseconds since 1970. */
export interface QueryFilter {
  /** A UUID. */
  player?: string
  since?: number
  until?: number
  /** An event's id. */
  event?: number
  /** A mob, a block, or another value of `getEventSubject`. */
  subject?: string
  /** A card's id. It selects the events that gave or took that card. */
  card?: string
  /** A crash's id. It applies only to deliveries. */
  crash?: number
  /** The reason of a delivery that no crash undid, or an empty string for none. It applies only to deliveries. */
  reason?: string
}

export interface HistoryEntry {
  id: number
  at: number
  player: string
  kind: RollEvent['kind']
  subject: string
  status: RollStatus
  rewards: Reward[]
}

export interface DeliveryEntry {
  id: number
  /** When the reward was earned. */
  at: number
  /** The player's name. */
  player: string
  uuid: string
  event: number
  state: DeliveryState
  /** When it entered its state. */
  changedAt: number
  destination: 'inventory' | 'album' | 'command'
  reward: Deliverable
  /** Why the delivery is in its state. */
  reason?: string
  /** The id of the crash that undid it. */
  crash?: number
}

export interface DeliveryList {
  total: number
  /** The oldest entries, up to the limit. */
  lines: DeliveryEntry[]
}

/**
 * The index `events_by_player` starts with this bucket of consecutive ids, so that a commit writes a few adjacent index
 * pages instead of one for each player. A query by player therefore searches every bucket.
 */
const BUCKET = 'e.id >> 11'
const IS_OF_PLAYER = `e.player = @player AND ${BUCKET} IN (
  WITH RECURSIVE buckets (bucket) AS (
    SELECT (SELECT max(id) FROM events) >> 11 UNION ALL SELECT bucket - 1 FROM buckets WHERE bucket > 0
  ) SELECT bucket FROM buckets)`

const EVENT_CONDITIONS = {
  player: IS_OF_PLAYER,
  since: 'e.at >= @since',
  until: 'e.at < @until',
  event: 'e.id = @event',
  subject: 'e.subject = @subject',
  card: `instr(e.event || e.outcome, '"id":' || json_quote(@card))`,
}
const DELIVERY_CONDITIONS = {
  ...EVENT_CONDITIONS,
  player: 'd.player = @player',
  event: 'd.event_id = @event',
  card: "d.reward ->> 'id' = @card",
  crash: 'd.crash_id = @crash',
  reason: "d.crash_id IS NULL AND ifnull(d.reason, '') = @reason",
}
const DELIVERIES = 'deliveries d CROSS JOIN events e ON e.id = d.event_id'
const NAME = 'coalesce((SELECT name FROM players WHERE uuid = e.player), e.player)'
/** These conditions match those of the partial indexes to the letter, so that SQLite uses the indexes. */
const STATE_CONDITIONS = {
  open: "state IN ('pending', 'sent')",
  parked: "state = 'parked'",
  uncertain: "state = 'uncertain'",
  unconfirmed: "state = 'delivered' AND reason IS NOT NULL",
  rolledBack: "state = 'rolled-back'",
  any: 'true',
}
const RESOLVABLE_BY_ID = {
  pending: "state IN ('uncertain', 'written-off', 'rolled-back')",
  'written-off': "state IN ('uncertain', 'pending', 'parked')",
}
const RESOLVED_ENTRY_LIMIT = 20

/** Joins only the conditions that `filter` sets: SQLite uses no index for `@player IS NULL OR player = @player`. */
function formatConditions(conditions: Partial<Record<keyof QueryFilter, string>>, filter: QueryFilter): string {
  const keys = (Object.keys(conditions) as (keyof QueryFilter)[]).filter((key) => filter[key] !== undefined)
  return keys.map((key) => conditions[key]).join(' AND ') || 'true'
}

/** Returns the clauses that select the latest `@limit` events, in the order of the index that `filter` uses. */
function formatLatestEvents(filter: QueryFilter): string {
  const order = filter.player === undefined ? 'e.id DESC' : `${BUCKET} DESC, e.id DESC`
  return `${formatConditions(EVENT_CONDITIONS, filter)} ORDER BY ${order} LIMIT @limit`
}

/** The queries behind `dropwright ledger`: history, deliveries by state, and the resolution of uncertain ones. */
export class LedgerQueries {
  readonly #sql: SqlConnection

  constructor(sql: SqlConnection) {
    this.#sql = sql
  }

  /** Lists the latest `limit` events that have rewards and are not void, oldest first. */
  listHistory(filter: QueryFilter, limit: number): HistoryEntry[] {
    const rows = this.#sql.all<Omit<HistoryEntry, 'rewards'> & { rewards: string }>(
      `SELECT id, at, ${NAME} AS player, kind, subject, status, outcome -> 'rewards' AS rewards FROM events e
       WHERE rewards <> '[]' AND status <> 'void' AND ${formatLatestEvents(filter)}`,
      { ...filter, limit },
    )
    return rows.map((row) => ({ ...row, rewards: JSON.parse(row.rewards) as Reward[] })).reverse()
  }

  /** Lists the ids of the latest `limit` events, oldest first. */
  listEventIds(filter: QueryFilter, limit: number): number[] {
    const query = `SELECT id FROM events e WHERE ${formatLatestEvents(filter)}`
    return this.#sql
      .all<{ id: number }>(query, { ...filter, limit })
      .map(({ id }) => id)
      .reverse()
  }

  /** Lists the revocations of the event `eventId`, which belongs to `player`. */
  listRevocations(player: string, eventId: number): RevocationEvent[] {
    const query = `SELECT event FROM events e
      WHERE ${IS_OF_PLAYER} AND kind = 'revocation' AND event ->> 'revokedEvent' = @eventId`
    return this.#sql.all<{ event: string }>(query, { player, eventId }).map(({ event }) => JSON.parse(event))
  }

  listDeliveries(stateName: keyof typeof STATE_CONDITIONS, filter: QueryFilter, limit: number): DeliveryList {
    const condition = `${STATE_CONDITIONS[stateName]} AND ${formatConditions(DELIVERY_CONDITIONS, filter)}`
    return this.#list(condition, { ...filter, limit })
  }

  /** Returns a filter for each cause of uncertain deliveries, oldest first. */
  listUncertainCauses(): ({ crash: number } | { reason: string })[] {
    return this.#sql
      .all<{ cause: number | string }>(
        `SELECT coalesce(crash_id, reason, '') AS cause FROM deliveries WHERE ${STATE_CONDITIONS.uncertain}
         GROUP BY cause ORDER BY min(id)`,
      )
      .map(({ cause }) => (typeof cause === 'number' ? { crash: cause } : { reason: cause }))
  }

  /**
   * Sets uncertain deliveries to `newState`, and returns them as they were before. A pending or parked delivery can be
   * written off by its id or event. A written-off delivery may have arrived, so only its id makes it pending again.
   */
  resolveUncertain(
    newState: 'pending' | 'written-off',
    filter: QueryFilter,
    ids: readonly number[] = [],
  ): DeliveryList & { eventIds: number[] } {
    const isNamed = ids.length > 0 || (newState === 'written-off' && filter.event !== undefined)
    const condition = [
      isNamed ? RESOLVABLE_BY_ID[newState] : STATE_CONDITIONS.uncertain,
      ids.length > 0 ? 'd.id IN (SELECT value FROM json_each(@ids))' : 'true',
      formatConditions(DELIVERY_CONDITIONS, filter),
    ].join(' AND ')
    const values = { ...filter, ids: JSON.stringify(ids) }
    return this.#sql.transaction(() => {
      const list = this.#list(condition, { ...values, limit: RESOLVED_ENTRY_LIMIT })
      const updated = this.#sql.all<{ eventId: number }>(
        `UPDATE deliveries SET state = @newState, receipt_kind = NULL, receipt = NULL, changed_at = @now
         WHERE id IN (SELECT d.id FROM ${DELIVERIES} WHERE ${condition}) RETURNING event_id AS eventId`,
        { ...values, newState, now: Date.now() },
      )
      // Players who have not rejoined yet may have lost deliveries in the same crash.
      const { crash, ...otherFilters } = filter
      if (
        crash !== undefined &&
        ids.length === 0 &&
        Object.values(otherFilters).every((value) => value === undefined)
      ) {
        if (this.#sql.run('UPDATE crashes SET resolution = ? WHERE id = ?', newState, crash) === 0)
          throw new DropwrightError(
            'unknown-crash',
            `The ledger has no crash ${crash}. "dropwright ledger" shows the ids.`,
          )
      }
      return { ...list, eventIds: updated.map(({ eventId }) => eventId) }
    })
  }

  #list(condition: string, values: Record<string, string | number>): DeliveryList {
    const total = this.#sql.get<{ total: number }>(
      `SELECT count(*) AS total FROM ${DELIVERIES} WHERE ${condition}`,
      values,
    )!.total
    const rows = this.#sql.all<Omit<DeliveryEntry, 'reward'> & { reward: string }>(
      `SELECT d.id, at, ${NAME} AS player, d.player AS uuid, e.id AS event, state, changed_at AS changedAt,
         CASE WHEN receipt = 'album' THEN 'album' WHEN reward ->> 'kind' = 'command' THEN 'command' ELSE 'inventory' END
           AS destination, reward, reason, crash_id AS crash
       FROM ${DELIVERIES} WHERE ${condition} ORDER BY +d.id LIMIT @limit`,
      values,
    )
    return {
      total,
      lines: rows.map((row) => ({
        ...row,
        reward: JSON.parse(row.reward) as Deliverable,
        reason: row.reason ?? undefined,
        crash: row.crash ?? undefined,
      })),
    }
  }
}
