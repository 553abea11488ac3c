import type { EventEmitter } from 'node:events'
import { chmodSync, mkdirSync } from 'node:fs'
import type { Client } from 'minecraft-protocol'
import { type Bot, createBot } from 'mineflayer'
import type { Log } from '../../common/log.ts'
import { ConnectionError, createUnreachableError } from '../connection-error.ts'
import { answerServerRequests } from './answer-server-requests.ts'
import { type BotConnection, attachToBot } from './attach-to-bot.ts'
import { createPacketHandlerError, createSignInError } from './errors.ts'
import { LoginCommand, type LoginSettings } from './login-command.ts'
import { negotiateVersion, resolveConfiguredVersion } from './negotiate-version.ts'
import type { ServerAddress } from './ping-server.ts'
import { skipUnusedPackets } from './skip-unused-packets.ts'

export interface JoinOptions {
  server: ServerAddress & {
    protocol?: string
    minecraft?: string
    commandLimit?: number
    commandsPerSecond?: number
  }
  account: { username: string; auth: 'offline' | 'microsoft'; cacheFolder: string; login?: LoginSettings }
  log: Log
  /** Aborting it disconnects at any stage. When the connection ends, it is aborted with the cause. */
  abortController: AbortController
  /** Returns an error to cancel the login as `name`, which for a Microsoft account is known only after the sign-in. */
  validateLogin?: (name: string) => ConnectionError | undefined
  /** Called before the first packet arrives. */
  onBot?: (bot: Bot) => void
}

const LOGIN_TIMEOUT_MS = 30_000

/** Logs in with a minimal bot, which handles only the packets that Dropwright or the protocol requires. */
export async function joinServer(options: JoinOptions): Promise<BotConnection> {
  const { server, account, log, abortController, validateLogin, onBot } = options
  const login = account.login && new LoginCommand(account.login)
  const { protocolVersion, minecraftVersion } = server.protocol
    ? resolveConfiguredVersion(server.protocol)
    : await negotiateVersion(server)
  abortController.signal.throwIfAborted()
  if (account.auth === 'microsoft') {
    mkdirSync(account.cacheFolder, { recursive: true })
    chmodSync(account.cacheFolder, 0o700)
  }

  const bot = createBot({
    host: server.host,
    port: server.port,
    version: protocolVersion,
    username: account.username,
    auth: account.auth,
    profilesFolder: account.cacheFolder,
    onMsaCode: (code) => log.warn(`To sign in, open ${code.verification_uri} and enter the code ${code.user_code}.`),
    // The server then sends no player chat, so none has to be acknowledged.
    chat: 'commandsOnly',
    loadInternalPlugins: false,
    plugins: { game: true, health: true, settings: true },
    hideErrors: true,
  })
  const client = bot._client
  skipUnusedPackets(client)
  disableChatHistory(client)
  abortOnListenerException(client, abortController)
  answerServerRequests(client)
  acknowledgeWorldUpdates(client)

  let loginTimer: NodeJS.Timeout | undefined
  // Runs before the library's listener, so nothing has been sent to the server yet.
  client.prependOnceListener('connect', () => {
    const loginError = validateLogin?.(client.username)
    if (loginError) return abortController.abort(loginError)
    const message = `The server did not finish the login within ${LOGIN_TIMEOUT_MS / 1000} s. Check its console, and any login plugin.`
    const timeoutError = new ConnectionError('login-timeout', message)
    loginTimer = setTimeout(() => abortController.abort(timeoutError), LOGIN_TIMEOUT_MS)
  })
  client.on('error', (error) => {
    if (loginTimer) return
    // The socket opens only after the Microsoft sign-in, so an error without a socket is a sign-in failure.
    if (client.socket) abortController.abort(createUnreachableError(error, `${server.host}:${server.port}`))
    else abortController.abort(createSignInError(error, account.cacheFolder))
  })
  abortController.signal.addEventListener('abort', () => destroySocket(client))

  try {
    onBot?.(bot)
    return await attachToBot(bot, {
      minecraftVersion: server.minecraft ?? minecraftVersion,
      commandLimit: server.commandLimit,
      commandsPerSecond: server.commandsPerSecond,
      login,
      abortController,
    })
  } catch (error) {
    abortController.abort(error)
    throw error
  } finally {
    clearTimeout(loginTimer)
  }
}

/** minecraft-protocol retains the last 1,024 messages for chat reports. With data pack replies, that is megabytes. */
function disableChatHistory(client: Client & { _lastChatHistory?: { capacity: number } }): void {
  client.once('system_chat', () => {
    if (client._lastChatHistory) client._lastChatHistory.capacity = 0
  })
}

/** Sends the acknowledgements of mineflayer's physics and blocks plugins, without loading those plugins. */
function acknowledgeWorldUpdates(client: Client): void {
  client.on('position', ({ teleportId }: { teleportId: number }) => client.write('teleport_confirm', { teleportId }))
  // The server tracks entities only in chunks that it has sent, and sends no more chunks until a batch is acknowledged.
  client.on('chunk_batch_finished', () => client.write('chunk_batch_received', { chunksPerTick: 64 }))
}

/** The library's decompressor discards an exception from a packet listener, so the login would only time out. */
function abortOnListenerException(client: EventEmitter, abortController: AbortController): void {
  const emit = client.emit.bind(client)
  client.emit = (eventName, ...parameters: unknown[]) => {
    try {
      return emit(eventName, ...parameters)
    } catch (error) {
      abortController.abort(createPacketHandlerError(String(eventName), error))
      return true
    }
  }
}

function destroySocket(client: Client): void {
  // `client.end` would wait 30 s for a stalled server. Nothing is lost: recovery resends unconfirmed deliveries.
  if (client.socket) client.socket.destroy()
  else client.once('connect', () => void client.socket.destroy())
}
