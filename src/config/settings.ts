import type { Position } from '../engine/events.ts'

export type ObserverChoice = 'auto' | 'witness' | 'datapack'

export interface WebSettings {
  host: string
  port: number
  /** The host names and addresses that a request may name, besides `host` and those of loopback. */
  allowedHosts: string[]
  secretFile: string
}

/** The validated contents of controller.yml. Paths are absolute. */
export interface Settings {
  server: {
    host: string
    port: number
    /** The protocol version of the bot. By default, it is read from the server's ping response. */
    protocol?: string
    /** The server's Minecraft version, if that differs from `protocol`, as behind ViaVersion. */
    minecraft?: string
    /** The maximum command length. By default 256, unless the server is known to accept more. */
    commandLimit?: number
    /** The bot's command rate. When absent, it depends on the server's brand and plugins. */
    commandsPerSecond?: number
    /** `level-name` in server.properties, from which Bukkit's world names derive. */
    levelName: string
  }
  account: {
    /** With `offline`, the bot's name. With `microsoft`, the key of its entry in the sign-in cache. */
    username: string
    auth: 'offline' | 'microsoft'
    cacheFolder: string
    /** For a login plugin. The command, without its slash, is `commandParts` joined by the password. */
    login?: { commandParts: string[]; passwordVariable: string }
  }
  /** When set, the controller uses RCON and no bot. */
  rcon?: { port: number; passwordVariable: string; allowPublicAddress: boolean }
  observer: ObserverChoice
  /** The bot's position, or the player that it follows. If neither is set, it stays where it joined. */
  witness: { place?: Position; follow?: string }
  /** Whether items that a server crash took from a player wait for the operator, or are delivered again unasked. */
  afterCrash: 'ask' | 'redeliver'
  /** Whether lucky drops and booster packs are issued as items, if the back end supports that. */
  itemsInHand: boolean
  ledger: string
  backups?: BackupSettings
  /** When set, `dropwright run` serves the web console. */
  web?: WebSettings
  health?: { host: string; port: number }
}

export interface BackupSettings {
  /** An absolute path. */
  directory: string
  intervalMs: number
  retainedCount: number
}
