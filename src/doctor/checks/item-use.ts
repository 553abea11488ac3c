import { setTimeout as delay } from 'node:timers/promises'
import type { Log } from '../../common/log.ts'
import { LAST_USE_OBJECTIVE, VAR_OBJECTIVE } from '../../datapack/names.ts'
import type { DataPackClient } from '../../datapack/protocol/data-pack-client.ts'
import { formatReinstallHint } from '../../datapack/protocol/lease.ts'
import { disableItalic } from '../../minecraft/item-text.ts'
import { writeEntries, writeSnbt } from '../../minecraft/snbt.ts'
import {
  createUsableData,
  createUseComponents,
  REMOVED_COMPONENT,
  USABLE_ITEM_ID,
  USABLE_ITEM_KEY,
  uuidToInts,
} from '../../minecraft/usable-items.ts'
import { BUG_REPORT_HINT, type CheckOutcome, failed, ok, skipped } from '../check-runner.ts'
import { captureQueueEntries } from '../event-capture.ts'
import type { ProbeContext } from '../probe-context.ts'
import type { Recipient } from '../test-item.ts'

const POLL_INTERVAL_MS = 200
/** No ledger issues this serial, because it is not a version 4 UUID. */
const TEST_SERIAL = '00000001-0000-0002-0000-000300000004'
const UPDATED_NAME = 'Clicked'

interface ItemUseTest {
  context: ProbeContext
  client: DataPackClient
  player: Recipient | undefined
  timeoutMs: number
  log: Log
}

/** Gives `player` a test item, waits for their right-click, and renames the item in their hand as a tap does. */
export async function checkItemUse({ context, client, player, timeoutMs, log }: ItemUseTest): Promise<CheckOutcome> {
  const { channel } = context
  if (!client.lease.usableItems)
    return skipped('Without a current data pack, drops and packs stay in the menu.', formatReinstallHint(channel))
  if (!player || timeoutMs === 0)
    return skipped('This check needs a player.', 'Join the server and run "dropwright doctor --player YOU".')

  const { selector, name } = player
  const serial = uuidToInts(TEST_SERIAL)
  const data = createUsableData('lucky', serial)
  // Without `use_effects`, the command fits in 256 characters.
  const dialect = { ...channel.dialect, useEffects: false }
  context.resetNowAndOnCleanUp(
    `clear ${selector} *[custom_data~${writeSnbt({ [USABLE_ITEM_KEY]: data }, dialect)}]`,
    `scoreboard players reset ${selector} ${LAST_USE_OBJECTIVE}`,
    `scoreboard players reset #gap ${VAR_OBJECTIVE}`,
  )
  const capture = captureQueueEntries(context, player)
  const components = writeEntries(createUseComponents(data, dialect), '=', dialect)
  channel.send(`give ${selector} ${USABLE_ITEM_ID}[!${REMOVED_COMPONENT},${components}]`)
  const task = `right-click with the new music disc in the main hand within ${Math.round(timeoutMs / 1000)} s`
  log.warn(`Waiting for ${name} to ${task}.`)
  channel.send(`tellraw ${selector} ${JSON.stringify(`Dropwright item test: ${task}, and keep it there.`)}`)

  let wasReported = false
  for (const deadline = performance.now() + timeoutMs; !wasReported && performance.now() < deadline;) {
    await delay(POLL_INTERVAL_MS)
    wasReported = (await capture.poll()).some((entry) => entry?.kind === 'use' && entry.serial === TEST_SERIAL)
  }
  await capture.stop()
  if (!wasReported)
    return failed(
      `The data pack reported no right-click by ${name}.`,
      `Run the doctor again with a free slot, and follow its prompt in chat. If that fails too, set "items-in-hand: false". ${BUG_REPORT_HINT}`,
    )

  const { strings } = client
  const update = writeSnbt({ custom_name: disableItalic(UPDATED_NAME, dialect) }, dialect)
  await client.request('update_item', [[strings.intern(selector), ...serial, strings.intern(update)]])
  const [heldName] = await channel.read([{ entity: selector, path: 'SelectedItem.components."minecraft:custom_name"' }])
  return heldName?.includes(UPDATED_NAME)
    ? ok(`The data pack saw ${name} right-click, and renamed the item in hand.`)
    : failed(
        `The data pack saw ${name} right-click, but the item in the main hand was not renamed.`,
        `Try again, and keep the item in the main hand. If that fails too: ${BUG_REPORT_HINT}`,
      )
}
