import { formatNumber, formatPercent } from '../../common/format.ts'
import { getRarityChance, getForcedChance } from '../../engine/cards/pity.ts'
import { CHANCE_SCALE, MOB_GROUPS } from '../../engine/cards/rules.ts'
import type { EventLoot } from '../../engine/engine.ts'
import { FORTUNE_LEVELS } from '../../engine/fortune/formulas.ts'
import { NATURAL_DROPS } from '../../engine/fortune/natural-drops.ts'
import { listYieldItems } from '../../engine/fortune/yields.ts'
import { getChanceOfAtLeastOne, getTotalDistribution } from '../../engine/loot.ts'
import { type TierProgression, createLuckyDrop } from '../../engine/lucky/tier-progression.ts'
import type { Multipliers } from '../../engine/modifiers.ts'
import { listAppliedModifiers } from '../../engine/odds/applied-modifiers.ts'
import { listMobVariants } from '../../engine/odds/mob-variants.ts'
import { RewardRoutes } from '../../engine/odds/overall-odds.ts'
import { findEqualMobGroup, groupTargetsByChance } from '../../engine/odds/source-chances.ts'
import { createItemCounter } from '../../engine/rewards.ts'
import type { RewardSource } from '../../engine/rules.ts'
import { joinText, type Text } from '../../minecraft/text.ts'
import { type Button, MENU_BUTTON, type Page, type PageContext, type Section } from '../page.ts'

const MAX_LISTED_TARGETS = 6

const ROUTE_KINDS = ['direct', 'pity', 'lucky', 'pack', 'card'] as const

const TABS = [
  { label: 'button-odds-cards', createSections: createCardSections },
  { label: 'button-odds-lucky', createSections: createLuckyDropSections },
  { label: 'button-odds-blocks', createSections: createBlockSections },
] as const

/** Adds what the modifiers depend on, for this player at the moment when the tab was opened. */
interface OddsContext extends PageContext {
  conditions: Awaited<ReturnType<PageContext['readModifierContext']>>
}

/** Returns the tab with the label `tabLabel`, or else the first tab with content, and buttons for the other tabs. */
export async function createOddsPage(context: PageContext, tabLabel?: Button['label']): Promise<Page> {
  return createTabPage({ ...context, conditions: await context.readModifierContext() }, tabLabel, 0)
}

function createTabPage(context: OddsContext, tabLabel: Button['label'] | undefined, pageIndex: number): Page {
  const tabs = TABS.map(({ label, createSections }) => ({ label, sections: createSections(context) })).filter(
    ({ sections }) => sections.length > 0,
  )
  const activeTab = tabs.find(({ label }) => label === tabLabel) ?? tabs[0]
  const tabButtons = tabs
    .filter((tab) => tab !== activeTab)
    .map(({ label }): Button => ({ label, action: () => createOddsPage(context, label) }))
  const loadPage = (index: number): Page => createTabPage(context, tabLabel, index)
  return {
    title: context.formatter.formatMessage('odds-title'),
    list: { sections: activeTab?.sections ?? [], pageIndex, loadPage },
    actions: [...tabButtons, MENU_BUTTON],
  }
}

/** Returns one row with `name`, `chance` and any `details`, or no row if `chance` is 0. */
function createChanceRows({ formatter }: PageContext, name: Text, chance: number, ...details: Text[]): Section {
  const formatChance = (): Text =>
    formatter.formatMessage('odds-chance', {
      percent: formatPercent(chance),
      'one-in': formatNumber(1 / chance),
    })
  return chance > 0 ? [() => [formatter.formatMessage('odds-line', { name, chance: formatChance() }), ...details]] : []
}

/** Returns one section that starts with `title`, or no section if `rows` is empty. */
function withTitle(title: Text, rows: Section): Section[] {
  return rows.length > 0 ? [[() => [title], ...rows]] : []
}

