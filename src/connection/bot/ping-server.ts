import minecraftProtocol, { type NewPingResult } from 'minecraft-protocol'
import { NEWEST_PROTOCOL_VERSION } from '../../minecraft/versions.ts'
import { ConnectionError, createUnreachableError } from '../connection-error.ts'

export interface ServerAddress {
  host: string
  port: number
}

/** A server's entry in the server list. */
export interface PingResult {
  version: NewPingResult['version']
  /** The names of the online players that the entry lists, in lower case. */
  playerNames: Set<string>
  /** Whether every online player is listed (12 at most). An anonymous entry counts, since a bot is never anonymous. */
  isPlayerListComplete: boolean
}

const PING_TIMEOUT_MS = 5000
/** Excludes the lines of advertising that plugins put in the player list. */
const PLAYER_NAME = /^(?:[!-~]{1,16}|Anonymous Player)$/

export async function pingServer({ host, port }: ServerAddress, timeoutMs = PING_TIMEOUT_MS): Promise<PingResult> {
  const { version, players } = (await minecraftProtocol
    .ping({ host, port, version: NEWEST_PROTOCOL_VERSION, closeTimeout: timeoutMs })
    .catch((error: Error) => {
      throw createUnreachableError(error, `${host}:${port}`)
    })) as Pick<NewPingResult, 'version'> & Partial<NewPingResult>
  const sample = (players?.sample ?? []).filter(({ name }) => PLAYER_NAME.test(name))
  return {
    version,
    playerNames: new Set(sample.map(({ name }) => name.toLowerCase())),
    isPlayerListComplete: players !== undefined && sample.length >= players.online,
  }
}

/** Returns an error if `pingResult` lists `name`: a server accepts the newer of two logins, and kicks the older. */
export function getAccountInUseError(name: string, pingResult: PingResult | undefined): ConnectionError | undefined {
  if (!pingResult?.playerNames.has(name.toLowerCase())) return undefined
  const fix = 'Stop the other controller or client. The server list can take five seconds to show that it has left.'
  return new ConnectionError('account-in-use', `${name} is already online, and a second login would kick it. ${fix}`)
}
