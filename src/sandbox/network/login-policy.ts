import { type Text, translate } from '../syntax/text.ts'
import type { SandboxOptions } from '../types.ts'
import type { World } from '../world/world.ts'

const THROTTLE_MS = 4000

/** The server's advertised identity and its login checks. Each check returns a disconnect reason, or `undefined`. */
export class LoginPolicy {
  readonly brand: string
  readonly version: string
  /** The version that the server list shows. */
  readonly listedVersion: string
  readonly #world: World
  readonly #isThrottleEnabled: boolean
  #lastAttemptAt = -Infinity

  constructor(world: World, { connectionThrottle = false, quirks }: SandboxOptions) {
    const backendBrand = quirks?.folia ? 'Folia' : world.profile === 'paper' ? 'Paper' : 'vanilla'
    this.brand = quirks?.velocity ? `${backendBrand} (Velocity)` : backendBrand
    this.version = quirks?.oldVersion ?? world.version.name
    this.listedVersion = quirks?.futureVersion ?? this.version
    this.#world = world
    this.#isThrottleEnabled = connectionThrottle
  }

  checkConnection(protocolVersion: number): Text | undefined {
    const sinceLastAttempt = performance.now() - this.#lastAttemptAt
    this.#lastAttemptAt = performance.now()
    if (this.#isThrottleEnabled && sinceLastAttempt < THROTTLE_MS)
      return 'Connection throttled! Please wait before reconnecting.'
    const isCompatible =
      this.version === this.#world.version.name && protocolVersion === this.#world.data.version.version
    return isCompatible ? undefined : translate('multiplayer.disconnect.incompatible', this.version)
  }

  checkPlayer(name: string): Text | undefined {
    const { enforcesWhitelist, whitelist, operators, players, maxPlayers, profile } = this.#world
    if (!/^[!-~]{1,16}$/.test(name)) {
      return translate('disconnect.genericReason', 'Internal Exception: Invalid characters in username')
    }
    const accountKey = this.#world.userCache.getAccountKey(name)
    if (enforcesWhitelist && !whitelist.has(accountKey) && !operators.has(accountKey)) {
      return profile === 'paper'
        ? 'You are not whitelisted on this server!'
        : translate('multiplayer.disconnect.not_whitelisted')
    }
    if (players.length < maxPlayers) return undefined
    return profile === 'paper' ? 'The server is full!' : translate('multiplayer.disconnect.server_full')
  }
}
