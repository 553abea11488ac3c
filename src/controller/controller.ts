import { EventEmitter, once } from 'node:events'
import { DropwrightError } from '../common/error.ts'
import type { Log } from '../common/log.ts'
import { type Config, type ConfigOverrides, loadConfig, requireConfig } from '../config/load.ts'
import { watchConfig } from '../config/watch.ts'
import { DataPackHealth } from '../datapack/data-pack-health.ts'
import type { Reward } from '../engine/rewards.ts'
import { toLedgerError } from '../ledger/database.ts'
import { LedgerHealth } from '../ledger/ledger-health.ts'
import { Ledger } from '../ledger/ledger.ts'
import type { Origin } from '../ledger/operator-action-store.ts'
import { giveRewards } from '../operations/give.ts'
import type { DeliveryStatus } from '../operations/wait-reasons.ts'
import { RewardService } from '../rewards/reward-service.ts'
import { BackOff } from './back-off.ts'
import { BackupScheduler } from './backup-scheduler.ts'
import { type Transport, ConnectionSupervisor } from './connection-supervisor.ts'
import { createConnector } from './connector.ts'
import type { ControllerContext, ControllerEvents } from './context.ts'
import { serveControlRequests } from './control-channel.ts'
import { type Health, serveHealth, type Status } from './health.ts'
import {
  applyConfig,
  type HeldReload,
  logWarnings,
  type ReloadResult,
  type ReloadTrigger,
  warnOfOrphanedIds,
} from './reload.ts'
import { rescueLedger, watchLedger } from './watch-ledger.ts'

export interface ControllerOptions {
  configDir: string
  /** Data to merge over the config's files. */
  overrides?: ConfigOverrides
  /** The ledger file, instead of the one in controller.yml. `:memory:` opens a temporary ledger. */
  ledger?: string
  /** The secret of a new ledger, for reproducible runs. */
  secret?: string
  /** Whether to reload when a config file is saved. */
  watch?: boolean
  /** Silent by default. */
  log?: Log
}

const SILENT_LOG: Log = { debug() {}, info() {}, warn() {}, error() {} }

/** Throws a DropwrightError if the config is bad or the ledger cannot be used. */
export function startController(options: ControllerOptions): Controller {
  return new Controller(options, { connect: createConnector(), backOff: new BackOff() })
}

/** Observes kills and block breaks on a server, rolls them, and delivers the rewards. */
export class Controller extends EventEmitter<ControllerEvents> {
  /** @internal */
  readonly ledger: Ledger
  /** Settles when the controller has stopped. It rejects if a problem stopped it, such as a duplicate login. */
  readonly done: Promise<void>
  /** @internal */
  readonly options: ControllerOptions
  /** @internal */
  readonly context: ControllerContext & { config: Config }
  readonly #supervisor: ConnectionSupervisor
  readonly #stopping = new AbortController()
  readonly #startedAt = Date.now()
  #heldReload: HeldReload | undefined
  #backupScheduler: BackupScheduler | undefined

  /** @internal */
  constructor(options: ControllerOptions, transport: Transport) {
    super()
    // Each caller of `ready` or `settled` is a listener.
    this.setMaxListeners(0)
    const { log = SILENT_LOG } = options
    const config = requireConfig(options.configDir, options.overrides)
    logWarnings(log, config)
    const { ledger, rewardService } = openLedger(options, config)
    warnOfOrphanedIds(log, rewardService)
    const ledgerHealth = new LedgerHealth(log)
    this.ledger = ledger
    this.options = options
    const emit = createIsolatedEmit(this)
    this.context = {
      config,
      log,
      ledger,
      rewardService,
      ledgerHealth,
      dataPackHealth: new DataPackHealth(log),
      emit,
      stopping: this.#stopping.signal,
    }
    rewardService.on('rolled', (roll) => emit('rolled', roll))
    for (const eventName of ['rolled', 'delivered'] as const) this.on(eventName, () => ledgerHealth.clear())
    this.#supervisor = new ConnectionSupervisor(this.context, transport)
    this.done = this.#run()
    // A caller who only listens to events must not be crashed by an unhandled rejection.
    this.done.catch(() => {})
  }

