import type { Log } from '../common/log.ts'
import type { Config } from '../config/load.ts'
import type { BotConnection } from '../connection/bot/attach-to-bot.ts'
import type { CommandChannel } from '../connection/command-channel.ts'
import { claimServer } from '../controller/claim-server.ts'
import { DataPackMenu } from '../datapack/menu/data-pack-menu.ts'
import { formatReinstallHint } from '../datapack/protocol/lease.ts'
import type { Ledger } from '../ledger/ledger.ts'
import { isBlock } from '../minecraft/registry.ts'
import { createEventFilter } from '../rewards/observer.ts'
import type { WorldView } from '../witness/observer/world-view.ts'
import { type CheckOutcome, type CheckRunner, ok, skipped } from './check-runner.ts'
import { CommandLengthProbe } from './checks/command-length.ts'
import { checkFeedbackOff, checkGive, checkScoreboard, checkScorePushes, checkStorage } from './checks/commands.ts'
import { checkDataPack } from './checks/data-pack.ts'
import { checkDialog } from './checks/dialog.ts'
import { checkItemUse } from './checks/item-use.ts'
import { checkPlayerActions } from './checks/player-actions.ts'
import { checkCardSyntax, checkRoundTrip, createItemTooLongOutcome } from './checks/round-trip.ts'
import { checkTradingCards, checkWorlds, describeCrashTest, describeLogSettings } from './checks/server.ts'
import { createDataPackMethod, createScoreMethod, type DeliveryTest } from './delivery-methods.ts'
import { ACTION_KINDS, type ActionKind, captureDataPackEvents, captureWitnessEvents } from './event-capture.ts'
import type { ProbeContext } from './probe-context.ts'
import { type TemporarySession, openTemporarySession, assertDataPackUnleased } from './temporary-session.ts'
import { findLongestCard, type Recipient, type TestItem, MINIMAL_TEST_ITEM } from './test-item.ts'

export interface CheckOptions {
  config: Config
  context: ProbeContext
  /** Absent over RCON. */
  botConnection: BotConnection | undefined
  /** The entities and blocks that the bot sees. Present only with `botConnection` and `player`. */
  view: WorldView | undefined
  /** The player whom `--player` names. */
  player: Recipient | undefined
  /** Who receives the test items: `player`, or else the bot. */
  recipient: Recipient | undefined
  actionTimeoutMs: number
  /** An in-memory ledger, which is discarded after the run. */
  ledger: Ledger
  runner: CheckRunner
  log: Log
}

/** Runs, in order, every check that needs a connection. */
export async function runChecks(options: CheckOptions): Promise<void> {
  const { config, context, botConnection, recipient, ledger, runner, log } = options
  const { channel } = context
  const { pushes } = channel
  await runner.runRequired('replies', () => checkReplies(channel))
  await runner.runRequired('controller', () => checkNoControllerRunning(context))
  context.createObjective()
  await runner.runRequired('scoreboard', () => checkScoreboard(context))
  if (pushes) await runner.run('score-packets', () => checkScorePushes(context, pushes))
  if (pushes) await runner.run('feedback', () => checkFeedbackOff(context))
  await runner.run('storage', () => checkStorage(context))
  await runner.run('give', () => checkGive(context))
  await runner.run('worlds', () => checkWorlds(context, config))
  await runner.run('trading-cards', () => checkTradingCards(context, botConnection))
  await runner.run('logs', () => describeLogSettings(channel))

  let session: TemporarySession | undefined
  await runner.run('pack', async () => {
    if (config.settings.observer !== 'witness') session = await openTemporarySession(context, recipient?.name)
    return checkDataPack(channel, session?.client, config)
  })
  const { player, actionTimeoutMs: timeoutMs } = options
  const menu = session && new DataPackMenu(session.client)
  if (player && menu?.supportsDialogs)
    await runner.run('dialog', () => checkDialog({ context, menu, player, rules: config.rules, timeoutMs, log }))
  let actionOutcomes: Promise<Record<ActionKind, CheckOutcome>> | undefined
  for (const kind of ACTION_KINDS)
    await runner.run(`${kind}s`, async () => (await (actionOutcomes ??= testActions(options, session)))[kind])
  if (config.settings.itemsInHand && session) {
    const { client } = session
    await runner.run('right-click', () => checkItemUse({ context, client, player, timeoutMs, log }))
  }
  const card = findLongestCard(config.rules, channel.dialect) ?? MINIMAL_TEST_ITEM
  const deliveryTest = recipient && { context, recipient, ledger, rules: config.rules }
  if (deliveryTest && botConnection)
    await runBotDeliveryChecks({ ...options, botConnection }, deliveryTest, session, card)
  else
    await runner.run('round-trip', () =>
      deliveryTest && session
        ? checkRoundTrip(deliveryTest, createDataPackMethod(deliveryTest, session, log), card)
        : checkCardSyntax(context, card),
    )
  await context.cleanUp()
  await runner.run('crash', describeCrashTest)
}

