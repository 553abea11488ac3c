import type { Socket } from 'node:net'
import minecraftProtocol from 'minecraft-protocol'
import { translate } from '../syntax/text.ts'
import type { SandboxOptions } from '../types.ts'
import type { Player } from '../world/player.ts'
import type { World } from '../world/world.ts'
import { handleActions } from './actions.ts'
import { BlockUpdates } from './block-updates.ts'
import { broadcastActionEvents } from './broadcast-action-events.ts'
import { broadcastLifecycleEvents } from './broadcast-lifecycle-events.ts'
import { ChatRelay, handleChat } from './chat.ts'
import { applyCommandFilters } from './command-filters.ts'
import { EntityTracker } from './entity-tracker.ts'
import { kickWhenIdle, limitPacketRate, limitPacketRateLikeViaVersion, startKeepAlive } from './limits.ts'
import { LoginPolicy } from './login-policy.ts'
import { handleLogin, type LoginResult } from './login.ts'
import { handleMovement } from './movement.ts'
import { createPlayerInfo } from './packet-fields.ts'
import { createSpawnInfo, sendHealth, sendLevelState, sendPermissions, sendTime } from './player-state.ts'
import { broadcast, Session } from './session.ts'
import { handleWindowClicks, returnCursor } from './window-clicks.ts'

const DEFAULT_VIEW_DISTANCE = 4

/** The server callbacks for the player lifecycle and for commands. */
export interface Host {
  /** Loads the saved player, without adding it to the world. */
  loadPlayer(name: string): Player
  join(player: Player): void
  leave(player: Player, reason: string): void
  runCommand(player: Player, command: string): void
}

/** Connects clients to a world. */
export class Network {
  readonly world: World
  readonly sessions = new Set<Session>()
  readonly tracker: EntityTracker
  readonly #host: Host
  readonly #options: SandboxOptions
  readonly #loginPolicy: LoginPolicy
  readonly #blockUpdates = new BlockUpdates()
  readonly #chat = new ChatRelay()

  constructor(world: World, host: Host, options: SandboxOptions) {
    this.world = world
    this.tracker = new EntityTracker(this.sessions)
    this.#host = host
    this.#options = options
    this.#loginPolicy = new LoginPolicy(world, options)
    broadcastActionEvents(this)
    broadcastLifecycleEvents(this)
    for (const entity of world.entities.values()) this.tracker.add(entity)
    world.on('blockChanged', (level, position) => this.#blockUpdates.add(level, position))
    world.on('reloaded', () => broadcast(this.sessions, 'tags', { tags: [] }))
    if (!options.quirks?.sidebarPlugin) {
      world.on('scoreboardPacket', ({ name, params }) => broadcast(this.sessions, name, params))
    }
  }

  accept(socket: Socket): void {
    const { world } = this
    const client = new minecraftProtocol.Client(true, world.version.name)
    client.on('error', (error) => {
      if (!('syscall' in error)) world.emit('log', `Dropped a connection: ${error.message}`)
      socket.destroy()
    })
    client.setSocket(socket)
    handleLogin(client, world, this.#loginPolicy, this.#options, (login) => this.#startSession(login))
  }

  /** Sends the time, block changes and entity changes. Runs before entities are ticked. */
  broadcastChanges(): void {
    if (this.world.gameTime % 20 === 0) this.sessions.forEach(sendTime)
    this.#blockUpdates.flush(this.sessions)
    this.tracker.tick()
  }

  /** Runs at the end of each tick. */
  tickSessions(): void {
    for (const session of this.sessions) {
      session.inventoryView.sendChanges()
      sendHealth(session)
      if (session.chunkView.update()) this.tracker.refresh(session)
      for (const task of session.tickTasks) task()
    }
  }

  #startSession({ client, name, viewDistance: requested }: LoginResult): void {
    const { world } = this
    const { viewDistance = DEFAULT_VIEW_DISTANCE, quirks } = this.#options
    const clampViewDistance = (distance: number): number => Math.max(2, Math.min(distance, viewDistance))
    world.findPlayer(name)?.connection?.kick(translate('multiplayer.disconnect.duplicate_login'))
    const player = this.#host.loadPlayer(name)
    const session = new Session(client, player, clampViewDistance(requested))
    if (world.findPlayer(name)) return session.kick(translate('multiplayer.disconnect.name_taken'))

    session.write('login', {
      entityId: player.id,
      isHardcore: false,
      worldNames: [...world.levels.keys()],
      maxPlayers: world.maxPlayers,
      viewDistance,
      simulationDistance: viewDistance,
      reducedDebugInfo: false,
      enableRespawnScreen: !world.rules.doImmediateRespawn,
      doLimitedCrafting: false,
      worldState: createSpawnInfo(session),
      enforcesSecureChat: false,
    })
    for (const packet of quirks?.sidebarPlugin ? [] : world.scripting.createScoreboardPackets()) {
      session.write(packet.name, packet.params)
    }
    sendLevelState(session)
    session.write('player_info', createPlayerInfo(world.players))
    session.on('settings', (settings: { viewDistance: number }) => {
      session.chunkView.distance = clampViewDistance(settings.viewDistance)
    })
    this.#registerHandlers(session)
    this.#host.join(player)
    // A login plugin has revoked the operator status that was sent above.
    if (quirks?.loginPlugin) sendPermissions(session)
    if (!session.isOpen) return
    this.sessions.add(session)
    this.tracker.refresh(session)
  }

  #registerHandlers(session: Session): void {
    const { player } = session
    const { idleTimeoutSeconds, commandLength, quirks } = this.#options
    startKeepAlive(session)
    if (idleTimeoutSeconds) kickWhenIdle(session, idleTimeoutSeconds)
    if (player.world.profile === 'paper') limitPacketRate(session)
    if (quirks?.viaVersion) limitPacketRateLikeViaVersion(session)
    handleMovement(session)
    handleActions(session)
    handleWindowClicks(session)
    handleChat(session, {
      commandLength,
      onCommand: applyCommandFilters(session, this.#options, (command) => this.#host.runCommand(player, command)),
      onMessage: (message) => this.#chat.send(this.sessions, player, message),
    })
    session.closeTasks.push((reason) => {
      this.sessions.delete(session)
      this.tracker.removeSession(session)
      returnCursor(session)
      this.#host.leave(player, reason)
    })
  }
}
