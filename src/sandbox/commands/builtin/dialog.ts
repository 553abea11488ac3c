import { openDialogs } from '../../gameplay/dialogs.ts'
import { fromPlain, toPlain, toWire } from '../../nbt/convert.ts'
import { readTag } from '../../nbt/snbt.ts'
import { asCommandError, createUnsupportedError } from '../../syntax/command-error.ts'
import { decode } from '../../syntax/schemas.ts'
import { type Dialog, getDialogSchema } from '../../text/dialog-schema.ts'
import type { Player } from '../../world/player.ts'
import { players } from '../arguments/entity.ts'
import type { CommandSource } from '../command-source.ts'
import { formatTargets } from '../feedback.ts'
import { type Argument, command } from '../tree/grammar.ts'

/** Parses an inline dialog. As in vanilla, its score, selector and NBT components are not resolved. */
const inlineDialog: Argument<Dialog> = (reader) => {
  const tag = readTag(reader)
  if (typeof tag === 'string') throw createUnsupportedError('showing a dialog by id')
  try {
    return decode(getDialogSchema(reader.version), toPlain(tag))
  } catch (error) {
    throw reader.createError('argument.resource_or_id.failed_to_parse', asCommandError(error).text)
  }
}

function setDialog(source: CommandSource, targets: Player[], dialog: Dialog | undefined): number {
  for (const player of targets) {
    if (dialog) {
      openDialogs.set(player, dialog)
      player.connection?.write('show_dialog', { dialog: { data: toWire(fromPlain(dialog)) } })
    } else {
      openDialogs.delete(player)
      player.connection?.write('clear_dialog', {})
    }
  }
  source.output?.broadcast(formatTargets(`commands.dialog.${dialog ? 'show' : 'clear'}`, targets))
  return targets.length
}

/** From 1.21.6. */
export const dialogCommands = [
  command(['dialog show', players, inlineDialog], (source, targets, dialog) =>
    setDialog(source, targets(source), dialog),
  ),
  command(['dialog clear', players], (source, targets) => setDialog(source, targets(source), undefined)),
]