  /** Resolves once connected and observing. Rejects if the controller stops first. */
  async ready(): Promise<void> {
    if (this.#supervisor.session) return
    await once(this, 'ready', { signal: this.#stopping.signal }).catch(async () => {
      await this.done
      throw createStoppedError()
    })
  }

  /** Resolves once every event so far is in the ledger, and every possible delivery has been made. */
  async settled(): Promise<void> {
    do await this.ready()
    while (!(await this.#supervisor.session?.waitUntilIdle()))
  }

  /** Reads the config again and applies it, whatever it removes. Returns false, and changes nothing, if it is bad. */
  reload(): boolean {
    return this.reloadConfig('explicit').accepted
  }

  /** @internal */
  reloadConfig(trigger: ReloadTrigger): ReloadResult {
    this.#assertRunning()
    const result = applyConfig(this.context, loadConfig(this.options.configDir, this.options.overrides), trigger)
    const { accepted, removals } = result
    if (accepted) this.#supervisor.session?.applyRules()
    this.#heldReload = !accepted && removals.length > 0 ? { at: Date.now(), removals } : undefined
    this.context.emit('reloaded', { accepted })
    return result
  }

  /**
   * Reloads explicitly, and records the request in the ledger if the config is accepted.
   * @internal
   */
  reloadForOperator(origin: Origin): ReloadResult {
    const result = this.reloadConfig('explicit')
    if (result.accepted) this.ledger.operatorActions.recordWithoutEvent('reload', origin)
    return result
  }

  /**
   * Call it after changing deliveries through `this.ledger`. The session detects only the writes of other connections.
   * @internal
   */
  notifyLedgerChange(): void {
    this.#supervisor.session?.notifyLedgerChange()
  }

  /** Grants `rewards` to a player whom the ledger knows, whether they are online or not. */
  give(nameOrUuid: string, rewards: Reward[]): void {
    this.#assertRunning()
    giveRewards(this.context, nameOrUuid, rewards, 'library')
  }

  health(): Health {
    this.#assertRunning()
    const { session } = this.#supervisor
    const { ledgerHealth, dataPackHealth } = this.context
    const problem = session ? (ledgerHealth.problem ?? dataPackHealth.problem) : this.#supervisor.problem
    return {
      healthy: problem === undefined,
      connected: session !== undefined,
      observer: session?.observerName,
      problem,
      backlog: this.ledger.deliveries.countOutstanding(),
      uncertain: this.ledger.deliveries.countUncertain(),
      heldReload: this.#heldReload,
    }
  }

  /** @internal */
  getStatus(): Status {
    const { session } = this.#supervisor
    return {
      ...this.health(),
      startedAt: this.#startedAt,
      minecraftVersion: session?.minecraftVersion,
      onlinePlayerCount: Object.keys(this.getDeliveryStatus().players).length,
      eventCount: this.ledger.events.getNextId() - 1,
      lastBackupAt: this.#backupScheduler?.lastBackupAt,
    }
  }

  /** @internal */
  getDeliveryStatus(): DeliveryStatus {
    const { session } = this.#supervisor
    const problem = session ? this.context.ledgerHealth.problem : this.#supervisor.problem
    return { problem, players: session?.getDeliveryConditions() ?? {} }
  }

  /** Finishes what is in flight, then disconnects and closes the ledger. */
  async stop(): Promise<void> {
    this.#stopping.abort()
    await this.done.catch(() => {})
  }

  #assertRunning(): void {
    if (!this.ledger.isOpen) throw createStoppedError()
  }

  async #run(): Promise<void> {
    const { backups, health } = this.context.config.settings
    const services: { close(): unknown }[] = []
    // Started synchronously, so that the plugin's listeners are attached before its bot logs in.
    const running = this.#supervisor.run()
    const ended = running.catch(() => {})
    let rescueError: Error | undefined
    try {
      const methods = {
        reload: () => this.reloadForOperator('command-line'),
        getStatus: () => this.getStatus(),
        getDeliveryStatus: () => this.getDeliveryStatus(),
      }
      if (this.ledger.file) services.push(serveControlRequests(this.ledger.file, methods, this.context.log))
      if (backups && this.ledger.file) {
        const { id, file } = this.ledger
        services.push((this.#backupScheduler = new BackupScheduler({ id, file }, backups, this.context.log)))
      }
      if (health) {
        const { createMetricsRegistry } = await import('./metrics.ts')
        services.push(await serveHealth(health, () => this.health(), createMetricsRegistry(this), this.context.log))
      }
      if (this.options.watch)
        services.push(await watchConfig(this.options.configDir, () => void this.reloadConfig('watched')))
      await Promise.race([running, watchLedger(this.context)])
    } finally {
      this.#stopping.abort()
      await ended
      for (const service of services) await service.close()
      rescueError = this.ledger.isFileReplaced ? rescueLedger(this.ledger) : undefined
      this.ledger.close()
    }
    if (rescueError) throw rescueError
  }
}

function createStoppedError(): DropwrightError {
  return new DropwrightError('stopped', 'The controller was stopped.')
}

/** Returns an `emit` that rethrows a listener's error on the next tick, so that it cannot interrupt a delivery. */
function createIsolatedEmit(emitter: EventEmitter): ControllerContext['emit'] {
  return (name, ...details) => {
    try {
      emitter.emit(name, ...details)
    } catch (error) {
      process.nextTick(() => {
        throw error
      })
    }
  }
}

function openLedger(options: ControllerOptions, config: Config): Pick<ControllerContext, 'ledger' | 'rewardService'> {
  const file = options.ledger ?? config.settings.ledger
  let ledger: Ledger | undefined
  try {
    ledger = Ledger.open(file, { secret: options.secret })
    return { ledger, rewardService: new RewardService(ledger, config.rules) }
  } catch (error) {
    ledger?.close()
    throw toLedgerError(error, file)
  }
}
