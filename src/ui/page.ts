import type { MessageKey } from '../config/messages.ts'
import type { ModifierContext, Player } from '../engine/events.ts'
import type { Sound, Tier } from '../engine/lucky/rules.ts'
import type { CardReward, ItemReward } from '../engine/rewards.ts'
import type { RewardSource } from '../engine/rules.ts'
import type { LeaderboardStore } from '../ledger/leaderboard-store.ts'
import type { Text } from '../minecraft/text.ts'
import type { BacklogService } from '../rewards/backlog-service.ts'
import type { CardService } from '../rewards/card-service.ts'
import type { DepositService } from '../rewards/deposit-service.ts'
import type { LuckyDropService } from '../rewards/lucky-drop-service.ts'
import type { RevertedPaymentService } from '../rewards/reverted-payment-service.ts'
import type { RewardService } from '../rewards/reward-service.ts'
import type { ShopService } from '../rewards/shop-service.ts'
import type { TradeService } from '../rewards/trade-service.ts'
import type { MessageFormatter } from './message-formatter.ts'
import type { PendingNotifications } from './pending-notifications.ts'

/** All that a page function can use. It includes no connection, and cannot write to the ledger directly. */
export interface PageContext {
  player: Player
  formatter: MessageFormatter
  notifications: PendingNotifications
  rewardService: RewardService
  cardService: CardService
  tradeService: TradeService
  depositService: DepositService
  revertedPaymentService: RevertedPaymentService
  leaderboards: LeaderboardStore
  shopService: ShopService
  luckyDropService: LuckyDropService
  backlogService: BacklogService
  /** Whether the server can show pages as dialogs. Only the button that switches to chat needs to know. */
  supportsDialogs: () => boolean
  /** Reads from the server what the modifiers depend on, for this player now. */
  readModifierContext: () => Promise<ModifierContext & { at: number }>
  /** Whether the observer reports events of this kind, without which their sources never pay. */
  canObserve: (kind: RewardSource['on']) => boolean
  /** Whether new drops, packs and album books can be issued as items. */
  canIssueItems: () => boolean
  giveAlbumBook: () => void
  /** Schedules a delivery attempt for this player. */
  scheduleDelivery: () => void
}

/** The view model of one screen or notification. A renderer decides its layout and how its buttons are clicked. */
export interface Page extends Effects {
  title?: Text
  list?: PagedList
  /** Shown in full, after `list`. */
  rows?: Row[]
  /** The footer buttons. */
  actions?: Button[]
}

/** Feedback that accompanies a page. */
export interface Effects {
  sound?: Sound
  particle?: Tier['particle']
  actionBar?: Text
}

/** Rows that the renderer splits into pages of whatever size it can show. */
export interface PagedList {
  /** The rows of a section stay on one page if they fit. */
  sections: Section[]
  /** The zero-based page to show. An index past the end shows the last page. */
  pageIndex: number
  /** Rebuilds the whole page from current data, with another `pageIndex`. */
  loadPage: (pageIndex: number) => Page
}

/** Rows are built on demand, because an album can have thousands and a page shows few. */
export type Section = (() => Row)[]

/** Text, buttons and icons, in reading order. */
export type Row = Cell[]

export type Cell = Text | Button | Icon

/** The picture and tooltip of an item. Some clients cannot show it, so the row's text must be complete without it. */
export interface Icon {
  icon: CardReward | ItemReward
}

/** Handles a click, and returns the page to show next. */
export type Action = () => Page | Promise<Page>

export interface Button {
  label: Extract<MessageKey, `button-${string}`>
  /** The value of the `<count>` placeholder in `label`. */
  count?: number
  tooltip?: MessageKey
  /** `'menu'` opens the main menu and, unlike a callback, never expires. */
  action: Action | 'menu'
  /** Whether `action` writes to the ledger. Such a button works once. */
  isSingleUse?: boolean
}

export const MENU_BUTTON: Button = { label: 'button-menu', action: 'menu' }

export function isButton(cell: Cell): cell is Button {
  return typeof cell === 'object' && 'action' in cell
}

export function isIcon(cell: Cell): cell is Icon {
  return typeof cell === 'object' && 'icon' in cell
}

/** Returns `elements` without those that are false or undefined, for writing conditional cells, rows and actions. */
export function compact<const Element>(...elements: (Element | false | undefined)[]): Element[] {
  return elements.filter((element): element is Element => element !== false && element !== undefined)
}
