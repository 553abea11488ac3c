import { randomUUID } from 'node:crypto'
import { DropwrightError } from '../../common/error.ts'
import { createTextComponent } from '../../connection/bot/value-reader.ts'
import type { ServerValue } from '../../connection/command-channel.ts'
import { PLAYTEST_LEDGERS_PATH, VAR_OBJECTIVE } from '../../datapack/names.ts'
import { CONTROLLER_TAG, STORAGE_ID } from '../../minecraft/world-names.ts'
import type { CommandRunner } from './command-runner.ts'

/** The ledger that last held the data pack's lease. Its instance id, `servedId`, is '' if there was none. */
export interface ServedLedger {
  servedId: string
  isPlaytestLedger: boolean
}

/**
 * Throws if the server has a controller, or if its data pack last served a ledger that is neither `instanceId` nor an
 * earlier playtest's. It only reads.
 */
export async function assertTestServer(commandRunner: CommandRunner, instanceId: string): Promise<ServedLedger> {
  const [botUuid, leaseTicks, servedLedger] = await Promise.all([
    readValue(commandRunner, { entity: `@a[tag=${CONTROLLER_TAG},limit=1]`, path: 'UUID' }),
    readValue(commandRunner, { holder: '#lease', objective: VAR_OBJECTIVE }),
    readServedLedger(commandRunner),
  ])
  if (botUuid || Number(leaseTicks) > 0) {
    const message =
      'A controller is running on this server, so the playtest did not start: both would pay for the same kills. Use a test server that has no controller.'
    throw new DropwrightError('live-server', message)
  }
  const { servedId, isPlaytestLedger } = servedLedger
  if (servedId && servedId !== instanceId && !isPlaytestLedger) {
    const message = `This server's data pack queues kills for another ledger, so the playtest did not start: it would consume them. Use a test server. If this is one, such as a copy of your world, discard the queue with "/function dropwright:uninstall", and reload.`
    throw new DropwrightError('live-server', message)
  }
  return servedLedger
}

/**
 * Stores on the server that `instanceId` is a playtest's, so that later playtests accept its data pack. The pack's current
 * ledger keeps its status, because the playtest may end before it acquires the lease.
 */
export async function registerPlaytestLedger(
  commandRunner: CommandRunner,
  instanceId: string,
  { servedId, isPlaytestLedger }: ServedLedger,
): Promise<void> {
  if (servedId === instanceId) return
  const entries = [instanceId, ...(isPlaytestLedger ? [servedId] : [])].map((id) => `"${id}":1b`)
  // `data modify` fails if it changes nothing, so the value includes a nonce.
  const value = `{${entries.join(',')},nonce:"${randomUUID()}"}`
  await commandRunner.run(`data modify storage ${STORAGE_ID} ${PLAYTEST_LEDGERS_PATH} set value ${value}`)
}

async function readServedLedger(commandRunner: CommandRunner): Promise<ServedLedger> {
  const servedId = await readValue(commandRunner, { storage: STORAGE_ID, path: 'server.ledger' })
  const path = `${PLAYTEST_LEDGERS_PATH}."${servedId}"`
  const registration = servedId && (await readValue(commandRunner, { storage: STORAGE_ID, path }))
  return { servedId, isPlaytestLedger: registration !== '' }
}

/** Returns the text that the server prints for `value`, without quotes, or '' if it is absent. */
async function readValue(commandRunner: CommandRunner, value: ServerValue): Promise<string> {
  const prefix = randomUUID()
  const lines = await commandRunner.run(`tellraw @s ${JSON.stringify([prefix, createTextComponent(value)])}`)
  const reply = lines.find((line) => line.startsWith(prefix))
  if (reply === undefined)
    throw new DropwrightError('reply-lost', 'The server did not answer /tellraw. Disable plugins that filter chat.')
  return reply.slice(prefix.length).replaceAll('"', '')
}
