import type { Database, Statement } from 'better-sqlite3'
import { isBusy } from './database.ts'

type Parameter = string | number | null | Record<string, string | number | null>

/** A connection that prepares each statement once. */
export class SqlConnection {
  readonly #database: Database
  readonly #statements = new Map<string, Statement<Parameter[]>>()
  readonly #busyTimeoutMs: number
  #isBusy = false
  #afterCommit: (() => void)[] = []

  constructor(database: Database) {
    this.#database = database
    this.#busyTimeoutMs = Number(database.pragma('busy_timeout', { simple: true }))
  }

  /** Returns the number of rows changed. */
  run(source: string, ...parameters: Parameter[]): number {
    return this.#write(() => this.#prepare(source).run(...parameters)).changes
  }

  /** Returns the new row's id. */
  insert(source: string, ...parameters: Parameter[]): number {
    return Number(this.#write(() => this.#prepare(source).run(...parameters)).lastInsertRowid)
  }

  get<Row>(source: string, ...parameters: Parameter[]): Row | undefined {
    return this.#prepare<Row>(source).get(...parameters)
  }

  all<Row>(source: string, ...parameters: Parameter[]): Row[] {
    return this.#prepare<Row>(source).all(...parameters)
  }

  iterate<Row>(source: string, ...parameters: Parameter[]): IterableIterator<Row> {
    return this.#prepare<Row>(source).iterate(...parameters)
  }

  /** Runs `callback` in a transaction. Inside another transaction, it joins that one. */
  transaction<Result>(callback: () => Result): Result {
    if (this.#database.inTransaction) return callback()
    const callbacks: (() => void)[] = []
    this.#afterCommit = callbacks
    const result = this.#write(() => this.#database.transaction(callback).immediate())
    try {
      for (const listener of callbacks) listener()
    } catch (cause) {
      // Wrapped, so that the caller does not take it for a ledger failure and repeat the committed write.
      throw new Error(`A listener failed after the commit: ${String(cause)}`, { cause })
    }
    return result
  }

  /** Runs `callback` after the current transaction commits, or at once outside one. A rollback discards it. */
  afterCommit(callback: () => void): void {
    if (this.#database.inTransaction) this.#afterCommit.push(callback)
    else callback()
  }

  /** Runs a write. A busy wait blocks the process, so after one timeout there is no wait until a write succeeds. */
  #write<Result>(callback: () => Result): Result {
    try {
      const result = callback()
      if (this.#isBusy) this.#setBusy(false)
      return result
    } catch (error) {
      if (isBusy(error)) this.#setBusy(true)
      throw error
    }
  }

  #setBusy(isLocked: boolean): void {
    this.#isBusy = isLocked
    this.#database.pragma(`busy_timeout = ${isLocked ? 0 : this.#busyTimeoutMs}`)
  }

  #prepare<Row>(source: string): Statement<Parameter[], Row> {
    let statement = this.#statements.get(source)
    if (!statement) {
      statement = this.#database.prepare<Parameter[]>(source)
      this.#statements.set(source, statement)
    }
    return statement as Statement<Parameter[], Row>
  }
}
