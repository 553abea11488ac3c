import { setTimeout as delay } from 'node:timers/promises'
import type { Player } from '../engine/events.ts'
import type { CardReward } from '../engine/rewards.ts'
import type { CardGroup } from '../ledger/completion-store.ts'
import type { Roll } from '../ledger/event-store.ts'
import { joinText, type Text } from '../minecraft/text.ts'
import { MessageFormatter } from './message-formatter.ts'
import { flushNotifications } from './pages/notifications.ts'
import { getVariantKey, type PendingNotifications } from './pending-notifications.ts'
import { PlayerOutput } from './player-output.ts'
import type { PlayerSession } from './player-session.ts'
import { ScheduledBonuses } from './scheduled-bonuses.ts'
import type { UiContext } from './ui-context.ts'

/** The delay before the first batch, so that delivery commands are queued before the notifications about them. */
const FIRST_BATCH_DELAY_MS = 50
const BATCH_INTERVAL_MS = 250
const MAX_ANNOUNCEMENTS_PER_BATCH = 5
/** After a break from fishing this long, a player who is still over the limit is told again. */
const FISHING_REMINDER_SECONDS = 600
export const BONUS_CHECK_INTERVAL_MS = 1000

/**
 * Sends per-player notifications and server-wide announcements in batches. It waits for the server after each
 * player, so a burst of events is merged into few messages and does not delay deliveries or replies to clicks.
 * It also runs the other unrequested output, the leaderboard objectives.
 */
