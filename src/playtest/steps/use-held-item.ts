import { isDeepStrictEqual } from 'node:util'
import type { UsableItem } from '../../engine/rewards.ts'
import { getDialect } from '../../minecraft/dialect.ts'
import { writeEntries } from '../../minecraft/snbt.ts'
import { createUsableData, createUseComponents, USABLE_ITEM_ID } from '../../minecraft/usable-items.ts'
import { equipFixtureTool } from '../client/item-actions.ts'
import { getUsableData, type UsableData } from '../client/stacks.ts'
import type { TestEnvironment } from '../environment/test-environment.ts'
import type { TestPlayer } from '../environment/test-player.ts'

/** The item that each player used last, so that consecutive steps tap the same drop. */
const lastUsedItems = new WeakMap<TestPlayer, UsableData>()

/** Returns the data of the player's next usable item of `kind`, or undefined if they own none. */
export async function findUsableItem(
  environment: TestEnvironment,
  player: TestPlayer,
  kind: UsableItem['kind'],
): Promise<UsableData | undefined> {
  await environment.waitUntilIdle([player])
  const items = player.usableItems.filter((data) => data[kind])
  return items.find((data) => isDeepStrictEqual(data, lastUsedItems.get(player))) ?? items[0]
}

/** Right-clicks once with the item that has `data`. Resolves with whether the player still has it afterwards. */
export async function useHeldItem(
  environment: TestEnvironment,
  player: TestPlayer,
  data: UsableData,
): Promise<boolean> {
  const { bot, client } = player
  const findItem = () => bot.inventory.items().find((item) => isDeepStrictEqual(getUsableData(item), data))
  await restoreClearedItem(environment, player, data)
  await bot.equip(await client.waitUntil('the item to appear in the inventory', findItem), 'hand')
  lastUsedItems.set(player, data)
  bot.activateItem()
  await client.roundTrip()
  // The server notices only a use that spans a tick, and a second one only after a gap.
  await player.waitForTicks(2)
  bot.deactivateItem()
  await environment.waitUntilIdle([player])
  await player.waitForTicks(2)
  await equipFixtureTool(client)
  return findItem() !== undefined
}

/** Gives back an item that a long step cleared. Its serial is all that matters, since its state is in the ledger. */
async function restoreClearedItem(environment: TestEnvironment, player: TestPlayer, data: UsableData): Promise<void> {
  const index = player.clearedUsableItems.indexOf(data)
  if (index < 0) return
  player.clearedUsableItems.splice(index, 1)
  // Without `use_effects`, the command fits in 256 characters.
  const dialect = { ...getDialect(environment.server.minecraftVersion), useEffects: false }
  const kind = data.lucky ? 'lucky' : data.pack ? 'pack' : 'album'
  const components = writeEntries(createUseComponents(createUsableData(kind, data.serial), dialect), '=', dialect)
  await player.giveItem(`${USABLE_ITEM_ID}[${components}]`)
}
