import type { SqlConnection } from './sql-connection.ts'

/** The interface through which an operator acted. */
export type Origin = 'command-line' | 'web-console' | 'library'

export interface OperatorAction {
  at: number
  action: 'give' | 'revoke' | 'replay' | 'write-off'
  origin: Origin
  /** The event that the action created or changed. An action has one row for each. */
  eventId: number
}

/** Stores what operators have done, and from where. */
export class OperatorActionStore {
  readonly #sql: SqlConnection

  constructor(sql: SqlConnection) {
    this.#sql = sql
  }

  record(action: OperatorAction['action'], origin: Origin, eventIds: Iterable<number>): void {
    const at = Date.now()
    for (const eventId of new Set(eventIds))
      this.#sql.run('INSERT INTO operator_actions VALUES (NULL, ?, ?, ?, ?)', at, action, origin, eventId)
  }

  recordWithoutEvent(action: 'reload' | 'cancel-grant', origin: Origin): void {
    this.#sql.run('INSERT INTO operator_actions VALUES (NULL, ?, ?, ?, NULL)', Date.now(), action, origin)
  }

  findLatestReload(): Pick<OperatorAction, 'at' | 'origin'> | undefined {
    return this.#sql.get(
      "SELECT at, origin FROM operator_actions WHERE event_id IS NULL AND action = 'reload' ORDER BY id DESC",
    )
  }

  /** Oldest first. */
  listByEvent(eventId: number): OperatorAction[] {
    const query = 'SELECT at, action, origin, event_id AS eventId FROM operator_actions WHERE event_id = ? ORDER BY id'
    return this.#sql.all<OperatorAction>(query, eventId)
  }
}
