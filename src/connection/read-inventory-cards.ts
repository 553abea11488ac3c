import { NbtTag } from 'deepslate/nbt'
import type { Player } from '../engine/events.ts'
import { CARD_MARKERS, type CardItems, parseCardItems } from '../minecraft/card-item-data.ts'
import { formatPlayerSelector } from '../minecraft/selectors.ts'
import { writeSnbt } from '../minecraft/snbt.ts'
import { STORAGE_ID } from '../minecraft/world-names.ts'
import type { CommandChannel } from './command-channel.ts'

const SNAPSHOT_PATH = 'scratch.card_stacks'
const CUSTOM_DATA = 'minecraft:custom_data'

/**
 * Reads the cards in the inventory and off hand of `player`, including shiny ones, with one element for each distinct
 * item data. It needs no data pack. The result is empty if the player is offline.
 */
export async function readInventoryCards(channel: CommandChannel, { name }: Player): Promise<CardItems[]> {
  // The snapshot keeps both reads aligned, and excludes other items, whose data can exceed the size of a packet.
  const modifySnapshot = `data modify storage ${STORAGE_ID} ${SNAPSHOT_PATH}`
  channel.send(`${modifySnapshot} set value []`)
  for (const marker of CARD_MARKERS) {
    const filter = writeSnbt({ components: { [CUSTOM_DATA]: marker } }, channel.dialect)
    for (const path of [
      `Inventory[${filter}]`,
      ...(channel.dialect.equipmentNbt ? [`equipment.offhand${filter}`] : []),
    ])
      channel.send(`${modifySnapshot} append from entity ${formatPlayerSelector(name)} ${path}`)
  }
  const replies = await channel.read(
    ['count', `components."${CUSTOM_DATA}"`].map((path) => ({
      storage: STORAGE_ID,
      path: `${SNAPSHOT_PATH}[].${path}`,
    })),
  )
  const [counts = [], customData = []] = replies.map(
    (reply) => NbtTag.fromString(`[${reply}]`).toSimplifiedJson() as unknown[],
  )

  const stacks = customData.flatMap((data, index) => parseCardItems(data, Number(counts[index])) ?? [])
  const merged = new Map<string, CardItems>()
  for (const stack of stacks) {
    const key = JSON.stringify([stack.pattern, stack.card.shiny])
    merged.getOrInsert(key, { ...stack, card: { ...stack.card, count: 0 } }).card.count += stack.card.count
  }
  return [...merged.values()]
}
