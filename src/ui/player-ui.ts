import type { BlockReason } from '../delivery/backend.ts'
import type { Player } from '../engine/events.ts'
import { isLedgerFailure } from '../ledger/database.ts'
import { LeaderboardPublisher } from './leaderboard-publisher.ts'
import { MessageFormatter } from './message-formatter.ts'
import { Notifier } from './notifier.ts'
import { handleFullInventory } from './pages/backlog.ts'
import { PlayerSession } from './player-session.ts'
import { TriggerObjective } from './trigger-objective.ts'
import type { UiContext } from './ui-context.ts'
import { UsableItemHandler } from './usable-item-handler.ts'

/**
 * A use of the trigger that leaves the score unchanged, such as `add 0`, disables it without any notification. So the
 * trigger is enabled again at this interval.
 */
export const ENABLE_TRIGGER_INTERVAL_MS = 5000

/** Resolves when every online player can open the menu. */
export async function startPlayerUi(context: UiContext): Promise<PlayerUi> {
  const ui = new PlayerUi(context)
  await ui.start()
  return ui
}

/** The menus and notifications of all online players, for one connection. It holds no persistent state. */
export class PlayerUi {
  readonly #context: UiContext
  readonly #sessions = new Map<string, PlayerSession>()
  readonly #trigger: TriggerObjective
  readonly #notifier: Notifier
  readonly #publisherAbortController = new AbortController()
  readonly #usableItems: UsableItemHandler | undefined
  readonly #enableTriggerTimer = setInterval(() => {
    if (this.#sessions.size > 0) this.#trigger.enableIdlePlayers()
    // A reload can change the message.
    this.#storeOfflineMessage()
  }, ENABLE_TRIGGER_INTERVAL_MS).unref()

  constructor(context: UiContext) {
    const { connection, log, watchClicks } = context
    this.#context = context
    this.#trigger = new TriggerObjective(connection, log, watchClicks, this.#onClick)
    this.#notifier = new Notifier(context, this.#sessions)
    void new LeaderboardPublisher(context).run(this.#publisherAbortController.signal)
    this.#usableItems = context.usableItems && new UsableItemHandler(context, context.usableItems, this.#sessions)
    connection.channel.signal.addEventListener('abort', () => this.stop())
  }

  async start(): Promise<void> {
    const { channel, onlinePlayers } = this.#context.connection
    // Sessions open only after the server has reset the old scores, because each reset is reported like a click.
    await this.#trigger.verifyScorePushes()
    for (const player of onlinePlayers.players) this.#openSession(player)
    onlinePlayers.on('join', this.#onJoin).on('leave', this.#onLeave)
    this.#storeOfflineMessage()
    await channel.flush()
  }

  /** Handles a delivery attempt that was blocked for `reason`. None of the player's deliveries may be in flight. */
  handleBlockedDelivery(player: Player, reason: BlockReason): void {
    const session = this.#sessions.get(player.uuid)
    if (!session || reason !== 'full') return
    try {
      session.showNotification(handleFullInventory(session.pageContext))
    } catch (error) {
      // The deliveries are unchanged, and the next blocked attempt calls this method again.
      if (!isLedgerFailure(error)) throw error
    }
  }

  /** Notifies players of lucky drops and booster packs that another process has written to the ledger. */
  handleLedgerChange(): void {
    for (const uuid of this.#sessions.keys()) this.#presentUnopened(uuid)
  }

  /** Tells the player with this UUID that a rollback has made some of their deliveries `uncertain`. */
  handleUncertainDeliveries(uuid: string): void {
    const session = this.#sessions.get(uuid)
    if (session) session.pageContext.notifications.shouldReportUncertain = true
    this.#notifier.schedulePlayer(uuid)
  }

  /** Tells the player with this UUID that their reverted payment for the roll `rollId` has been taken again. */
  handleRetakenPayment(uuid: string, rollId: number): void {
    this.#sessions.get(uuid)?.pageContext.notifications.retakenRollIds.push(rollId)
    this.#notifier.schedulePlayer(uuid)
  }

  stop(): void {
    this.#context.connection.onlinePlayers.off('join', this.#onJoin).off('leave', this.#onLeave)
    clearInterval(this.#enableTriggerTimer)
    this.#trigger.stop()
    this.#notifier.stop()
    this.#publisherAbortController.abort()
    this.#usableItems?.[Symbol.dispose]()
    for (const session of this.#sessions.values()) session.close()
    this.#sessions.clear()
  }

  readonly #onJoin = (player: Player): void => {
    this.#openSession(player)
    // This rejects only when the connection ends, which the controller reports.
    this.#trigger.verifyScorePushes().catch(() => {})
  }

  readonly #onLeave = ({ uuid }: Player): void => {
    this.#sessions.get(uuid)?.close()
    this.#sessions.delete(uuid)
  }

  readonly #onClick = (playerName: string, score: number): void => {
    const { connection, log } = this.#context
    this.#sessions
      .get(connection.onlinePlayers.getByName(playerName)?.uuid ?? '')
      ?.handleClick(score)
      .catch((error: unknown) => log.error(`Failed to reply to a click by ${playerName}: ${String(error)}`))
  }

  #storeOfflineMessage(): void {
    this.#context.menu?.setOfflineMessage(new MessageFormatter(this.#context).formatMessage('menu-offline'))
  }

  #openSession(player: Player): void {
    const isBot = player.name === this.#context.connection.channel.pushes?.recipient
    if (isBot) return
    this.#sessions.set(player.uuid, new PlayerSession(this.#context, this.#trigger, player))
    this.#presentUnopened(player.uuid)
  }

  /** Issues the player's unopened drops and packs as items, and notifies them of those that stay in the menu. */
  #presentUnopened(uuid: string): void {
    this.#usableItems?.issueItems(uuid)
    this.#notifier.schedulePlayer(uuid)
  }
}
