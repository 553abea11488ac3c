import type { Config } from '../../config/load.ts'
import type { Settings } from '../../config/settings.ts'
import type { BotConnection } from '../../connection/bot/attach-to-bot.ts'
import type { CommandChannel } from '../../connection/command-channel.ts'
import { NEWEST_KNOWN_VERSION } from '../../minecraft/dialect.ts'
import { normalizeId } from '../../minecraft/ids.ts'
import { note, ok, skipped, type CheckOutcome, warning } from '../check-runner.ts'
import { NO_PLAYER_SELECTOR, type ProbeContext } from '../probe-context.ts'

/** A name that does not match is not a dimension id, and must not be interpolated into a command. */
const DIMENSION_ID = /^[a-z\d_.-]+:[a-z\d_./-]+$/

export function describeServer(
  { server }: Settings,
  channel: CommandChannel,
  botConnection?: BotConnection,
): CheckOutcome {
  const { version } = channel.dialect
  if (channel.dialect.isUnverified) {
    return warning(
      `Minecraft ${version}, at ${server.host}, is unverified: Dropwright uses the syntax of ${NEWEST_KNOWN_VERSION}.`,
      'Run the doctor with --player, and check that "kills", "breaks" and "round-trip" are ok.',
    )
  }
  if (!botConnection) {
    const serverType = channel.qualifyCommand('') ? 'Paper or another Bukkit server' : 'vanilla commands'
    return ok(`Minecraft ${version} (${serverType}), at ${server.host}.`)
  }
  const { bot, capabilities } = botConnection
  const protocolNote = bot.version === version ? '' : ` The bot uses the protocol of ${bot.version}.`
  return ok(`Minecraft ${version} (${capabilities.brand}), at ${server.host}:${server.port}.${protocolNote}`)
}

/** A version 3 UUID is derived from the name by an offline-mode server. Mojang does not issue one. */
export function checkOnlineMode({ account }: Settings, { bot }: BotConnection): CheckOutcome {
  const { uuid, username } = bot._client
  if (account.auth === 'microsoft' && uuid[14] !== '3')
    return ok('The server is in online mode, so it authenticates accounts.')
  return warning(
    `The server is in offline mode: anyone who can reach it can log in as ${username}, an operator.`,
    `Set online-mode=true in server.properties and account.auth to microsoft, or use RCON and run "deop ${username}". Otherwise, keep the port behind a firewall.`,
  )
}

export async function checkTradingCards(context: ProbeContext, botConnection?: BotConnection): Promise<CheckOutcome> {
  const command = 'tradingcards:cards'
  // The command tree may omit namespaced commands, and RCON has no command tree, so also try to run the command.
  const isRunning =
    botConnection?.capabilities.commands.has(command) ||
    (await context.queryResult(`run ${command} version`)) !== undefined
  if (!isRunning) return ok('The TradingCards plugin is not running.')
  return warning(
    'The TradingCards plugin is still running, so one kill can drop a card from both the plugin and Dropwright.',
    'Remove its jar from the plugins directory and restart the server. The cards that it gave stay valid.',
  )
}

export function getGameRuleNames({ dialect }: CommandChannel): { log: string; feedback: string } {
  return dialect.snakeCaseGameRules
    ? { log: 'log_admin_commands', feedback: 'send_command_feedback' }
    : { log: 'logAdminCommands', feedback: 'sendCommandFeedback' }
}

export function describeLogSettings(channel: CommandChannel): CheckOutcome {
  const { log, feedback } = getGameRuleNames(channel)
  const isBukkit = channel.qualifyCommand('') !== ''
  const isBot = channel.pushes !== undefined
  const botChatSetting = isBukkit ? 'deny them minecraft.admin.command_feedback' : `"gamerule ${feedback} false"`
  return note(
    "The controller's commands can show in the console and in operators' chat.",
    [
      `To silence the console: "gamerule ${log} false"`,
      isBukkit && isBot ? ', and commands.log: false in spigot.yml' : '',
      `. To silence chat: ${isBot ? botChatSetting : 'broadcast-rcon-to-ops=false in server.properties'}.`,
    ].join(''),
  )
}

export async function checkWorlds(context: ProbeContext, { rules, settings }: Config): Promise<CheckOutcome> {
  const names = new Set([...(rules.cards?.worlds.names ?? []), ...[settings.witness.place?.dimension ?? []].flat()])
  const dimensionExists = async (name: string): Promise<boolean> =>
    DIMENSION_ID.test(name) && (await context.queryResult(`in ${name} unless entity ${NO_PLAYER_SELECTOR}`)) === 1
  const existenceByIndex = await Promise.all([...names].map(dimensionExists))
  const unknownNames = [...names].filter((_, index) => !existenceByIndex[index])
  if (unknownNames.length === 0)
    return ok(names.size > 0 ? 'Every world in the config exists.' : 'The config names no worlds.')
  return warning(
    `These worlds match no dimension of the server: ${unknownNames.map(normalizeId).join(', ')}.`,
    `Correct them in trading-cards/lists/world-blacklist.yml or witness.place, and check that server.level-name ("${settings.server.levelName}") is level-name in server.properties.`,
  )
}

/** Crash recovery cannot be tested on a live server, so this check only describes the manual test. */
export function describeCrashTest(): CheckOutcome {
  return skipped(
    'Crash recovery can only be tested by crashing the server.',
    `On a test server, run "save-all" and then "dropwright give YOU item diamond". When the diamond arrives, stop the server with kill -9, restart it and rejoin. The diamond should be gone, and "dropwright ledger" should list it as uncertain.`,
  )
}
