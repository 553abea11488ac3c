import type { LuckyDrop } from '../../engine/events.ts'
import type { LuckyRules } from '../../engine/lucky/rules.ts'
import type { TierProgression } from '../../engine/lucky/tier-progression.ts'
import type { Roll } from '../../ledger/event-store.ts'
import { formatLuckyDrop } from '../../minecraft/lucky-drop-text.ts'
import { joinText, toSpans } from '../../minecraft/text.ts'
import { type Button, compact, type Effects, MENU_BUTTON, type Page, type PageContext, type Row } from '../page.ts'
import { createPrizeRows } from './prizes.ts'

/**
 * Returns the buttons of the next drop, or none if there is no drop. Callers put them first in the last row, so
 * that in chat they stay under the mouse pointer from one click to the next.
 */
export function createLuckyDropButtons(context: PageContext): Button[] {
  const { rewardService, luckyDropService } = context
  const drop = luckyDropService.getNextDrop()
  if (!drop) return []
  const openOne = (): Page => createResultPage(context, compact(luckyDropService.openDrop()))
  const openAll = (): Page => createResultPage(context, luckyDropService.openAllDrops())
  return [
    rewardService.engine.isReadyToOpen(drop)
      ? { label: 'button-open', action: openOne, isSingleUse: true }
      : { label: 'button-tap', action: () => tapDrop(context), isSingleUse: true },
    { label: 'button-open-all', tooltip: 'button-open-all-hint', action: openAll, isSingleUse: true },
  ]
}

function createNextDropRows(context: PageContext, wasUpgraded = false): Row[] {
  const { formatter, rewardService, luckyDropService } = context
  const { progression } = rewardService.engine
  const drop = luckyDropService.getNextDrop()
  if (!drop || !progression) return [[formatter.formatMessage('lucky-none'), MENU_BUTTON]]
  const formatUnavailable = (blockedDrop: LuckyDrop) =>
    formatter.formatMessage('lucky-unavailable', { tier: formatter.formatTier(progression.getTier(blockedDrop)) })
  if (luckyDropService.isBlocked(drop)) return [[formatUnavailable(drop), MENU_BUTTON]]
  // A blocked active drop is skipped, so `wasUpgraded` does not describe `drop`.
  const activeDrop = luckyDropService.getActiveDrop()
  const skippedRows = activeDrop && luckyDropService.isBlocked(activeDrop) ? [[formatUnavailable(activeDrop)]] : []
  const nameRow = createNameRow(progression, drop)
  if (wasUpgraded && skippedRows.length === 0)
    nameRow.push(formatter.formatMessage('lucky-upgraded', { tier: formatter.formatTier(progression.getTier(drop)) }))
  const buttonRow: Row = createLuckyDropButtons(context)
  const otherCount = luckyDropService.dropCount - 1
  if (otherCount > 0) buttonRow.push(formatter.formatMessage('lucky-more', { count: otherCount }))
  return [...skippedRows, nameRow, buttonRow]
}

/** Returns the item name from the LuckyDrops config, with its lore as hover text, and the tap progress bar. */
function createNameRow(progression: TierProgression, drop: LuckyDrop): Row {
  const { name, lore, progressBar } = formatLuckyDrop(progression, drop)
  const hover = joinText(lore, '\n')
  const nameWithLore = toSpans(name, hover.length > 0 ? { hover } : {})
  return /<progress>/i.test(progression.getDropType(drop).display.name) ? [nameWithLore] : [nameWithLore, progressBar]
}

function tapDrop(context: PageContext): Page {
  const wasUpgraded = context.luckyDropService.tapDrop()
  const tappedDrop = wasUpgraded === undefined ? undefined : context.luckyDropService.getNextDrop()
  return {
    rows: createNextDropRows(context, wasUpgraded),
    ...getDropEffects(context, wasUpgraded ? 'upgrade' : 'click', tappedDrop),
  }
}

/** Returns the prizes of the `open` rolls in `openRolls`, highest tier first, followed by the next drop. */
function createResultPage(context: PageContext, openRolls: Roll[]): Page {
  const { formatter, rewardService } = context
  const tierGroups = (rewardService.engine.progression?.rules.tiers ?? [])
    .map((tier) => ({ tier, rolls: openRolls.filter(({ outcome }) => outcome.drop?.tier === tier.id) }))
    .filter(({ rolls }) => rolls.length > 0)
    .toReversed()
  const [highest] = tierGroups
  if (!highest) return { rows: createNextDropRows(context) }
  const tierCounts = tierGroups.map(({ tier, rolls }) =>
    formatter.formatMessage('counted', { count: rolls.length, name: formatter.formatTier(tier) }),
  )
  const summary =
    openRolls.length === 1
      ? formatter.formatMessage('lucky-opened', { tier: formatter.formatTier(highest.tier) })
      : formatter.formatMessage('lucky-opened-all', { tiers: joinText(tierCounts, ', ') })
  const sortedRolls = tierGroups.flatMap(({ rolls }) => rolls)
  return {
    rows: [[summary], ...createPrizeRows(context, sortedRolls), ...createNextDropRows(context)],
    ...getDropEffects(context, 'open', sortedRolls[0]?.outcome.drop),
  }
}

export function getDropEffects(
  { rewardService }: PageContext,
  soundName: keyof LuckyRules['sounds'],
  drop: LuckyDrop | undefined,
): Effects {
  const { progression } = rewardService.engine
  return progression && drop
    ? { sound: progression.getDropType(drop).sounds[soundName], particle: progression.getTier(drop).particle }
    : {}
}
