import type { UsableItemBackend } from '../../delivery/backend.ts'
import type { Player } from '../../engine/events.ts'
import { formatPlayerSelector } from '../../minecraft/selectors.ts'
import { writeSnbt } from '../../minecraft/snbt.ts'
import { uuidToInts } from '../../minecraft/usable-items.ts'
import type { DataPackObserver } from '../observer/data-pack-observer.ts'
import type { Action, DataPackClient } from '../protocol/data-pack-client.ts'

/** Neither change needs a watermark: each is idempotent, and the item's next right-click repeats one that was lost. */
export function createUsableItemBackend(client: DataPackClient, observer: DataPackObserver): UsableItemBackend {
  const { strings, channel } = client
  async function sendRequest(action: Action, { name }: Player, serial: string, ...operands: number[]): Promise<void> {
    await client.request(action, [[strings.intern(formatPlayerSelector(name)), ...uuidToInts(serial), ...operands]])
  }
  return {
    isSupported: () => client.lease.usableItems,
    watchUses(listener) {
      observer.on('use', listener)
      return () => observer.off('use', listener)
    },
    async updateItem(player, serial, components) {
      const snbt = writeSnbt(components, channel.dialect)
      if (strings.canUpload(snbt)) await sendRequest('update_item', player, serial, strings.intern(snbt))
    },
    removeItem: (player, serial) => sendRequest('remove_item', player, serial),
  }
}
