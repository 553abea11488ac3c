import type { CommandChannel } from '../connection/command-channel.ts'
import type { Player } from '../engine/events.ts'
import { formatLivingPlayerSelector } from '../minecraft/selectors.ts'

/** The current state of a living player. */
export interface Recipient {
  dimension: string
  /** The empty slots among the 36 that `/give` fills, in the order in which it fills them. */
  freeSlots: number[]
}

const SLOTS = Array.from({ length: 36 }, (_, slot) => slot)

/** Reads the state of `players` from the server, keyed by UUID. Dead and offline players are omitted. */
export async function findRecipients(
  channel: CommandChannel,
  players: readonly Player[],
): Promise<Map<string, Recipient>> {
  const replies = await channel.read(
    players.flatMap(({ name }) => [
      { entity: formatLivingPlayerSelector(name), path: 'Dimension' },
      { entity: formatLivingPlayerSelector(name), path: 'Inventory[].Slot' },
    ]),
  )
  const recipients = new Map<string, Recipient>()
  for (const [index, { uuid }] of players.entries()) {
    const dimension = replies[2 * index]?.replaceAll('"', '')
    if (!dimension) continue
    const occupied = new Set(replies[2 * index + 1]?.match(/-?\d+/g)?.map(Number))
    recipients.set(uuid, { dimension, freeSlots: SLOTS.filter((slot) => !occupied.has(slot)) })
  }
  return recipients
}
