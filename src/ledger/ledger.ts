import { hash } from 'node:crypto'
import { existsSync, renameSync, rmSync } from 'node:fs'
import { resolve } from 'node:path'
import type { Database } from 'better-sqlite3'
import { DropwrightError } from '../common/error.ts'
import { AlbumStore } from './album-store.ts'
import { AuditQueries } from './audit-queries.ts'
import { BacklogStore } from './backlog-store.ts'
import { CardSetStore } from './card-set-store.ts'
import { CoinStore } from './coin-store.ts'
import { CompletionStore } from './completion-store.ts'
import { ConfigStore } from './config-store.ts'
import { openDatabase, type OpenOptions } from './database.ts'
import { DeliveryStore } from './delivery-store.ts'
import { EventStore } from './event-store.ts'
import { createPrivateFile, getInode } from './files.ts'
import { GrantStore } from './grant-store.ts'
import { LeaderboardStore } from './leaderboard-store.ts'
import { LedgerQueries } from './ledger-queries.ts'
import { lockLedger } from './lock.ts'
import { OperatorActionStore } from './operator-action-store.ts'
import { PlayerStore } from './player-store.ts'
import { ProfileStore } from './profile-store.ts'
import { PvpCooldownStore } from './pvp-cooldown-store.ts'
import { RankStore } from './rank-store.ts'
import { RemovalStore } from './removal-store.ts'
import { RevertedPaymentStore } from './reverted-payment-store.ts'
import { SequenceStore } from './sequence-store.ts'
import { ServerRunStore } from './server-run-store.ts'
import { SpentReceiptStore } from './spent-receipt-store.ts'
import { SqlConnection } from './sql-connection.ts'
import { UnopenedStore } from './unopened-store.ts'
import { UsableItemStore } from './usable-item-store.ts'
import { WatermarkStore } from './watermark-store.ts'

/** A shared buffer: allocating one for each event of an audit would cost more than the hash. */
const seed = Buffer.alloc(16)

/** The SQLite database that records every roll and every delivery. Each field is the store of one concern. */
export class Ledger implements Disposable {
  /** A random, public id. It separates this ledger's receipts and watermarks in a world from another ledger's. */
  readonly id: string
  /** The absolute path, or undefined for an in-memory ledger. */
  readonly file: string | undefined
  readonly configs: ConfigStore
  readonly players: PlayerStore
  readonly events: EventStore
  readonly deliveries: DeliveryStore
  readonly removals: RemovalStore
  readonly spentReceipts: SpentReceiptStore
  readonly album: AlbumStore
  readonly cardSet: CardSetStore
  readonly completions: CompletionStore
  readonly leaderboards: LeaderboardStore
  readonly profiles: ProfileStore
  readonly pvpCooldowns: PvpCooldownStore
  readonly unopened: UnopenedStore
  readonly coins: CoinStore
  readonly ranks: RankStore
  readonly grants: GrantStore
  readonly usableItems: UsableItemStore
  readonly backlog: BacklogStore
  readonly watermarks: WatermarkStore
  readonly serverRuns: ServerRunStore
  readonly revertedPayments: RevertedPaymentStore
  readonly sequences: SequenceStore
  readonly operatorActions: OperatorActionStore
  readonly queries: LedgerQueries
  readonly audit: AuditQueries
  /** Private to the compiler, not `#private`, so that tests can damage a ledger on purpose. */
  private readonly sql: SqlConnection
  readonly #database: Database
  readonly #secret: string
  readonly #inode: bigint | undefined
  readonly #unlock: (() => void) | undefined

  /** Opens `file`, or an in-memory ledger for `:memory:`. With `own` access, the default, a second owner is refused. */
  static open(file: string, options: OpenOptions = {}): Ledger {
    const isOwned = file !== ':memory:' && (options.access ?? 'own') === 'own'
    if (isOwned && !existsSync(file)) createPrivateFile(file)
    // Lock first, so that a second controller neither checks nor migrates a ledger that is in use.
    const unlock = isOwned ? lockLedger(file) : undefined
    try {
      return new Ledger(openDatabase(file, options), unlock)
    } catch (error) {
      unlock?.()
      throw error
    }
  }

