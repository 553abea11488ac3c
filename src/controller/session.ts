import { TaskGroup } from '../common/task-group.ts'
import type { Backend, ObserverName } from '../delivery/backend.ts'
import type { DeliveryConditions } from '../delivery/delivery-scheduler.ts'
import { DeliveryService } from '../delivery/delivery-service.ts'
import { RollbackHandler } from '../delivery/rollback-handler.ts'
import type { Player } from '../engine/events.ts'
import { isLedgerFailure } from '../ledger/database.ts'
import type { Roll } from '../ledger/event-store.ts'
import { getUnverifiedWarning } from '../minecraft/dialect.ts'
import { payPendingGrants } from '../operations/grants.ts'
import { ObservationRecorder } from '../rewards/observation-recorder.ts'
import { createEventFilter } from '../rewards/observer.ts'
import { type PlayerUi, startPlayerUi } from '../ui/player-ui.ts'
import { recoverScoreReceipts } from '../witness/open-backend.ts'
import { ScoreReceipts } from '../witness/score-receipts.ts'
import { StorageEventSpool } from '../witness/storage-event-spool.ts'
import { claimServer } from './claim-server.ts'
import type { ConnectResult } from './connector.ts'
import type { ControllerContext } from './context.ts'
import { GRANT_POLL_INTERVAL_MS, GrantInbox } from './grant-inbox.ts'
import { selectBackend, type SessionContext } from './select-backend.ts'

/** How often the session looks for writes by other processes, such as `give`, and calls `#syncServer`. */
const POLL_INTERVAL_MS = 250

/** Everything that runs for the length of one connection. */
export class Session {
  readonly #controller: ControllerContext
  readonly #context: SessionContext
  readonly #abortController: AbortController
  readonly #delivery: DeliveryService
  readonly #grantInbox: GrantInbox
  readonly #tasks = new TaskGroup((error) => this.#handleError(error))
  /** The listeners and timers that end with the connection. */
  readonly #subscriptions = new DisposableStack()
  #backend: Backend | undefined
  #playerUi: PlayerUi | undefined
  #releaseServer: (() => void) | undefined
  /** Whether the ledger has changed since its revision was last incremented here. */
  #hasNewChanges = false
  #lastDataVersion: number | undefined

