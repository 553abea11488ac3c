import { readInventoryCards } from '../connection/read-inventory-cards.ts'
import type { Player } from '../engine/events.ts'
import type { Dialog } from '../minecraft/dialog.ts'
import { createItemData } from '../minecraft/items.ts'
import { formatPlayerSelector } from '../minecraft/selectors.ts'
import { toSpans, type Text } from '../minecraft/text.ts'
import { DIALOG_REJECTED_SCORE, TRIGGER_IDLE_SCORE } from '../minecraft/trigger.ts'
import { BacklogService } from '../rewards/backlog-service.ts'
import { CardService } from '../rewards/card-service.ts'
import { DepositService } from '../rewards/deposit-service.ts'
import { LuckyDropService } from '../rewards/lucky-drop-service.ts'
import { RevertedPaymentService } from '../rewards/reverted-payment-service.ts'
import { ShopService } from '../rewards/shop-service.ts'
import { type InventoryAccess, TradeService } from '../rewards/trade-service.ts'
import { UsableItemService } from '../rewards/usable-item-service.ts'
import { ButtonRegistry } from './button-registry.ts'
import { ChatRenderer } from './chat/chat-renderer.ts'
import { DialogRenderer } from './dialog/dialog-renderer.ts'
import { MessageFormatter } from './message-formatter.ts'
import { type Action, MENU_BUTTON, type Page, type PageContext } from './page.ts'
import { createMenuPage } from './pages/menu.ts'
import { PendingNotifications } from './pending-notifications.ts'
import { PlayerOutput } from './player-output.ts'
import { readModifierContext } from './read-modifier-context.ts'
import type { TriggerObjective } from './trigger-objective.ts'
import type { UiContext } from './ui-context.ts'

/** A bare `/trigger dropwright` adds 1 to the idle score. Players who know other data packs may type `set 1`. */
const MENU_SCORES = new Set([TRIGGER_IDLE_SCORE + 1, 1])

/** A server kicks a player at the tenth command of a burst. This leaves two for commands that are not clicks. */
const MAX_CLICK_BURST = 7

/** The server's spam counter falls by one command every 20 ticks. This is that time at 16 ticks per second. */
const CLICK_RECOVERY_MS = 1250

/** Mirrors the server's spam counter for one player, so that clicking every button on arrival cannot cause a kick. */
export class ClickRateLimiter {
  #emptyAtMs = 0

  recordClick(nowMs: number): void {
    this.#emptyAtMs = Math.max(this.#emptyAtMs, nowMs) + CLICK_RECOVERY_MS
  }

  /** Returns the milliseconds until another click is safe. */
  getDelayMs(nowMs: number): number {
    return Math.max(0, this.#emptyAtMs - nowMs - (MAX_CLICK_BURST - 1) * CLICK_RECOVERY_MS)
  }
}

/** A rendered page. */
type Reply = { lines: Text[] } | { dialog: Dialog; page: Page }

/** One online player's UI state. It handles one click at a time. */
export class PlayerSession {
  readonly pageContext: PageContext
  readonly #context: UiContext
  readonly #trigger: TriggerObjective
  readonly #selector: string
  readonly #output: PlayerOutput
  readonly #chatRenderer: ChatRenderer
  readonly #dialogRenderer: DialogRenderer
  readonly #buttons = new ButtonRegistry()
  readonly #rateLimiter = new ClickRateLimiter()
  /** Defined while a click keeps the trigger disabled. Notifications wait here, because their buttons would not work. */
  #queuedLines: Text[] | undefined
  /** The page of the latest reply, if that was a dialog. */
  #dialogPage: Page | undefined
  #hasReportedRejection = false
  #replyTimer: NodeJS.Timeout | undefined
  #isClosed = false

