import { resolve } from 'node:path'
import { compareVersions, getVersionError } from '../minecraft/dialect.ts'
import { getDimensionId } from '../minecraft/ids.ts'
import { NEWEST_PROTOCOL_VERSION } from '../minecraft/versions.ts'
import { ConfigDirectory } from './config-directory.ts'
import { hasErrors, createConfigError } from './diagnostics.ts'
import { listSchema, optionalObjectSchema, objectSchema } from './schema/collections.ts'
import { numberSchema, integerSchema } from './schema/numbers.ts'
import { booleanSchema, enumSchema, nameSchema, patternSchema, rejectValue, type TextSchema } from './schema/scalars.ts'
import type { Settings } from './settings.ts'
import type { YamlCursor } from './yaml/yaml-cursor.ts'

export const CONTROLLER_FILE = 'controller.yml'
export const RCON_PASSWORD_VARIABLE = 'DROPWRIGHT_RCON_PASSWORD'
const LOGIN_PASSWORD_VARIABLE = 'DROPWRIGHT_LOGIN_PASSWORD'
const PASSWORD_PLACEHOLDER = '<password>'

const portSchema = integerSchema(1, 65_535)
const hostSchema = patternSchema(
  /^([^\s:/]+|[\da-f]*:[\da-f]*:[\da-f:.]*)$/i,
  'Write only a host name or an IP address, and put the port under "port".',
)
const pathSchema = patternSchema(
  /^[^~]/,
  '"~" is not expanded. Write an absolute path, or one relative to the config directory.',
)
/** Unlike `patternSchema`, it does not quote the value, which may be the password itself. */
const variableNameSchema = nameSchema.transform((name, context) =>
  /^[a-z_]\w*$/i.test(name)
    ? name
    : rejectValue(context, 'bad-value', 'Name the environment variable that holds the password.'),
)
const coordinateSchema = numberSchema(-30_000_000, 30_000_000)

function versionSchema(getError: (version: string) => string | undefined): TextSchema {
  return patternSchema(/^\d+\.\d+(\.\d+)?$/, 'Write a Minecraft version like 1.21.4 or 26.1.').transform(
    (input, context) => {
      const message = getError(input)
      return message ? rejectValue(context, 'unsupported-version', message) : input
    },
  )
}

function getProtocolVersionError(version: string): string | undefined {
  // Since 26.1, a third number marks a hotfix, which keeps the protocol.
  return compareVersions(version.split('.', 2).join('.'), NEWEST_PROTOCOL_VERSION) > 0
    ? `The bot supports protocols up to ${NEWEST_PROTOCOL_VERSION}. For a newer server, set its version under "minecraft", and use RCON with the data pack, or ViaBackwards.`
    : getVersionError(version)
}

export const controllerSchema = objectSchema({
  server: optionalObjectSchema({
    host: hostSchema.default('localhost'),
    port: portSchema.default(25_565),
    protocol: versionSchema(getProtocolVersionError)
      .optional()
      .describe('The Minecraft version whose protocol the bot uses. By default, it is read from the server.'),
    minecraft: versionSchema(getVersionError)
      .optional()
      .describe("The server's Minecraft version, if that differs from the protocol, as behind ViaVersion."),
    'command-limit': integerSchema(256, 32_767)
      .optional()
      .describe('The maximum command length that the server accepts.'),
    'commands-per-second': integerSchema(20, 10_000)
      .optional()
      .describe("The bot's command rate, for a server with a stricter packet limiter than the default."),
    'level-name': nameSchema.default('world').describe('The value of level-name in server.properties.'),
  }),
  account: optionalObjectSchema({
    username: nameSchema.default('Dropwright'),
    auth: enumSchema(['offline', 'microsoft']).default('offline'),
    'cache-folder': pathSchema.default('.dropwright/sign-in'),
    login: objectSchema({
      command: nameSchema.default(`login ${PASSWORD_PLACEHOLDER}`),
      'password-variable': variableNameSchema.default(LOGIN_PASSWORD_VARIABLE),
    })
      .optional()
      .describe('The command for a login plugin such as AuthMe, sent after each join.'),
  }),
  rcon: objectSchema({
    port: portSchema.default(25_575),
    'password-variable': variableNameSchema.default(RCON_PASSWORD_VARIABLE),
    'allow-public-address': booleanSchema
      .default(false)
      .describe('Whether to allow RCON, which is not encrypted, to a public address.'),
  }).optional(),
  observer: enumSchema(['auto', 'witness', 'datapack']).default('auto'),
  witness: optionalObjectSchema({
    place: objectSchema({
      dimension: nameSchema.default('overworld'),
      x: coordinateSchema,
      y: coordinateSchema,
      z: coordinateSchema,
    }).optional(),
    follow: nameSchema.optional(),
  }),
  'after-crash': enumSchema(['ask', 'redeliver'])
    .default('ask')
    .describe(
      'Whether the cards and prizes that a server crash took wait for your decision, or are delivered again unasked.',
    ),
  'items-in-hand': booleanSchema
    .default(false)
    .describe('Whether lucky drops and booster packs arrive as items, which needs the data pack.'),
  ledger: pathSchema
    .default('.dropwright/ledger.db')
    .describe('The path of the ledger, relative to the config directory.'),
  backups: objectSchema({
    directory: pathSchema
      .default('.dropwright/backups')
      .describe('The directory of the backups, relative to the config directory.'),
    'interval-hours': integerSchema(1, 168).default(24).describe('The time between two backups.'),
    keep: integerSchema(1, 10_000).default(7).describe('The number of backups to keep. Older ones are deleted.'),
  })
    .optional()
    .describe('Scheduled backups of the ledger.'),
  web: objectSchema({
    host: hostSchema.default('127.0.0.1'),
    port: portSchema,
    'allowed-hosts': listSchema(hostSchema)
      .default([])
      .describe('The other names or addresses under which a browser reaches the console.'),
    'secret-file': pathSchema
      .default('.dropwright/web-secret')
      .describe('The file that holds the sign-in secret. It is created if it does not exist.'),
  })
    .optional()
    .describe('The web console, which `dropwright run` serves.'),
  health: objectSchema({ host: hostSchema.default('127.0.0.1'), port: portSchema }).optional(),
})

