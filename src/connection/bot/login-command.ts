import type { Client } from 'minecraft-protocol'
import { DropwrightError } from '../../common/error.ts'
import { hasForbiddenCharacter } from '../../minecraft/characters.ts'
import { SAFE_COMMAND_LIMIT } from './server-capabilities.ts'

export interface LoginSettings {
  /** The command, without its slash, split at each position of the password. */
  commandParts: readonly string[]
  passwordVariable: string
}

/** The command for a login plugin. The password is in private fields, which no logger or serializer prints. */
export class LoginCommand {
  readonly passwordVariable: string
  readonly #password: string
  readonly #command: string

  /** Reads the password from the environment. Throws if it is missing or a server would reject the command. */
  constructor({ commandParts, passwordVariable }: LoginSettings) {
    const password = process.env[passwordVariable]
    if (!password) {
      const message = `There is no password for account.login. Put it in the environment variable ${passwordVariable}.`
      throw new DropwrightError('no-login-password', message)
    }
    this.passwordVariable = passwordVariable
    this.#password = password
    this.#command = commandParts.join(password)
    if (this.#command.length > SAFE_COMMAND_LIMIT || hasForbiddenCharacter(this.#command)) {
      const message = `The login command cannot be sent. With the password from ${passwordVariable}, it must have at most ${SAFE_COMMAND_LIMIT} characters, and no control character or section sign.`
      throw new DropwrightError('bad-login-password', message)
    }
  }

  sendTo(client: Client): void {
    // `client.write` would print the packet when the library's DEBUG output is enabled.
    const serializer = client.serializer as unknown as { createPacketBuffer(packet: object): Buffer }
    client.writeRaw(serializer.createPacketBuffer({ name: 'chat_command', params: { command: this.#command } }))
  }

  redactPassword(text: string): string {
    return text.replaceAll(this.#password, '<password>')
  }
}
