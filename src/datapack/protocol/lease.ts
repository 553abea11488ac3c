import { randomInt } from 'node:crypto'
import { DropwrightError } from '../../common/error.ts'
import type { CommandChannel } from '../../connection/command-channel.ts'
import { ConnectionError } from '../../connection/connection-error.ts'
import { writeSnbt } from '../../minecraft/snbt.ts'
import { STORAGE_ID, getWatermarkPrefix } from '../../minecraft/world-names.ts'
import { PROTOCOL_VERSION, TAKEN_DROP_PATHS, FILTER_NBT } from '../names.ts'
import { decodeNbt, handshakeHeaderSchema, type Handshake, handshakeSchema } from './messages.ts'

/** The handshake that the pack returns when it grants the lease. */
export interface Lease extends Omit<Handshake, 'granted'>, NonNullable<Handshake['granted']> {
  /** Whether this is the first lease ever granted in this world. */
  isNewWorld: boolean
}

/** `id` names the watermarks. `instanceId` owns the lease, so that a copy of the ledger cannot take it over. */
export interface LedgerIdentity {
  id: string
  instanceId: string
}

/** Returns a random positive integer that fits in a score. */
export function createRandomId(): number {
  return randomInt(1, 2 ** 31)
}

export function formatReinstallHint({ dialect }: CommandChannel): string {
  return `Run "dropwright datapack --minecraft ${dialect.version} --out dropwright.zip", put the zip in the world's datapacks directory in place of any older one, and run /reload (on Paper, /minecraft:reload).`
}

/** Returns undefined if there is no data pack. The world and the server run get `fallbackId` if they have no id yet. */
export async function acquireLease(
  channel: CommandChannel,
  sessionId: number,
  ledger: LedgerIdentity,
  fallbackId = createRandomId(),
): Promise<Lease | undefined> {
  const prefix = getWatermarkPrefix(ledger.id)
  const marks = { prefix, length: prefix.length }
  const terms = {
    s: sessionId,
    ledger: ledger.instanceId,
    fresh: fallbackId,
    prefix: channel.pushes?.prefix ?? '',
    marks,
  }
  channel.send(`function dropwright:claim ${writeSnbt({ terms }, channel.dialect)}`)
  const handshake = await readHandshake(channel, sessionId)
  if (!handshake) return undefined
  const { granted, ...manifest } = handshake
  if (!granted) throw createSecondControllerError()
  return { ...manifest, ...granted, isNewWorld: granted.world === fallbackId }
}

/** Reads the pack's handshake without acquiring the lease. Returns undefined if there is no data pack. */
export function describeDataPack(channel: CommandChannel): Promise<Handshake | undefined> {
  const sessionId = createRandomId()
  channel.send(`function dropwright:describe {s:${sessionId}}`)
  return readHandshake(channel, sessionId)
}

/** For a controller that uses the witness: stops the pack from recording events, which would be rewarded twice. */
export async function disableRecording(channel: CommandChannel): Promise<void> {
  if ((await describeDataPack(channel))?.leased) throw createSecondControllerError()
  // The filter stays in storage after a pack is deleted, and a reinstalled pack would apply it at once.
  channel.send(`data remove ${FILTER_NBT}`)
}

/** Whether the queue holds natural drops that the pack removed. The queue persists after the pack is deleted. */
export async function hasQueuedTakenDrops(channel: CommandChannel): Promise<boolean> {
  return (await channel.read(TAKEN_DROP_PATHS.map((path) => ({ storage: STORAGE_ID, path })))).some(Boolean)
}

async function readHandshake(channel: CommandChannel, sessionId: number): Promise<Handshake | undefined> {
  const [snbt] = await channel.read([{ storage: STORAGE_ID, path: 'hello' }])
  if (!snbt) return undefined
  // Storage persists after a pack is deleted, so only a reply to this `sessionId` shows that a pack is running.
  const header = decodeNbt(handshakeHeaderSchema, snbt)
  if (header.session !== sessionId) return undefined
  if (header.protocol === PROTOCOL_VERSION) return decodeNbt(handshakeSchema, snbt)
  const message = `The server's data pack is from another release of Dropwright. ${formatReinstallHint(channel)}`
  throw new DropwrightError('stale-pack', message)
}

function createSecondControllerError(): ConnectionError {
  return new ConnectionError(
    'second-controller',
    "Another controller is using this server's data pack. Stop it first. If it has just been killed, wait 30 seconds with a player online.",
  )
}
