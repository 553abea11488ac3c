import type { BotConnection } from '../../connection/bot/attach-to-bot.ts'
import { PROTOCOL_COMMAND_LIMIT, SAFE_COMMAND_LIMIT } from '../../connection/bot/server-capabilities.ts'
import { failed, note, ok, type CheckOutcome } from '../check-runner.ts'
import { NO_PLAYER_SELECTOR } from '../probe-context.ts'

/** Probed in ascending order, to approximate a limit that the operator has configured between the extremes. */
const PROBE_LENGTHS = [SAFE_COMMAND_LIMIT, 1024, 4096, PROTOCOL_COMMAND_LIMIT]

/** Finds the server's command length limit. Exceeding it disconnects the bot, so clean up before probing. */
export class CommandLengthProbe {
  readonly #connection: BotConnection
  #maxAcceptedLength = 0

  constructor(connection: BotConnection) {
    this.#connection = connection
  }

  /** Whether the server accepts commands of `requiredLength` characters. If not, the bot has been disconnected. */
  async acceptsLength(requiredLength: number): Promise<boolean> {
    const { bot, channel } = this.#connection
    for (const length of [...PROBE_LENGTHS.filter((step) => step < requiredLength), requiredLength]) {
      if (length <= this.#maxAcceptedLength) continue
      if (channel.signal.aborted) return false
      // Bypasses `channel.send`, which rejects any command longer than `commandLimit`.
      const command = `${channel.qualifyCommand('tellraw')} ${NO_PLAYER_SELECTOR} "`.padEnd(length - 1, '.')
      bot._client.write('chat_command', { command: `${command}"` })
      try {
        await channel.flush()
      } catch (error) {
        if (!isDisconnectError(error)) throw error
        return false
      }
      this.#maxAcceptedLength = length
    }
    return true
  }

  async check(): Promise<CheckOutcome> {
    const commandLimit = this.#connection.capabilities.commandLimit
    if (!(await this.acceptsLength(commandLimit))) {
      return failed(
        `The controller would send commands of up to ${commandLimit} characters, but the server disconnects the bot for a command that long.`,
        `Set server.command-limit in controller.yml to ${Math.max(this.#maxAcceptedLength, SAFE_COMMAND_LIMIT)}. With the data pack, that is enough for any card.`,
      )
    }
    await this.acceptsLength(PROTOCOL_COMMAND_LIMIT)
    if (this.#maxAcceptedLength === commandLimit)
      return ok(`The server accepts commands of ${commandLimit} characters, which is the controller's limit.`)
    return note(
      `The server accepts commands of ${this.#maxAcceptedLength} characters, but the controller's limit is ${commandLimit}.`,
      `Set server.command-limit in controller.yml to ${this.#maxAcceptedLength}, so that long items can be delivered without the data pack.`,
    )
  }
}

function isDisconnectError(error: unknown): boolean {
  return error instanceof Error && 'code' in error && (error.code === 'kicked' || error.code === 'connection-lost')
}
