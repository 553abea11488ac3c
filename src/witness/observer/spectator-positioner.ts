import type { Log } from '../../common/log.ts'
import type { CommandChannel } from '../../connection/command-channel.ts'
import type { Position, Player } from '../../engine/events.ts'
import { formatLivingPlayerSelector } from '../../minecraft/selectors.ts'
import { computeDistance, EntityQueryBatch } from './entity-query-batch.ts'
import { GAME_MODES, type WorldView } from './world-view.ts'

const MAX_QUICK_ATTEMPTS = 10
const SLOW_RETRY_MS = 30_000
const MAX_DRIFT_BLOCKS = 1

export interface PositionSettings {
  place?: Position
  follow?: string
}

/** Keeps the bot in position and in spectator mode, where it is invisible, invulnerable and picks up no items. */
export class SpectatorPositioner {
  readonly #channel: CommandChannel
  readonly #view: WorldView
  readonly #settings: PositionSettings
  readonly #botName: string
  readonly #log: Log
  /** Where the bot joined, which is its position if the settings give none. */
  #joinPosition: Position | undefined
  /** The view's `teleportCount` when the bot was last confirmed to be in position. */
  #verifiedTeleportCount: number | undefined
  #attemptCount = 0
  #nextAttemptAt = 0

  constructor(channel: CommandChannel, view: WorldView, settings: PositionSettings, botName: string, log: Log) {
    this.#channel = channel
    this.#view = view
    this.#settings = settings
    this.#botName = botName
    this.#log = log
  }

  get description(): string {
    const { place, follow } = this.#settings
    if (follow) return `around ${follow}`
    return place ? `around ${place.x} ${place.y} ${place.z} in ${place.dimension}` : 'around where it joined'
  }

  /** Call every second. Sends the commands that restore the game mode and position, which are usually none. */
  async updatePosition(): Promise<void> {
    if (performance.now() < this.#nextAttemptAt) return
    const commands = [...this.#getGameModeCommands(), ...(await this.#getMoveCommands())]
    for (const command of commands) this.#channel.send(command)
    // A plugin may undo the commands every time, by forcing a game mode or hiding the player, so retries slow down.
    this.#attemptCount = commands.length > 0 ? this.#attemptCount + 1 : 0
    if (this.#attemptCount === MAX_QUICK_ATTEMPTS) {
      this.#log.warn(
        `The bot cannot move to watch the area ${this.description}: "${commands.at(-1)}" has no effect. Check "witness" in controller.yml, and plugins that force a game mode or a position.`,
      )
    }
    this.#nextAttemptAt = this.#attemptCount > MAX_QUICK_ATTEMPTS ? performance.now() + SLOW_RETRY_MS : 0
  }

  #getGameModeCommands(): string[] {
    const bot = this.#view.getPlayerByName(this.#botName)
    return bot && this.#view.getGameMode(bot) === GAME_MODES.spectator ? [] : ['gamemode spectator @s']
  }

  async #getMoveCommands(): Promise<string[]> {
    const { place, follow } = this.#settings
    const target = follow && this.#view.getPlayerByName(follow)
    if (target) {
      this.#verifiedTeleportCount = undefined
      return this.#getFollowCommands(target)
    }
    const position = place ?? (follow ? undefined : (this.#joinPosition ??= await this.#readPosition()))
    if (!position || (await this.#isInPosition(position))) return []
    const coordinates = [position.x, position.y, position.z].map((value) => value.toFixed(2)).join(' ')
    return [`execute in ${position.dimension} run ${this.#channel.qualifyCommand('tp')} @s ${coordinates}`]
  }

  /** Queries the server only if it has moved the bot since the last confirmation. */
  async #isInPosition(position: Position): Promise<boolean> {
    const { dimension, teleportCount } = this.#view
    if (dimension !== position.dimension) return false
    if (teleportCount === this.#verifiedTeleportCount) return true
    if (computeDistance(await this.#readPosition(), position) > MAX_DRIFT_BLOCKS) return false
    this.#verifiedTeleportCount = teleportCount
    return true
  }

  async #readPosition(): Promise<Position | undefined> {
    const point = await new EntityQueryBatch(this.#channel).readPosition('@s')
    return point && { dimension: this.#view.dimension, ...point }
  }

  /** The server ends spectating when `target` dies or changes dimension. */
  async #getFollowCommands(target: Player): Promise<string[]> {
    const entity = this.#view.getPlayerEntity(target)
    if (entity && entity.id === this.#view.cameraId) return []
    const selector = formatLivingPlayerSelector(target.name)
    const [isAlive] = await this.#channel.read([{ entity: selector, path: 'Health' }])
    // Spectating the same player again has no effect, so stop spectating first.
    return isAlive ? ['spectate', `tp @s ${selector}`, `spectate ${selector}`] : []
  }
}
