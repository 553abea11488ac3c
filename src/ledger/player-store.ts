import { DropwrightError } from '../common/error.ts'
import type { Player } from '../engine/events.ts'
import type { SqlConnection } from './sql-connection.ts'

/** Stores the last known name of each player. All other tables are keyed by UUID, so a name change loses nothing. */
export class PlayerStore {
  readonly #sql: SqlConnection

  constructor(sql: SqlConnection) {
    this.#sql = sql
  }

  /** Records the player's name. It writes only if the name is new, or was last used by another player. */
  upsert({ uuid, name }: Player, at: number): void {
    this.#sql.run(
      `INSERT INTO players VALUES (?, ?, ?) ON CONFLICT DO UPDATE
       SET name = excluded.name, seen_at = excluded.seen_at WHERE name <> excluded.name COLLATE BINARY
         OR EXISTS (SELECT 1 FROM players other WHERE other.name = excluded.name AND other.seen_at > players.seen_at)`,
      uuid,
      name,
      at,
    )
  }

  /** Prefers an exact match, because `alex` is not `Alex` on an offline-mode server, then the name's latest owner. */
  find(nameOrUuid: string): Player | undefined {
    return this.#sql.get<Player>(
      `SELECT uuid, name FROM players WHERE name = @id OR uuid = lower(@id)
       ORDER BY name = @id COLLATE BINARY DESC, seen_at DESC`,
      { id: nameOrUuid },
    )
  }

  /** Finds the names that contain `text` in any letter case, earliest and shortest match first, or the UUID `text`. */
  search(text: string, limit: number): Player[] {
    return this.#sql.all<Player>(
      `SELECT uuid, name FROM players WHERE instr(lower(name), lower(@text)) OR uuid = lower(@text)
       ORDER BY instr(lower(name), lower(@text)), length(name), name LIMIT @limit`,
      { text, limit },
    )
  }

  require(nameOrUuid: string): Player {
    const player = this.find(nameOrUuid)
    if (player) return player
    throw new DropwrightError(
      'unknown-player',
      `The ledger knows no player "${nameOrUuid}". A player is known after being online while the controller runs.`,
    )
  }
}