  constructor(controller: ControllerContext, connectResult: ConnectResult, abortController: AbortController) {
    const { connection } = connectResult
    this.#controller = controller
    this.#abortController = abortController
    this.#delivery = new DeliveryService(connection, controller.ledger, controller.log)
    this.#grantInbox = new GrantInbox(controller, connection.channel)
    const { scheduler, rollbackDetector } = this.#delivery
    this.#context = {
      ...controller,
      ...connectResult,
      rollbackDetector,
      rollbackHandler: new RollbackHandler({
        ...controller,
        afterCrash: controller.config.settings.afterCrash,
        onUncertain: (uuid) => this.#playerUi?.handleUncertainDeliveries(uuid),
      }),
      finalizeRoll: (rollId, isPaid) => controller.rewardService.finalizeRoll(rollId, isPaid),
      tasks: this.#tasks,
      recorder: new ObservationRecorder(controller, new StorageEventSpool(connection.channel, controller.ledger.id)),
      receipts: new ScoreReceipts(connection.channel, controller.ledger, rollbackDetector),
      scheduleDelivery: (uuid) => scheduler.rescan(uuid),
      onPaymentRetaken: (uuid, rollId) => this.#playerUi?.handleRetakenPayment(uuid, rollId),
    }
    scheduler.on('failed', (error) => this.#handleError(error))
    abortController.signal.addEventListener('abort', () => this.#subscriptions.dispose())
  }

  get observerName(): ObserverName | undefined {
    return this.#backend?.name
  }

  get minecraftVersion(): string {
    return this.#context.connection.channel.dialect.version
  }

  getDeliveryConditions(): Record<string, DeliveryConditions> {
    return this.#delivery.scheduler.getConditions()
  }

  async start(): Promise<ObserverName> {
    const { connection, log } = this.#context
    const { channel } = connection
    await this.#context.rollbackDetector.verifyLedgerIsCurrent(log)
    this.#releaseServer = await claimServer(channel)

    this.#delivery.commandSender.recover()
    await recoverScoreReceipts(this.#context)
    await this.#context.recorder.recoverSpooledEvents()
    const backend = (this.#backend = await selectBackend(this.#controller, this.#context))
    const { itemsInHand } = this.#controller.config.settings
    const getMessages = () => this.#controller.config.messages
    this.#playerUi = await startPlayerUi({ ...this.#context, ...backend, getMessages, itemsInHand })
    this.#abortController.signal.throwIfAborted()
    this.#subscribe(this.#playerUi)

    // Repeat if the config was reloaded meanwhile: `applyRules` is not called until the session has started.
    for (let appliedConfig; appliedConfig !== this.#controller.config;) {
      appliedConfig = this.#controller.config
      await this.#applyRules()
    }
    this.#watchGrants(backend)
    const observer = backend.name === 'witness' ? 'witness' : 'data pack'
    log.info(`Connected to Minecraft ${channel.dialect.version}, observing with the ${observer}.`)
    const versionWarning = getUnverifiedWarning(channel.dialect)
    if (versionWarning) log.warn(versionWarning)
    return backend.name
  }

  applyRules(): void {
    this.#tasks.start(() => this.#applyRules())
  }

  /** Resolves with true once every event is recorded and every delivery attempted, or false if the connection ends. */
  async waitUntilIdle(): Promise<boolean> {
    const { signal } = this.#abortController
    try {
      await this.#backend?.observer.flush()
      this.#drainGrants()
      await this.#tasks.waitUntilIdle()
      this.#delivery.scheduler.rescan()
      await this.#delivery.scheduler.waitUntilIdle()
    } catch (error) {
      if (!signal.aborted) throw error
    }
    if (!signal.aborted) return true
    // Gives the supervisor time to discard this session before the caller asks again.
    await this.dispose()
    return false
  }

  /** Makes the next poll treat the ledger as changed by another process. */
  notifyLedgerChange(): void {
    this.#lastDataVersion = undefined
  }

  /** Stops gracefully: stops observing, confirms what was sent, and removes receipts and the bot's tag. */
  async finish(): Promise<void> {
    this.#playerUi?.stop()
    await this.#backend?.observer.stop()
    // Spooled events must reach the server even if the next steps fail on the ledger.
    await this.#context.connection.channel.flush()
    await this.#tasks.waitUntilIdle()
    await this.#delivery.scheduler.stop()
    await this.#syncServer()
    this.#releaseServer?.()
    await this.#context.connection.channel.flush()
  }

  /** Call it after the connection has ended. Resolves once nothing of this session can write to the ledger. */
  async dispose(): Promise<void> {
    await this.#delivery.scheduler.stop()
    await this.#tasks.waitUntilIdle()
  }

  /** Connects players and new rewards to the scheduler, and the scheduler's results to the UI. */
  #subscribe(playerUi: PlayerUi): void {
    const { ledger, ledgerHealth, rewardService, emit, log } = this.#controller
    const { connection } = this.#context
    const { scheduler } = this.#delivery
    const { signal } = this.#abortController

    const recordPlayers = (...players: Player[]): void => {
      const write = (): void => {
        for (const player of players) ledger.players.upsert(player, Date.now())
        payPendingGrants(this.#controller)
      }
      this.#tasks.start(() => ledgerHealth.retryWrite(write, signal))
    }
    connection.onlinePlayers.on('join', recordPlayers)

    const onRoll = ({ event, outcome }: Roll): void => {
      this.#hasNewChanges = true
      if (outcome.rewards.length > 0) scheduler.schedulePlayer(event.player.uuid)
    }
    rewardService.on('rolled', onRoll)
    this.#subscriptions.defer(() => void rewardService.off('rolled', onRoll))
    scheduler.on('blocked', (player, reason) => playerUi.handleBlockedDelivery(player, reason))
    scheduler.on('delivered', (delivery, player) => {
      this.#hasNewChanges = true
      log.debug(`Delivery ${delivery.id} reached ${player.name}.`)
      emit('delivered', delivery, player)
    })

    recordPlayers(...connection.onlinePlayers.players)

    this.#lastDataVersion = ledger.dataVersion
    const pollLedger = async (): Promise<void> => {
      const { dataVersion } = ledger
      if (dataVersion !== this.#lastDataVersion) {
        this.#lastDataVersion = dataVersion
        scheduler.rescan()
        playerUi.handleLedgerChange()
      }
      await ledgerHealth.retryWrite(() => this.#syncServer(), signal)
    }
    const poll = (): void => this.#tasks.start(() => pollLedger().finally(() => signal.aborted || timer.refresh()))
    const timer = this.#subscriptions.use(setTimeout(poll, POLL_INTERVAL_MS))
  }

  /** Call it after the observer has committed its backlog, so that a new rank does not apply to earlier events. */
  #watchGrants(backend: Backend): void {
    this.#abortController.signal.throwIfAborted()
    backend.watchGrants?.(() => this.#drainGrants())
    this.#subscriptions.adopt(
      setInterval(() => this.#drainGrants(), GRANT_POLL_INTERVAL_MS),
      clearInterval,
    )
    this.#drainGrants()
  }

  /** After a ledger failure, the entries stay on the server for the next poll. */
  #drainGrants(): void {
    if (!this.#controller.stopping.aborted) this.#tasks.start(() => this.#grantInbox.drain())
  }

  /** Writes a new revision to the server if the ledger has changed, and removes the receipts that it has processed. */
  async #syncServer(): Promise<void> {
    if (this.#hasNewChanges) this.#context.rollbackDetector.incrementRevision()
    this.#hasNewChanges = false
    await this.#context.receipts.removeSpent()
  }

  async #applyRules(): Promise<void> {
    if (!this.#backend) return
    const { engine } = this.#controller.rewardService
    await this.#backend.observer.watch(createEventFilter(engine.rules))
    this.#delivery.configure(engine, this.#backend)
    const write = (): void => payPendingGrants(this.#controller)
    this.#tasks.start(() => this.#controller.ledgerHealth.retryWrite(write, this.#abortController.signal))
    this.#grantInbox.reportProblems()
  }

  /** Any error but a ledger failure ends the connection. The next session recovers from the receipts. */
  #handleError(error: unknown): void {
    if (isLedgerFailure(error)) this.#controller.ledgerHealth.reportFailure(error)
    else this.#abortController.abort(error)
  }
}