/** Reads only controller.yml, so that an error in another file does not block the ledger commands. */
export function requireSettings(configPath: string): Settings {
  const directory = new ConfigDirectory(configPath)
  const settings = readSettings(directory)
  if (hasErrors(directory.diagnostics)) throw createConfigError(directory.diagnostics)
  return settings
}

export function readSettings(directory: ConfigDirectory): Settings {
  const root = directory.openFile(CONTROLLER_FILE) ?? null
  if (root) reportPasswords(root)
  const { value, cursor } = directory.readFile(CONTROLLER_FILE, controllerSchema, root)
  const {
    'command-limit': commandLimit,
    'commands-per-second': commandsPerSecond,
    'level-name': levelName,
    ...server
  } = value.server
  const { account, rcon, observer, witness, backups, web, health } = value

  if (account.auth === 'offline' && cursor.at('account').isValid && !/^\w{3,16}$/.test(account.username)) {
    const message =
      'An offline name is 3 to 16 letters, digits or underscores. For an email address, set "auth: microsoft".'
    cursor.at('account', 'username').error('bad-value', message)
  }
  if (account.login && !account.login.command.includes(PASSWORD_PLACEHOLDER)) {
    // The message omits the value, which may contain the password.
    const message = `Write ${PASSWORD_PLACEHOLDER} in place of the password, and put the password in the environment variable ${account.login['password-variable']}.`
    cursor.at('account', 'login', 'command').key.error('bad-value', message)
  }
  if (rcon && observer === 'witness') {
    const message = 'The witness needs a bot, but no bot joins when "rcon" is set. Use "datapack", or remove "rcon".'
    cursor.at('observer').error('conflicting-keys', message)
  }

  return {
    server: { ...server, commandLimit, commandsPerSecond, levelName },
    account: {
      username: account.username,
      auth: account.auth,
      cacheFolder: resolve(directory.path, account['cache-folder']),
      login: account.login && {
        commandParts: account.login.command.replace(/^\//, '').split(PASSWORD_PLACEHOLDER),
        passwordVariable: account.login['password-variable'],
      },
    },
    rcon: rcon && {
      port: rcon.port,
      passwordVariable: rcon['password-variable'],
      allowPublicAddress: rcon['allow-public-address'],
    },
    observer,
    witness: {
      ...witness,
      place: witness.place && {
        ...witness.place,
        dimension: getDimensionId(witness.place.dimension, levelName),
      },
    },
    afterCrash: value['after-crash'],
    itemsInHand: value['items-in-hand'],
    ledger: resolve(directory.path, value.ledger),
    backups: backups && {
      directory: resolve(directory.path, backups.directory),
      intervalMs: backups['interval-hours'] * 3_600_000,
      retainedCount: backups.keep,
    },
    web: web && {
      host: web.host,
      port: web.port,
      allowedHosts: web['allowed-hosts'],
      secretFile: resolve(directory.path, web['secret-file']),
    },
    health,
  }
}

function reportPasswords(root: YamlCursor): void {
  const hints = {
    account: 'Microsoft sign-in asks for a device code when the bot first connects.',
    'account.login': `Put it in the environment variable ${LOGIN_PASSWORD_VARIABLE}.`,
    web: 'Put it in the file that "secret-file" names.',
    rcon: `Put it in the environment variable ${RCON_PASSWORD_VARIABLE}.`,
  }
  // The schema's error for a scalar would quote it.
  const login = root.at('account', 'login')
  if (login.text) {
    login.key.error(
      'wrong-type',
      `"login" must be a section with the key "command". Write ${PASSWORD_PLACEHOLDER} for the password. ${hints['account.login']}`,
    )
    login.node.isRemoved = true
  }
  for (const [key, hint] of Object.entries(hints)) {
    const cursor = root.at(...key.split('.'), 'password')
    if (!cursor.exists) continue
    cursor.key.error('unknown-key', `A password does not belong in this file. ${hint}`)
    cursor.node.isRemoved = true
  }
}
