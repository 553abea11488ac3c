import { hash } from 'node:crypto'
import type { LuckyDrop, RollEvent } from '../engine/events.ts'
import type { CardReward, Deliverable, Reward } from '../engine/rewards.ts'
import { CoinStore } from './coin-store.ts'
import type { DeliveryState } from './delivery-store.ts'
import { type RollStatus, getEventSubject } from './event-store.ts'
import { ProfileStore } from './profile-store.ts'
import type { SqlConnection } from './sql-connection.ts'
import { UnopenedStore } from './unopened-store.ts'

export interface RowFilter {
  /** Milliseconds since 1970. `since` is included and `until` is not. */
  since?: number
  until?: number
  /** A UUID. */
  player?: string
  kinds?: RollEvent['kind'][]
  /** As the `subject` column has it. */
  subject?: string
}

/** A delivery as `AuditRow.deliveries` lists it. `state` is `album` for cards that were stored in the album. */
export type ListedDelivery = [state: DeliveryState | 'album', reward: Deliverable, player: string]

/** An event row. Its JSON columns stay unparsed, because an audit must be able to report a damaged row. */
export interface AuditRow {
  id: number
  configId: number
  status: RollStatus
  /** The columns that filters read, joined as `formatIndexColumns` joins them. */
  indexColumns: string
  event: string
  outcome: string
  /** The event's `ListedDelivery` values as JSON, separated by commas. */
  deliveries: string | null
}

export interface StoredPlayerState {
  droughts: Record<string, number>
  activeDrop: LuckyDrop | undefined
  deferredDrops: LuckyDrop[]
  /** Coins, unopened lucky drops and booster packs, and the album's cards without those that were imported. */
  inventory: Reward[]
}

export function formatIndexColumns(event: RollEvent): string {
  return `${event.at} ${event.player.uuid} ${event.kind} ${getEventSubject(event)}`
}

const SELECT_EVENTS = `
  SELECT id, config_id AS configId, status, concat_ws(' ', at, player, kind, subject) AS indexColumns, event, outcome,
    (SELECT group_concat(concat('["', iif(receipt IS 'album', receipt, state), '",', reward, ',"', player, '"]'))
      FROM deliveries WHERE event_id = e.id) AS deliveries
  FROM events e
  WHERE (@since IS NULL OR at >= @since) AND (@until IS NULL OR at < @until)
    AND (@player IS NULL OR player = @player)
    AND (@kinds IS NULL OR instr(@kinds, kind))
    AND (@subject IS NULL OR subject = @subject)
  ORDER BY id`

/** The read-only queries of an audit. */
export class AuditQueries {
  readonly #sql: SqlConnection

  constructor(sql: SqlConnection) {
    this.#sql = sql
  }

  /** Runs `read` on one consistent snapshot of the ledger. A running controller can keep writing. */
  withSnapshot<Result>(read: () => Result): Result {
    this.#sql.run('SAVEPOINT audit')
    try {
      return read()
    } finally {
      this.#sql.run('RELEASE audit')
    }
  }

  /** Iterates over the events that match the filter, oldest first. */
  iterateEvents({ since, until, player, kinds, subject }: RowFilter): Iterable<AuditRow> {
    return this.#sql.iterate<AuditRow>(SELECT_EVENTS, {
      since: since ?? null,
      until: until ?? null,
      player: player ?? null,
      kinds: kinds?.join(' ') ?? null,
      subject: subject ?? null,
    })
  }

  /** Finds the ranges of event ids that have no row. Ids are consecutive, and every delivery refers to an event. */
  findMissingEvents(): Iterable<{ first: number; last: number }> {
    const { count, newest } = this.#sql.get<{ count: number; newest: number }>(
      'SELECT (SELECT count(*) FROM events) AS count, (SELECT ifnull(max(id), 0) FROM events) AS newest',
    )!
    const orphanQuery =
      'SELECT DISTINCT event_id AS first, event_id AS last FROM deliveries WHERE event_id > @newest OR event_id < 1'
    const gapQuery = `SELECT previous + 1, id - 1 FROM (SELECT id, lag(id, 1, 0) OVER (ORDER BY id) AS previous FROM events)
      WHERE id > previous + 1`
    return this.#sql.iterate(count === newest ? orphanQuery : `${orphanQuery} UNION ${gapQuery}`, { newest })
  }

  /** Returns the ids of the configs whose JSON no longer matches its hash. */
  findEditedConfigs(): number[] {
    const edited: number[] = []
    for (const row of this.#sql.iterate<{ id: number; hash: string; rules: string }>('SELECT * FROM configs')) {
      if (hash('sha256', row.rules) !== row.hash) edited.push(row.id)
    }
    return edited
  }

  /** Returns the UUIDs of the players who have a profile, an album, coins or something unopened. */
  listPlayersWithState(): string[] {
    const selects = ['profiles', 'album', 'unopened', 'drops_in_hand', 'coins'].map(
      (table) => `SELECT player FROM ${table}`,
    )
    return this.#sql.all<{ player: string }>(selects.join(' UNION ')).map(({ player }) => player)
  }

  getPlayerState(player: string): StoredPlayerState {
    const unopened = new UnopenedStore(this.#sql)
    const unopenedRewards = unopened
      .list(player)
      .map(({ kind, id, count }): Reward => (kind === 'lucky' ? { kind, tier: id, count } : { kind, pack: id, count }))
    const cards = this.#sql
      .all<Omit<CardReward, 'shiny'> & { shiny: number }>(
        `SELECT 'card' AS kind, rarity, series, card AS id, shiny, stored - imported AS count
         FROM album WHERE player = ?`,
        player,
      )
      .map((card) => ({ ...card, shiny: card.shiny === 1 }))
    const coins: Reward = { kind: 'coins', count: new CoinStore(this.#sql).getBalance(player) }
    const { droughts } = new ProfileStore(this.#sql).get(player)
    return {
      droughts,
      activeDrop: unopened.getActiveDrop(player),
      deferredDrops: unopened.listDeferredDrops(player),
      inventory: [coins, ...unopenedRewards, ...cards],
    }
  }
}
