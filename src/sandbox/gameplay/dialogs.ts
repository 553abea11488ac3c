import { toPlainText } from '../syntax/text.ts'
import type { Dialog } from '../text/dialog-schema.ts'
import type { Player } from '../world/player.ts'

/** The dialog that each player's client shows. A client with a socket does not report that it has closed one. */
export const openDialogs = new WeakMap<Player, Dialog>()

/** Clicks the first button of the player's open dialog whose label contains `label`. Throws if there is none. */
export function clickDialogButton(player: Player, label: string): void {
  const { world } = player
  const dialog = openDialogs.get(player)
  if (!dialog) throw new Error(`${player.name} has no open dialog`)
  const button = [dialog.action, dialog.yes, dialog.no, ...(dialog.actions ?? []), dialog.exit_action].find(
    (candidate) => candidate && toPlainText(candidate.label, world.version).includes(label),
  )
  if (!button) throw new Error(`The dialog of ${player.name} has no button "${label}"`)
  // The screen that `wait_for_response` shows has no buttons of the dialog either.
  if (dialog.after_action !== 'none') openDialogs.delete(player)
  if (button.action) world.scripting.runAsPlayer(player, button.action.command.replace(/^\//, ''))
}
