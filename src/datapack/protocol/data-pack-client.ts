import type { CommandChannel } from '../../connection/command-channel.ts'
import { ConnectionError } from '../../connection/connection-error.ts'
import { type Compound, writeSnbt } from '../../minecraft/snbt.ts'
import { STORAGE_ID, getWatermarkPrefix } from '../../minecraft/world-names.ts'
import { listIndices } from '../contents/data-pack-files.ts'
import { BOT_OBJECTIVE, SESSION_NBT, VAR_OBJECTIVE } from '../names.ts'
import { acquireLease, describeDataPack, type Lease, type LedgerIdentity, createRandomId } from './lease.ts'
import { type OperationResult, operationResultsSchema, decodeNbt, type EventPage, pageSchema } from './messages.ts'
import { splitIntoBatches, StringTable } from './string-table.ts'

export type Action = 'look' | 'give' | 'take' | 'update_item' | 'remove_item'

/** Keeps a reply short enough to be printed in full, and a request well inside the server's command budget. */
const MAX_ORDERS_PER_REQUEST = 32
const SESSION_ID_PATH = 'session.id'

/** The controller's side of one session with the data pack. */
export class DataPackClient {
  readonly channel: CommandChannel
  readonly strings: StringTable
  readonly watermarkPrefix: string
  lease: Lease
  readonly #sessionId: number
  readonly #ledger: LedgerIdentity
  #lastRequestId = 0

  /** Acquires the lease for a new session. Returns undefined if the server has no data pack. */
  static async open(channel: CommandChannel, ledger: LedgerIdentity): Promise<DataPackClient | undefined> {
    const sessionId = createRandomId()
    const lease = await acquireLease(channel, sessionId, ledger)
    return lease && new DataPackClient(channel, sessionId, ledger, lease)
  }

  private constructor(channel: CommandChannel, sessionId: number, ledger: LedgerIdentity, lease: Lease) {
    this.channel = channel
    this.strings = new StringTable(channel, sessionId)
    this.watermarkPrefix = getWatermarkPrefix(ledger.id)
    this.lease = lease
    this.#sessionId = sessionId
    this.#ledger = ledger
  }