/** Returns each rarity's chance on one kill with `loot`, through every route, and with pity at `missCounts`. */
function createRarityRows(context: PageContext, loot: EventLoot, missCounts: Record<string, number>): Section {
  const { formatter, rewardService } = context
  const { engine } = rewardService
  const routes = new RewardRoutes(engine, { ...loot, pities: [] }, Date.now())
  const expectedByRoute = Object.entries(routes.getExpectedByRoute())
  return engine.rules.cards!.rarities.flatMap(({ id }) => {
    const rule = loot.pities.find(({ rarity }) => rarity === id)
    const pityChance = rule ? getForcedChance(rule, missCounts[id] ?? 0) : 0
    const means = ROUTE_KINDS.map((kind) =>
      kind === 'pity' && rule
        ? (1 - getRarityChance(loot.direct[0]!, id)) * pityChance
        : expectedByRoute.reduce((sum, [name, { cards }]) => sum + (name.startsWith(kind) ? (cards[id] ?? 0) : 0), 0),
    )
    const total = means.reduce((a, b) => a + b)
    const shares = ROUTE_KINDS.flatMap((kind, index) =>
      means[index]! > 0 && means[0] !== total
        ? [
            formatter.formatMessage(`odds-route-${kind}`, {
              percent: `${formatNumber((100 * means[index]!) / total)}%`,
            }),
          ]
        : [],
    )
    const chance = routes.getRarityChance(id)
    return createChanceRows(context, formatter.formatRarity(id), chance + (1 - chance) * pityChance, ...shares)
  })
}

function createModifierRows({ formatter }: PageContext, multipliers: Pick<Multipliers, 'applied'>): Section {
  return listAppliedModifiers(multipliers).map(({ name, multiplier }) => () => [
    formatter.formatMessage('odds-modifier', { name, multiplier: formatNumber(multiplier) }),
  ])
}

/** Lists the modifiers that apply to the player whatever the mob. */
function createModifierSections(context: OddsContext): Section[] {
  const multipliers = context.rewardService.engine.modifiers.getMultipliers(context.conditions)
  return withTitle(context.formatter.formatMessage('odds-modifiers'), createModifierRows(context, multipliers))
}

/** Returns the chance of each rarity on the player's next kill. */
function createCardSections(context: OddsContext): Section[] {
  const { formatter, rewardService, cardService, player, conditions } = context
  const { engine } = rewardService
  if (!engine.rules.cards) return []
  const { pools, pity, shinyChance } = engine.rules.cards
  const { cardsOn, droughts: missCounts } = cardService.getProfile()
  const getKillLoot = (mob: string, mobName?: string): EventLoot =>
    engine.getLoot({
      ...conditions,
      kind: 'kill',
      player,
      mob,
      mobName,
      paused: cardsOn ? undefined : 'toggle',
    })
  if (getKillLoot('all').direct.length === 0) return [[() => [formatter.formatMessage('odds-no-cards')]]]

  const noCardRows: Section = [() => [formatter.formatMessage('odds-never')]]
  const createKillRows = (mob: string, mobName?: string): Section => {
    const loot = getKillLoot(mob, mobName)
    const applied = loot.multipliers.applied.filter(({ modifier }) => modifier.mobs)
    return [...createModifierRows(context, { applied }), ...createRarityRows(context, loot, missCounts)]
  }
  const pityRows = pity.map(({ rarity, hard }) => () => {
    const misses = missCounts[rarity] ?? 0
    const values = { rarity: formatter.formatRarity(rarity), misses }
    return hard === undefined
      ? [formatter.formatMessage('odds-pity-soft', values)]
      : [formatter.formatMessage('odds-pity-hard', { ...values, kills: Math.max(1, hard - misses) })]
  })
  return [
    ...withTitle(formatter.formatMessage('odds-pity'), pityRows),
    ...createModifierSections(context),
    ...MOB_GROUPS.flatMap((group) =>
      listMobVariants(engine, group, conditions).flatMap((mobs, index) => {
        const names = formatter.truncateList(
          mobs.map((mob) => formatter.formatMob(mob)),
          MAX_LISTED_TARGETS,
        )
        const title =
          index === 0
            ? formatter.formatMessage(`odds-${group}`)
            : formatter.formatMessage('odds-mob', { mob: joinText(names, ', ') })
        const rows = createKillRows(mobs[0]!)
        return withTitle(title, rows.length > 0 || index === 0 ? rows : noCardRows)
      }),
    ),
    ...pools.flatMap(({ mob, mobName }) => {
      const title =
        mobName === undefined
          ? formatter.formatMessage('odds-mob', { mob: formatter.formatMob(mob) })
          : formatter.formatMessage('odds-named-mob', { mob: formatter.formatMob(mob), name: mobName })
      const rows = createKillRows(mob, mobName)
      return withTitle(title, rows.length > 0 ? rows : noCardRows)
    }),
    createChanceRows(context, formatter.formatMessage('odds-shiny'), Math.min(1, shinyChance / CHANCE_SCALE)),
  ]
}

