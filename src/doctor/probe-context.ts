import type { CommandChannel } from '../connection/command-channel.ts'
import { withLengthLimit, withAbortSignal } from './channel-wrappers.ts'

export const DOCTOR_OBJECTIVE = 'dw.doctor'
export const DOCTOR_STORAGE = 'dropwright:doctor'
/** A valid selector that matches no player. */
export const NO_PLAYER_SELECTOR = '@a[tag=dropwright.nobody]'

/** Runs probe commands on a server, and keeps a stack of the steps that undo their changes. */
export class ProbeContext {
  /** On a bot connection, accepts only commands that are too short to get the bot disconnected. */
  readonly channel: CommandChannel
  /** Accepts commands up to the controller's own limit. */
  readonly unlimitedChannel: CommandChannel
  readonly #abortController = new AbortController()
  #finalCleanUp: Promise<void> | undefined
  readonly #cleanUpSteps: (() => void)[] = []
  #queryCount = 0

  constructor(channel: CommandChannel) {
    this.unlimitedChannel = withAbortSignal(this.#abortController.signal, channel)
    this.channel = channel.pushes ? withLengthLimit(this.unlimitedChannel) : this.unlimitedChannel
  }

  get isClean(): boolean {
    return this.#cleanUpSteps.length === 0
  }

  /** Creates a temporary objective, replacing any left by an interrupted run. `queryResult` needs the default one. */
  createObjective(name = DOCTOR_OBJECTIVE, criterion = 'dummy'): string {
    this.resetNowAndOnCleanUp(`scoreboard objectives remove ${name}`)
    this.channel.send(`scoreboard objectives add ${name} ${criterion}`)
    return name
  }

  /** Sends `commands` now, to remove what an interrupted run left, and again during clean-up. */
  resetNowAndOnCleanUp(...commands: string[]): void {
    this.addCleanUp(...commands)
    for (const command of commands) this.channel.send(command)
  }

  /** Registers commands or callbacks that undo a change. Call it before the change. Later calls are undone first. */
  addCleanUp(...steps: (string | (() => void))[]): void {
    const callbacks = steps.map((step) => (typeof step === 'string' ? () => this.channel.send(step) : step))
    this.#cleanUpSteps.unshift(...callbacks)
  }

  /** Runs the clean-up steps, and resolves once the server has executed them. */
  async cleanUp(): Promise<void> {
    if (this.isClean) return
    for (const step of this.#cleanUpSteps) step()
    await this.channel.flush()
    this.#cleanUpSteps.length = 0
  }

  /** Cleans up for the last time. A check that is still running fails with `reason`, and can send no more commands. */
  close(reason: Error): Promise<void> {
    this.#finalCleanUp ??= this.cleanUp()
    this.#abortController.abort(reason)
    return this.#finalCleanUp
  }

  /**
   * Returns the result of an `execute` subcommand, such as `run seed` or `if entity @s`. The result is 0 if it fails,
   * and undefined if the server cannot parse it.
   */
  async queryResult(subcommand: string): Promise<number | undefined> {
    const holder = `#${this.#queryCount}`
    this.channel.send(this.#formatQuery(subcommand))
    this.#queryCount++
    const [score] = await this.channel.read([{ holder, objective: DOCTOR_OBJECTIVE }])
    return score ? Number(score) : undefined
  }

  canQuery(subcommand: string): boolean {
    return this.channel.canSend(this.#formatQuery(subcommand))
  }

  #formatQuery(subcommand: string): string {
    return `execute store result score #${this.#queryCount} ${DOCTOR_OBJECTIVE} ${subcommand}`
  }
}