  constructor(context: UiContext, trigger: TriggerObjective, player: Player) {
    const inventory: InventoryAccess = {
      readCards: () => readInventoryCards(context.connection.channel, player),
      payments: context.payments,
    }
    this.pageContext = {
      player,
      formatter: new MessageFormatter(context),
      notifications: new PendingNotifications(),
      rewardService: context.rewardService,
      cardService: new CardService(context, player),
      tradeService: new TradeService(context, player, inventory),
      depositService: new DepositService(context, player, inventory),
      revertedPaymentService: new RevertedPaymentService(context.ledger, player, context.payments),
      shopService: new ShopService(context, player),
      leaderboards: context.ledger.leaderboards,
      luckyDropService: new LuckyDropService(context, player),
      backlogService: new BacklogService(context.ledger, player),
      supportsDialogs: () => context.menu?.supportsDialogs ?? false,
      readModifierContext: () => readModifierContext(context, player),
      canObserve: (kind) => !context.observer.missingInputs?.some((input) => input === kind),
      canIssueItems: () => context.itemsInHand === true && context.usableItems?.isSupported() === true,
      giveAlbumBook: () => new UsableItemService(context, player).issueAlbumBook(context.getMessages()['album-book']),
      scheduleDelivery: () => context.scheduleDelivery(player.uuid),
    }
    this.#context = context
    this.#trigger = trigger
    this.#selector = formatPlayerSelector(player.name)
    this.#output = new PlayerOutput(context.connection.channel, this.#selector)
    this.#chatRenderer = new ChatRenderer(this.pageContext.formatter, this.#buttons)
    this.#dialogRenderer = new DialogRenderer(this.pageContext.formatter, this.#buttons, (icon) =>
      createItemData(icon, context.rewardService.engine.rules, context.connection.channel.dialect),
    )
    trigger.resetScore(this.#selector)
    trigger.enable(this.#selector)
  }

  /** Shows, always in chat, a page that the player did not request. Returns false if `page` has no text to show. */
  showNotification(page: Page): boolean {
    const lines = this.#chatRenderer.renderPage(page)
    if (this.#queuedLines) this.#queuedLines.push(...lines)
    // `/trigger dropwright add 0` disables the trigger without changing the score, so enable it for each new page.
    else if (lines.length > 0) this.#enableAndSend(lines)
    this.#output.playEffects(page)
    return lines.length > 0 || page.actionBar !== undefined
  }

  /** Runs the action for `score`, and sends its page once another click is safe from the server's spam filter. */
  async handleClick(score: number): Promise<void> {
    this.#trigger.resetScore(this.#selector)
    if (this.#queuedLines) return
    this.#queuedLines = []
    this.#rateLimiter.recordClick(performance.now())
    const previousDialogPage = this.#dialogPage
    this.#dialogPage = undefined
    const reply =
      score === DIALOG_REJECTED_SCORE && previousDialogPage
        ? this.#renderRejectedPage(previousDialogPage)
        : await this.#runAction(this.#resolveAction(score), previousDialogPage !== undefined)
    this.#scheduleReply(reply)
  }

  /** Shows the page of `action`, which the player requested without a command. Does nothing while a reply is pending. */
  async showRequestedPage(action: Action): Promise<void> {
    if (this.#queuedLines) return
    this.#queuedLines = []
    this.#dialogPage = undefined
    this.#scheduleReply(await this.#runAction(action, false))
  }

  #scheduleReply(reply: Reply): void {
    if (this.#isClosed) return
    const delayMs = this.#rateLimiter.getDelayMs(performance.now())
    if (delayMs === 0) return this.#sendReply(reply)
    // In chat, the lines before the first button need not wait. A dialog cannot be sent in parts.
    if ('lines' in reply) {
      const firstButtonIndex = reply.lines.findIndex((line) => toSpans(line).some(({ click }) => click))
      this.#output.sendChat(reply.lines.splice(0, firstButtonIndex < 0 ? reply.lines.length : firstButtonIndex))
    }
    this.#replyTimer = setTimeout(() => this.#sendReply(reply), delayMs)
  }

  close(): void {
    this.#isClosed = true
    clearTimeout(this.#replyTimer)
  }

  #resolveAction(score: number): Action {
    if (MENU_SCORES.has(score)) return () => createMenuPage(this.pageContext)
    const reportExpired = (): Page => ({
      actionBar: this.pageContext.formatter.formatMessage('button-expired'),
    })
    return this.#buttons.resolveAction(score) ?? reportExpired
  }

  /** Runs `action`, plays the effects of its page, and renders the page. `followsDialog` describes the last reply. */
  async #runAction(action: Action, followsDialog: boolean): Promise<Reply> {
    const { player, formatter, notifications, rewardService, cardService, supportsDialogs } = this.pageContext
    try {
      const page = await action()
      notifications.recordDecreases(rewardService.listUnopened(player))
      if (supportsDialogs() && !cardService.getProfile().chatMenu) return this.#renderDialog(page)
      if (followsDialog) this.#dismissWaitingScreen()
      return this.#renderChat(page)
    } catch (error) {
      const { connection, log } = this.#context
      if (!connection.channel.signal.aborted) log.error(`A click by ${player.name} failed: ${String(error)}`)
      const page = { rows: [[formatter.formatMessage('try-again')]], actions: [MENU_BUTTON] }
      return followsDialog && supportsDialogs() ? this.#renderDialog(page) : this.#renderChat(page)
    }
  }

  #renderChat(page: Page): Reply {
    this.#output.playEffects(page)
    return { lines: this.#chatRenderer.renderPage(page) }
  }

  #renderDialog(page: Page): Reply {
    this.#output.playEffects({ ...page, actionBar: undefined })
    return { dialog: this.#dialogRenderer.renderPage(page), page }
  }

  /** Renders in chat a page that could not be shown as a dialog. A player can forge the cause, so it is logged once. */
  #renderRejectedPage(page: Page): { lines: Text[] } {
    const { name } = this.pageContext.player
    if (!this.#hasReportedRejection)
      this.#context.log.warn(
        `The server did not accept a dialog for ${name}, so the page was sent to chat. Run "dropwright doctor --player ${name}".`,
      )
    this.#hasReportedRejection = true
    this.#dismissWaitingScreen()
    return { lines: this.#chatRenderer.renderPage(page) }
  }

  /** A click in a dialog leaves the client on a waiting screen, which covers the chat until another dialog replaces it. */
  #dismissWaitingScreen(): void {
    const { player, formatter, supportsDialogs } = this.pageContext
    if (!supportsDialogs()) return
    const elements = [{ line: formatter.formatMessage('menu-in-chat') }]
    this.#context.menu?.showDialog(player, { title: formatter.formatMessage('menu-title'), elements })
  }

  #sendReply(reply: Reply): void {
    if ('lines' in reply) return this.#enableAndSend(reply.lines)
    if (!this.#context.menu?.showDialog(this.pageContext.player, reply.dialog))
      return this.#sendReply(this.#renderRejectedPage(reply.page))
    this.#dialogPage = reply.page
    this.#output.sendChat(this.#queuedLines ?? [])
    this.#queuedLines = undefined
  }

  #enableAndSend(newLines: readonly Text[]): void {
    const lines = [...(this.#queuedLines ?? []), ...newLines]
    this.#queuedLines = undefined
    this.#trigger.enable(this.#selector)
    this.#output.sendChat(lines)
  }
}
