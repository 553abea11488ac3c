import { hasForbiddenCharacter } from '../../minecraft/characters.ts'
import type { Dialect } from '../../minecraft/dialect.ts'
import type { CommandChannel, CommandReply, ServerValue } from '../command-channel.ts'
import { OnlinePlayers } from '../online-players.ts'
import type { RconSocket } from './rcon-socket.ts'

/**
 * The server closes the connection if a request arrives in two parts, so each must fit in one TCP segment. A VPN's MTU
 * of 1,280 bytes leaves a payload of 1,208 bytes, of which 14 are RCON framing.
 */
const MAX_COMMAND_BYTES = 1194
const PLAYER_POLL_INTERVAL_MS = 500
/** RCON replies are always in English. */
const SCORE_REPLY = / has (-?\d+) \[/
const DATA_REPLY = / has the following (?:contents|entity data): (.*)/s
const PLAYER_LIST_HEADING = /^There are \d+ of a max of \d+ players online:/
const PLAYER_LIST_ENTRY = /(?:^|,) (.+?) \(([\da-f-]{36})\)/g
const SYNTAX_ERROR = /<--\[HERE]\s*$/
const LIST_COMMAND = 'list uuids'
const SCRATCH_LIST = 'storage dropwright:data scratch.copy'

/** Runs commands over RCON, one at a time. RCON has no push messages, so this also polls the list of online players. */
export class RconChannel implements CommandChannel {
  readonly dialect: Dialect
  readonly signal: AbortSignal
  readonly onlinePlayers = new OnlinePlayers()
  readonly #socket: RconSocket
  readonly #namespace: string
  #queueTail: Promise<unknown> = Promise.resolve()

  /** `socket` must be logged in. */
  static async open(socket: RconSocket, dialect: Dialect, signal: AbortSignal): Promise<RconChannel> {
    const namespace = PLAYER_LIST_HEADING.test(await socket.run(`minecraft:${LIST_COMMAND}`)) ? 'minecraft:' : ''
    const channel = new RconChannel(socket, namespace, dialect, signal)
    await channel.#refreshPlayerList()
    signal.throwIfAborted()
    // A failed poll aborts the connection, and the error is reported from there.
    const poll = (): void =>
      void channel.#refreshPlayerList().then(
        () => timer.refresh(),
        () => {},
      )
    const timer = setTimeout(poll, PLAYER_POLL_INTERVAL_MS)
    signal.addEventListener('abort', () => clearTimeout(timer))
    return channel
  }

  private constructor(socket: RconSocket, namespace: string, dialect: Dialect, signal: AbortSignal) {
    this.dialect = dialect
    this.signal = signal
    this.#socket = socket
    this.#namespace = namespace
  }

  qualifyCommand(name: string): string {
    return this.#namespace + name
  }

  canSend(command: string): boolean {
    return isSendable(this.qualifyCommand(command))
  }

  send(command: string): void {
    void this.#enqueue(this.qualifyCommand(command))
  }

  async sendUnqualified(command: string): Promise<CommandReply> {
    const text = (await this.#enqueue(command)).trim()
    return { isError: SYNTAX_ERROR.test(text), text }
  }

  async read(values: readonly ServerValue[]): Promise<string[]> {
    return Promise.all(values.map((value) => this.#readValue(value)))
  }

  /** Also refreshes the player list, so that the caller knows of every player who has joined. */
  flush(): Promise<void> {
    return this.#refreshPlayerList()
  }

  async #readValue(value: ServerValue): Promise<string> {
    if ('holder' in value) return this.#query(`scoreboard players get ${value.holder} ${value.objective}`, SCORE_REPLY)
    const source = `${'storage' in value ? `storage ${value.storage}` : `entity ${value.entity}`} ${value.path}`
    if (!value.path.includes('[]')) return this.#query(`data get ${source}`, DATA_REPLY)

    // `data get` rejects a path with several matches, so they are copied into a list first.
    this.send(`data remove ${SCRATCH_LIST}`)
    this.send(`data modify ${SCRATCH_LIST} append from ${source}`)
    return (await this.#query(`data get ${SCRATCH_LIST}`, DATA_REPLY)).slice(1, -1)
  }

  async #query(command: string, pattern: RegExp): Promise<string> {
    return pattern.exec(await this.#enqueue(this.qualifyCommand(command)))?.[1]?.trim() ?? ''
  }

  async #refreshPlayerList(): Promise<void> {
    const reply = await this.#enqueue(this.qualifyCommand(LIST_COMMAND))
    if (!PLAYER_LIST_HEADING.test(reply)) return
    const entries = reply.replace(PLAYER_LIST_HEADING, '').matchAll(PLAYER_LIST_ENTRY)
    const namesByUuid = new Map(entries.map(([, name = '', uuid = '']) => [uuid, name]))
    const { onlinePlayers } = this
    for (const { uuid, name } of onlinePlayers.players) if (namesByUuid.get(uuid) !== name) onlinePlayers.remove(uuid)
    for (const [uuid, name] of namesByUuid) onlinePlayers.add({ uuid, name })
  }

  #enqueue(command: string): Promise<string> {
    if (!isSendable(command))
      throw new RangeError(`Command exceeds ${MAX_COMMAND_BYTES} bytes or has a forbidden character: ${command}`)
    const reply = this.#queueTail.then(() => {
      this.signal.throwIfAborted()
      return this.#socket.run(command)
    })
    this.#queueTail = reply.catch(() => {})
    return reply
  }
}

function isSendable(command: string): boolean {
  return Buffer.byteLength(command) <= MAX_COMMAND_BYTES && !hasForbiddenCharacter(command)
}
