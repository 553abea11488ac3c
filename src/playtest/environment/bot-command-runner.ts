import { randomUUID } from 'node:crypto'
import { setTimeout as delay } from 'node:timers/promises'
import type { ChatMessage } from 'prismarine-chat'
import { DropwrightError } from '../../common/error.ts'
import { RateLimiter } from '../../connection/bot/rate-limiter.ts'
import { detectCapabilities } from '../../connection/bot/server-capabilities.ts'
import { Client, type Address } from '../client/client.ts'
import { StepFailure } from '../failure.ts'
import { addNamespace, type CommandRunner } from './command-runner.ts'

export const COMMAND_RUNNER_NAME = 'Playtest'

const TICK_MS = 50

/** Runs commands through a bot that is an operator. A marker message after each command delimits its feedback. */
export class BotCommandRunner implements CommandRunner {
  readonly client: Client
  readonly #marker = randomUUID().slice(0, 8)
  readonly #hasPlugins: boolean
  readonly #rateLimiter: RateLimiter
  /** The feedback so far of each command whose marker has not arrived yet, oldest first. */
  readonly #pendingReplies: { messages: ChatMessage[]; isComplete: boolean }[] = []

  static async join(address: Address, minecraftVersion: string): Promise<BotCommandRunner> {
    const client = new Client(address, COMMAND_RUNNER_NAME)
    let isOperator = false
    // Statuses 26 to 28 announce permission levels 2 to 4.
    client.bot._client.on('entity_status', ({ entityStatus }: { entityStatus: number }) => {
      isOperator ||= entityStatus >= 26 && entityStatus <= 28
    })
    try {
      await client.waitUntil(`${COMMAND_RUNNER_NAME} to join`, () => client.bot.health !== undefined)
      await client.roundTrip()
      const advice = `Run "op ${COMMAND_RUNNER_NAME}" in the server's console.`
      if (!isOperator)
        throw new DropwrightError(
          'not-operator',
          `${COMMAND_RUNNER_NAME} must be an operator to set up the playtest. ${advice}`,
        )
      const commandRunner = new BotCommandRunner(client, minecraftVersion)
      await commandRunner.run(`gamemode spectator ${COMMAND_RUNNER_NAME}`)
      return commandRunner
    } catch (error) {
      await client.quit()
      throw error
    }
  }

  private constructor(client: Client, minecraftVersion: string) {
    const brand = client.bot.game.serverBrand ?? 'unknown'
    const capabilities = detectCapabilities({ minecraftVersion, brand, commands: new Set() }, undefined)
    this.client = client
    this.#hasPlugins = capabilities.hasNamespacedCommands
    this.#rateLimiter = new RateLimiter(capabilities.rateLimit, (commands) =>
      commands.forEach((command) => client.sendCommand(command)),
    )
    client.bot.on('message', (message, position) => {
      const oldest = this.#pendingReplies[0]
      if (!oldest || position !== 'system') return
      oldest.isComplete = message.toString() === this.#marker
      if (oldest.isComplete) this.#pendingReplies.shift()
      else oldest.messages.push(message)
    })
  }

  async run(command: string): Promise<string[]> {
    const reply = { messages: [] as ChatMessage[], isComplete: false }
    this.#pendingReplies.push(reply)
    for (const line of [command, `tellraw @s "${this.#marker}"`])
      this.#rateLimiter.push(this.#hasPlugins ? addNamespace(line) : line)
    await this.client.waitUntil(`a response to /${command}`, () => reply.isComplete)
    const failure = reply.messages.find(({ json }) => json.color === 'red')
    if (failure) throw new StepFailure(`/${command} to succeed`, failure.toString())
    return reply.messages.map(String)
  }

  async waitForTicks(count: number): Promise<void> {
    const endTick = (await this.#queryGameTime()) + count
    for (let remainingTicks = count; remainingTicks > 0; remainingTicks = endTick - (await this.#queryGameTime()))
      await delay(remainingTicks * TICK_MS)
  }

  async #queryGameTime(): Promise<number> {
    const feedback = await this.run('time query gametime')
    const time = /^The (?:game )?time is (\d+)/m.exec(feedback.join('\n'))?.[1]
    if (time === undefined) throw new StepFailure('command feedback to be enabled', 'no response to /time query')
    return Number(time)
  }
}
