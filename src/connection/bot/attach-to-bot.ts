import type { Client } from 'minecraft-protocol'
import type { Bot } from 'mineflayer'
import { decodePlainText } from '../../minecraft/decode-plain-text.ts'
import { isNpc } from '../../minecraft/ids.ts'
import type { ServerConnection } from '../command-channel.ts'
import { createConnectionLostError } from '../connection-error.ts'
import { OnlinePlayers } from '../online-players.ts'
import { BotChannel } from './bot-channel.ts'
import {
  createCommandsBlockedError,
  createKickError,
  createServerTransferError,
  createNotOperatorError,
} from './errors.ts'
import type { LoginCommand } from './login-command.ts'
import { ScoreSubscriptions } from './score-subscriptions.ts'
import { type ServerCapabilities, detectCapabilities } from './server-capabilities.ts'
import { verifyCommandOrder } from './verify-command-order.ts'

export interface BotConnection extends ServerConnection {
  readonly bot: Bot
  readonly capabilities: ServerCapabilities
}

export interface AttachOptions {
  /** The server's Minecraft version. Defaults to the version of the bot's protocol. */
  minecraftVersion?: string
  commandLimit?: number
  commandsPerSecond?: number
  /** Sent first. Operator status is required only after it, since a login plugin may revoke it until then. */
  login?: LoginCommand
  /** Aborting it closes the channel. When the connection ends, it is aborted with the cause. */
  abortController: AbortController
}

/** Entity statuses 24 to 28 tell a player its permission level, 0 to 4. Commands such as `give` need 2. */
const PERMISSION_STATUS = { none: 24, sufficient: 26, highest: 28 }

interface CommandTree {
  rootIndex: number
  nodes: { children: number[]; extraNodeData?: { name?: string } }[]
}

/**
 * Creates a command channel on `bot`, which must not have logged in yet. Resolves once the bot is an operator and the
 * server is verified to run its commands in order.
 */
export async function attachToBot(
  bot: Bot,
  { minecraftVersion, commandLimit, commandsPerSecond, login, abortController }: AttachOptions,
): Promise<BotConnection> {
  const client = bot._client
  const { signal } = abortController
  const onlinePlayers = trackPlayers(client)
  const scores = new ScoreSubscriptions(client)
  abortOnDisconnect(client, abortController, login)

  let isOperator = false
  let isLoginPending = login !== undefined
  const requireOperator = (): void => {
    if (!isOperator && !isLoginPending) abortController.abort(createNotOperatorError(client.username))
  }
  const firstStatus = Promise.withResolvers<void>()
  watchOperatorStatus(client, (status) => {
    isOperator = status
    requireOperator()
    firstStatus.resolve()
  })

  // The server sends the tree again when a login plugin restores the bot's permissions.
  const commands = new Set<string>()
  const addCommands = ({ nodes, rootIndex }: CommandTree): void => {
    for (const index of nodes[rootIndex]?.children ?? []) commands.add(nodes[index]?.extraNodeData?.name ?? '')
  }
  client.on('declare_commands', addCommands)
  const getCapabilities = (): ServerCapabilities => {
    const brand = bot.game.serverBrand ?? 'unknown'
    return detectCapabilities(
      { minecraftVersion: minecraftVersion ?? bot.version, brand, commands },
      commandLimit,
      commandsPerSecond,
    )
  }

  await new Promise((resolve, reject) => {
    signal.addEventListener('abort', () => reject(signal.reason))
    // A paused server loads a new data pack in its next tick, which is also when it sends `update_health`.
    const packets = ['declare_commands', 'update_health'].map((name) => waitForPacket(client, name))
    void Promise.all([firstStatus.promise, ...packets]).then(resolve)
  })
  login?.sendTo(client)
  await verifyCommandOrder(client, {
    getCapabilities,
    isOperator: () => isOperator,
    followsLoginCommand: login !== undefined,
    createNoReplyError: () => createCommandsBlockedError(client.username, login),
    signal,
  })
  client.off('declare_commands', addCommands)
  isLoginPending = false
  requireOperator()
  signal.throwIfAborted()

  const capabilities = getCapabilities()
  const channel = new BotChannel(client, capabilities, scores, abortController)
  return { bot, capabilities, channel, onlinePlayers, close: () => abortController.abort(createConnectionLostError()) }
}

function abortOnDisconnect(client: Client, abortController: AbortController, login: LoginCommand | undefined): void {
  const onKick = ({ reason }: { reason: Parameters<typeof decodePlainText>[0] }): void =>
    abortController.abort(createKickError(decodePlainText(reason), client.username, login))
  // Runs before the library's listener, which reports a rejected version as a generic error.
  client.prependListener('disconnect', onKick)
  client.on('kick_disconnect', onKick)
  // Receipts and statistics are stored on one server. On another, every delivery would appear to be missing.
  for (const name of ['start_configuration', 'transfer'])
    client.prependListener(name, () => abortController.abort(createServerTransferError(client.username)))
  client.on('error', (error) => abortController.abort(createConnectionLostError(error)))
  client.on('end', () => abortController.abort(createConnectionLostError()))
}

function trackPlayers(client: Client): OnlinePlayers {
  const onlinePlayers = new OnlinePlayers()
  client.on('player_info', ({ data }: { data: { uuid: string; player?: { name: string } }[] }) => {
    for (const { uuid, player } of data)
      if (player && uuid !== client.uuid && !isNpc(uuid)) onlinePlayers.add({ uuid, name: player.name })
  })
  client.on('player_remove', ({ players }: { players: string[] }) => {
    for (const uuid of players) onlinePlayers.remove(uuid)
  })
  return onlinePlayers
}

function waitForPacket(client: Client, name: string): Promise<void> {
  return new Promise((resolve) => client.once(name, () => resolve()))
}

function watchOperatorStatus(client: Client, listener: (isOperator: boolean) => void): void {
  let botEntityId: number | undefined
  client.on('login', ({ entityId }: { entityId: number }) => void (botEntityId = entityId))
  client.on('entity_status', ({ entityId, entityStatus }: { entityId: number; entityStatus: number }) => {
    const { none, sufficient, highest } = PERMISSION_STATUS
    if (entityId === botEntityId && entityStatus >= none && entityStatus <= highest)
      listener(entityStatus >= sufficient)
  })
}
