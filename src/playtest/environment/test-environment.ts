import { mkdirSync, mkdtempDisposableSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import type { Log } from '../../common/log.ts'
import { loadConfig, requireConfig, type Config, type ConfigOverrides } from '../../config/load.ts'
import { SHIPPED_CONFIGS } from '../../config/paths.ts'
import { startController, type Controller } from '../../controller/controller.ts'
import type { ReloadTrigger } from '../../controller/reload.ts'
import type { Position } from '../../engine/events.ts'
import { Ledger } from '../../ledger/ledger.ts'
import type { Sandbox, SandboxSave } from '../../sandbox/types.ts'
import { withTimeout, SandboxRequiredFailure, StepFailure } from '../failure.ts'
import { usesServerJar } from '../jar/jar-options.ts'
import { assertTestServer, registerPlaytestLedger, type ServedLedger } from './assert-test-server.ts'
import { setGameRule, type CommandRunner } from './command-runner.ts'
import type { EnvironmentOptions } from './environment-options.ts'
import { openTestServer } from './open-test-server.ts'
import { SandboxServer } from './sandbox-server.ts'
import { TestArea, getAreaPosition, DEFAULT_ORIGIN } from './test-area.ts'
import { TestPlayer } from './test-player.ts'
import { CONTROLLER_NAME, type ServerLifecycle, type ShutdownMode, type TestServer } from './test-server.ts'

/** While a real server starts, the controller's delay between connection attempts grows to 60 s. */
const RECONNECT_TIMEOUT_SECONDS = 80

export interface PlacementOptions {
  /** The centre of the player's area. Defaults to the next free grid position around the origin. */
  at?: Position
  /** A player whose area to share. The new player stands one block south of them. */
  beside?: TestPlayer
}

/** A test server, its test players and, unless the observer is `none`, a controller. */
export class TestEnvironment {
  readonly server: TestServer
  readonly commandRunner: CommandRunner
  readonly configDir: string
  /** The controller's config overrides. With `configDir`, they reproduce its config. */
  readonly overrides: ConfigOverrides
  readonly ledgerFile: string
  readonly players = new Map<string, TestPlayer>()
  readonly #options: EnvironmentOptions
  readonly #origin: Position
  readonly #resources = new AsyncDisposableStack()
  readonly #areas: TestArea[] = []
  readonly #closing = new AbortController()
  #nextGridIndex = 0
  #controller: Controller | undefined
  #config: Config | undefined
  /** Set once a remote server has been accepted. */
  #servedLedger: ServedLedger | undefined

  static async open(requestedOptions: EnvironmentOptions = {}): Promise<TestEnvironment> {
    // Cards exceed Paper's command limit, so a real server may need the pack to deliver them.
    const defaultObserver = usesServerJar(requestedOptions) ? 'datapack' : 'witness'
    const options: EnvironmentOptions = { ...requestedOptions, observer: requestedOptions.observer ?? defaultObserver }
    const environment = new TestEnvironment(await openTestServer(options), options)
    try {
      if (options.observer !== 'none') await environment.startController()
      return environment
    } catch (error) {
      await environment.close()
      throw error
    }
  }

  private constructor(server: TestServer, options: EnvironmentOptions) {
    this.server = server
    this.#options = options
    this.#origin = options.origin ?? DEFAULT_ORIGIN
    this.configDir = options.configDir ?? SHIPPED_CONFIGS
    this.overrides = createControllerOverrides(options, server, this.#origin)
    const tempDirectory = this.#resources.use(mkdtempDisposableSync(join(tmpdir(), 'dropwright-')))
    this.ledgerFile = options.ledger ?? join(tempDirectory.path, 'ledger.sqlite')
    this.commandRunner = {
      run: (command) => (options.note?.('scene', command), server.commandRunner.run(command)),
      waitForTicks: (count) => server.commandRunner.waitForTicks(count),
    }
    // Disposal runs these in reverse order.
    this.#resources.defer(() => server.close())
    if (options.server) this.#resources.defer(() => this.#clearAreas())
    this.#resources.defer(async () => {
      await Promise.all(this.players.values().map((player) => player.leave()))
    })
    this.#resources.defer(() => this.stopController())
  }

  get sandbox(): Sandbox {
    return this.requireSandbox().sandbox
  }

  get controller(): Controller {
    if (!this.#controller) throw new StepFailure('a running controller', 'none')
    return this.#controller
  }

  get hasController(): boolean {
    return this.#controller !== undefined
  }

  /** The last config that was accepted. */
  get config(): Config {
    return (this.#config ??= this.readConfig())
  }

  readConfig(): Config {
    return requireConfig(this.configDir, this.overrides)
  }

  /** Rewrites a config file. A running controller reloads as it does after `trigger`. */
  editConfig(file: string, text: string, trigger: ReloadTrigger = 'explicit'): ReloadOutcome {
    this.#config = this.config
    const path = join(this.configDir, file)
    mkdirSync(dirname(path), { recursive: true })
    writeFileSync(path, text)
    return this.reloadConfig(trigger)
  }

  reloadConfig(trigger: ReloadTrigger): ReloadOutcome {
    const result = this.#controller?.reloadConfig(trigger)
    if (result && !result.accepted) return result.removals.length > 0 ? 'held' : 'rejected'
    const { config } = loadConfig(this.configDir, this.overrides)
    this.#config = config ?? this.#config
    return config ? 'accepted' : 'rejected'
  }

  /** Turns off natural mob loot, so that only rewards are counted. Throws on a remote server. */
  async disableMobLoot(): Promise<void> {
    const lifecycle = this.requireLifecycle()
    await setGameRule(this.server, 'doMobLoot', false)
    await lifecycle.save()
  }

  /** Builds a test area and connects a new player in it, in survival mode and with only a fixture sword. */
  async addPlayer(name: string, { at, beside }: PlacementOptions = {}): Promise<TestPlayer> {
    const area =
      beside?.area ?? new TestArea(this.commandRunner, at ?? getAreaPosition(this.#origin, this.#nextGridIndex++))
    const player = new TestPlayer(name, {
      commandRunner: this.commandRunner,
      area,
      southOffset: beside ? 1 : 0,
      address: this.server.address,
      throttleConnection: (connect) => this.#throttleConnection(connect),
      onLine: ({ text }) => this.#options.note?.(name, text),
    })
    this.players.set(name, player)
    if (!beside) {
      this.#areas.push(area)
      await area.build()
    }
    await player.join()
    if (player.bot.health <= 0) await player.respawn()
    await player.setGameMode('survival')
    await player.clearInventory()
    return player
  }

  /** Resolves once all deliverable rewards have been sent, and the clients of `players` have received them. */
  async waitUntilIdle(players: Iterable<TestPlayer> = this.players.values()): Promise<void> {
    const onlinePlayers = [...players].filter((player) => player.isOnline)
    const synchronizeClients = () => Promise.all(onlinePlayers.map((player) => player.client.roundTrip()))
    await synchronizeClients()
    await this.commandRunner.waitForTicks(1)
    if (this.#controller) await withTimeout('pending deliveries to finish', this.#controller.settled())
    await this.commandRunner.waitForTicks(1)
    await synchronizeClients()
  }

  async startController(): Promise<void> {
    // A new controller applies a config that its predecessor held.
    this.#config = loadConfig(this.configDir, this.overrides).config ?? this.#config
    const { seed, note } = this.#options
    const logLine = (line: string) => note?.('controller', line)
    const log: Log = { debug: logLine, info: logLine, warn: logLine, error: logLine }
    await this.stopController()
    if (this.#options.server) this.#servedLedger ??= await this.#checkRemoteServer()
    const { configDir, overrides, ledgerFile: ledger } = this
    await this.#throttleConnection(async () => {
      const controller = startController({ configDir, overrides, ledger, secret: seed?.toString(), log })
      this.#controller = controller
      if (this.#servedLedger && this.#options.observer === 'datapack')
        await registerPlaytestLedger(this.server.commandRunner, controller.ledger.instanceId, this.#servedLedger)
      return withTimeout('the controller to connect', controller.ready(), () => controller.health().problem)
    })
  }

  async stopController(): Promise<void> {
    const controller = this.#controller
    this.#controller = undefined
    await controller?.stop()
  }

  /**
   * Shuts the server down and starts it from its saved state. In the sandbox, `shutdown` may be a function that stops
   * it and returns that state. Resolves once the controller and the online players have reconnected.
   */
  async restartServer(shutdown: ShutdownMode | ((sandbox: Sandbox) => Promise<SandboxSave>) = 'stop'): Promise<void> {
    const onlinePlayers = [...this.players.values()].filter((player) => player.isOnline)
    const reconnected = this.#controller && new Promise((resolve) => this.#controller?.once('ready', resolve))
    if (typeof shutdown === 'string') await this.requireLifecycle().restart(shutdown)
    else await this.requireSandbox().reopen(await shutdown(this.sandbox))
    await Promise.all(this.#areas.map((area) => area.build()))
    await Promise.all(onlinePlayers.map((player) => player.join()))
    if (shutdown !== 'stop') await Promise.all(onlinePlayers.map((player) => player.restoreTool()))
    if (reconnected) await withTimeout('the controller to reconnect', reconnected, undefined, RECONNECT_TIMEOUT_SECONDS)
  }

  /** Stops everything that the environment started, and clears its areas on a remote server. */
  close(): Promise<void> {
    this.#closing.abort()
    return this.#resources.disposeAsync()
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.close()
  }

  /** Throws if the playtest's controller would take events that belong to another controller. */
  async #checkRemoteServer(): Promise<ServedLedger> {
    using ledger = Ledger.open(this.ledgerFile, { secret: this.#options.seed?.toString() })
    return await assertTestServer(this.server.commandRunner, ledger.instanceId)
  }

  /** Calls `connect` once the server's throttle allows it. Rejects after `close`, which could not end that connection. */
  async #throttleConnection<T>(connect: () => Promise<T>): Promise<T> {
    const { signal } = this.#closing
    signal.throwIfAborted()
    return this.server.throttleConnection?.(connect, signal) ?? connect()
  }

  /** Clears and unloads every area, even if some fail. Then throws the first error. */
  async #clearAreas(): Promise<void> {
    const outcomes = await Promise.allSettled(this.#areas.map((area) => area.clear()))
    for (const area of this.#areas) await area.unload()
    for (const outcome of outcomes) if (outcome.status === 'rejected') throw outcome.reason
  }

  requireSandbox(): SandboxServer {
    if (this.server instanceof SandboxServer) return this.server
    throw new SandboxRequiredFailure()
  }

  requireLifecycle(): ServerLifecycle {
    if (this.server.lifecycle) return this.server.lifecycle
    throw new StepFailure('the sandbox or a server jar, which this step requires', 'a server given with --server')
  }
}

type ReloadOutcome = 'accepted' | 'held' | 'rejected'

type ConfigSection = Record<string, unknown> | null | undefined

/** Disables the farm limit unless `overrides` enables it, because a playtest kills many mobs at one position. */
function disableFarmLimit(overrides: ConfigOverrides = {}): ConfigOverrides {
  const rules = overrides['rules.yml'] as ConfigSection
  const limit = { enabled: false, ...(rules?.['farm-limit'] as ConfigSection) }
  return { ...overrides, 'rules.yml': rules === null ? null : { ...rules, 'farm-limit': limit } }
}

/** Returns overrides that connect the controller to `testServer`, and to no other address in controller.yml. */
function createControllerOverrides(
  options: EnvironmentOptions,
  testServer: TestServer,
  origin: Position,
): ConfigOverrides {
  const { host, port, version } = testServer.address
  const { server, ...otherSettings } = (options.overrides?.['controller.yml'] as ConfigSection) ?? {}
  const controller = {
    observer: options.observer === 'datapack' || options.observer === 'rcon' ? 'datapack' : 'witness',
    witness: { follow: null, place: { ...origin, y: origin.y + 3 } },
    health: null,
    ...otherSettings,
    server: { ...testServer.settings.server, protocol: version, ...(server as ConfigSection), host, port },
    account: { username: CONTROLLER_NAME, auth: 'offline', login: null },
    rcon: testServer.settings.rcon ?? null,
  }
  return { ...disableFarmLimit(options.overrides), 'controller.yml': controller }
}