export class Notifier {
  readonly #context: UiContext
  readonly #sessions: ReadonlyMap<string, PlayerSession>
  readonly #formatter: MessageFormatter
  readonly #bonuses: ScheduledBonuses
  readonly #bonusTimer = setInterval(() => {
    for (const line of this.#bonuses.takeChanges()) this.#enqueueAnnouncement(() => line)
  }, BONUS_CHECK_INTERVAL_MS).unref()
  readonly #scheduledUuids = new Set<string>()
  readonly #announcements: (() => Text)[] = []
  #omittedAnnouncementCount = 0
  #isRunning = false
  #isStopped = false

  constructor(context: UiContext, sessions: ReadonlyMap<string, PlayerSession>) {
    this.#context = context
    this.#sessions = sessions
    this.#formatter = new MessageFormatter(context)
    this.#bonuses = new ScheduledBonuses(context, this.#formatter)
    context.rewardService
      .on('rolled', this.#onRolled)
      .on('discovered', this.#onDiscovered)
      .on('completed', this.#onCompleted)
  }

  /** Makes the next batch flush the pending notifications of the player with this UUID. */
  schedulePlayer(uuid: string): void {
    this.#scheduledUuids.add(uuid)
    this.#startLoop()
  }

  stop(): void {
    this.#isStopped = true
    clearInterval(this.#bonusTimer)
    this.#context.rewardService
      .off('rolled', this.#onRolled)
      .off('discovered', this.#onDiscovered)
      .off('completed', this.#onCompleted)
  }

  readonly #onRolled = (roll: Roll): void => {
    const { event, outcome } = roll
    const { rewardService } = this.#context
    this.#announceRoll(roll)
    const pending = this.#getPending(event.player)
    if (!pending) return
    if (event.kind === 'kill' && event.paused === 'farm-limit')
      pending.recordLimitedEvent('farm-limit', event.at, rewardService.engine.rules.farmLimit?.seconds ?? 0)
    if (event.kind === 'fish' && event.paused === 'farm-limit')
      pending.recordLimitedEvent('fishing-limit', event.at, FISHING_REMINDER_SECONDS)
    const card = 'place' in event && outcome.rewards.findLast((reward) => reward.kind === 'card')
    if (card && rewardService.storesCardsInAlbum(event.player)) pending.storedCard = card
    const hasUnopenedReward = outcome.rewards.some(({ kind }) => kind === 'lucky' || kind === 'pack')
    if (hasUnopenedReward || pending.storedCard || pending.limitWarnings.size > 0)
      this.schedulePlayer(event.player.uuid)
  }

  readonly #onDiscovered = (player: Player, card: CardReward): void => {
    this.#getPending(player)?.discoveredCards.set(getVariantKey(card), card)
    this.schedulePlayer(player.uuid)
  }

  readonly #onCompleted = (player: Player, group: CardGroup): void => {
    this.#getPending(player)?.completedGroups.push(group)
    this.schedulePlayer(player.uuid)
    if (!this.#context.rewardService.engine.rules.cards?.broadcastCompletions) return
    const key = group.kind === 'rarity' ? 'announce-completion' : 'announce-series-completion'
    this.#enqueueAnnouncement(() =>
      this.#formatter.formatMessage(key, { player: player.name, [group.kind]: this.#formatter.formatGroup(group) }),
    )
  }

  #getPending({ uuid }: Player): PendingNotifications | undefined {
    return this.#sessions.get(uuid)?.pageContext.notifications
  }

  /** Announces the lucky drop or the cards that `rules.announcements` selects, unless they were granted or bought. */
  #announceRoll({ event, outcome: { drop, rewards } }: Roll): void {
    if (event.kind === 'grant' || event.kind === 'purchase') return
    const formatter = this.#formatter
    const { engine } = this.#context.rewardService
    const { rarities, tiers, shiny } = engine.rules.announcements
    const player = event.player.name
    const tier = event.kind === 'open' && drop && engine.progression?.getTier(drop)
    if (tier && tiers.includes(tier.id) && rewards.length > 0) {
      return this.#enqueueAnnouncement(() => {
        const prizes = rewards.map((reward) => formatter.formatReward(reward))
        const values = { player, prize: joinText(prizes, ', '), tier: formatter.formatTier(tier) }
        return formatter.formatMessage('announce-lucky', values)
      })
    }
    for (const card of rewards.filter((reward) => reward.kind === 'card')) {
      if (!rarities.includes(card.rarity) && !(shiny && card.shiny)) continue
      this.#enqueueAnnouncement(() =>
        formatter.formatMessage('announce-card', {
          player,
          card: formatter.formatReward(card),
          rarity: formatter.formatRarity(card.rarity),
        }),
      )
    }
  }

  /** `formatLine` is called only if the announcement fits in the batch. */
  #enqueueAnnouncement(formatLine: () => Text): void {
    if (this.#announcements.length < MAX_ANNOUNCEMENTS_PER_BATCH) this.#announcements.push(formatLine)
    else this.#omittedAnnouncementCount++
    this.#startLoop()
  }

  #startLoop(): void {
    if (this.#isRunning) return
    this.#isRunning = true
    const { connection, log } = this.#context
    this.#sendBatches().catch((error: unknown) => {
      if (!connection.channel.signal.aborted) log.error(`Failed to send notifications: ${String(error)}`)
    })
  }

  async #sendBatches(): Promise<void> {
    try {
      await delay(FIRST_BATCH_DELAY_MS, undefined, { ref: false })
      while (!this.#isStopped && (this.#scheduledUuids.size > 0 || this.#announcements.length > 0)) {
        this.#broadcastAnnouncements()
        for (const uuid of Array.from(this.#scheduledUuids)) {
          this.#scheduledUuids.delete(uuid)
          const session = this.#sessions.get(uuid)
          const wasShown = session?.showNotification(flushNotifications(session.pageContext, this.#bonuses))
          if (wasShown) await this.#context.connection.channel.flush()
        }
        await delay(BATCH_INTERVAL_MS, undefined, { ref: false })
      }
    } finally {
      this.#isRunning = false
    }
  }

  #broadcastAnnouncements(): void {
    const lines = this.#announcements.splice(0).map((formatLine) => formatLine())
    const count = this.#omittedAnnouncementCount
    if (count > 0) lines.push(this.#formatter.formatMessage('and-more', { count }))
    this.#omittedAnnouncementCount = 0
    new PlayerOutput(this.#context.connection.channel, '@a').sendChat(lines)
  }
}
