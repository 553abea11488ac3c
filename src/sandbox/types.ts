import type { EventEmitter } from 'node:events'
import type { Player } from './world/player.ts'
import type { SandboxPlugin } from './world/plugin.ts'
import type { World } from './world/world.ts'

export interface SandboxOptions {
  /** A Minecraft version that mineflayer supports. Defaults to the newest. */
  version?: string
  profile?: 'vanilla' | 'paper'
  /** On loopback. Defaults to a free port. */
  port?: number
  operators?: readonly string[]
  /** When given, only these players and the operators may join. */
  whitelist?: readonly string[]
  maxPlayers?: number
  /** In chunks. It also limits the entity tracking range. Defaults to 4, to keep the CPU cost of bots low. */
  viewDistance?: number
  /** The maximum command length. Defaults to 32,767, or to 256 with the `paper` profile, on every version. */
  commandLength?: number
  idleTimeoutSeconds?: number
  /** The world pauses after this time without players. Defaults to 60 on vanilla from 1.21.2, and otherwise never. */
  pauseWhenEmptySeconds?: number
  /** Refuses a login within four seconds of the last attempt, as Paper does for remote addresses. */
  connectionThrottle?: boolean
  quirks?: SandboxQuirks
  /** The zip files in the world's `datapacks` directory. */
  datapacks?: readonly Uint8Array[]
  rcon?: { password: string; port?: number }
  /** Seeds natural loot. */
  seed?: number
  /** The saved files of an earlier sandbox, to restore. */
  save?: SandboxSave
}

/** Simulated proxies, plugins and server settings that affect a bot. */
export interface SandboxQuirks {
  /** Folia's brand, without the commands that Folia lacks. */
  folia?: boolean
  /** Appears in the server list as this version, and refuses every login. */
  oldVersion?: string
  /**
   * Simulates a version after 26.3, behind ViaVersion: the server list names it, packs need 26.3's JSON syntax and a
   * later format, and an invalid pack file is skipped individually. Commands and packets remain those of `version`.
   */
  futureVersion?: string
  /** Paper's `commands.send-namespaced: false`. */
  hideNamespacedCommands?: boolean
  /** A plugin has moved everyone off the main scoreboard, so none of its packets are sent. */
  sidebarPlugin?: boolean
  /** The TradingCards plugin's commands are registered. */
  tradingCards?: boolean
  /**
   * Sends a resource pack in this phase. In `configuration`, the login waits for the response. In `play`, a
   * plugin discards the player's commands until the response.
   */
  resourcePack?: 'configuration' | 'play'
  /** A plugin waits for responses to a login plugin request, and to cookie requests and pings in every phase. */
  clientChallenges?: boolean
  /** The login waits until the client accepts a code of conduct. Requires 1.21.9 or later. */
  codeOfConduct?: boolean
  /** A Velocity proxy with this `command-rate-limit`. Its default is 50; any value above 0 reorders commands. */
  velocity?: { commandRateLimitMs: number }
  /** ViaVersion's command and its default packet limiter. */
  viaVersion?: boolean
  /** A plugin blocks commands until `/login <password>`, and kicks after `timeoutSeconds` (default 30). */
  loginPlugin?: { password: string; timeoutSeconds?: number }
  /** Letter case distinguishes accounts, and vanilla's `op` and `whitelist` lower-case a name that has not joined. */
  caseSensitiveAccounts?: boolean
}

export interface SandboxLocation {
  x: number
  y: number
  z: number
  /** Defaults to the overworld. */
  dimension?: string
}

/** A player without a socket. Commands treat it like any other, so `give` and `item` equip it. */
export interface SimulatedPlayer {
  readonly player: Player
  /** Summons `mob` next to the player and kills it with one hit. */
  kill(mob: string): void
  /** Sets a block beside the player and breaks it at once with the held item. */
  mine(block: string, properties?: Record<string, string>): void
  /** Reels in `item`, by default a cod. */
  fish(item?: string): void
  /** Opens the chest at the player's feet. With `lootTable`, a new chest with that table is set there first. */
  openChest(lootTable?: string): void
  /** Clicks the first button of the open dialog whose label contains `label`. Throws if there is none. */
  clickDialogButton(label: string): void
  /** Opens the dialog that a data pack has added to the pause screen. Throws unless there is exactly one. */
  openPauseScreenDialog(): void
  /** Holds the right button until `releaseItem`. A use that spans no tick fires no trigger. */
  useItem(hand?: 'mainhand' | 'offhand'): void
  releaseItem(): void
  leave(): void
}

/** A server's files. The parts are saved separately, as on a real server, so a crash can mix them. */
export interface SandboxSave {
  /** Blocks, entities, scoreboard, command storage and game rules. */
  world: unknown
  /** Each player's file, by UUID. */
  players: Record<string, unknown>
}

export interface SandboxEvents {
  /** A line of the server's console. */
  log: [line: string]
  /** A command as it was received, or a macro line as it was expanded. */
  command: [command: string, origin: 'player' | 'console' | 'rcon' | 'macro']
  /** The end of a tick, with the number of function commands and non-player entity scans in it. */
  tick: [stats: { tick: number; commands: number; nonPlayerScans: number }]
  join: [player: string]
  leave: [player: string, reason: string]
}

export interface Sandbox extends EventEmitter<SandboxEvents> {
  readonly version: string
  readonly port: number
  readonly rconPort: number | undefined
  /** The live state, for tests to inspect. */
  readonly world: World
  /** Runs a command as the console and returns its feedback. Throws if the command fails. */
  console(command: string): string[]
  /** Replaces the contents of the `datapacks` directory. The change takes effect at the next `/reload`. */
  setDatapacks(zips: readonly Uint8Array[]): void
  /** Resolves at the end of the `count`-th tick from now. */
  ticks(count: number): Promise<void>
  /** Returns a function that removes the plugin again. */
  addPlugin(plugin: SandboxPlugin): () => void
  /** Breaks a block as a piston does: with particles and drops, but without a player. */
  breakByPiston(location: SandboxLocation): void
  /** Spawns `count` mobs that walk within about 25 blocks of `location`, to generate network load. */
  addWanderingMobs(count: number, location?: SandboxLocation): void
  simulatePlayer(name: string, location?: SandboxLocation): SimulatedPlayer
  /** Saves the world and all players, as an autosave does. */
  save(): SandboxSave
  /** Kicks everyone, saves and closes. */
  stop(): Promise<SandboxSave>
  /** Destroys every socket without a disconnect packet, and returns the files of the last save. */
  crash(): Promise<SandboxSave>
}
