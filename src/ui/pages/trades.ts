import type { CardReward } from '../../engine/rewards.ts'
import { joinText, type Text } from '../../minecraft/text.ts'
import { type Offer, listOffers } from '../../rewards/offers.ts'
import { type Button, MENU_BUTTON, type Page, type PageContext, type Row } from '../page.ts'
import { createPrizeRows, REWARD_SOUND } from './prizes.ts'
import { withPaymentRetake } from './reverted-payments.ts'

const MAX_LAST_COPY_ROWS = 12

export function createTradesPage(context: PageContext, pageIndex = 0): Page {
  const section = listOffers(context.rewardService.engine).map((offer) => () => createOfferRow(context, offer))
  return {
    title: context.formatter.formatMessage('trades-title'),
    list: { sections: [section], pageIndex, loadPage: (index) => createTradesPage(context, index) },
    actions: [MENU_BUTTON],
  }
}

function formatPrice({ formatter }: PageContext, { price }: Offer): Text {
  const batches = price.map(({ series, ...batch }) =>
    formatter.formatBatch(series.length === 1 ? { ...batch, series: series[0] } : batch),
  )
  return joinText(batches, ' + ')
}

function createOfferRow(context: PageContext, offer: Offer): Row {
  const { formatter, tradeService } = context
  const { product } = offer
  const source = tradeService.predictPaymentSource(offer)
  return [
    {
      label: 'button-trade',
      tooltip: source && `button-trade-${source}-hint`,
      action: withPaymentRetake(context, () => acceptOffer(context, offer)),
      isSingleUse: true,
    },
    formatter.formatMessage('trade-offer', {
      price: formatPrice(context, offer),
      goods: 'content' in product ? formatter.formatPack(product) : formatter.formatBatch(product),
    }),
  ]
}

function createBackButton(context: PageContext): Button {
  return { label: 'button-back', action: () => createTradesPage(context) }
}

async function acceptOffer(context: PageContext, offer: Offer, confirmedCards?: CardReward[]): Promise<Page> {
  const { formatter, tradeService } = context
  const result = await tradeService.acceptOffer(offer, confirmedCards)
  const createFooterRow = (): Row => [...createOfferRow(context, offer), createBackButton(context)]
  switch (result.status) {
    case 'offer-changed':
      return { ...createTradesPage(context), rows: [[formatter.formatMessage('trade-unavailable')]] }
    case 'needs-confirmation':
      return createConfirmationPage(context, offer, result.lastCopies)
    case 'insufficient-cards': {
      const key = tradeService.canPayFromInventory ? 'trade-short' : 'trade-short-album'
      return { rows: [[formatter.formatMessage(key, { price: formatPrice(context, offer) })], createFooterRow()] }
    }
    case 'traded':
      return {
        rows: [[formatter.formatMessage('trade-done')], ...createPrizeRows(context, [result.roll]), createFooterRow()],
        sound: REWARD_SOUND,
      }
  }
}

function createConfirmationPage(context: PageContext, offer: Offer, lastCopies: CardReward[]): Page {
  const { formatter } = context
  const lines = lastCopies.map((card) =>
    formatter.formatMessage('trade-last-copy', { card: formatter.formatCard(card) }),
  )
  return {
    rows: [
      [formatter.formatMessage('trade-last-copies')],
      ...formatter.truncateList(lines, MAX_LAST_COPY_ROWS).map((line) => [line]),
    ],
    actions: [
      { label: 'button-trade-confirm', action: () => acceptOffer(context, offer, lastCopies), isSingleUse: true },
      createBackButton(context),
    ],
  }
}
