import { setTimeout as delay } from 'node:timers/promises'
import type { Log } from '../../common/log.ts'
import { PENDING_DIALOG_PATH } from '../../datapack/names.ts'
import type { MenuBackend } from '../../delivery/backend.ts'
import type { Rules } from '../../engine/rules.ts'
import type { DialogElement } from '../../minecraft/dialog.ts'
import { createItemData } from '../../minecraft/items.ts'
import { STORAGE_ID } from '../../minecraft/world-names.ts'
import { BUG_REPORT_HINT, type CheckOutcome, failed, ok, skipped, warning } from '../check-runner.ts'
import { DOCTOR_OBJECTIVE, type ProbeContext } from '../probe-context.ts'
import type { Recipient } from '../test-item.ts'

const POLL_INTERVAL_MS = 100
const TITLE = 'Dropwright test'

interface DialogTest {
  context: ProbeContext
  menu: MenuBackend
  player: Recipient
  rules: Rules
  timeoutMs: number
  log: Log
}

/** Shows `player` a dialog with a card, as the menu does, and waits up to `timeoutMs` for a click on its button. */
export async function checkDialog({ context, menu, player, rules, timeoutMs, log }: DialogTest): Promise<CheckOutcome> {
  const { channel } = context
  const objective = context.createObjective(`${DOCTOR_OBJECTIVE}.dialog`, 'trigger')
  channel.send(`scoreboard players enable ${player.selector} ${objective}`)
  const card = rules.cards?.cards[0]
  const item = card && createItemData({ ...card, kind: 'card', shiny: false, count: 1 }, rules, channel.dialect)
  const elements: DialogElement[] = [
    ...(item ? [{ item }] : []),
    { line: 'This tests the menu.' },
    ...(timeoutMs > 0 ? [{ label: 'Confirm', command: `trigger ${objective}` }] : []),
  ]
  const wasSent = menu.showDialog(player, { title: TITLE, elements })
  // The pack removes the pending dialog only after the server has decoded and shown it.
  const [pendingType] = await channel.read([{ storage: STORAGE_ID, path: `${PENDING_DIALOG_PATH}.dialog.type` }])
  if (!wasSent || pendingType)
    return failed(
      'The server did not accept a dialog, so the menu would fall back to chat.',
      `Check that server.minecraft in controller.yml is the version that the server runs. If it is: ${BUG_REPORT_HINT}`,
    )
  if (timeoutMs === 0) return skipped('The server accepted a dialog, but no click was tested.', 'Leave out --wait 0.')

  const seconds = Math.round(timeoutMs / 1000)
  log.warn(`Waiting for ${player.name} to click Confirm in the dialog within ${seconds} s.`)
  const deadline = performance.now() + timeoutMs
  while (performance.now() < deadline) {
    await delay(POLL_INTERVAL_MS)
    const [score] = await channel.read([{ holder: player.selector, objective }])
    if (!Number(score)) continue
    menu.showDialog(player, { title: TITLE, elements: [{ line: 'The menu works. The next step is in chat.' }] })
    return ok(`Showed ${player.name} a dialog, and received the click on its button.`)
  }
  return warning(
    `The server accepted a dialog, but ${player.name} did not click its button within ${seconds} s.`,
    'Run the doctor again, and click Confirm. If the click has no effect, let players use /trigger.',
  )
}
