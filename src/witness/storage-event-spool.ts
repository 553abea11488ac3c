import { SAFE_COMMAND_LIMIT } from '../connection/bot/server-capabilities.ts'
import type { CommandChannel } from '../connection/command-channel.ts'
import { EVENT_SPOOL } from '../minecraft/world-names.ts'
import type { EventSpool } from '../rewards/observation-recorder.ts'
import type { Observation } from '../rewards/observer.ts'

/** A complete record. One that a lost connection truncated has no closing bracket, and is skipped. */
const RECORD_PATTERN = /<([\w-]+)>/g
const MAX_CHUNKS_PER_READ = 64

/**
 * Keeps observations in the server's command storage, which needs no data pack. Each is a record of base64url JSON in
 * angle brackets, so that a player's text needs no escaping. Records are split into the strings of one list.
 */
export class StorageEventSpool implements EventSpool {
  readonly #channel: CommandChannel
  readonly #path: string

  constructor(channel: CommandChannel, ledgerId: string) {
    this.#channel = channel
    this.#path = `${EVENT_SPOOL.root}.${ledgerId}`
  }

  append(observations: readonly Observation[]): void {
    const formatCommand = (chunk: string): string =>
      `data modify storage ${EVENT_SPOOL.storage} ${this.#path} append value "${chunk}"`
    const chunkLength = SAFE_COMMAND_LIMIT - this.#channel.qualifyCommand(formatCommand('')).length
    const records = observations
      .map(({ key, event }) => `<${Buffer.from(JSON.stringify({ key, event })).toString('base64url')}>`)
      .join('')
    for (let start = 0; start < records.length; start += chunkLength)
      this.#channel.send(formatCommand(records.slice(start, start + chunkLength)))
  }

  async read(): Promise<Observation[]> {
    const chunks: string[] = []
    for (let count = 1; chunks.at(-1) !== ''; count = Math.min(2 * count, MAX_CHUNKS_PER_READ)) {
      const paths = Array.from({ length: count }, (_, offset) => `${this.#path}[${chunks.length + offset}]`)
      chunks.push(...(await this.#channel.read(paths.map((path) => ({ storage: EVENT_SPOOL.storage, path })))))
    }
    const records = chunks.join('').replaceAll('"', '').matchAll(RECORD_PATTERN)
    return Array.from(records, ([, json]) => JSON.parse(Buffer.from(json!, 'base64url').toString()) as Observation)
  }

  clear(): void {
    this.#channel.send(`data remove storage ${EVENT_SPOOL.storage} ${this.#path}`)
  }
}
