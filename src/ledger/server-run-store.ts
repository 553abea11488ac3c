import type { SqlConnection } from './sql-connection.ts'

/** The world id of the witness's runs. The witness cannot see a restart, so each of its connections is one run. */
export const WITNESS_WORLD_ID = 0

/** One run of a server. A reload while no controller is connected looks like a restart, and starts a new run. */
export interface ServerRunId {
  world: number
  boot: number
}

export interface ServerRun extends ServerRunId {
  /** When the run was last known to be in progress, in milliseconds since 1970. */
  aliveAt: number
}

/** A server run that ended in a crash. */
export interface Crash {
  id: number
  /** The operator's decision on the crash's uncertain deliveries. It also applies to those that are found later. */
  resolution: 'pending' | 'written-off' | null
}

const SELECT = 'SELECT id AS boot, world, alive_at AS aliveAt FROM pack_boots'

/** Stores the runs of the server, and which of them crashed. */
export class ServerRunStore {
  readonly #sql: SqlConnection

  constructor(sql: SqlConnection) {
    this.#sql = sql
  }

  recordHeartbeat({ boot, world }: ServerRunId): void {
    this.#sql.run('REPLACE INTO pack_boots (id, world, alive_at) VALUES (?, ?, ?)', boot, world, Date.now())
  }

  get(boot: number): ServerRun | undefined {
    return this.#sql.get<ServerRun>(`${SELECT} WHERE id = ?`, boot)
  }

  /** Returns the most recent run in which a controller used this observer, if there is one. */
  getLatest(observer: 'witness' | 'datapack'): ServerRun | undefined {
    const operator = observer === 'witness' ? '=' : '<>'
    return this.#sql.get<ServerRun>(`${SELECT} WHERE world ${operator} ? ORDER BY alive_at DESC`, WITNESS_WORLD_ID)
  }

  findCrash(boot: number): Crash | undefined {
    return this.#sql.get<Crash>('SELECT id, resolution FROM crashes WHERE server_run = ?', boot)
  }

  /** Records that the run `boot` crashed, unless that is already known. */
  recordCrash(boot: number): Crash {
    return (
      this.findCrash(boot) ?? {
        id: this.#sql.insert('INSERT INTO crashes (server_run) VALUES (?)', boot),
        resolution: null,
      }
    )
  }
}
