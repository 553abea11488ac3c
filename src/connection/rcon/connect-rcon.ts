import { lookup } from 'node:dns/promises'
import { setTimeout as delay } from 'node:timers/promises'
import { DropwrightError } from '../../common/error.ts'
import { getDialect } from '../../minecraft/dialect.ts'
import { pingServer, type ServerAddress } from '../bot/ping-server.ts'
import type { ServerConnection } from '../command-channel.ts'
import { createConnectionLostError, createUnreachableError } from '../connection-error.ts'
import { chooseAddress } from './private-address.ts'
import { RconChannel } from './rcon-channel.ts'
import { RconSocket } from './rcon-socket.ts'

export interface RconSettings {
  /** `port` is the game port, which is pinged for the Minecraft version unless `minecraft` is set. */
  server: ServerAddress & { minecraft?: string }
  rcon: { port: number; passwordVariable: string; allowPublicAddress: boolean }
}

const PING_TIMEOUT_MS = 10_000
/** Over one tick. A server loads data packs in its first tick; a lease acquired earlier would hide the restart. */
const FIRST_TICK_DELAY_MS = 60

/** Aborting `abortController` disconnects. When the connection ends, it is aborted with the cause. */
export async function connectRcon(
  { server, rcon }: RconSettings,
  abortController = new AbortController(),
): Promise<ServerConnection> {
  const password = process.env[rcon.passwordVariable]
  if (!password) {
    const message = `There is no RCON password. Put the server's rcon.password in the environment variable ${rcon.passwordVariable}.`
    throw new DropwrightError('no-rcon-password', message)
  }
  const addresses = await lookup(server.host, { all: true }).catch((error: Error) => {
    throw createUnreachableError(error, server.host)
  })
  // Connect to the address that was checked, without resolving the host name again.
  const address = chooseAddress(server.host, addresses, rcon.allowPublicAddress)
  const dialect = getDialect(server.minecraft ?? (await detectMinecraftVersion({ host: address, port: server.port })))

  const socket = new RconSocket(address, rcon.port, abortController)
  if (!(await socket.logIn(password))) {
    const message = `RCON refused the password in ${rcon.passwordVariable}. It must be rcon.password in server.properties.`
    abortController.abort(new DropwrightError('wrong-rcon-password', message))
    throw abortController.signal.reason
  }
  const channel = await RconChannel.open(socket, dialect, abortController.signal)
  await delay(FIRST_TICK_DELAY_MS)
  return {
    channel,
    onlinePlayers: channel.onlinePlayers,
    close: () => abortController.abort(createConnectionLostError()),
  }
}

/** Reads the version's name from a ping, which works even if the server's protocol is too new for a bot. */
async function detectMinecraftVersion(address: ServerAddress): Promise<string> {
  const { name } = (await pingServer(address, PING_TIMEOUT_MS)).version
  const minecraftVersion = /^(?:[a-z]+ )?([\d.]+)$/i.exec(name)?.[1]
  if (minecraftVersion) return minecraftVersion
  const message = `The server reports its version as "${name}". Set server.minecraft in controller.yml to its Minecraft version.`
  throw new DropwrightError('unknown-version', message)
}
