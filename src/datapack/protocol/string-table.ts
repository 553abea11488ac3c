import type { CommandChannel } from '../../connection/command-channel.ts'
import { hasForbiddenCharacter, quoteString } from '../../minecraft/characters.ts'
import { MAX_STRING_CHUNKS, SESSION_NBT } from '../names.ts'

/** A string with parameters. */
export interface StringTemplate {
  segments: string[]
  /** The zero-based index of the parameter that follows each segment but the last. */
  parameterIndexes: number[]
}

/**
 * Strings that are uploaded to the server's storage in chunks, and then referenced by index. Each session has its own
 * table, so that a late command from an ended session cannot change it.
 */
export class StringTable {
  readonly #channel: CommandChannel
  readonly #path: string
  readonly #indexByKey = new Map<string, number>()

  constructor(channel: CommandChannel, sessionId: number) {
    this.#channel = channel
    this.#path = `${SESSION_NBT}.words.s${sessionId}`
  }

  canUpload(text: string): boolean {
    return (
      this.#indexByKey.has(text) ||
      (!hasForbiddenCharacter(text) && this.#splitIntoChunks(text).length <= MAX_STRING_CHUNKS)
    )
  }

  /** Uploads `text` unless it is already in the table. Returns its index. */
  intern(text: string): number {
    return this.#indexByKey.get(text) ?? this.overwrite(text, text)
  }

  /** Uploads `text`, replacing the string that was stored under `key`. Returns its index. */
  overwrite(key: string, text: string): number {
    const chunks = this.#splitIntoChunks(text)
    if (chunks.length > MAX_STRING_CHUNKS)
      throw new RangeError(
        `The text needs ${chunks.length} commands, but the data pack accepts at most ${MAX_STRING_CHUNKS}: ${text}`,
      )
    return this.#upload(
      key,
      chunks.map((chunk, index) => formatChunk(index, chunk)),
    )
  }

  /**
   * Like `intern`, for a template. Each use of a parameter is a chunk that the pack sets, and `parameters` lists the
   * indexes of each parameter's chunks. Returns undefined if the template needs too many chunks.
   */
  internTemplate({ segments, parameterIndexes }: StringTemplate): number | undefined {
    const key = [...segments, parameterIndexes].join('\0')
    if (this.#indexByKey.has(key)) return this.#indexByKey.get(key)
    const entries: string[] = []
    const parameters: number[][] = []
    let chunkCount = 0
    for (const [index, segment] of segments.entries()) {
      entries.push(...this.#splitIntoChunks(segment).map((chunk) => formatChunk(chunkCount++, chunk)))
      const parameterIndex = parameterIndexes[index]
      if (parameterIndex !== undefined) (parameters[parameterIndex] ??= []).push(chunkCount++)
    }
    if (chunkCount > MAX_STRING_CHUNKS) return undefined
    const parametersEntry = `parameters:${JSON.stringify(parameters)}`
    if (!this.#channel.canSend(this.#formatUpload(this.#indexByKey.size, 'merge', [parametersEntry]))) return undefined
    return this.#upload(key, [...entries, parametersEntry])
  }

  #upload(key: string, entries: readonly string[]): number {
    const stringIndex = this.#indexByKey.getOrInsert(key, this.#indexByKey.size)
    const fitsOneCommand = (batch: string[]): boolean =>
      this.#channel.canSend(this.#formatUpload(stringIndex, 'merge', batch))
    for (const [index, batch] of splitIntoBatches(entries, fitsOneCommand).entries())
      this.#channel.send(this.#formatUpload(stringIndex, index === 0 ? 'set' : 'merge', batch))
    return stringIndex
  }

  #formatUpload(stringIndex: number, operation: 'set' | 'merge', entries: readonly string[]): string {
    return `data modify ${this.#path}.w${stringIndex} ${operation} value {${entries.join(',')}}`
  }

  /** Finds, by binary search, the longest chunks that fit in one command. A surrogate pair is never split. */
  #splitIntoChunks(text: string): string[] {
    const characters = Array.from(text)
    const chunks: string[] = []
    while (characters.length > 0) {
      let [longestValid, shortestInvalid] = [1, characters.length + 1]
      while (shortestInvalid - longestValid > 1) {
        const length = (longestValid + shortestInvalid) >> 1
        const command = this.#formatUpload(this.#indexByKey.size, 'merge', [
          formatChunk(MAX_STRING_CHUNKS, characters.slice(0, length).join('')),
        ])
        if (this.#channel.canSend(command)) longestValid = length
        else shortestInvalid = length
      }
      chunks.push(characters.splice(0, longestValid).join(''))
    }
    return chunks
  }
}

function formatChunk(index: number, chunk: string): string {
  return `p${index}:${quoteString(chunk)}`
}

/** Splits `elements`, in order, into the longest batches that `fits` accepts. A batch has at least one element. */
export function splitIntoBatches<Element>(
  elements: readonly Element[],
  fits: (batch: Element[]) => boolean,
): Element[][] {
  const batches: Element[][] = []
  for (const element of elements) {
    const batch = batches.at(-1)
    if (batch && fits([...batch, element])) batch.push(element)
    else batches.push([element])
  }
  return batches
}
