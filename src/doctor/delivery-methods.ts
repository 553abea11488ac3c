import type { Log } from '../common/log.ts'
import type { CommandChannel } from '../connection/command-channel.ts'
import { DataPackItemSender } from '../datapack/delivery/data-pack-item-sender.ts'
import { InventoryTransactor } from '../datapack/delivery/inventory-transactor.ts'
import type { ItemSender } from '../delivery/backend.ts'
import { RollbackDetector } from '../delivery/rollback-detector.ts'
import { RollbackHandler } from '../delivery/rollback-handler.ts'
import { WatermarkReconciler } from '../delivery/watermark-reconciler.ts'
import { WatermarkTracker } from '../delivery/watermark-tracker.ts'
import type { Rules } from '../engine/rules.ts'
import type { Ledger } from '../ledger/ledger.ts'
import { getWatermarkPrefix, RECEIPT_OBJECTIVE } from '../minecraft/world-names.ts'
import { ScoreItemSender } from '../witness/score-item-sender.ts'
import { ScoreReceipts } from '../witness/score-receipts.ts'
import { withCommandLog } from './channel-wrappers.ts'
import type { ProbeContext } from './probe-context.ts'
import { type TemporarySession, DOCTOR_LEDGER_ID } from './temporary-session.ts'
import type { Recipient } from './test-item.ts'

export interface DeliveryTest {
  context: ProbeContext
  recipient: Recipient
  /** An in-memory ledger, which is discarded after the run. */
  ledger: Ledger
  rules: Rules
}

/** One of the controller's methods of delivering an item. */
export interface DeliveryMethod {
  description: string
  itemSender: ItemSender
  /** The commands that `itemSender` has sent. */
  sentCommands: string[]
}

export async function createScoreMethod(context: ProbeContext, ledger: Ledger, log: Log): Promise<DeliveryMethod> {
  const channel = context.unlimitedChannel
  const createSubcommand = `run ${channel.qualifyCommand('scoreboard')} objectives add ${RECEIPT_OBJECTIVE} dummy`
  // Remove the objective only if it is created here: an existing one may hold receipts that the real ledger needs.
  if (await context.queryResult(createSubcommand))
    context.addCleanUp(`scoreboard objectives remove ${RECEIPT_OBJECTIVE}`)
  context.addCleanUp(() => {
    const unconfirmed = ledger.deliveries.listUnconfirmed('score').map(({ receipt }) => receipt)
    for (const receipt of [...ledger.spentReceipts.list(), ...unconfirmed])
      channel.send(`scoreboard players reset ${receipt} ${RECEIPT_OBJECTIVE}`)
  })
  const sentCommands: string[] = []
  const rollbackDetector = new RollbackDetector(channel, ledger)
  const receipts = new ScoreReceipts(channel, ledger, rollbackDetector)
  const itemSender = new ScoreItemSender(
    withCommandLog(channel, sentCommands),
    ledger,
    receipts,
    rollbackDetector,
    createWatermarkTracker(channel, ledger, log),
  )
  return { description: 'with a score as its receipt', itemSender, sentCommands }
}

export function createDataPackMethod(
  { context, recipient, ledger }: DeliveryTest,
  { client, sentCommands }: TemporarySession,
  log: Log,
): DeliveryMethod {
  const removeWatermark = `tag ${recipient.selector} remove ${getWatermarkPrefix(DOCTOR_LEDGER_ID)}`
  context.resetNowAndOnCleanUp(`${removeWatermark}0`, `${removeWatermark}1`)
  const watermarks = createWatermarkTracker(context.channel, ledger, log)
  const itemSender = new DataPackItemSender(client.strings, ledger, new InventoryTransactor(client, ledger, watermarks))
  return { description: 'through the data pack', itemSender, sentCommands }
}

/** The doctor's ledger lives for one test, in which there is no rollback and no trade. */
function createWatermarkTracker(channel: CommandChannel, ledger: Ledger, log: Log): WatermarkTracker {
  const rollbackHandler = new RollbackHandler({ ledger, log, afterCrash: 'ask', onUncertain() {} })
  const getServerRun = () => ({ world: 1, boot: 1 })
  const reconciler = new WatermarkReconciler({ ledger, rollbackHandler, getServerRun, finalizeRoll() {} })
  return new WatermarkTracker(channel, ledger, reconciler)
}
