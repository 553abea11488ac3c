import type { Log } from '../common/log.ts'
import type { ServerConnection } from '../connection/command-channel.ts'
import type { Engine } from '../engine/engine.ts'
import type { Ledger } from '../ledger/ledger.ts'
import type { Backend } from './backend.ts'
import { CommandSender } from './command-sender.ts'
import { type BatchOptions, deliverBatch } from './deliver-batch.ts'
import { DeliveryScheduler } from './delivery-scheduler.ts'
import { ItemSerializer } from './item-serializer.ts'
import { listCommandRewards } from './replacement-reward.ts'
import { listRewardWarnings } from './reward-warnings.ts'
import { RollbackDetector } from './rollback-detector.ts'

/** Delivers a ledger's outstanding deliveries over one connection. */
export class DeliveryService {
  readonly scheduler: DeliveryScheduler
  readonly rollbackDetector: RollbackDetector
  readonly commandSender: CommandSender
  readonly #connection: ServerConnection
  readonly #ledger: Ledger
  readonly #log: Log
  /** Nothing is delivered until `configure` sets this. */
  #batchOptions: BatchOptions | undefined

  constructor(connection: ServerConnection, ledger: Ledger, log: Log) {
    this.#connection = connection
    this.#ledger = ledger
    this.#log = log
    this.rollbackDetector = new RollbackDetector(connection.channel, ledger)
    this.commandSender = new CommandSender(connection.channel, ledger, this.rollbackDetector, log)
    this.scheduler = new DeliveryScheduler(connection.onlinePlayers, async (cursors, perPlayerLimit) =>
      this.#batchOptions ? deliverBatch(cursors, perPlayerLimit, this.#batchOptions) : [],
    )
  }

  /** Starts delivering under the rules of `engine`, and warns of rewards that cannot be sent to this server. */
  configure(engine: Engine, { itemSender, watermarks }: Backend): void {
    const { dialect } = this.#connection.channel
    const senders = { items: itemSender, commands: this.commandSender }
    for (const warning of listRewardWarnings(engine.rules, dialect, senders)) this.#log.warn(warning)
    this.#batchOptions = {
      ledger: this.#ledger,
      log: this.#log,
      senders,
      watermarks,
      itemSerializer: new ItemSerializer(engine.rules, this.#ledger.configs, dialect),
      commandRewards: listCommandRewards(engine.rules),
      allowsDimension: (dimension) => engine.allowsDimension(dimension),
    }
    this.scheduler.rescan()
  }
}