/** Returns a section for each source of lucky drops and packs, each starting tier, and each tier's prizes. */
function createLuckyDropSections(context: OddsContext): Section[] {
  const { formatter } = context
  const { progression, rules } = context.rewardService.engine
  const sources = rules.sources.filter(({ on }) => context.canObserve(on))
  const sourceSections = [
    ...(sources.length > 0 ? createModifierSections(context) : []),
    ...sources.flatMap((source) => createSourceSections(context, source)),
  ]
  if (!progression) return sourceSections
  const { tiers } = progression.rules
  const startSections = tiers.slice(0, -1).flatMap((tier) => {
    const title = formatter.formatMessage('odds-lucky-start', { tier: formatter.formatTier(tier) })
    return withTitle(title, createFinalTierRows(context, progression, tier.id, 1, 1))
  })
  const prizeSections = tiers.flatMap((tier) => {
    const prizeIndexes = progression.getPrizeDistribution(tier, Date.now())
    const rows = tier.prizes.flatMap(({ prize }, index) => {
      const chance = prizeIndexes.chanceOf((prizeIndex) => prizeIndex === index)
      return createChanceRows(context, formatter.formatPrize(prize), chance)
    })
    return withTitle(formatter.formatMessage('odds-lucky-prizes', { tier: formatter.formatTier(tier) }), rows)
  })
  return [...sourceSections, ...startSections, ...prizeSections]
}

/** Returns a section for each set of the source's targets that share a multiplier. */
function createSourceSections(context: OddsContext, source: RewardSource): Section[] {
  const { reward } = source
  const { engine } = context.rewardService
  return [...groupTargetsByChance(engine, source, context.conditions)].flatMap(([chance, targets]) => {
    const rows = createChanceRows(context, context.formatter.formatReward(reward), chance)
    if (reward.kind === 'lucky' && engine.progression)
      rows.push(...createFinalTierRows(context, engine.progression, reward.tier, chance, reward.count))
    return withTitle(formatSourceTitle(context, { ...source, targets }), rows)
  })
}

/** Names the mob group if `targets` is exactly that group, and otherwise lists the targets. */
function formatSourceTitle({ rewardService, formatter }: PageContext, { on, targets }: RewardSource): Text {
  if (on === 'fish' || on === 'chest') return formatter.formatMessage(`odds-source-${on}`)
  const group = on === 'kill' && findEqualMobGroup(rewardService.engine.rules, targets)
  if (group) return formatter.formatMessage(`odds-${group}`)
  const names = targets.map((id) => (on === 'kill' ? formatter.formatMob(id) : formatter.formatBlock(id)))
  const list = joinText(formatter.truncateList(names, MAX_LISTED_TARGETS), ', ')
  return formatter.formatMessage(`odds-source-${on}`, { targets: list })
}

/** Returns, for each tier, `winChance` times the chance that at least one of `dropCount` drops ends in that tier. */
function createFinalTierRows(
  context: PageContext,
  progression: TierProgression,
  startTier: string,
  winChance: number,
  dropCount: number,
): Section {
  const { formatter } = context
  const finalTiers = progression.getFinalTierDistribution(createLuckyDrop(startTier))
  return progression.rules.tiers.flatMap((tier) => {
    const name = formatter.formatMessage('odds-ends-as', { tier: formatter.formatTier(tier) })
    const chancePerDrop = finalTiers.chanceOf((id) => id === tier.id)
    return createChanceRows(context, name, winChance * getChanceOfAtLeastOne(chancePerDrop, dropCount))
  })
}

/** Returns the mean yield at each Fortune level, for the blocks whose drops the controller replaces. */
function createBlockSections({ rewardService: { engine }, formatter }: PageContext): Section[] {
  const formatYield = (block: string, item: string): Text => {
    const means = FORTUNE_LEVELS.map((fortune) =>
      getTotalDistribution(engine.getLoot({ kind: 'break', block, fortune }).direct, createItemCounter(item)).mean(
        (count) => count,
      ),
    )
    return formatter.formatMessage('odds-yield', {
      block: formatter.formatBlock(block),
      item: formatter.formatItem(item),
      means: means.map((mean) => formatNumber(mean)).join(' / '),
    })
  }
  const rows = (engine.rules.fortune?.yields ?? [])
    .filter(({ block }) => NATURAL_DROPS.get(block)?.alwaysDrops)
    .flatMap((blockYield) => listYieldItems(blockYield).map((item) => () => [formatYield(blockYield.block, item)]))
  return withTitle(formatter.formatMessage('odds-yields'), rows)
}
