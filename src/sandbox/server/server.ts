import { EventEmitter } from 'node:events'
import { Vec3 } from 'vec3'
import { CommandEngine } from '../commands/command-engine.ts'
import { destroyBlock } from '../gameplay/break-block.ts'
import { spawnWanderingMobs } from '../gameplay/summon.ts'
import { tickEntities } from '../gameplay/tick.ts'
import { listen, type Listener } from '../network/listener.ts'
import { type Host, Network } from '../network/network.ts'
import { serveRcon } from '../network/rcon.ts'
import { addNamespace } from '../registries.ts'
import { translate } from '../syntax/text.ts'
import type { SandboxLocation, Sandbox, SandboxEvents, SandboxOptions, SandboxSave, SimulatedPlayer } from '../types.ts'
import type { Level } from '../world/level.ts'
import type { Player } from '../world/player.ts'
import type { SandboxPlugin } from '../world/plugin.ts'
import { awardStatistic, type CommandOutcome } from '../world/scripting.ts'
import { World } from '../world/world.ts'
import { startClock } from './clock.ts'
import { ServerFiles } from './server-files.ts'
import { createSimulatedPlayer } from './simulated-player.ts'

const AUTOSAVE_TICKS = 6000
/** The time that a kicked client has to close its socket. */
const SHUTDOWN_GRACE_MS = 500

export class Server extends EventEmitter<SandboxEvents> implements Sandbox, Host {
  readonly version: string
  readonly world: World
  port = 0
  rconPort: number | undefined
  readonly #files: ServerFiles
  readonly #network: Network
  readonly #pauseTicks: number
  readonly #listeners: Listener[] = []
  #tickWaiters: { tick: number; resolve: () => void }[] = []
  #tick = 0
  #emptyTicks = 0
  #stopClock: (() => void) | undefined
  #closing: Promise<SandboxSave> | undefined

