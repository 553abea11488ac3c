import { addAbortListener } from 'node:events'
import { existsSync } from 'node:fs'
import { setTimeout as delay } from 'node:timers/promises'
import type { Bot } from 'mineflayer'
import { DropwrightError } from '../common/error.ts'
import type { Log } from '../common/log.ts'
import type { Config } from '../config/load.ts'
import type { BotConnection } from '../connection/bot/attach-to-bot.ts'
import { joinServer } from '../connection/bot/join-server.ts'
import { getAccountInUseError, pingServer } from '../connection/bot/ping-server.ts'
import { ConnectionError } from '../connection/connection-error.ts'
import type { OnlinePlayers } from '../connection/online-players.ts'
import { connectRcon } from '../connection/rcon/connect-rcon.ts'
import { Ledger } from '../ledger/ledger.ts'
import { lockLedger } from '../ledger/lock.ts'
import { formatPlayerSelector } from '../minecraft/selectors.ts'
import { WorldView } from '../witness/observer/world-view.ts'
import { CheckRunner, ChecksAbortedError, convertErrorToOutcome, failed, type CheckResult, ok } from './check-runner.ts'
import { checkOnlineMode, describeServer } from './checks/server.ts'
import { ProbeContext } from './probe-context.ts'
import { runChecks } from './run-checks.ts'
import type { Recipient } from './test-item.ts'

export interface DoctorOptions {
  config: Config
  /** Overrides the ledger path in controller.yml. The ledger is locked to keep a controller out, but never opened. */
  ledger?: string
  /** Logs in even if the server list cannot show that the bot's account is offline. */
  controllerStopped?: boolean
  /** An online player, who is asked to kill a mob and to break a block, and receives the test items. */
  player?: string
  /** How long to wait for the kill and the break of `player`. It is added to `timeLimitMs`. */
  actionTimeoutMs?: number
  /** Shows the code of a Microsoft sign-in, and what `player` is asked to do. */
  log: Log
  /** Aborting it cleans up the server and ends the run. */
  signal?: AbortSignal
  /** The timeout of the whole run, excluding a Microsoft sign-in. */
  timeLimitMs?: number
}

/** Including start-up and clean-up, a run without `player` takes under 15 seconds. */
const DEFAULT_TIMEOUT_MS = 10_000
const DEFAULT_ACTION_TIMEOUT_MS = 120_000
const CLEAN_UP_TIMEOUT_MS = 2000

/** The check id under which an error that is thrown outside any check is reported. The default is `connection`. */
const CHECK_BY_ERROR_CODE: Record<string, string> = {
  'ledger-in-use': 'controller',
  'unwritable-ledger': 'controller',
  'second-controller': 'controller',
  'account-in-use': 'controller',
  'not-operator': 'operator',
  'unsupported-version': 'version',
  'unsupported-server': 'version',
  'unknown-version': 'version',
  'player-offline': 'round-trip',
}

/** Checks a server with the controller's own code, and then undoes every change that the checks made. */
export async function runDoctor(options: DoctorOptions): Promise<CheckResult[]> {
  const { config, log, signal, timeLimitMs = DEFAULT_TIMEOUT_MS } = options
  const actionTimeoutMs = options.player === undefined ? 0 : (options.actionTimeoutMs ?? DEFAULT_ACTION_TIMEOUT_MS)
  const { settings } = config
  const { server, rcon, account } = settings
  const runner = new CheckRunner()
  const abortController = new AbortController()
  using ledger = Ledger.open(':memory:')
  using disposables = new DisposableStack()
  let context: ProbeContext | undefined
  let timer: NodeJS.Timeout | undefined

  async function disconnect(message: string): Promise<void> {
    const reason = new ConnectionError('stopped', message)
    await Promise.race([context?.close(reason), delay(CLEAN_UP_TIMEOUT_MS, undefined, { ref: false })]).catch(() => {})
    abortController.abort(reason)
  }
  const startTimer = (): void => {
    const message =
      "The server did not answer in time. Check that it is not overloaded, and that no plugin delays the bot's login or blocks its commands."
    timer ??= disposables.use(setTimeout(() => void disconnect(message), timeLimitMs + actionTimeoutMs))
  }
  if (signal)
    disposables.use(addAbortListener(signal, () => void disconnect('The doctor was interrupted. Run it again.')))
  // A Microsoft sign-in may wait for the operator to enter a code.
  if (rcon || account.auth === 'offline') startTimer()

  try {
    const ledgerFile = options.ledger ?? settings.ledger
    if (existsSync(ledgerFile)) disposables.defer(lockLedger(ledgerFile))
    let botConnection: BotConnection | undefined
    let view: WorldView | undefined
    const onBot = ({ _client: client }: Bot): void => {
      client.once('connect', startTimer)
      if (options.player !== undefined) view = new WorldView(client)
    }
    const { channel, onlinePlayers } = rcon
      ? await connectRcon({ server, rcon }, abortController)
      : (botConnection = await joinServer({
          ...settings,
          log,
          abortController,
          validateLogin: await createLoginValidator(options),
          onBot,
        }))
    const client = botConnection?.bot._client
    runner.results.push(
      { check: 'version', ...describeServer(settings, channel, botConnection) },
      { check: 'operator', ...ok(client ? `${client.username} is an operator.` : 'RCON accepts the password.') },
      ...(botConnection ? [{ check: 'online-mode', ...checkOnlineMode(settings, botConnection) }] : []),
    )
    // The server sends the player list after the bot's login and before its first reply.
    if (options.player !== undefined) await channel.flush()
    const player = findPlayer(onlinePlayers, options.player)
    const recipient = player ?? (client && { uuid: client.uuid, name: client.username, selector: '@s' })
    context = new ProbeContext(channel)
    await runChecks({ config, context, botConnection, view, player, recipient, actionTimeoutMs, ledger, runner, log })
  } catch (error) {
    const code = error instanceof DropwrightError ? error.code : ''
    if (!(error instanceof ChecksAbortedError))
      runner.results.push({ check: CHECK_BY_ERROR_CODE[code] ?? 'connection', ...convertErrorToOutcome(error) })
  }
  await disconnect('The doctor has finished.')
  if (context?.isClean === false) {
    const problem = `The connection ended before the doctor's scores and test item were removed.`
    runner.results.push({ check: 'tidy', ...failed(problem, 'Run the doctor again, which removes them.') })
  }
  return runner.results
}

/** Rejects the login if the bot's account may be online, because a second login would kick a running controller. */
async function createLoginValidator({ config, controllerStopped }: DoctorOptions) {
  const { server } = config.settings
  const pingResult = await pingServer(server).catch((error: unknown) => {
    // If `server.protocol` is set, the server does not have to answer pings.
    if (controllerStopped && server.protocol) return undefined
    throw error
  })
  return (name: string): ConnectionError | undefined => {
    const accountInUseError = getAccountInUseError(name, pingResult)
    if (accountInUseError || pingResult?.isPlayerListComplete || controllerStopped) return accountInUseError
    const message = `The server list does not show every online player, so a controller may be running as ${name}. Run "list" in the server's console. If ${name} is not in its output, add --controller-stopped.`
    return new ConnectionError('second-controller', message)
  }
}

function findPlayer({ players }: OnlinePlayers, requestedName: string | undefined): Recipient | undefined {
  if (requestedName === undefined) return undefined
  const player = players.find(({ name }) => name.toLowerCase() === requestedName.toLowerCase())
  if (player) return { ...player, selector: formatPlayerSelector(player.name) }
  throw new DropwrightError('player-offline', `${requestedName} is not online. Join the server, or omit --player.`)
}
