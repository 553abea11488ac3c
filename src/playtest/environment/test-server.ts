import { randomUUID } from 'node:crypto'
import type { Address } from '../client/client.ts'
import type { CommandRunner } from './command-runner.ts'

/** `stop` saves first, and `crash` does not. */
export type ShutdownMode = 'stop' | 'crash'

export interface ServerLifecycle {
  save(): Promise<void>
  /** Shuts the server down, and starts it on the same ports from its saved state. */
  restart(mode: ShutdownMode): Promise<void>
}

/** The server that a playtest runs on: the sandbox, a server jar or a remote server. */
export interface TestServer {
  readonly address: Address
  /** The server's own version, which determines the command syntax. `address.version` may differ from it. */
  readonly minecraftVersion: string
  readonly commandRunner: CommandRunner
  /** The sections of controller.yml that the controller needs besides the address. */
  readonly settings: { server?: object; rcon?: object }
  /** Present if the playtest started this server, and discards its world afterwards. */
  readonly lifecycle?: ServerLifecycle
  /** Present if the server throttles connections. Calls `connect` after the delay, unless `signal` aborts first. */
  throttleConnection?<T>(connect: () => Promise<T>, signal?: AbortSignal): Promise<T>
  close(): Promise<void>
}

/** The name under which the controller joins. */
export const CONTROLLER_NAME = 'Dropwright'

/** The controller reads an RCON password only from the environment. */
export const RCON_PASSWORD_VARIABLE = 'DROPWRIGHT_PLAYTEST_RCON_PASSWORD'

/** A random password, which all the servers that this process starts share. */
export function getRconPassword(): string {
  return (process.env[RCON_PASSWORD_VARIABLE] ||= randomUUID())
}
