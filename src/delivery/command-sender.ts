import type { Log } from '../common/log.ts'
import type { CommandChannel } from '../connection/command-channel.ts'
import type { Player } from '../engine/events.ts'
import type { CommandReward } from '../engine/rewards.ts'
import type { Delivery } from '../ledger/delivery-store.ts'
import type { Ledger } from '../ledger/ledger.ts'
import { getPluginCommandProblem } from '../minecraft/vanilla-commands.ts'
import type { BlockReason } from './backend.ts'
import { findRecipients, type Recipient } from './recipients.ts'
import { findReplacementReward } from './replacement-reward.ts'
import { type CommandOutcome, isBukkit, RewardCommand } from './reward-command.ts'
import type { RollbackDetector } from './rollback-detector.ts'
import type { WatermarkTracker } from './watermark-tracker.ts'

/** A name that a command takes as one word, and not as a wildcard. Offline servers and Bedrock allow others. */
const PLAIN_NAME = /^[.+*-]?\w[\w.-]*$/

const INTERRUPTED = { reason: 'The connection ended or the player left while this command was being sent.' }

/**
 * Runs reward commands. A command leaves no receipt, so one that fails or is interrupted is never sent again: it
 * becomes `uncertain`.
 */
export class CommandSender {
  readonly #channel: CommandChannel
  readonly #ledger: Ledger
  readonly #rollbackDetector: RollbackDetector
  readonly #log: Log
  /** The ids of the deliveries whose block reason this connection has logged. */
  readonly #reportedIds = new Set<number>()

  constructor(channel: CommandChannel, ledger: Ledger, rollbackDetector: RollbackDetector, log: Log) {
    this.#channel = channel
    this.#ledger = ledger
    this.#rollbackDetector = rollbackDetector
    this.#log = log
  }

  /** Marks the commands that an earlier connection sent and did not confirm as `uncertain`. */
  recover(): void {
    const { deliveries } = this.#ledger
    for (const { id } of deliveries.listUnconfirmed('none')) deliveries.setState(id, 'uncertain', INTERRUPTED)
  }

  /** Why `reward` cannot be sent to this server for a player called `name`, or undefined if it can. */
  getBlockReason(reward: CommandReward, name: string): string | undefined {
    const problem = this.#getSenderProblem(reward)
    if (problem) return problem
    if (!PLAIN_NAME.test(name) && reward.commands.some((command) => command.includes('<player>')))
      return `The name "${name}" cannot replace <player>, because the server would read it as a selector or as syntax.`
    const unsendable = reward.commands[this.#createCommands(reward, name).findIndex(({ canSend }) => !canSend)]
    if (unsendable === undefined) return undefined
    return `The command "${unsendable}" is too long for this server or has a character that it forbids. Shorten it, or move it into a function.`
  }

  /**
   * The reward to send for delivery `id`: `reward`, or its replacement in `configured` if it cannot run as the player.
   * Returns undefined, and logs the reason once, if the delivery must stay pending.
   */
  resolveReward(
    id: number,
    reward: CommandReward,
    { name }: Player,
    configured: readonly CommandReward[],
  ): CommandReward | undefined {
    const replacement = this.#getSenderProblem(reward) ? findReplacementReward(reward, configured) : undefined
    const reason = this.getBlockReason(replacement ?? reward, name)
    if (reason === undefined) return replacement ?? reward
    if (!this.#reportedIds.has(id)) this.#log.warn(`Delivery ${id} to ${name} stays pending. ${reason}`)
    this.#reportedIds.add(id)
    return undefined
  }

  /** Most reward commands give an item, so a command waits for the same conditions as an item. */
  deliver(
    player: Player,
    { id, state }: Delivery,
    reward: CommandReward,
    { watermarks, allowsDimension }: { watermarks: WatermarkTracker; allowsDimension: (dimension: string) => boolean },
  ): Promise<BlockReason | undefined> {
    return watermarks.withLock([player], async () => {
      if (state === 'sent') {
        this.#ledger.deliveries.setState(id, 'uncertain', INTERRUPTED)
        return undefined
      }
      const [recipient] = await Promise.all([this.#findRecipient(player), watermarks.verify([player])])
      if (!recipient || !allowsDimension(recipient.dimension) || !watermarks.canMark(player)) return 'away'
      if (recipient.freeSlots.length === 0) return 'full'
      await this.#runCommands(player, id, reward, watermarks)
      return undefined
    })
  }

  /** The command moves the watermark too, since a crash can undo its effect on the player. */
  async #runCommands(player: Player, id: number, reward: CommandReward, watermarks: WatermarkTracker): Promise<void> {
    const ledger = this.#ledger
    const range = ledger.transaction(() => {
      this.#rollbackDetector.incrementRevision()
      return ledger.deliveries.markSent(id, 'none', null) && watermarks.issue(player, [id])
    })
    if (!range) return
    const runs = watermarks.sendMarked(player, range, () =>
      this.#createCommands(reward, player.name).map((command) => command.run()),
    )
    // If the player has died or left meanwhile, the command may have missed them.
    const [recipient, readings, ...outcomes] = await Promise.all([
      this.#findRecipient(player),
      watermarks.readWatermarks([player]),
      ...runs,
    ])
    const failure = joinReasons(outcomes, 'failed')
    ledger.transaction(() => {
      if (failure) ledger.deliveries.setState(id, 'uncertain', { reason: failure })
      else if (!recipient) ledger.deliveries.setState(id, 'uncertain', INTERRUPTED)
      else ledger.deliveries.setState(id, 'delivered', { reason: joinReasons(outcomes, 'unconfirmed') })
      watermarks.confirmMarked(readings)
    })
    if (!failure) return
    this.#log.warn(
      `Delivery ${id} to ${player.name} is uncertain. Replay all of its commands with "dropwright ledger settle", or correct the config, pay the player by hand and write it off. ${failure}`,
    )
  }

  async #findRecipient(player: Player): Promise<Recipient | undefined> {
    return (await findRecipients(this.#channel, [player])).get(player.uuid)
  }

  #getSenderProblem({ commands, source }: CommandReward): string | undefined {
    return isBukkit(this.#channel) && source === 'player' ? getPluginCommandProblem(commands) : undefined
  }

  #createCommands({ commands, source }: CommandReward, name: string): RewardCommand[] {
    return commands.map((command) => new RewardCommand(this.#channel, command, source, name))
  }
}

/** Joins the reasons of the `outcomes` that have `status`. Returns undefined if there is none. */
function joinReasons(outcomes: readonly CommandOutcome[], status: CommandOutcome['status']): string | undefined {
  return outcomes.flatMap((outcome) => (outcome.status === status ? outcome.reason! : [])).join(' ') || undefined
}
