import { type Dialect, getDialect } from '../../minecraft/dialect.ts'
import { ConnectionError } from '../connection-error.ts'
import type { RateLimit } from './rate-limiter.ts'

/** What the server reports about itself during the login. */
export interface ServerInfo {
  minecraftVersion: string
  brand: string
  /** The top-level commands in the command tree that it sends to the bot. */
  commands: ReadonlySet<string>
}

export interface ServerCapabilities extends ServerInfo {
  dialect: Dialect
  commandLimit: number
  rateLimit: RateLimit
  /** Whether namespaced commands such as `minecraft:give` exist. */
  hasNamespacedCommands: boolean
}

/** The command length that every server accepts from a player. */
export const SAFE_COMMAND_LIMIT = 256
export const PROTOCOL_COMMAND_LIMIT = 32_767
/** Paper kicks at 3,500 packets in any 7 seconds. This sends at most 3,300, leaving a margin for other packets. */
const CONSERVATIVE_RATE_LIMIT: RateLimit = { perSecond: 400, burst: 500 }
const VANILLA_RATE_LIMIT: RateLimit = { perSecond: 2000, burst: 2000 }
/** ViaVersion kicks at 200 packets a second in 4 of 7 seconds. With its burst, this rate sends at most 180 in any second. */
const VIA_VERSION_COMMANDS_PER_SECOND = 150
/** The commands that ViaVersion registers on Bukkit, Fabric, Velocity and BungeeCord. */
const VIA_VERSION_COMMANDS = new Set(['viaversion', 'viaver', 'vvvelocity', 'vvbungee'])

export function detectCapabilities(
  serverInfo: ServerInfo,
  configuredLimit: number | undefined,
  configuredRate?: number,
): ServerCapabilities {
  const { minecraftVersion, brand, commands } = serverInfo
  if (/folia/i.test(brand)) {
    const message = 'Folia has no scoreboard or function commands, which Dropwright needs. Use Paper.'
    throw new ConnectionError('unsupported-server', message)
  }
  // Paper's limits vary by build. A proxy adds limits of its own, and appends its name to the brand.
  const isVanillaOrFabric = brand === 'vanilla' || brand === 'fabric'
  const defaultRateLimit = isVanillaOrFabric ? VANILLA_RATE_LIMIT : CONSERVATIVE_RATE_LIMIT
  const hasViaVersion = !VIA_VERSION_COMMANDS.isDisjointFrom(commands)
  const perSecond = configuredRate ?? (hasViaVersion ? VIA_VERSION_COMMANDS_PER_SECOND : undefined)
  return {
    ...serverInfo,
    dialect: getDialect(minecraftVersion),
    commandLimit: configuredLimit ?? (isVanillaOrFabric ? PROTOCOL_COMMAND_LIMIT : SAFE_COMMAND_LIMIT),
    rateLimit: perSecond ? { perSecond, burst: Math.ceil(perSecond / 5) } : defaultRateLimit,
    // Bukkit-based servers always have them, even when configured to omit them from the command tree.
    hasNamespacedCommands: commands.has('minecraft:give') || /paper|purpur|pufferfish|spigot|bukkit/i.test(brand),
  }
}
