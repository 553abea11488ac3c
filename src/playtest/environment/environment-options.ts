import type { ConfigOverrides } from '../../config/load.ts'
import type { Position } from '../../engine/events.ts'
import type { Sandbox, SandboxOptions } from '../../sandbox/types.ts'
import type { JarOptions } from '../jar/jar-options.ts'

export interface RemoteServerOptions {
  host: string
  port: number
  /** The minimum time between two connections that the server accepts. Defaults to 4, as on Paper. */
  throttleSeconds?: number
}

/** `rcon` uses the data pack without a bot, and `none` starts no controller. */
export type ObserverMode = 'witness' | 'datapack' | 'rcon' | 'none'

export interface EnvironmentOptions extends JarOptions {
  /** Defaults to the version that `serverJar` states, or in the sandbox to the newest that mineflayer supports. */
  version?: string
  /** Defaults to `witness`, or with a server jar to `datapack`. */
  observer?: ObserverMode
  /** Defaults to the shipped configs. */
  configDir?: string
  /** Data to merge over each config file, or null to omit it. The farm limit is off unless this enables it. */
  overrides?: ConfigOverrides
  /** Seeds the rolls of a new ledger, and the sandbox's natural drops. */
  seed?: number
  /** The path of the ledger. Defaults to a temporary file. */
  ledger?: string
  /** The centre of the first test area. */
  origin?: Position
  /** A running server to use instead of the sandbox. */
  server?: RemoteServerOptions
  profile?: 'vanilla' | 'paper'
  /** Aborting it fails the scenario at once, and still cleans up. */
  signal?: AbortSignal
  /** @internal */
  sandbox?: SandboxOptions
  /** @internal Called for each sandbox, including restarted ones, before any player joins. */
  onSandbox?: (sandbox: Sandbox) => void
  /**
   * Receives each line of the transcript. `source` is `scene` for a setup command, `step` for a finished step, `server`
   * or `controller` for their logs, or the name of the player who received a chat line.
   */
  note?: (source: string, line: string) => void
}