  /** Acquires the lease again after a reload, which may have replaced the pack. The server run keeps its `boot` id. */
  async reclaim(): Promise<void> {
    const lease = await acquireLease(this.channel, this.#sessionId, this.#ledger, this.lease.boot)
    if (!lease) throw createPackLostError()
    this.lease = lease
  }

  /** Atomically replaces the `filter` that decides which events the pack records. */
  filter(filter: Compound): void {
    const stringIndex = this.strings.overwrite('watch', writeSnbt(filter, this.channel.dialect))
    this.channel.send(this.#formatCall('watch', { word: stringIndex }))
  }

  /** Sets the text, given as SNBT, with which the pack answers the trigger once the lease has ended. */
  setOfflineMessage(snbt: string): void {
    this.channel.send(this.#formatCall('menu/set_offline_message', { word: this.strings.overwrite('offline', snbt) }))
  }

  /** Sends the `operands` of one dialog in as few commands as possible. The last command shows it. */
  showDialog(operands: readonly (number | string)[]): void {
    const batches = splitIntoBatches(operands, (o) => this.channel.canSend(this.#formatCall('dialog/show', { o })))
    for (const o of batches)
      this.channel.send(this.#formatCall(o === batches.at(-1) ? 'dialog/show' : 'dialog/add', { o }))
  }

  /** Renews the lease, and lets the pack delete all pages up to and including `page`. */
  acknowledge(page: number): void {
    // An operator or another pack may reset all scores, so this also restores the score by which pushes select the bot.
    this.#storeSessionValue('ack', page, this.channel.pushes ? `store result score @s ${BOT_OBJECTIVE} ` : '')
  }

  /** From now on, uses of the trigger are queued as events. */
  relayClicks(): void {
    this.#storeSessionValue('clicks', 1)
  }

  /**
   * Rejects if the pack was removed or serves another session. A consumed heartbeat proves that the pack is running.
   */
  async verifyLease(): Promise<void> {
    const [activeSessionId, pendingHeartbeat] = await this.#read([SESSION_ID_PATH, 'session.ack'])
    await this.#verifySession(activeSessionId)
    if (pendingHeartbeat && !(await describeDataPack(this.channel))) throw createPackLostError()
  }

  /** Acknowledges all pages up to `page` and releases the lease, so that the pack stops removing natural drops. */
  release(page: number): void {
    this.channel.send(this.#formatCall('release', { page }))
  }

  /** Seals the open page, so that every event so far can be read. */
  flush(): void {
    this.channel.send(this.#formatCall('flush', {}))
  }

  /** Returns up to `count` consecutive pages, starting with the number `firstPage`. */
  async readPages(firstPage: number, count: number): Promise<EventPage[]> {
    const pageTexts = await this.#read(listIndices(count).map((index) => `queue.pages[{number:${firstPage + index}}]`))
    const pages = pageTexts.slice(0, [...pageTexts, ''].indexOf(''))
    if (pages.length > 0) await this.#verifySession((await this.#read([SESSION_ID_PATH]))[0])
    return pages.map((page) => decodeNbt(pageSchema, page))
  }

  /** Executes `action` for each of `orders`, in as few commands as possible. Returns one result per order. */
  async request(action: Action, orders: readonly number[][]): Promise<OperationResult[]> {
    const paths: string[] = []
    for (let start = 0; start < orders.length;) {
      const id = ++this.#lastRequestId
      const formatRequest = (count: number): string =>
        this.#formatCall('run', { r: id, a: action, o: orders.slice(start, start + count) })
      let count = Math.min(MAX_ORDERS_PER_REQUEST, orders.length - start)
      while (count > 1 && !this.channel.canSend(formatRequest(count))) count--
      this.channel.send(formatRequest(count))
      paths.push(`session.replies[{id:${id}}].answers`)
      start += count
    }
    if (paths.length === 0) return []
    const replies = await this.#read([...paths, SESSION_ID_PATH])
    // Request ids start at 1 in every session, so these replies could belong to another one.
    await this.#verifySession(replies.pop())
    if (replies.includes('')) throw createPackLostError()
    return replies.flatMap((reply) => decodeNbt(operationResultsSchema, reply))
  }

  /** Uses `execute store` rather than `data modify`, whose feedback would be broadcast to operators. */
  #storeSessionValue(key: string, value: number, otherStores = ''): void {
    const ifSessionMatches = `if data ${SESSION_NBT}{id:${this.#sessionId}}`
    this.channel.send(
      `execute ${ifSessionMatches} store result ${SESSION_NBT}.${key} int ${value} ${otherStores}${ifSessionMatches}`,
    )
  }

  #read(paths: string[]): Promise<string[]> {
    return this.channel.read(paths.map((path) => ({ storage: STORAGE_ID, path })))
  }

  async #verifySession(sessionId: string | undefined): Promise<void> {
    if (Number(sessionId) === this.#sessionId) return
    // A takeover stops the controller, so confirm it with a second read: RCON can return another client's reply.
    const [activeId, leaseTicks] = await this.channel.read([
      { storage: STORAGE_ID, path: SESSION_ID_PATH },
      { holder: '#lease', objective: VAR_OBJECTIVE },
    ])
    const isTakenOver = Number(activeId) > 0 && Number(activeId) !== this.#sessionId && Number(leaseTicks) > 0
    throw isTakenOver ? createTakeoverError() : createPackLostError()
  }

  #formatCall(name: string, parameters: Compound): string {
    return `function dropwright:${name} ${writeSnbt({ s: this.#sessionId, ...parameters }, this.channel.dialect)}`
  }
}

function createPackLostError(): ConnectionError {
  return new ConnectionError('pack-lost', 'The data pack no longer answers. It may have been removed.')
}

/**
 * The pack treats a copy of the ledger as a restart. Two controllers that alternated would both deliver each reward.
 */
function createTakeoverError(): ConnectionError {
  return new ConnectionError(
    'second-controller',
    "Another controller has taken over this server's data pack, probably with a copy of this ledger. Run only one.",
  )
}
