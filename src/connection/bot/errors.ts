import { ConnectionError, summarizeError } from '../connection-error.ts'
import type { LoginCommand } from './login-command.ts'

interface KickRule {
  code: string
  /** Matches vanilla's translation key, and the English text that Paper sends instead. */
  pattern: RegExp
  formatMessage: (botName: string) => string
}

const LOGIN_PLUGIN_HINT = 'If the server has a login plugin such as AuthMe, set account.login in controller.yml.'

const KICK_RULES: KickRule[] = [
  {
    code: 'duplicate-login',
    pattern: /duplicate_login|another location/i,
    formatMessage: (botName) =>
      `${botName} logged in from elsewhere. Stop the other client or controller, then start again.`,
  },
  {
    // A proxy keeps the old login and rejects the new one, even if the old connection has stalled.
    code: 'still-connected',
    pattern: /name_taken|already connected/i,
    formatMessage: (botName) =>
      `${botName} is still logged in from an earlier connection. If this error repeats, stop the other client or controller.`,
  },
  {
    code: 'not-whitelisted',
    pattern: /not_whitelisted|not white-?listed/i,
    formatMessage: (botName) =>
      `${botName} is not whitelisted. Run "whitelist add ${botName}" in the server's console. An offline vanilla server can miss a name that has never joined: in that case run "whitelist off", let the bot join once, then run "op ${botName}" and "whitelist on".`,
  },
  {
    code: 'server-full',
    pattern: /server_full|server is full/i,
    formatMessage: (botName) =>
      `The server is full. Raise max-players, or set bypassesPlayerLimit for ${botName} in ops.json.`,
  },
  {
    code: 'idle',
    pattern: /disconnect\.idling|idle for too long/i,
    formatMessage: (botName) =>
      `${botName} was kicked as idle. Exempt it in the AFK plugin, or raise player-idle-timeout.`,
  },
  {
    code: 'banned',
    pattern: /disconnect\.(ip_)?banned|banned from/i,
    formatMessage: (botName) => `${botName} is banned. Run "pardon ${botName}" in the server's console.`,
  },
  {
    code: 'sign-in',
    pattern: /unverified_username|verify username|invalid session|online.mode/i,
    formatMessage: () => 'The server did not accept the account. In online mode, set account.auth to microsoft.',
  },
  {
    code: 'unsupported-version',
    pattern: /disconnect\.(outdated|incompatible)|outdated (client|server)/i,
    formatMessage: () =>
      'The server uses a different protocol version. Correct or remove server.protocol in controller.yml.',
  },
  {
    code: 'login-plugin',
    pattern: /login timeout exceeded/i,
    formatMessage: (botName) =>
      `A login plugin kicked ${botName} because it did not log in. Register the account, and check account.login in controller.yml.`,
  },
  {
    code: 'packet-rate',
    pattern: /exceeded_packet_rate|exceeding packet rate|too many packets/i,
    formatMessage: (botName) =>
      `A packet limiter kicked ${botName}. Set server.commands-per-second in controller.yml below the limit: 150 suits ViaVersion's defaults.`,
  },
  {
    code: 'server-stopped',
    pattern: /server_shutdown|server closed|restarting/i,
    formatMessage: () => 'The server stopped.',
  },
]

export function createKickError(reason: string, botName: string, login?: LoginCommand): ConnectionError {
  if (login && /(wrong|incorrect) password/i.test(reason)) {
    const message = `The login plugin refused the password of ${botName}. Correct the environment variable ${login.passwordVariable}.`
    return new ConnectionError('wrong-login-password', message)
  }
  const rule = KICK_RULES.find(({ pattern }) => pattern.test(reason))
  if (rule) return new ConnectionError(rule.code, rule.formatMessage(botName))
  const redactedReason = login?.redactPassword(reason) ?? reason
  return new ConnectionError('kicked', `${botName} was kicked: ${redactedReason.replaceAll(/\s+/g, ' ')}`)
}

export function createNotOperatorError(botName: string): ConnectionError {
  const fix = `Run "op ${botName}" in the server's console, even if you ran it before the bot first joined.`
  return new ConnectionError('not-operator', `${botName} is not an operator. ${fix} ${LOGIN_PLUGIN_HINT}`)
}

export function createCommandsBlockedError(botName: string, login: LoginCommand | undefined): ConnectionError {
  const message = login
    ? `${botName} cannot run commands after the login command. Check that the account is registered and is an operator, and check account.login.command and the password in ${login.passwordVariable}.`
    : `The server does not answer all commands of ${botName}. Check that no plugin blocks them, and that no proxy limits their rate (command-rate-limit in velocity.toml). ${LOGIN_PLUGIN_HINT}`
  return new ConnectionError('commands-blocked', message)
}

export function createCommandOrderError(): ConnectionError {
  const fix = 'Behind Velocity, set command-rate-limit = 0 in velocity.toml, or use RCON to the backend server.'
  const problem = 'The server runs commands out of order, so deliveries cannot be confirmed.'
  return new ConnectionError('command-order', `${problem} ${fix}`)
}

export function createPacketHandlerError(eventName: string, cause: unknown): ConnectionError {
  const problem = `The bot failed to handle "${eventName}" (${String(cause).split('\n', 1).join('')}).`
  const fix = 'Report it, with the output of "dropwright run --verbose".'
  return new ConnectionError('packet-handler', `${problem} ${fix}`, { cause })
}

export function createServerTransferError(botName: string): ConnectionError {
  const fix = 'Set server.host to an address that connects directly to the server on which rewards are delivered.'
  return new ConnectionError('moved', `${botName} was sent to another server. ${fix}`)
}

export function createSignInError(cause: Error, cacheDirectory: string): ConnectionError {
  const fix = `If it has expired, delete ${cacheDirectory} and sign in again with the code that is then shown.`
  return new ConnectionError('sign-in', `Microsoft sign-in failed (${summarizeError(cause)}). ${fix}`, { cause })
}