  constructor(options: SandboxOptions & { version: string }) {
    super()
    const world = new World(options)
    this.version = options.version
    this.world = world
    const pausesByDefault = world.profile === 'vanilla' && world.version.isAtLeast('1.21.2')
    this.#pauseTicks = 20 * (options.pauseWhenEmptySeconds ?? (pausesByDefault ? 60 : Infinity))
    world.on('log', (line) => this.emit('log', line))
    world.on('macroExpanded', (command) => this.emit('command', command, 'macro'))
    this.#files = new ServerFiles(world, options.save)
    const saved = this.#files.loadWorld()
    world.scripting = new CommandEngine(world, { ...options, saved, saveAll: () => this.#files.saveAll() })
    this.#network = new Network(world, this, options)
  }

  async start({ port = 0, rcon }: SandboxOptions): Promise<void> {
    const openListener = async (...args: Parameters<typeof listen>): Promise<number> => {
      const listener = await listen(...args)
      this.#listeners.push(listener)
      return listener.port
    }
    this.port = await openListener(port, (socket) => this.#network.accept(socket))
    if (rcon) {
      // Vanilla concatenates the lines of a reply without a separator.
      const lineEnding = this.world.profile === 'paper' ? '\n' : ''
      const runRconCommand = (command: string): string =>
        this.#runServerCommand('rcon', command)
          .lines.map((line) => line + lineEnding)
          .join('')
      this.rconPort = await openListener(rcon.port ?? 0, (socket) => serveRcon(socket, rcon.password, runRconCommand))
    }
    this.#stopClock = startClock(() => this.#runTick())
  }

  console(command: string): string[] {
    const { succeeded, lines } = this.#runServerCommand('console', command)
    if (!succeeded) throw new Error(`${command}: ${lines.join('\n')}`)
    return lines
  }

  setDatapacks(zips: readonly Uint8Array[]): void {
    this.world.scripting.setDatapacks(zips)
  }

  ticks(count: number): Promise<void> {
    return new Promise((resolve) => this.#tickWaiters.push({ tick: this.#tick + count, resolve }))
  }

  addPlugin(plugin: SandboxPlugin): () => void {
    this.world.plugins.add(plugin)
    return () => this.world.plugins.delete(plugin)
  }

  breakByPiston(location: SandboxLocation): void {
    const [level, position] = this.#resolveLocation(location)
    destroyBlock(level, position.floor())
  }

  addWanderingMobs(count: number, location?: SandboxLocation): void {
    spawnWanderingMobs(...this.#resolveLocation(location), count)
  }

  simulatePlayer(name: string, location?: SandboxLocation): SimulatedPlayer {
    if (this.world.findPlayer(name)) throw new Error(`${name} is already online`)
    const player = this.loadPlayer(name)
    const [level, position] = this.#resolveLocation(location)
    if (location) player.moveTo(position, level)
    this.join(player)
    return createSimulatedPlayer(player, () => this.leave(player, 'Disconnected'))
  }

  save(): SandboxSave {
    this.#files.saveAll()
    return this.#files.contents
  }

  stop(): Promise<SandboxSave> {
    if (this.#closing) return this.#closing
    for (const session of this.#network.sessions) session.kick(translate('multiplayer.disconnect.server_shutdown'))
    return (this.#closing = this.#close(this.save(), SHUTDOWN_GRACE_MS))
  }

  crash(): Promise<SandboxSave> {
    for (const session of this.#network.sessions) session.isOpen = false
    return (this.#closing ??= this.#close(this.#files.contents, 0))
  }

  loadPlayer(name: string): Player {
    return this.#files.loadPlayer(name)
  }

  join(player: Player): void {
    this.world.add(player)
    this.emit('join', player.name)
  }

  leave(player: Player, reason: string): void {
    if (player.removed) return
    this.emit('log', `${player.name} lost connection: ${reason}`)
    awardStatistic(player, 'custom', 'leave_game')
    this.#files.savePlayer(player)
    this.world.remove(player)
    this.emit('leave', player.name, reason)
  }

  runCommand(player: Player, command: string): void {
    if (this.world.profile === 'paper') this.emit('log', `${player.name} issued server command: /${command}`)
    this.emit('command', command, 'player')
    // A `command` listener may have called `crash()`.
    if (!this.#closing) this.world.scripting.runAsPlayer(player, command)
  }

  #runServerCommand(origin: 'console' | 'rcon', line: string): CommandOutcome {
    // Bukkit's command map splits a line into words and joins them again.
    const usesCommandMap = this.world.profile === 'paper' && !this.world.version.isAtLeast('1.21.6')
    const command = (usesCommandMap ? line.replaceAll(/ +/g, ' ') : line).replace(/^\//, '')
    this.emit('command', command, origin)
    return this.world.scripting.runAsServer(origin, command)
  }

  #runTick(): void {
    const { world } = this
    this.#emptyTicks = world.players.length === 0 ? this.#emptyTicks + 1 : 0
    if (this.#emptyTicks < this.#pauseTicks) this.#tickWorld()
    this.#network.tickSessions()
    const tick = ++this.#tick
    if (tick % AUTOSAVE_TICKS === 0) this.#files.saveAll()
    this.emit('tick', { tick, ...world.scripting.takeTickStats() })
    for (const waiter of this.#tickWaiters) if (waiter.tick <= tick) waiter.resolve()
    this.#tickWaiters = this.#tickWaiters.filter((waiter) => waiter.tick > tick)
  }

  #tickWorld(): void {
    const { world } = this
    world.scripting.tick()
    world.gameTime++
    if (world.rules.doDaylightCycle) world.dayTime++
    this.#network.broadcastChanges()
    tickEntities(world)
  }

  #resolveLocation({ x, y, z, dimension = 'overworld' }: SandboxLocation = this.world.spawnPoint): [Level, Vec3] {
    const level = this.world.levels.get(addNamespace(dimension))
    if (!level) throw new Error(`Unknown dimension: ${dimension}`)
    return [level, new Vec3(x, y, z)]
  }

  async #close(files: SandboxSave, graceMs: number): Promise<SandboxSave> {
    this.#stopClock?.()
    for (const { resolve } of this.#tickWaiters) resolve()
    // RCON gets no grace period, because a command that ran after the final save would be lost.
    await Promise.all(this.#listeners.map((listener) => listener.close(listener.port === this.rconPort ? 0 : graceMs)))
    return files
  }
}
