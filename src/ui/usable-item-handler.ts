import type { UsableItemBackend } from '../delivery/backend.ts'
import type { LuckyDrop, Player } from '../engine/events.ts'
import { isLedgerFailure } from '../ledger/database.ts'
import type { Roll } from '../ledger/event-store.ts'
import { createDropAppearance } from '../minecraft/usable-items.ts'
import { UsableItemService } from '../rewards/usable-item-service.ts'
import { createAlbumPage } from './pages/album.ts'
import { createIssuedPage, createUsePage } from './pages/usable-items.ts'
import type { PlayerSession } from './player-session.ts'
import type { UiContext } from './ui-context.ts'

/** Issues online players' lucky drops and booster packs as items, and answers right-clicks with those items. */
export class UsableItemHandler implements Disposable {
  readonly #context: UiContext
  readonly #backend: UsableItemBackend
  readonly #sessions: ReadonlyMap<string, PlayerSession>
  readonly #unwatchUses: () => void

  constructor(context: UiContext, backend: UsableItemBackend, sessions: ReadonlyMap<string, PlayerSession>) {
    this.#context = context
    this.#backend = backend
    this.#sessions = sessions
    // Items that were issued earlier keep working after `items-in-hand` is turned off.
    this.#unwatchUses = backend.watchUses((player, serial) => this.#runGuarded(this.#handleUse(player, serial)))
    context.rewardService.on('rolled', this.#onRolled)
  }

  /** Issues the unopened drops and packs of the online player with this UUID, if new items are enabled. */
  issueItems(uuid: string): void {
    const session = this.#sessions.get(uuid)
    if (!session?.pageContext.canIssueItems()) return
    const { pageContext } = session
    try {
      const rewards = new UsableItemService(this.#context, pageContext.player).issueItems()
      if (rewards.length > 0) session.showNotification(createIssuedPage(pageContext, rewards))
    } catch (error) {
      // They stay in the menu until the next attempt.
      if (!isLedgerFailure(error)) this.#logError(error)
    }
  }

  [Symbol.dispose](): void {
    this.#unwatchUses()
    this.#context.rewardService.off('rolled', this.#onRolled)
  }

  readonly #onRolled = ({ event, outcome }: Roll): void => {
    // Deferred, so that listeners receive the rest of this transaction's rolls before the rolls that issue items.
    if (outcome.rewards.some(({ kind }) => kind === 'lucky' || kind === 'pack'))
      queueMicrotask(() => this.issueItems(event.player.uuid))
  }

  async #handleUse(player: Player, serial: string | undefined): Promise<void> {
    const session = this.#sessions.get(player.uuid)
    if (!session) return
    const { pageContext } = session
    if (serial === undefined) return session.showRequestedPage(() => createAlbumPage(pageContext))

    let result
    try {
      result = new UsableItemService(this.#context, player).useItem(serial)
    } catch (error) {
      session.showNotification({ actionBar: pageContext.formatter.formatMessage('try-again') })
      throw error
    }
    const isSpent = ['opened', 'spent', 'revoked'].includes(result.kind)
    // Started before any delivery of the prize, which can then use the item's slot.
    const removal = isSpent ? this.#backend.removeItem(player, serial) : undefined
    this.#runGuarded(result.kind === 'tapped' ? this.#updateDrop(player, serial, result.drop) : removal)
    session.showNotification(createUsePage(pageContext, result))
  }

  #updateDrop(player: Player, serial: string, drop: LuckyDrop): Promise<void> {
    const { rewardService, connection } = this.#context
    const components = createDropAppearance(rewardService.engine.requireProgression(), drop, connection.channel.dialect)
    return this.#backend.updateItem(player, serial, components)
  }

  #runGuarded(task: Promise<void> | undefined): void {
    task?.catch((error: unknown) => this.#logError(error))
  }

  #logError(error: unknown): void {
    const { connection, log } = this.#context
    if (!connection.channel.signal.aborted) log.error(`Failed to handle a usable item: ${String(error)}`)
  }
}
