import type { CommandChannel } from '../connection/command-channel.ts'
import type { CommandReward } from '../engine/rewards.ts'
import { formatLivingPlayerSelector } from '../minecraft/selectors.ts'
import { qualifyVanillaCommand } from '../minecraft/vanilla-commands.ts'
import { RECEIPT_OBJECTIVE } from '../minecraft/world-names.ts'

/** A server with secure chat refuses these unsigned, except after `execute run`. */
const CHAT_COMMAND = /^(minecraft:)?(say|me|msg|tell|w|teammsg|tm|kick|ban) /
/** Above its count limit, `give` returns 0 but stores a success. For other commands, 0 can be a valid result. */
const GIVE_COMMAND = /(^| run )(minecraft:)?give /
const FORKING_COMMAND = /^(minecraft:)?execute /
/** One holder suffices, because each command and the read of its result are queued together. */
const RESULT_HOLDER = '#r'

export interface CommandOutcome {
  status: 'succeeded' | 'failed' | 'unconfirmed'
  /** Set unless `status` is `succeeded`. */
  reason?: string
}

/** Only Bukkit-based servers have namespaced commands. */
export function isBukkit(channel: CommandChannel): boolean {
  return channel.qualifyCommand('') !== ''
}

/** One command of a reward, for one player. */
export class RewardCommand {
  readonly #channel: CommandChannel
  readonly #template: string
  readonly #command: string
  /** The `execute` subcommands that run the command as the player. Empty for the source `console`. */
  readonly #subcommands: string[]

  constructor(channel: CommandChannel, template: string, source: CommandReward['source'], playerName: string) {
    const qualified = isBukkit(channel) && source === 'player' ? qualifyVanillaCommand(template) : undefined
    this.#channel = channel
    this.#template = template
    this.#command = (qualified ?? template).replaceAll('<player>', playerName)
    this.#subcommands = source === 'player' ? [`as ${formatLivingPlayerSelector(playerName)} at @s`] : []
  }

  /** Whether the command fits within the channel's limits, at least without the check of its result. */
  get canSend(): boolean {
    return this.#channel.canSend(this.#formatLine())
  }

  /** Queues the command synchronously, and resolves with its outcome. Rejects when the connection ends. */
  async run(): Promise<CommandOutcome> {
    const channel = this.#channel
    const valueKind = GIVE_COMMAND.test(this.#command) ? 'result' : 'success'
    const storingLine = this.#formatLine(`store ${valueKind} score ${RESULT_HOLDER} ${RECEIPT_OBJECTIVE}`)
    const isVanilla = qualifyVanillaCommand(this.#template) !== undefined
    const storesResult = isVanilla && channel.canSend(storingLine)
    if (storesResult) {
      channel.send(`scoreboard objectives add ${RECEIPT_OBJECTIVE} dummy`)
      channel.send(`scoreboard players reset ${RESULT_HOLDER} ${RECEIPT_OBJECTIVE}`)
    }
    const [reply, [result]] = await Promise.all([
      channel.sendUnqualified(storesResult ? storingLine : this.#formatLine()),
      storesResult ? channel.read([{ holder: RESULT_HOLDER, objective: RECEIPT_OBJECTIVE }]) : [],
    ])
    // A function without `return`, or an `execute` whose condition is false, stores nothing and has not failed.
    if (reply.isError || result === '0') {
      const cause = reply.text || 'The server reports no reason for a command that runs through "execute".'
      return { status: 'failed', reason: `"${this.#template}" failed: ${cause}` }
    }
    const cause = isVanilla ? this.#getUnconfirmedCause(storesResult) : "a plugin's or mod's command reports no result."
    if (cause === undefined) return { status: 'succeeded' }
    return { status: 'unconfirmed', reason: `"${this.#template}" was run but is unconfirmed: ${cause}` }
  }

  /** Why a vanilla command that reported no failure may still have failed, or undefined if it succeeded. */
  #getUnconfirmedCause(storesResult: boolean): string | undefined {
    if (isBukkit(this.#channel) && qualifyVanillaCommand(this.#command) !== this.#command)
      return 'a plugin may have replaced this command. To run and check the vanilla one, prefix its name with "minecraft:".'
    // A bot receives every error message, unless a fork suppresses it.
    const isForked = this.#subcommands.length > 0 || FORKING_COMMAND.test(this.#command)
    if (storesResult || (this.#channel.pushes && !isForked)) return undefined
    return "checking its result would exceed the server's command limit. Shorten it, or move it into a function."
  }

  #formatLine(...extraSubcommands: string[]): string {
    const subcommands = [...extraSubcommands, ...this.#subcommands]
    if (subcommands.length === 0 && !CHAT_COMMAND.test(this.#command)) return this.#command
    return [this.#channel.qualifyCommand('execute'), ...subcommands, 'run', this.#command].join(' ')
  }
}