  private constructor(database: Database, unlock: (() => void) | undefined) {
    const identity = database.prepare('SELECT id, secret FROM identity').get() as {
      id: string
      secret: string
    }
    this.id = identity.id
    this.#secret = identity.secret
    this.file = database.memory ? undefined : resolve(database.name)
    this.#inode = this.file === undefined ? undefined : getInode(this.file)
    this.#unlock = unlock
    this.#database = database
    this.sql = new SqlConnection(database)
    this.configs = new ConfigStore(this.sql)
    this.players = new PlayerStore(this.sql)
    this.events = new EventStore(this.sql)
    this.deliveries = new DeliveryStore(this.sql)
    this.removals = new RemovalStore(this.sql)
    this.spentReceipts = new SpentReceiptStore(this.sql)
    this.album = new AlbumStore(this.sql)
    this.cardSet = new CardSetStore(this.sql)
    this.completions = new CompletionStore(this.sql)
    this.leaderboards = new LeaderboardStore(this.sql)
    this.profiles = new ProfileStore(this.sql)
    this.pvpCooldowns = new PvpCooldownStore(this.sql)
    this.unopened = new UnopenedStore(this.sql)
    this.coins = new CoinStore(this.sql)
    this.ranks = new RankStore(this.sql)
    this.grants = new GrantStore(this.sql)
    this.usableItems = new UsableItemStore(this.sql)
    this.backlog = new BacklogStore(this.sql)
    this.watermarks = new WatermarkStore(this.sql)
    this.serverRuns = new ServerRunStore(this.sql)
    this.revertedPayments = new RevertedPaymentStore(this.sql)
    this.sequences = new SequenceStore(this.sql)
    this.operatorActions = new OperatorActionStore(this.sql)
    this.queries = new LedgerQueries(this.sql)
    this.audit = new AuditQueries(this.sql)
  }

  /** Returns the generator state for `eventId`: unpredictable without the secret, and reproducible with it. */
  getSeed(eventId: number): [number, number, number, number] {
    seed.write(hash('sha256', `${this.#secret}:${eventId}`), 'hex')
    return [seed.readUInt32LE(0), seed.readUInt32LE(4), seed.readUInt32LE(8), seed.readUInt32LE(12)]
  }

  transaction<Result>(callback: () => Result): Result {
    return this.sql.transaction(callback)
  }

  afterCommit(callback: () => void): void {
    this.sql.afterCommit(callback)
  }

  get isOpen(): boolean {
    return this.#database.open
  }

  /** Changes whenever another process has written to the ledger. */
  get dataVersion(): number {
    return Number(this.#database.pragma('data_version', { simple: true }))
  }

  /** Identifies this file. A copy of the ledger has the same `id`, but another instance id. */
  get instanceId(): string {
    return hash('sha256', `${this.id} ${this.file} ${this.#inode}`).slice(0, 16)
  }

  /** Whether the file was deleted, moved or replaced. Writes then still succeed, but go to the unlinked file. */
  get isFileReplaced(): boolean {
    return this.file !== undefined && getInode(this.file) !== this.#inode
  }

  /** Rewrites one page without changing it. Throws if the ledger is not writable. */
  probeWrite(): void {
    const format = Number(this.#database.pragma('user_version', { simple: true }))
    this.transaction(() => this.#database.pragma(`user_version = ${format}`))
  }

  /** Writes a consistent copy to `file`, also while a controller is writing. The file appears only when complete. */
  backUp(file: string): void {
    if (existsSync(file)) throw new DropwrightError('file-exists', `${file} exists. Name a new file for the backup.`)
    const partial = `${file}.partial-${process.pid}`
    try {
      createPrivateFile(partial)
      this.sql.run('VACUUM INTO ?', partial)
      renameSync(partial, file)
    } catch (cause) {
      if (existsSync(partial)) rmSync(partial)
      const message = `The ledger could not be copied to ${file} (${(cause as Error).message}).`
      throw new DropwrightError('backup-failed', message, { cause })
    }
  }

  close(): void {
    this.#database.close()
    this.#unlock?.()
  }

  [Symbol.dispose](): void {
    this.close()
  }
}
