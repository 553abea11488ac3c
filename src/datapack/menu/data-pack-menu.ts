import type { MenuBackend } from '../../delivery/backend.ts'
import type { Player } from '../../engine/events.ts'
import { getDialect } from '../../minecraft/dialect.ts'
import type { Dialog } from '../../minecraft/dialog.ts'
import { formatPlayerSelector } from '../../minecraft/selectors.ts'
import { writeSnbt } from '../../minecraft/snbt.ts'
import { createTextTag, type Text } from '../../minecraft/text.ts'
import type { DataPackClient } from '../protocol/data-pack-client.ts'
import { createDialogTemplates } from './dialog-templates.ts'

/** Matches the numbers that a macro prints unchanged when they are passed as an int. */
const CANONICAL_INT = /^(0|[1-9]\d{0,8})$/

/** Shows dialogs through the data pack, and stores the reply that the pack gives while the controller is offline. */
export class DataPackMenu implements MenuBackend {
  readonly #client: DataPackClient
  #offlineMessage: string | undefined

  constructor(client: DataPackClient) {
    this.#client = client
  }

  /** A reload can replace the pack, so this is evaluated for each page. Revision 0 has no menu functions. */
  get supportsDialogs(): boolean {
    const { channel, lease } = this.#client
    return channel.dialect.dialogs && lease.revision > 0 && getDialect(lease.minecraft).dialogs
  }

  showDialog({ name }: Player, dialog: Dialog): boolean {
    const { strings, channel } = this.#client
    const operands: (number | string)[] = [strings.intern(formatPlayerSelector(name))]
    for (const template of createDialogTemplates(dialog, channel.dialect)) {
      const templateIndex = strings.internTemplate(template)
      if (templateIndex === undefined) return false
      operands.push(
        templateIndex,
        ...template.values.map((value) => (CANONICAL_INT.test(value) ? Number(value) : value)),
      )
    }
    this.#client.showDialog(operands)
    return true
  }

  setOfflineMessage(text: Text): void {
    const { strings, channel, lease } = this.#client
    const snbt = writeSnbt(createTextTag(text, channel.dialect), channel.dialect)
    if (lease.revision === 0 || snbt === this.#offlineMessage || !strings.canUpload(snbt)) return
    this.#offlineMessage = snbt
    this.#client.setOfflineMessage(snbt)
  }
}
