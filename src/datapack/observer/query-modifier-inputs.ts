import * as z from 'zod'
import type { CommandChannel } from '../../connection/command-channel.ts'
import type { ModifierInputs, Player } from '../../engine/events.ts'
import { STORAGE_ID } from '../../minecraft/world-names.ts'
import { QUERIED_INPUTS_PATH } from '../contents/modifier-inputs.ts'
import { decodeNbt } from '../protocol/messages.ts'

const inputsSchema = z.object({
  looting: z.int().optional(),
  ranks: z.record(z.string(), z.unknown()).transform(Object.keys).optional(),
  biome: z.string().optional(),
})

/** Returns the inputs that the pack would add to an event of the player now. A pack of revision 0 reports none. */
export async function queryModifierInputs(channel: CommandChannel, { uuid }: Player): Promise<ModifierInputs> {
  channel.send(`execute as ${uuid} run ${channel.qualifyCommand('function')} dropwright:inputs/query {key:"${uuid}"}`)
  const [reply] = await channel.read([{ storage: STORAGE_ID, path: `${QUERIED_INPUTS_PATH}."${uuid}"` }])
  return reply ? decodeNbt(inputsSchema, reply) : {}
}
