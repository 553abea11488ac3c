import type { BoosterPack } from '../../engine/cards/rules.ts'
import type { Roll } from '../../ledger/event-store.ts'
import type { OwnedPack } from '../../rewards/card-service.ts'
import { listOpenablePacks } from '../../rewards/offers.ts'
import { type Button, compact, MENU_BUTTON, type Page, type PageContext, type Row } from '../page.ts'
import { createPrizeRows, REWARD_SOUND } from './prizes.ts'
import { withPaymentRetake } from './reverted-payments.ts'

export function createPacksPage(context: PageContext, pageIndex = 0): Page {
  const { formatter, cardService } = context
  const section = cardService.listOwnedPacks().map((owned) => () => createPackRow(context, owned))
  for (const { pack } of cardService.listBlockedPacks()) section.push(() => createBlockedRow(context, pack))
  return {
    title: formatter.formatMessage('packs-title'),
    list: { sections: [section], pageIndex, loadPage: (index) => createPacksPage(context, index) },
    rows:
      section.length > 0 ? [] : [[formatter.formatMessage(context.canIssueItems() ? 'packs-in-hand' : 'packs-none')]],
    actions: compact<Button>(
      context.tradeService.canPayFromInventory && {
        label: 'button-redeem-list',
        action: () => createRedeemPage(context),
      },
      MENU_BUTTON,
    ),
  }
}

export function createPackButtons(context: PageContext, { pack, count }: OwnedPack): Button[] {
  return compact<Button>(
    { label: 'button-open-pack', action: () => openPacks(context, pack, 1), isSingleUse: true },
    count > 1 && {
      label: 'button-open-all-packs',
      action: () => openPacks(context, pack),
      isSingleUse: true,
    },
  )
}

function createPackRow(context: PageContext, owned: OwnedPack): Row {
  const { formatter } = context
  return [...createPackButtons(context, owned), formatter.formatQuantity(owned.count, formatter.formatPack(owned.pack))]
}

function createBlockedRow({ formatter }: PageContext, pack: BoosterPack): Row {
  return [formatter.formatMessage('pack-unavailable', { pack: formatter.formatPack(pack) })]
}

/** Returns the page that explains why `pack` cannot be opened, or undefined if it can. A button can outlive a reload. */
function createBlockedPage(context: PageContext, pack: BoosterPack): Page | undefined {
  const isOpenable = listOpenablePacks(context.rewardService.engine).some(({ id }) => id === pack.id)
  return isOpenable ? undefined : { rows: [createBlockedRow(context, pack)], actions: [MENU_BUTTON] }
}

function openPacks(context: PageContext, pack: BoosterPack, limit?: number): Page {
  const blockedPage = createBlockedPage(context, pack)
  if (blockedPage) return blockedPage
  const { cardService } = context
  const resultRows = createResultRows(context, pack, cardService.openPacks(pack.id, limit))
  const remainingRows = cardService.listOwnedPacks().map((owned) => createPackRow(context, owned))
  return { rows: [...resultRows, ...remainingRows], actions: [MENU_BUTTON], sound: REWARD_SOUND }
}

/** Returns the page that opens the booster pack items which the TradingCards plugin gave out. */
function createRedeemPage(context: PageContext, pageIndex = 0): Page {
  const section = listOpenablePacks(context.rewardService.engine).map((pack) => () => createRedeemRow(context, pack))
  return {
    title: context.formatter.formatMessage('packs-title'),
    list: { sections: [section], pageIndex, loadPage: (index) => createRedeemPage(context, index) },
    actions: [{ label: 'button-back', action: () => createPacksPage(context) }],
  }
}

function createRedeemRow(context: PageContext, pack: BoosterPack): Row {
  const action = withPaymentRetake(context, () => redeemPack(context, pack))
  return [
    { label: 'button-redeem', tooltip: 'button-redeem-hint', action, isSingleUse: true },
    context.formatter.formatPack(pack),
  ]
}

async function redeemPack(context: PageContext, pack: BoosterPack): Promise<Page> {
  const blockedPage = createBlockedPage(context, pack)
  if (blockedPage) return blockedPage
  const roll = await context.tradeService.redeemPack(pack.id)
  const resultRows = roll
    ? createResultRows(context, pack, [roll])
    : [[context.formatter.formatMessage('redeem-missing')]]
  const backButton: Button = { label: 'button-back', action: () => createRedeemPage(context) }
  return {
    rows: [...resultRows, [...createRedeemRow(context, pack), backButton]],
    sound: roll && REWARD_SOUND,
  }
}

function createResultRows(context: PageContext, pack: BoosterPack, rolls: Roll[]): Row[] {
  const { formatter } = context
  return [
    [formatter.formatMessage('pack-opened', { count: rolls.length, pack: formatter.formatPack(pack) })],
    ...createPrizeRows(context, rolls),
  ]
}