/** Tests a kill and a break by `player`, with the observer that the controller would use. */
async function testActions(
  { config, context, botConnection, view, player, actionTimeoutMs, log }: CheckOptions,
  session: TemporarySession | undefined,
): Promise<Record<ActionKind, CheckOutcome>> {
  const skipBoth = (message: string, fix: string): Record<ActionKind, CheckOutcome> => ({
    kill: skipped(message, fix),
    break: skipped(message, fix),
  })
  if (!player)
    return skipBoth('This check needs a player.', 'Join the server and run "dropwright doctor --player YOU".')

  const { channel } = context
  const lease = session?.client.lease
  const blocks = [...createEventFilter(config.rules).blocks.keys()].filter((block) =>
    lease ? lease.blocks.has(block) : isBlock(block, channel.dialect.version),
  )
  const actionTest = { context, player, blocks, timeoutMs: actionTimeoutMs, log }
  if (lease && lease.revision > 0 && lease.failed.size === 0)
    return checkPlayerActions(actionTest, captureDataPackEvents(context, player))
  if (!lease && botConnection && view && config.settings.observer !== 'datapack')
    return checkPlayerActions(actionTest, await captureWitnessEvents(actionTest, botConnection, view))
  return skipBoth('This check needs a current data pack that passes its self-test.', formatReinstallHint(channel))
}

async function runBotDeliveryChecks(
  { context, botConnection, ledger, runner, log }: CheckOptions & { botConnection: BotConnection },
  deliveryTest: DeliveryTest,
  session: TemporarySession | undefined,
  card: TestItem,
): Promise<void> {
  const probe = new CommandLengthProbe(botConnection)
  const checkScoreDelivery = async (testItem: TestItem): Promise<CheckOutcome> => {
    const method = await createScoreMethod(context, ledger, log)
    if (!method.itemSender.canSend({ item: testItem.item, count: 1 }))
      return createItemTooLongOutcome(botConnection.channel, testItem)
    return checkRoundTrip(deliveryTest, method, testItem)
  }
  await runner.run('receipts', () => checkScoreDelivery(MINIMAL_TEST_ITEM))
  await runner.run('round-trip', async () => {
    if (session) return checkRoundTrip(deliveryTest, createDataPackMethod(deliveryTest, session, log), card)
    // Without the data pack, a card is one long command. Probe first, so that no kick can interrupt the delivery.
    await context.cleanUp()
    if (!(await probe.acceptsLength(botConnection.capabilities.commandLimit)))
      return skipped('A card needs a longer command than the server accepts.', 'See the next check.')
    context.createObjective()
    return checkScoreDelivery(card)
  })
  await context.cleanUp()
  await runner.run('command-length', () => probe.check())
}

async function checkReplies(channel: CommandChannel): Promise<CheckOutcome> {
  await channel.flush()
  return ok('The server answers commands.')
}

async function checkNoControllerRunning(context: ProbeContext): Promise<CheckOutcome> {
  await assertDataPackUnleased(context.channel)
  context.addCleanUp(await claimServer(context.channel))
  return ok('No controller is running.')
}
