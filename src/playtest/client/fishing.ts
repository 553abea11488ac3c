import type { Vec3 } from 'vec3'
import type { Client } from './client.ts'
import type { Entity } from './combat.ts'

const FISH_ITEMS = new Set(['cod', 'salmon', 'pufferfish', 'tropical_fish'])

/** Casts the held rod at `target`, and reels it in after `waitForBite`. Resolves with whether a fish came out. */
export async function castRod(client: Client, target: Vec3, waitForBite: () => Promise<void>): Promise<boolean> {
  const { bot } = client
  let hasCaughtFish = false
  const onDrop = (entity: Entity): void => void (hasCaughtFish ||= FISH_ITEMS.has(entity.getDroppedItem()?.name ?? ''))
  await bot.lookAt(target, true)
  await client.withPhysics(() => bot.waitForTicks(1))
  bot.activateItem()
  await client.roundTrip()
  await waitForBite()
  bot.on('itemDrop', onDrop)
  try {
    bot.activateItem()
    await client.roundTrip()
  } finally {
    bot.off('itemDrop', onDrop)
  }
  return hasCaughtFish
}
