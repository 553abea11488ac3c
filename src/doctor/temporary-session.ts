import type { CommandChannel } from '../connection/command-channel.ts'
import { ConnectionError } from '../connection/connection-error.ts'
import {
  BOT_OBJECTIVE,
  HANDSHAKE_NBT,
  SCRATCH_NBT,
  SERVER_NBT,
  SESSION_NBT,
  VAR_OBJECTIVE,
  WAITING_OBJECTIVE,
} from '../datapack/names.ts'
import { DataPackClient } from '../datapack/protocol/data-pack-client.ts'
import { describeDataPack } from '../datapack/protocol/lease.ts'
import { formatPlayerSelector } from '../minecraft/selectors.ts'
import { withCommandLog } from './channel-wrappers.ts'
import { DOCTOR_STORAGE, type ProbeContext } from './probe-context.ts'

/** No real ledger has this id, so no real watermark is read or changed. */
export const DOCTOR_LEDGER_ID = 'doctor'

const IS_DOCTOR_SESSION = `data ${SERVER_NBT}{ledger:"${DOCTOR_LEDGER_ID}"}`
/** The storage paths and score holders that acquiring the lease and delivering an item overwrite. */
const SESSION_STORAGE_PATHS = Object.entries({
  scratch: SCRATCH_NBT,
  hello: HANDSHAKE_NBT,
  session: SESSION_NBT,
  server: SERVER_NBT,
})
const SESSION_VARIABLES = ['#bot', '#clock', '#marked', '#mark', '#given', '#listed', '#whitelist']

export interface TemporarySession {
  client: DataPackClient
  /** The commands that `client` has sent since it acquired the lease. */
  sentCommands: string[]
}

/** Throws if a controller holds the data pack's lease. */
export async function assertDataPackUnleased(channel: CommandChannel): Promise<void> {
  const [lease] = await channel.read([{ holder: '#lease', objective: VAR_OBJECTIVE }])
  // The `#lease` score remains after the data pack is deleted, so ask the data pack too.
  if (!(Number(lease) > 0 && (await describeDataPack(channel))?.leased)) return
  const message = `A controller is using this server's data pack. Stop it first. If it was killed, run /reload.`
  throw new ConnectionError('second-controller', message)
}

/**
 * Opens a data pack session as a controller does, but does not read or acknowledge the event queue or change the event
 * filter. Clean-up restores the state that the session overwrote. Returns undefined if the server has no data pack.
 */
export async function openTemporarySession(
  context: ProbeContext,
  recipientName?: string,
): Promise<TemporarySession | undefined> {
  const { channel } = context
  // An empty server may be paused, in which case a newly installed data pack has not run its load function.
  const loadCommand = `${channel.qualifyCommand('function')} dropwright:load`
  if (!channel.pushes) channel.send(`execute unless entity @a unless data ${SERVER_NBT}.world run ${loadCommand}`)
  const [isInstalled] = await channel.read([{ holder: '#installed', objective: VAR_OBJECTIVE }])
  if (!isInstalled) return undefined
  await backUpScores(context, recipientName)
  backUpStorage(context)
  const sentCommands: string[] = []
  const clientPromise = DataPackClient.open(withCommandLog(channel, sentCommands), {
    id: DOCTOR_LEDGER_ID,
    instanceId: DOCTOR_LEDGER_ID,
  })
  // Expire the lease at once: while it is held, the data pack removes natural drops. Requests work without it.
  const scoreboard = channel.qualifyCommand('scoreboard')
  channel.send(`execute if ${IS_DOCTOR_SESSION} run ${scoreboard} players set #lease ${VAR_OBJECTIVE} 0`)
  sentCommands.length = 0
  const client = await clientPromise
  return client && { client, sentCommands }
}

async function backUpScores(context: ProbeContext, recipientName?: string): Promise<void> {
  const scores = [
    ...SESSION_VARIABLES.map((holder) => ({ holder, objective: VAR_OBJECTIVE })),
    ...(recipientName
      ? [BOT_OBJECTIVE, WAITING_OBJECTIVE].map((objective) => ({
          holder: formatPlayerSelector(recipientName),
          objective,
        }))
      : []),
  ]
  const values = await context.channel.read(scores)
  const scoreboard = context.channel.qualifyCommand('scoreboard')
  context.addCleanUp(
    ...scores.map(({ holder, objective }, index) => {
      const subcommand = values[index] ? `set ${holder} ${objective} ${values[index]}` : `reset ${holder} ${objective}`
      return `execute if score #lease ${VAR_OBJECTIVE} matches 0 run ${scoreboard} players ${subcommand}`
    }),
  )
}

/** If an interrupted run left its session in place, its backup is kept, because that holds the original state. */
function backUpStorage(context: ProbeContext): void {
  const { channel } = context
  const dataCommand = channel.qualifyCommand('data')
  const backup = `storage ${DOCTOR_STORAGE} kept`
  // If a controller has acquired the lease in the meantime, its state is not overwritten.
  const ifUnleased = `execute if score #lease ${VAR_OBJECTIVE} matches 0 run ${dataCommand}`
  context.addCleanUp(
    ...SESSION_STORAGE_PATHS.flatMap(([name, path]) => [
      `${ifUnleased} remove ${path}`,
      `${ifUnleased} modify ${path} set from ${backup}.${name}`,
    ]),
    `data remove ${backup}`,
  )
  for (const [name, path] of SESSION_STORAGE_PATHS)
    channel.send(`execute unless ${IS_DOCTOR_SESSION} run ${dataCommand} modify ${backup}.${name} set from ${path}`)
}
