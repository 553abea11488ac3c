import { SAFE_COMMAND_LIMIT } from '../connection/bot/server-capabilities.ts'
import type { CommandChannel } from '../connection/command-channel.ts'

/** Returns a channel that delegates to `channel`, except for the members in `overrides`. */
function wrapChannel(channel: CommandChannel, overrides: Partial<CommandChannel>): CommandChannel {
  return {
    dialect: channel.dialect,
    signal: channel.signal,
    pushes: channel.pushes,
    qualifyCommand: (name) => channel.qualifyCommand(name),
    canSend: (command) => channel.canSend(command),
    send: (command) => channel.send(command),
    sendUnqualified: (command) => channel.sendUnqualified(command),
    read: (values) => channel.read(values),
    flush: () => channel.flush(),
    ...overrides,
  }
}

/** Limits commands to `SAFE_COMMAND_LIMIT`, so that a wrong `commandLimit` cannot disconnect the bot during a check. */
export function withLengthLimit(channel: CommandChannel): CommandChannel {
  return wrapChannel(channel, {
    canSend: (command) => channel.canSend(command) && channel.qualifyCommand(command).length <= SAFE_COMMAND_LIMIT,
    async read(values) {
      return (await Promise.all(values.map((value) => channel.read([value])))).flat()
    },
  })
}

/** Once `signal` is aborted, `send`, `read` and `flush` fail with its reason. */
export function withAbortSignal(signal: AbortSignal, channel: CommandChannel): CommandChannel {
  return wrapChannel(channel, {
    send(command) {
      signal.throwIfAborted()
      channel.send(command)
    },
    read: (values) => (signal.aborted ? Promise.reject(signal.reason) : channel.read(values)),
    flush: () => (signal.aborted ? Promise.reject(signal.reason) : channel.flush()),
  })
}

/** Appends each command that is passed to `send` to `sentCommands`. */
export function withCommandLog(channel: CommandChannel, sentCommands: string[]): CommandChannel {
  return wrapChannel(channel, {
    send(command) {
      sentCommands.push(command)
      channel.send(command)
    },
  })
}
