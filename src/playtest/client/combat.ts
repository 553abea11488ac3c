import type { Bot } from 'mineflayer'
import type { Client } from './client.ts'

export type Entity = Bot['entity']

/** The number of ticks that a bow takes to reach full power. */
const FULL_DRAW_TICKS = 20

function aimAt({ bot }: Client, target: Entity): Promise<void> {
  return bot.lookAt(target.position.offset(0, target.height / 2, 0), true)
}

/** Attacks `target` once, and waits until the server has handled the attack. */
export async function attack(client: Client, target: Entity): Promise<void> {
  await aimAt(client, target)
  client.bot.attack(target)
  await client.roundTrip()
}

/** Fully draws the held bow, and shoots an arrow at `target`. */
export async function shoot(client: Client, target: Entity): Promise<void> {
  await aimAt(client, target)
  client.bot.activateItem()
  await client.withPhysics(() => client.bot.waitForTicks(FULL_DRAW_TICKS))
  client.bot.deactivateItem()
  await client.roundTrip()
}

/** Runs `action`, and waits until the client has received the death of every entity in `victims`. */
export async function waitForDeaths(
  client: Client,
  victims: readonly Entity[],
  action: () => Promise<unknown>,
): Promise<void> {
  const livingIds = new Set(victims.map(({ id }) => id))
  const onDeath = ({ id }: Entity) => void livingIds.delete(id)
  client.bot.on('entityDead', onDeath)
  try {
    await action()
    await client.waitUntil(`the ${victims[0]?.name} to die`, () => livingIds.size === 0)
  } finally {
    client.bot.off('entityDead', onDeath)
  }
}
