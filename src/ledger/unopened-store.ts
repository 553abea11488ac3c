import type { LuckyDrop } from '../engine/events.ts'
import type { SqlConnection } from './sql-connection.ts'

/** The number of a player's untapped lucky drops of one starting tier, or of their booster packs with one id. */
export interface UnopenedCount {
  kind: 'lucky' | 'pack'
  id: string
  count: number
}

/** Stores the lucky drops and booster packs that players have not opened yet. */
export class UnopenedStore {
  readonly #sql: SqlConnection

  constructor(sql: SqlConnection) {
    this.#sql = sql
  }

  list(player: string, kind?: UnopenedCount['kind']): UnopenedCount[] {
    const counts = this.#sql.all<UnopenedCount>(
      'SELECT kind, id, count FROM unopened WHERE player = ? AND count > 0',
      player,
    )
    return counts.filter((count) => count.kind === (kind ?? count.kind))
  }

  /** Lists the counts summed over all players. */
  listTotals(): UnopenedCount[] {
    return this.#sql.all<UnopenedCount>(
      'SELECT kind, id, sum(count) AS count FROM unopened WHERE count > 0 GROUP BY kind, id',
    )
  }

  add(player: string, { kind, id, count }: UnopenedCount): void {
    const upsert = 'INSERT INTO unopened VALUES (?, ?, ?, ?) ON CONFLICT DO UPDATE SET count = count + ?'
    this.#sql.run(upsert, player, kind, id, count, count)
  }

  /** Subtracts `count`. Returns false, and changes nothing, if the player has fewer. */
  take(player: string, kind: UnopenedCount['kind'], id: string, count = 1): boolean {
    const update = 'UPDATE unopened SET count = count - ? WHERE player = ? AND kind = ? AND id = ? AND count >= ?'
    return this.#sql.run(update, count, player, kind, id, count) > 0
  }

  /** Returns the lucky drop that the player has started to tap. `list` does not count it. */
  getActiveDrop(player: string): LuckyDrop | undefined {
    const query = 'SELECT lucky_drop AS json FROM drops_in_hand WHERE player = ?'
    const row = this.#sql.get<{ json: string }>(query, player)
    return row && (JSON.parse(row.json) as LuckyDrop)
  }

  setActiveDrop(player: string, drop: LuckyDrop | undefined): void {
    if (drop) this.#sql.run('REPLACE INTO drops_in_hand VALUES (?, ?)', player, JSON.stringify(drop))
    else this.#sql.run('DELETE FROM drops_in_hand WHERE player = ?', player)
  }

  /** Lists the tapped drops that `switchActiveDrop` has replaced, oldest first. `list` does not count them. */
  listDeferredDrops(player: string): LuckyDrop[] {
    return this.#sql
      .all<{ json: string }>('SELECT lucky_drop AS json FROM deferred_drops WHERE player = ? ORDER BY id', player)
      .map(({ json }) => JSON.parse(json) as LuckyDrop)
  }

  /** Defers the active drop, if any. Then activates `deferredDrop`, which must be from `listDeferredDrops`. */
  switchActiveDrop(player: string, deferredDrop: LuckyDrop | undefined): void {
    const insert = 'INSERT INTO deferred_drops SELECT NULL, player, lucky_drop FROM drops_in_hand WHERE player = ?'
    this.#sql.run(insert, player)
    this.setActiveDrop(player, deferredDrop)
    const findId = 'SELECT min(id) FROM deferred_drops WHERE player = ? AND lucky_drop = ?'
    if (deferredDrop)
      this.#sql.run(`DELETE FROM deferred_drops WHERE id = (${findId})`, player, JSON.stringify(deferredDrop))
  }
}
