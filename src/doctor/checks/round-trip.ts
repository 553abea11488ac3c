import type { CommandChannel } from '../../connection/command-channel.ts'
import { formatReinstallHint } from '../../datapack/protocol/lease.ts'
import { RewardService } from '../../rewards/reward-service.ts'
import { failed, ok, BUG_REPORT_HINT, skipped, type CheckOutcome } from '../check-runner.ts'
import type { DeliveryMethod, DeliveryTest } from '../delivery-methods.ts'
import { NO_PLAYER_SELECTOR, type ProbeContext } from '../probe-context.ts'
import { type TestItem, TEST_ITEM_PREDICATE } from '../test-item.ts'
import { compareCard } from './compare-card.ts'

const VERSION_MISMATCH_FIX =
  'If the server runs ViaVersion or is behind a proxy, set server.minecraft in controller.yml to the Minecraft version that it runs. Otherwise, report the problem with this output.'

/** Delivers the item, reads it back, resends the commands as if the reply had been lost, and removes the item. */
export async function checkRoundTrip(
  { context, recipient, ledger, rules }: DeliveryTest,
  method: DeliveryMethod,
  { description, item, card }: TestItem,
): Promise<CheckOutcome> {
  const { channel } = context
  const { uuid, name, selector } = recipient
  const countTestItems = (): Promise<number | undefined> =>
    context.queryResult(`if items entity ${selector} container.* ${TEST_ITEM_PREDICATE}`)
  const clearCommand = `clear ${selector} ${TEST_ITEM_PREDICATE}`
  context.resetNowAndOnCleanUp(clearCommand)

  // The ledger row only supplies a receipt. The item that is delivered is the one in `batch`.
  new RewardService(ledger, rules).grantRewards({ uuid, name }, 'gift', [{ kind: 'item', item: 'paper', count: 1 }])
  const delivery = ledger.deliveries.listOutstanding(uuid, Number.MAX_SAFE_INTEGER).at(-1)!
  method.sentCommands.length = 0
  const batch = { player: { uuid, name }, items: [{ delivery, item, count: 1 }] }
  const blockReason = (await method.itemSender.deliver([batch], () => true)).get(uuid)
  if (blockReason === 'full')
    return skipped(`${name}'s inventory is full.`, `Empty one of its slots, and run the doctor again.`)
  if (blockReason === 'away') {
    const fix = `While the controller runs, teleport ${name} to a world where rewards are allowed. Then try again.`
    return skipped(`${name} is dead, or in a world that the world list excludes.`, fix)
  }
  if (ledger.deliveries.get(delivery.id)?.state !== 'delivered')
    return failed(`The server refused to give ${description} ${method.description}.`, VERSION_MISMATCH_FIX)
  const itemCount = await countTestItems()
  if (itemCount !== 1) {
    const fix = `Exempt ${name} from plugins that clear or change inventories, and see the "give" check.`
    return failed(`The server confirmed ${description}, but ${name} holds ${itemCount ?? 'none'} of it.`, fix)
  }

  const propertyMatches = card ? await compareCard(card, channel, selector) : {}
  const changedProperties = Object.keys(propertyMatches).filter((property) => !propertyMatches[property])
  if (changedProperties.length > 0)
    return failed(`The server changed ${description}: its ${changedProperties.join(', ')}.`, VERSION_MISMATCH_FIX)
  for (const command of method.sentCommands) context.unlimitedChannel.send(command)
  if ((await countTestItems()) !== 1)
    return failed(`A retry gave ${description} a second time.`, `Do not run the controller here. ${BUG_REPORT_HINT}`)
  channel.send(clearCommand)
  if ((await countTestItems()) !== 0) {
    const fix = `Let the bot use /clear. To remove the item, run "clear ${name} ${TEST_ITEM_PREDICATE}" while it is online.`
    return failed(`The server did not remove ${description} after the test.`, fix)
  }
  const details = card ? ` (${Object.keys(propertyMatches).join(', ')})` : ''
  return ok(
    `Delivered ${description} ${method.description}, read it back${details}, retried without a duplicate, and removed it.`,
  )
}

export function createItemTooLongOutcome(channel: CommandChannel, { description }: TestItem): CheckOutcome {
  return failed(
    `Without the data pack, ${description} is too long for this server's commands, and would never be delivered.`,
    `${formatReinstallHint(channel)} Or raise server.command-limit, if the "command-length" check says that you can.`,
  )
}

/** Over RCON there is no bot to deliver to, so this checks only that the server can parse the card. */
export async function checkCardSyntax(context: ProbeContext, { description, item }: TestItem): Promise<CheckOutcome> {
  const { channel } = context
  const giveSubcommand = `run ${channel.qualifyCommand('give')} ${NO_PLAYER_SELECTOR} ${item} 1`
  const fix = 'With the data pack installed, join the server and run "dropwright doctor --player YOU".'
  if (!context.canQuery(giveSubcommand)) return skipped('RCON has no bot to deliver a card to.', fix)
  if ((await context.queryResult(giveSubcommand)) !== undefined)
    return skipped(`The server parses ${description}, but RCON has no bot to deliver it to.`, fix)
  return failed(
    `The server cannot parse ${description} as written for Minecraft ${channel.dialect.version}.`,
    'Set server.minecraft in controller.yml to the Minecraft version that the server runs.',
  )
}
