import type { CommandChannel } from '../connection/command-channel.ts'
import type { OnlinePlayers } from '../connection/online-players.ts'
import type { Player } from '../engine/events.ts'
import type { Ledger } from '../ledger/ledger.ts'
import { retryWrite } from '../ledger/retry-write.ts'
import { formatLivingPlayerSelector, formatPlayerSelector } from '../minecraft/selectors.ts'
import { getWatermarkPrefix } from '../minecraft/world-names.ts'
import type { WatermarkRange, WatermarkReconciler } from './watermark-reconciler.ts'

/** The watermarks of each living player who was asked for, in ascending order. */
type WatermarkReadings = Map<Player, number[]>

/**
 * Tracks whose watermark this session has verified, and reads and moves watermarks with plain commands. Those cannot
 * change an inventory and a tag at once, so the new tag is added before the change and the old one is removed after it.
 */
export class WatermarkTracker {
  readonly reconciler: WatermarkReconciler
  readonly #channel: CommandChannel
  readonly #ledger: Ledger
  readonly #prefix: string
  /** False for an in-memory ledger, which should leave no tags on the server. */
  readonly #usesTags: boolean
  readonly #verifiedUuids = new Set<string>()
  readonly #locks = new Map<string, Promise<unknown>>()

  constructor(channel: CommandChannel, ledger: Ledger, reconciler: WatermarkReconciler) {
    this.reconciler = reconciler
    this.#channel = channel
    this.#ledger = ledger
    this.#prefix = getWatermarkPrefix(ledger.id)
    this.#usesTags = ledger.file !== undefined
  }

  /** Invalidates players who join or leave, because they may come back with an older file. */
  watchPlayers(onlinePlayers: OnlinePlayers, onError: (error: unknown) => void): void {
    const { signal } = this.#channel
    onlinePlayers.on('join', (player) => this.invalidate(player))
    onlinePlayers.on('leave', (player) => {
      this.invalidate(player)
      if (!signal.aborted) retryWrite(() => this.reconciler.recordLogout(player), signal, onError).catch(onError)
    })
  }

  /** Runs `callback` with these players locked. Every read or move of a watermark requires the lock. */
  withLock<Result>(players: readonly Player[], callback: () => Promise<Result>): Promise<Result> {
    const result = Promise.all(players.flatMap(({ uuid }) => this.#locks.get(uuid) ?? [])).then(callback)
    const done: Promise<void> = Promise.allSettled([result]).then(() => {
      for (const { uuid } of players) if (this.#locks.get(uuid) === done) this.#locks.delete(uuid)
    })
    for (const { uuid } of players) this.#locks.set(uuid, done)
    return result
  }

  async waitUntilIdle(): Promise<void> {
    await Promise.all(this.#locks.values())
  }

  isVerified({ uuid }: Player): boolean {
    return this.#verifiedUuids.has(uuid)
  }

  /** Whether `sendMarked` may be called for the player. */
  canMark(player: Player): boolean {
    return !this.#usesTags || this.isVerified(player)
  }

  /** Whether the player's file may have lost something that this session has not checked for. */
  needsVerification(player: Player): boolean {
    return !this.isVerified(player) && this.#ledger.watermarks.get(player.uuid).issued > 0
  }

  invalidate({ uuid }: Player): void {
    this.#verifiedUuids.delete(uuid)
  }

  /** Reconciles the ledger with a watermark that was read from the player. Call it in a transaction. */
  reconcile(player: Player, mark: number): void {
    this.reconciler.reconcile(player, mark)
    this.#ledger.afterCommit(() => this.#verifiedUuids.add(player.uuid))
  }

  /** Removes the old tag that an interrupted `sendMarked` may have left. Call it before reading the watermark. */
  removeSupersededTag(player: Player): void {
    const { confirmed, issued } = this.#ledger.watermarks.get(player.uuid)
    if (this.#usesTags && issued > confirmed) this.#removeTag(player, confirmed, issued)
  }

  /** Reads and reconciles the watermark of each unverified player. Dead and offline players stay unverified. */
  async verify(players: readonly Player[]): Promise<void> {
    const unverified = players.filter((player) => !this.canMark(player))
    if (unverified.length === 0) return
    for (const player of unverified) this.removeSupersededTag(player)
    const readings = await this.readWatermarks(unverified)
    // A file that has two tags was saved during a batch, so that batch may be missing from it.
    this.#ledger.transaction(() => readings.forEach(([oldest = 0], player) => this.reconcile(player, oldest)))
    for (const [player, [oldest, ...newerMarks]] of readings) {
      if (oldest === undefined) this.#addTag(player, 0)
      else for (const mark of newerMarks) this.#removeTag(player, mark, oldest)
    }
  }

  /** Records deliveries that `sendMarked` is about to send. Call it in the transaction that marks them `sent`. */
  issue(player: Player, deliveryIds: readonly number[]): WatermarkRange {
    return this.reconciler.issue(player, this.#usesTags ? deliveryIds : [])
  }

  /** Moves the watermark to the end of `range`, around the commands that `send` queues. Returns what `send` returns. */
  sendMarked<Result>(player: Player, { from, last }: WatermarkRange, send: () => Result): Result {
    if (!this.#usesTags) return send()
    this.invalidate(player)
    this.#addTag(player, last)
    const result = send()
    this.#removeTag(player, from, last)
    return result
  }

  async readWatermarks(players: readonly Player[]): Promise<WatermarkReadings> {
    if (!this.#usesTags) return new Map()
    const selectors = players.map(({ name }) => formatLivingPlayerSelector(name))
    const replies = await this.#channel.read(
      selectors.flatMap((entity) => ['Tags[]', 'Dimension'].map((path) => ({ entity, path }))),
    )
    const pattern = new RegExp(`${RegExp.escape(this.#prefix)}(\\d+)`, 'g')
    const readings: WatermarkReadings = new Map()
    for (const [index, player] of players.entries()) {
      const marks = Array.from(replies[2 * index]?.matchAll(pattern) ?? [], ([, mark]) => Number(mark))
      // `Dimension` is read last, so it shows that the player was present for the read of their tags.
      if (replies[2 * index + 1])
        readings.set(
          player,
          marks.toSorted((a, b) => a - b),
        )
    }
    return readings
  }

  /** Reconciles what was read right after `sendMarked`. Call it in the transaction that records the results. */
  confirmMarked(readings: WatermarkReadings): void {
    const { watermarks } = this.#ledger
    for (const [player, [mark, ...otherMarks]] of readings) {
      // This server does not keep the tags, so their absence must not be taken for a rollback.
      if (mark === undefined) watermarks.deleteReceiptsAbove(player.uuid, watermarks.get(player.uuid).confirmed)
      else if (otherMarks.length === 0) this.reconcile(player, mark)
    }
  }

  #addTag({ name }: Player, mark: number): void {
    this.#channel.send(`tag ${formatPlayerSelector(name)} add ${this.#prefix}${mark}`)
  }

  /** Removes the tag of `mark` only if the player has that of `remainingMark`, so that they always have one. */
  #removeTag({ name }: Player, mark: number, remainingMark: number): void {
    const selector = formatPlayerSelector(name, `tag=${this.#prefix}${remainingMark}`)
    this.#channel.send(`tag ${selector} remove ${this.#prefix}${mark}`)
  }
}
