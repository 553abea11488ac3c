import { type CardRules, isAllowedByList } from '../../engine/cards/rules.ts'
import type { Preference } from '../../ledger/profile-store.ts'
import { sumCounts } from '../../rewards/card-service.ts'
import { listOffers } from '../../rewards/offers.ts'
import { type Button, compact, type Page, type PageContext, type Row } from '../page.ts'
import { createAlbumPage } from './album.ts'
import { createBacklogRows } from './backlog.ts'
import { createDepositButton } from './deposit.ts'
import { createLeaderboardsPage } from './leaderboards.ts'
import { createLuckyDropButtons } from './lucky-drops.ts'
import { createOddsPage } from './odds.ts'
import { createPacksPage } from './packs.ts'
import { withPaymentRetake } from './reverted-payments.ts'
import { createShopPage } from './shop.ts'
import { createTradesPage } from './trades.ts'
import { createAlbumBookButton } from './usable-items.ts'

const TOGGLE_LABELS = {
  cardsOn: { on: 'button-cards-on', off: 'button-cards-off' },
  toAlbum: { on: 'button-to-album', off: 'button-to-inventory' },
  chatMenu: { on: 'button-in-chat', off: 'button-in-dialogs' },
} as const

/** Returns the page that `/trigger dropwright` opens. It omits the features that the config does not enable. */
export function createMenuPage(context: PageContext): Page {
  const { formatter, rewardService, luckyDropService } = context
  const { cards, lucky } = rewardService.engine.rules
  const oddsButton: Button = { label: 'button-odds', action: () => createOddsPage(context) }
  return {
    title: formatter.formatMessage('menu-title'),
    rows: compact<Row>(
      ...(cards ? createCardRows(context, cards, oddsButton) : [[oddsButton]]),
      ...createBacklogRows(context),
      // A count of 0 would contradict the drops that the player holds as items.
      lucky &&
        (luckyDropService.dropCount > 0 || !context.canIssueItems()) && [
          ...createLuckyDropButtons(context),
          formatter.formatMessage('menu-lucky', { count: luckyDropService.dropCount }),
        ],
    ),
    actions: compact(
      context.supportsDialogs() && createToggleButton(context, 'chatMenu', context.cardService.getProfile().chatMenu),
    ),
  }
}

function createCardRows(context: PageContext, rules: CardRules, oddsButton: Button): Row[] {
  const { formatter, rewardService, cardService, player } = context
  const progress = rewardService.getCollection(player).getProgress()
  const hasOffers = listOffers(rewardService.engine).length > 0
  return [
    [formatter.formatMessage('menu-album', { ...progress, bar: formatter.formatProgressBar(progress) })],
    compact<Button>(
      { label: 'button-album', action: () => createAlbumPage(context) },
      createDepositButton(context),
      rules.packs.length > 0 && {
        label: 'button-packs',
        count: sumCounts(cardService.listOwnedPacks()),
        action: () => createPacksPage(context),
      },
      hasOffers && { label: 'button-trades', action: () => createTradesPage(context) },
      rules.hasShop && { label: 'button-shop', action: withPaymentRetake(context, () => createShopPage(context)) },
      oddsButton,
      { label: 'button-leaderboards', action: () => createLeaderboardsPage(context) },
    ),
    [
      isAllowedByList(rules.players, player.name)
        ? createToggleButton(context, 'cardsOn', cardService.getProfile().cardsOn)
        : formatter.formatMessage('odds-no-cards'),
      createToggleButton(context, 'toAlbum', rewardService.storesCardsInAlbum(player)),
      ...(context.canIssueItems() ? [createAlbumBookButton(context)] : []),
    ],
  ]
}

function createToggleButton(context: PageContext, preference: Preference, isOn: boolean): Button {
  const label = TOGGLE_LABELS[preference][isOn ? 'on' : 'off']
  const action = (): Page => {
    context.cardService.setPreference(preference, !isOn)
    return createMenuPage(context)
  }
  return { label, tooltip: `${label}-hint`, action, isSingleUse: true }
}
