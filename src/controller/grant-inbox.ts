import { z } from 'zod'
import type { CommandChannel } from '../connection/command-channel.ts'
import { listIndices } from '../datapack/contents/data-pack-files.ts'
import { GRANT_INBOX_NBT } from '../datapack/contents/grants.ts'
import { createRandomId } from '../datapack/protocol/lease.ts'
import { decodeNbt } from '../datapack/protocol/messages.ts'
import type { GrantRequest } from '../ledger/grant-store.ts'
import { normalizeId } from '../minecraft/ids.ts'
import { GRANT_INBOX } from '../minecraft/world-names.ts'
import { findGrantProblem, parseRecipient, payPendingGrants } from '../operations/grants.ts'
import type { ControllerContext } from './context.ts'

/** Without the data pack's notification, a new entry is found by a poll. Paper logs each command that a bot sends. */
export const GRANT_POLL_INTERVAL_MS = 10_000

const MAX_ENTRIES_PER_READ = 32
const MAX_LOGGED_LENGTH = 300

const textSchema = z.union([z.string(), z.number()]).transform(String)
const entrySchema = z.object({
  player: textSchema,
  reward: textSchema,
  id: textSchema.default(''),
  salt1: z.int().optional(),
  salt2: z.int().optional(),
})

interface InboxEntry extends GrantRequest {
  /** The idempotency key. */
  key: string
  content: Extract<GrantRequest['content'], { reward: string }>
}

/** Moves grants from the server's storage to the ledger, and pays them. It works with either observer. */
export class GrantInbox {
  readonly #context: ControllerContext
  readonly #channel: CommandChannel
  /** The pending grants whose problem this connection has logged. */
  readonly #reportedIds = new Set<number>()
  #draining: Promise<void> = Promise.resolve()

  constructor(context: ControllerContext, channel: CommandChannel) {
    this.#context = context
    this.#channel = channel
  }

  /** Resolves once every entry so far is in the ledger, and paid if possible. Concurrent calls run in order. */
  drain(): Promise<void> {
    const drain = (): Promise<void> => this.#drain()
    this.#draining = this.#draining.then(drain, drain)
    return this.#draining
  }

  /** Logs each pending grant that the current rules cannot pay, once per connection. */
  reportProblems(): void {
    const { ledger, rewardService, log } = this.#context
    for (const grant of ledger.grants.listPending()) {
      const problem = !this.#reportedIds.has(grant.id) && findGrantProblem(rewardService.engine.rules, grant)
      if (!problem) continue
      this.#reportedIds.add(grant.id)
      log.warn(`Grant ${grant.id} for ${grant.player} is kept until its reward is defined. ${problem}`)
    }
  }

  async #drain(): Promise<void> {
    const { ledger } = this.#context
    if ((await this.#readEntries(0, 1)).length === 0) return
    // Entries are removed by this marker, not by index, so that a late command of an ended connection cannot remove an
    // unread entry. An entry that arrives after the marker is set stays, and its key makes the second read harmless.
    const batchId = createRandomId()
    this.#channel.send(`data modify ${GRANT_INBOX_NBT}[].batch set value ${batchId}`)
    // Two empty reads confirm the end of the list: over RCON, another client's reply can make an entry look absent.
    for (let start = 0, emptyReadCount = 0; emptyReadCount < 2;) {
      const entries = await this.#readEntries(start, emptyReadCount > 0 ? 1 : Math.min(start + 1, MAX_ENTRIES_PER_READ))
      start += entries.length
      emptyReadCount = entries.length === 0 ? emptyReadCount + 1 : 0
      if (entries.length === 0) continue
      ledger.transaction(() => {
        for (const snbt of entries) this.#recordEntry(snbt)
        payPendingGrants(this.#context)
      })
    }
    this.#channel.send(`data remove ${GRANT_INBOX_NBT}[{batch:${batchId}}]`)
    this.reportProblems()
  }

  /** Returns the SNBT of up to `count` consecutive entries, from the index `start`. */
  async #readEntries(start: number, count: number): Promise<string[]> {
    const { storage, root } = GRANT_INBOX
    const entries = await this.#channel.read(
      listIndices(count).map((offset) => ({ storage, path: `${root}[${start + offset}]` })),
    )
    return entries.slice(0, [...entries, ''].indexOf(''))
  }

  #recordEntry(snbt: string): void {
    const { ledger, log } = this.#context
    const entry = parseEntry(snbt)
    if ('problem' in entry)
      return log.warn(
        `A grant is discarded, because ${entry.problem}: ${JSON.stringify(snbt.slice(0, MAX_LOGGED_LENGTH))}`,
      )
    const { key, player, content } = entry
    const description = `${JSON.stringify(content.reward)} for ${player}`
    const previous = ledger.grants.findByKey(key)
    if (!previous) {
      const grantId = ledger.grants.add(entry, key)
      const status = ledger.players.find(player) ? '' : ', who has not joined yet'
      return ledger.afterCommit(() => log.info(`Received grant ${grantId}: ${description}${status}.`))
    }
    const isResent =
      previous.player.toLowerCase() === player.toLowerCase() &&
      'reward' in previous.content &&
      previous.content.reward === content.reward
    const message = `The grant ${description} is ignored, because grant ${previous.id} had the same id, ${JSON.stringify(content.transactionId)}.`
    if (content.transactionId) log[isResent ? 'info' : 'warn'](message)
  }
}

function parseEntry(snbt: string): InboxEntry | { problem: string } {
  let fields: z.output<typeof entrySchema>
  try {
    fields = decodeNbt(entrySchema, snbt)
  } catch {
    return { problem: 'it is not a compound with the strings "player" and "reward"' }
  }
  const { id, salt1, salt2 } = fields
  const player = parseRecipient(fields.player)
  if (!player) return { problem: '"player" is neither a player name nor a UUID' }
  const reward = normalizeId(fields.reward)
  if (id) return { key: `id:${id}`, player, content: { reward, transactionId: id } }
  if (salt1 === undefined) return { problem: 'it has no "id", so a crash could pay it twice' }
  return { key: `salt:${salt1}.${salt2}`, player, content: { reward } }
}
