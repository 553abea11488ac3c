import type { Log } from '../common/log.ts'
import type { ServerConnection } from '../connection/command-channel.ts'
import type { Backend } from '../delivery/backend.ts'
import { type ReconcilerOptions, WatermarkReconciler } from '../delivery/watermark-reconciler.ts'
import { WatermarkTracker } from '../delivery/watermark-tracker.ts'
import type { Player } from '../engine/events.ts'
import type { Rules } from '../engine/rules.ts'
import { retryWrite } from '../ledger/retry-write.ts'
import { OPTIONAL_INPUTS, type ReportObservations } from '../rewards/observer.ts'
import type { DataPackHealth } from './data-pack-health.ts'
import { createUsableItemBackend } from './delivery/create-usable-item-backend.ts'
import { DataPackItemSender } from './delivery/data-pack-item-sender.ts'
import { InventoryTransactor } from './delivery/inventory-transactor.ts'
import { createItemPredicates } from './delivery/item-predicates.ts'
import { DataPackMenu } from './menu/data-pack-menu.ts'
import { DataPackObserver } from './observer/data-pack-observer.ts'
import { DataPackClient } from './protocol/data-pack-client.ts'

/** More pages than can be committed and not yet acknowledged when the world is saved. */
const MAX_UNACKNOWLEDGED_PAGES = 64

export interface DataPackOptions extends Omit<ReconcilerOptions, 'getServerRun'> {
  connection: ServerConnection
  log: Log
  dataPackHealth: DataPackHealth
  report: ReportObservations
  getRules: () => Rules
  /** Schedules a delivery attempt for the player with this UUID. */
  scheduleDelivery: (uuid: string) => void
  /** Called after the reverted payment for the roll `rollId` has been taken again from the player with this UUID. */
  onPaymentRetaken?: (uuid: string, rollId: number) => void
  /** Receives errors of background work. Ledger failures are retried; any other error needs a new connection. */
  onError: (error: unknown) => void
}

/** Acquires the lease of the server's data pack and returns its back end, or undefined if there is no pack. */
export async function openDataPackBackend(options: DataPackOptions): Promise<Required<Backend> | undefined> {
  const { connection, ledger, getRules, scheduleDelivery } = options
  const { channel, onlinePlayers } = connection
  const client = await DataPackClient.open(channel, ledger)
  if (!client) return undefined

  function onError(error: unknown): void {
    if (!channel.signal.aborted) options.onError(error)
  }
  const reconciler = new WatermarkReconciler({ ...options, getServerRun: () => client.lease })
  const watermarks = new WatermarkTracker(channel, ledger, reconciler)
  const transactor = new InventoryTransactor(client, ledger, watermarks, options.onPaymentRetaken)
  const previousRun = ledger.serverRuns.getLatest('datapack')
  const recordHeartbeat = (): void => reconciler.recordHeartbeat()
  const observer = new DataPackObserver({
    ...options,
    client,
    onlinePlayers,
    players: ledger.players,
    outageStartedAt: previousRun?.aliveAt,
    recordHeartbeat,
    onError,
  })
  if (previousRun?.world === client.lease.world && previousRun.boot !== client.lease.boot)
    await handleRestart(options, client, previousRun.boot)
  await retryWrite(recordHeartbeat, channel.signal, onError)

  watermarks.watchPlayers(onlinePlayers, onError)
  observer.on('ready', scheduleDelivery)

  async function verifyAndRetake(player: Player): Promise<boolean> {
    await transactor.verify([player])
    return transactor.retakeRevertedPayments(player)
  }

  return {
    name: 'datapack',
    observer: {
      get missingInputs() {
        return client.lease.revision === 0 ? OPTIONAL_INPUTS : []
      },
      watch: (filter) => observer.watch(filter),
      readModifierInputs: (player) => observer.readModifierInputs(player),
      stop: () => observer.stop(),
      async flush() {
        await Promise.all([observer.flush(), channel.flush()])
        await watermarks.waitUntilIdle()
      },
    },
    itemSender: new DataPackItemSender(client.strings, ledger, transactor),
    watermarks,
    payments: {
      fitsInOnePayment: (price) => transactor.canTake(createItemPredicates(price, getRules(), channel.dialect)),
      retakeRevertedPayments: (player) => watermarks.withLock([player], () => verifyAndRetake(player)),
      takePayment: (player, price, holdRoll) =>
        watermarks.withLock([player], async () => {
          if (!(await verifyAndRetake(player))) return false
          return transactor.take(player, createItemPredicates(price, getRules(), channel.dialect), holdRoll)
        }),
    },
    usableItems: createUsableItemBackend(client, observer),
    menu: new DataPackMenu(client),
    watchGrants: (listener) => void observer.on('grant', listener),
    watchClicks(listener) {
      client.relayClicks()
      observer.on('click', listener)
      return () => observer.off('click', listener)
    },
  }
}

/** The run `previousBoot` crashed if the world's queue has lost events that the ledger recorded from it. */
async function handleRestart(
  { ledger, rollbackHandler }: DataPackOptions,
  client: DataPackClient,
  previousBoot: number,
): Promise<void> {
  const { acknowledged } = client.lease
  const queuedPages = await client.readPages(acknowledged + 1, MAX_UNACKNOWLEDGED_PAGES)
  function isUndone(key: string): boolean | undefined {
    if (!/^\d/.test(key)) return undefined
    const [number = 0, salt, index = 0] = key.split('.').map(Number)
    const page = queuedPages[number - acknowledged - 1]
    return number > acknowledged && !(page && page.salt === salt && index < page.events.length)
  }
  ledger.transaction(() => {
    if (rollbackHandler.handleUndoneEvents(isUndone)) ledger.serverRuns.recordCrash(previousBoot)
  })
}
