import type { Bot } from 'mineflayer'
import type { Log } from '../common/log.ts'
import type { Settings } from '../config/settings.ts'
import { joinServer } from '../connection/bot/join-server.ts'
import { getAccountInUseError, pingServer } from '../connection/bot/ping-server.ts'
import type { ServerConnection } from '../connection/command-channel.ts'
import { connectRcon } from '../connection/rcon/connect-rcon.ts'
import { WorldView } from '../witness/observer/world-view.ts'

/** An open connection. `botContext`, which the witness needs, is set only if it is a bot's. */
export interface ConnectResult {
  connection: ServerConnection
  botContext?: { bot: Bot; view: WorldView; isOwnBot: boolean }
}

/** Opens a connection. When it ends, `abortController` is aborted with the reason; aborting that also closes it. */
export type Connector = (settings: Settings, log: Log, abortController: AbortController) => Promise<ConnectResult>

/** Creates a connector that follows controller.yml. It keeps state, so each controller needs its own. */
export function createConnector(): Connector {
  let hasJoined = false
  return async (settings, log, abortController) => {
    const { server, rcon } = settings
    if (rcon) return { connection: await connectRcon({ server, rcon }, abortController) }
    // On a reconnection, a listed login of this account is this controller's own stale one.
    // Pings can be disabled, and the login reports an unreachable server, so a failed ping is ignored.
    const pingResult = hasJoined ? undefined : await pingServer(server).catch(() => undefined)
    const objectTo = (name: string) => getAccountInUseError(name, pingResult)
    let view: WorldView | undefined
    const onBot = (bot: Bot): void => void (view = new WorldView(bot._client))
    const connection = await joinServer({ ...settings, log, abortController, validateLogin: objectTo, onBot })
    hasJoined = true
    return { connection, botContext: view && { bot: connection.bot, view, isOwnBot: true } }
  }
}
