import type { CardReward } from '../../engine/rewards.ts'
import { type AlbumEntry, isPermanent } from '../../ledger/album-store.ts'
import { parseColorCodes } from '../../minecraft/color-codes.ts'
import { toPlainText, toSpans, type Text } from '../../minecraft/text.ts'
import { INVENTORY_SLOTS } from '../../rewards/backlog-service.ts'
import { toCardReward, sumCounts } from '../../rewards/card-service.ts'
import type { AlbumFilter, AlbumSlot, Collection } from '../../rewards/collection.ts'
import { type Button, compact, MENU_BUTTON, type Page, type PageContext, type Row, type Section } from '../page.ts'

const STACK_SIZE = 64

/** Returns the album's overview: the progress in each rarity and, if there are several, in each series. */
export function createAlbumPage(context: PageContext, pageIndex = 0): Page {
  const { formatter, rewardService, player } = context
  // An import records a completion without its reward, and a reward can be configured after the completion.
  rewardService.completions.grantPendingRewards(player)
  const collection = rewardService.getCollection(player)
  const createSection = (filters: AlbumFilter[]): Section =>
    filters
      .filter((filter) => collection.getProgress(filter).total > 0)
      .map((filter) => () => createProgressRow(context, collection, filter))
  const { rarities = [], series = [] } = rewardService.engine.rules.cards ?? {}
  const seriesSection = createSection(series.map(({ id }) => ({ series: id })))
  const sections = [
    createSection(rarities.map(({ id }) => ({ rarity: id }))),
    seriesSection.length > 1 ? [() => [formatter.formatMessage('album-series')], ...seriesSection] : [],
  ]
  const loadPage = (index = pageIndex): Page => createAlbumPage(context, index)
  return {
    title: formatter.formatMessage('album-title'),
    list: { sections, pageIndex, loadPage },
    actions: compact(createWithdrawAllButton(context, collection.listStoredEntries(), loadPage), MENU_BUTTON),
  }
}

function formatFilter({ formatter }: PageContext, { rarity, series = '' }: AlbumFilter): Text {
  return rarity === undefined ? formatter.formatSeries(series) : formatter.formatRarity(rarity)
}

function createProgressRow(context: PageContext, collection: Collection, filter: AlbumFilter): Row {
  const progress = collection.getProgress(filter)
  const bar = context.formatter.formatProgressBar(progress)
  return [
    { label: 'button-view', action: () => createCardListPage(context, filter, 0) },
    context.formatter.formatMessage('album-shelf', { name: formatFilter(context, filter), bar, ...progress }),
  ]
}

/** Returns the cards that match `filter`, with those that the player has found first. */
function createCardListPage(context: PageContext, filter: AlbumFilter, pageIndex: number): Page {
  const collection = context.rewardService.getCollection(context.player)
  const loadPage = (index = pageIndex): Page => createCardListPage(context, filter, index)
  const section = collection
    .listSlots(filter)
    .toSorted((a, b) => Math.sign(b.entries.length) - Math.sign(a.entries.length))
    .map((slot) => () => createCardRow(context, slot, loadPage))
  const name = formatFilter(context, filter)
  const backButton: Button = { label: 'button-back', action: () => createAlbumPage(context) }
  return {
    title: context.formatter.formatMessage('album-shelf-title', { name, ...collection.getProgress(filter) }),
    list: { sections: [section], pageIndex, loadPage },
    actions: compact(createWithdrawAllButton(context, collection.listStoredEntries(filter), loadPage), backButton),
  }
}

function createCardRow(context: PageContext, { card, entries }: AlbumSlot, reloadPage: () => Page): Row {
  const { formatter } = context
  if (entries.length === 0) {
    const name = toPlainText(parseColorCodes(card.name)).replaceAll('_', ' ')
    return [formatter.formatMessage('album-missing', { name })]
  }
  const shinyEntry = entries.find((entry) => entry.shiny)
  const hasShiny = shinyEntry !== undefined
  const hover = formatter.formatMessage('album-card-hint', {
    rarity: formatter.formatRarity(card.rarity),
    series: formatter.formatSeries(card.series),
    found: entries.reduce((sum, { found }) => sum + found, 0),
    shiny: shinyEntry?.found ?? 0,
  })
  const buttons = entries
    .filter(({ stored }) => stored > 0)
    .flatMap((entry) =>
      [...new Set([1, Math.min(STACK_SIZE, entry.stored)])].map((count): Button => ({
        label: entry.shiny ? 'button-withdraw-shiny' : 'button-withdraw',
        count,
        action: () => withdrawCards(context, [toCardReward(entry, count)], reloadPage),
        isSingleUse: true,
      })),
    )
  const cardName = toSpans(formatter.formatCard(card, hasShiny), { hover })
  const { rarity, series, id } = card
  const icon: CardReward = { kind: 'card', rarity, series, id, shiny: hasShiny, count: 1 }
  // A find is permanent. Any other card is there through a deposit, which a completion reward may have bound.
  const origin = entries.some(({ found }) => found > 0) ? '' : entries.some(isPermanent) ? '-bound' : '-deposited'
  return [{ icon }, formatter.formatMessage(`album-card${origin}`, { card: cardName }), ...buttons]
}

/** Returns a button that withdraws as many of `entries` as an empty inventory holds, unless there are none. */
function createWithdrawAllButton(
  context: PageContext,
  entries: AlbumEntry[],
  reloadPage: () => Page,
): Button | undefined {
  if (entries.length === 0) return undefined
  const cards = entries
    .slice(0, INVENTORY_SLOTS)
    .map((entry) => toCardReward(entry, Math.min(STACK_SIZE, entry.stored)))
  const action = (): Page => withdrawCards(context, cards, reloadPage)
  return { label: 'button-withdraw-all', count: sumCounts(cards), action, isSingleUse: true }
}

function withdrawCards({ formatter, cardService }: PageContext, cards: CardReward[], reloadPage: () => Page): Page {
  cardService.withdrawCards(cards)
  return {
    ...reloadPage(),
    actionBar: formatter.formatMessage('album-withdrawn', { count: sumCounts(cards) }),
  }
}
