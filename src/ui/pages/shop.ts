import { type CardReward, getCardPath } from '../../engine/rewards.ts'
import type { Text } from '../../minecraft/text.ts'
import { sumCounts } from '../../rewards/card-service.ts'
import type { SellableStack, ShopOffer } from '../../rewards/shop-service.ts'
import { type Button, compact, MENU_BUTTON, type Page, type PageContext, type Row } from '../page.ts'
import { createPrizeRows, REWARD_SOUND } from './prizes.ts'
import { createOwedItemsPage } from './reverted-payments.ts'

/** Returns the shop's first page: the booster packs for sale, the value of the player's spares, and their balance. */
export function createShopPage(context: PageContext, pageIndex = 0): Page {
  const { formatter, shopService } = context
  const loadPage = (index = pageIndex): Page => createShopPage(context, index)
  const section = shopService.listPackOffers().map((offer) => () => createOfferRow(context, offer, loadPage))
  return {
    title: formatter.formatMessage('shop-title'),
    list: { sections: [section], pageIndex, loadPage },
    rows: [...createSparesRows(context, loadPage), [formatBalance(context)]],
    actions: compact<Button>(
      shopService.listCardOffers().length > 0 && { label: 'button-buy-cards', action: () => createBuyPage(context) },
      { label: 'button-sell-cards', action: () => createSellPage(context) },
      MENU_BUTTON,
    ),
  }
}

function formatBalance({ formatter, shopService }: PageContext): Text {
  return formatter.formatMessage('shop-balance', { coins: formatter.formatCoins(shopService.balance) })
}

function createBackButton(context: PageContext): Button {
  return { label: 'button-back', action: () => createShopPage(context) }
}

function prependRows(page: Page, ...rows: Row[]): Page {
  return { ...page, rows: [...rows, ...(page.rows ?? [])] }
}

/** Returns the cards for sale, with those that the player has not found first. */
function createBuyPage(context: PageContext, pageIndex = 0): Page {
  const { formatter, shopService, rewardService, player } = context
  const loadPage = (index = pageIndex): Page => createBuyPage(context, index)
  const slots = rewardService.getCollection(player).listSlots()
  const missingPaths = new Set(slots.flatMap(({ card, entries }) => (entries.length > 0 ? [] : getCardPath(card))))
  const isMissing = ({ product }: ShopOffer): boolean =>
    product.kind === 'card' && missingPaths.has(getCardPath(product))
  const section = shopService
    .listCardOffers()
    .toSorted((a, b) => Number(isMissing(b)) - Number(isMissing(a)))
    .map((offer) => () => createOfferRow(context, offer, loadPage, isMissing(offer)))
  return {
    title: formatter.formatMessage('shop-title'),
    list: { sections: [section], pageIndex, loadPage },
    rows: [[formatBalance(context)]],
    actions: [createBackButton(context)],
  }
}

function createOfferRow(context: PageContext, offer: ShopOffer, reloadPage: () => Page, isMissing = false): Row {
  const { formatter } = context
  const name = formatter.formatReward(offer.product)
  return [
    ...(offer.product.kind === 'card' ? [{ icon: offer.product }] : []),
    {
      label: offer.product.kind === 'pack' ? 'button-buy-pack' : 'button-buy',
      action: () => buyProduct(context, offer, reloadPage),
      isSingleUse: true,
    },
    formatter.formatMessage('shop-offer', {
      product: isMissing ? formatter.formatMessage('shop-missing-card', { card: name }) : name,
      coins: formatter.formatCoins(offer.price),
    }),
  ]
}

function buyProduct(context: PageContext, offer: ShopOffer, reloadPage: () => Page): Page {
  const { formatter, shopService } = context
  const result = shopService.buyProduct(offer)
  const coins = formatter.formatCoins(offer.price)
  if (result.status === 'locked') return createOwedItemsPage(context)
  if (result.status !== 'completed') {
    const key = result.status === 'insufficient-coins' ? 'shop-short' : 'shop-unavailable'
    return prependRows(reloadPage(), [formatter.formatMessage(key, { coins })])
  }
  const resultRows = [[formatter.formatMessage('shop-bought', { coins })], ...createPrizeRows(context, [result.roll])]
  return { ...prependRows(reloadPage(), ...resultRows), sound: REWARD_SOUND }
}

function createSellPage(context: PageContext, pageIndex = 0): Page {
  const { formatter, shopService } = context
  const loadPage = (index = pageIndex): Page => createSellPage(context, index)
  const section = shopService.listSellableStacks().map((stack) => () => createStackRow(context, stack, loadPage))
  return {
    title: formatter.formatMessage('shop-sell-title'),
    list: { sections: [section], pageIndex, loadPage },
    rows: [
      ...(section.length > 0 ? createSparesRows(context, loadPage) : [[formatter.formatMessage('shop-sell-none')]]),
      [formatBalance(context)],
    ],
    actions: [createBackButton(context)],
  }
}

function createStackRow(context: PageContext, { card, spareCount }: SellableStack, reloadPage: () => Page): Row {
  const { formatter, shopService } = context
  const buttons = [...new Set([1, Math.max(1, spareCount)])].map((count): Button => ({
    label: 'button-sell',
    count,
    ...createSaleAction(context, [{ ...card, count }], reloadPage),
  }))
  const coins = formatter.formatCoins(shopService.getSellPrice([{ ...card, count: 1 }]))
  const values = { card: formatter.formatCard(card), count: card.count, coins }
  return [{ icon: card }, ...buttons, formatter.formatMessage('shop-sell-offer', values)]
}

function createSparesRows(context: PageContext, reloadPage: () => Page): Row[] {
  const { formatter, shopService } = context
  const spares = shopService.listSpares()
  if (spares.length === 0) return []
  const coins = formatter.formatCoins(shopService.getSellPrice(spares))
  const saleAction = createSaleAction(context, spares, reloadPage)
  return [
    [
      { label: 'button-sell-spares', tooltip: 'button-sell-spares-hint', ...saleAction },
      formatter.formatMessage('shop-spares', { count: sumCounts(spares), coins }),
    ],
  ]
}

/** Returns the behaviour of a button that sells `cards` at the price that they have now, and at no other. */
function createSaleAction(
  context: PageContext,
  cards: CardReward[],
  reloadPage: () => Page,
): Pick<Button, 'action' | 'isSingleUse'> {
  const { formatter, shopService } = context
  const price = shopService.getSellPrice(cards)
  const sellCards = (allowsLastCopies: boolean): Page => {
    const { status } = shopService.sellCards(cards, price, { allowsLastCopies })
    const values = { count: sumCounts(cards), coins: formatter.formatCoins(price) }
    if (status === 'completed')
      return { ...prependRows(reloadPage(), [formatter.formatMessage('shop-sold', values)]), sound: REWARD_SOUND }
    if (status === 'locked') return createOwedItemsPage(context)
    if (status === 'offer-changed') return prependRows(reloadPage(), [formatter.formatMessage('shop-unavailable')])
    return {
      rows: [[formatter.formatMessage('shop-last-copy', { ...values, card: formatter.formatCard(cards[0]!) })]],
      actions: [
        { label: 'button-sell-confirm', action: () => sellCards(true), isSingleUse: true },
        { label: 'button-back', action: () => reloadPage() },
      ],
    }
  }
  return { action: () => sellCards(false), isSingleUse: true }
}
