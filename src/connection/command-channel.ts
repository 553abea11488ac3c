import type { Dialect } from '../minecraft/dialect.ts'
import type { OnlinePlayers } from './online-players.ts'

/** A score, or an NBT path in a command storage or an entity, that `CommandChannel.read` can query. */
export type ServerValue =
  | { holder: string; objective: string }
  | { storage: string; path: string }
  /** `entity` is a selector that matches at most one entity. */
  | { entity: string; path: string }

/** Receives messages that the server sends without a request. Only a bot connection has one. */
export interface PushChannel {
  /** The name of the bot, as the target of `tellraw`. */
  readonly recipient: string
  /** A secret of this connection. Messages that do not start with it are ignored. */
  readonly prefix: string
  /** Calls `listener` with the plain text after `prefix`. Returns a function that unsubscribes. */
  onMessage(listener: (text: string) => void): () => void
  /**
   * Calls `listener` with every current score of `objective`, which must exist, and then with each change, in packet
   * order. A reset score is reported as 0. A sidebar plugin can suppress these packets, so callers must also poll.
   * Returns a function that unsubscribes.
   */
  watchScores(objective: string, listener: (holder: string, score: number) => void): () => void
}

/** The server's response to one command. */
export interface CommandReply {
  /** Whether the server reported an error. RCON does not mark errors, so there it is true only for a syntax error. */
  isError: boolean
  /** In English: the error messages or, over RCON, the whole response. */
  text: string
}

/** Runs commands as an operator, in order, and within the server's rate limit. */
export interface CommandChannel {
  readonly dialect: Dialect
  /** Aborted when the connection ends. Its `reason` is the cause. */
  readonly signal: AbortSignal
  readonly pushes?: PushChannel
  /**
   * Adds the `minecraft:` namespace to `name` if the server has one, so that a plugin's command of the same name is
   * bypassed. `send` does this for the first word, but not for a command after `execute ... run`.
   */
  qualifyCommand(name: string): string
  /** Whether `command` is within the length limit and has no forbidden character. */
  canSend(command: string): boolean
  /** Queues a vanilla command, without its leading slash. Throws a RangeError unless `canSend(command)` is true. */
  send(command: string): void
  /** Like `send`, but adds no namespace, so a plugin may handle it. Resolves with the server's response. */
  sendUnqualified(command: string): Promise<CommandReply>
  /**
   * Reads `values` after every command sent so far has run. Each result is the text that the server prints, or '' if
   * the value is absent. Multiple matches of a path are joined by ', '. Rejects when the connection ends.
   */
  read(values: readonly ServerValue[]): Promise<string[]>
  /** Resolves once every command sent so far has run. Rejects when the connection ends. */
  flush(): Promise<void>
}

/** One connection to a server, through a bot or over RCON. */
export interface ServerConnection {
  readonly channel: CommandChannel
  readonly onlinePlayers: OnlinePlayers
  close(): void
}
