import { formatNumber, formatPercent, formatRate } from '../../common/format.ts'
import { formatSchedule } from '../../engine/cards/schedule.ts'
import { Engine } from '../../engine/engine.ts'
import type { Modifier } from '../../engine/modifiers.ts'
import { listMobVariants } from '../../engine/odds/mob-variants.ts'
import { RewardRoutes } from '../../engine/odds/overall-odds.ts'
import { groupTargetsByChance } from '../../engine/odds/source-chances.ts'
import { type Conditions, formatSubject } from '../../engine/odds/subject.ts'
import type { Rules } from '../../engine/rules.ts'
import { type Content, type Html, markup, renderPanel, renderSection, renderTable } from './html.ts'
import { formatEvents, formatMobs, formatNames, formatSourceReward, renderRarity } from './labels.ts'

/** The odds under a modifier need two engines, so the modifiers beyond this number are listed without odds. */
const MAX_MODIFIERS_WITH_ODDS = 24
const EXAMPLE_LOOTING_LEVEL = 3

function formatConditions(rules: Rules, { regions, dimensions, biomes, mobs, ranks, schedule }: Modifier): string {
  const lists = Object.entries({ region: regions, dimension: dimensions, biome: biomes, rank: ranks })
  return [
    ...lists.flatMap(([key, values]) => (values ? `${key} ${formatNames(values)}` : [])),
    ...(mobs ? [`kills of ${formatMobs(rules, mobs)}`] : []),
    ...(schedule ? [formatSchedule(schedule)] : []),
  ].join('; ')
}

function formatEffect({ multiplier, perLootingLevel, appliesTo }: Modifier): string {
  const factors = [
    ...(multiplier === 1 && perLootingLevel ? [] : [formatNumber(multiplier, 6)]),
    ...(perLootingLevel ? [`(1 + ${perLootingLevel} per Looting level)`] : []),
  ]
  return `× ${factors.join(' × ')} on ${appliesTo.join(' and ')}`
}

/** Returns conditions that meet `modifier`, with the first value of each of its lists. */
function createExampleConditions(rules: Rules, { regions, dimensions, biomes, ranks, perLootingLevel }: Modifier) {
  const region = rules.regions?.find(
    ({ id, dimension }) => regions?.includes(id) && (dimensions?.includes(dimension) ?? true),
  )
  return {
    looting: perLootingLevel ? EXAMPLE_LOOTING_LEVEL : undefined,
    ranks: ranks?.slice(0, 1),
    regions: region && [region.id],
    biome: biomes?.[0],
    dimension: region?.dimension ?? dimensions?.[0],
  } satisfies Conditions
}

/** Compares the odds without `modifier` and with it, while its conditions hold. The other modifiers apply to both. */
function renderOddsTable(rules: Rules, modifier: Modifier, at: number): Content {
  const otherModifiers = rules.modifiers!.filter((other) => other !== modifier)
  const engines = [otherModifiers, [...otherModifiers, { ...modifier, schedule: undefined }]].map(
    (modifiers) => new Engine({ ...rules, modifiers }),
  )
  const conditions = createExampleConditions(rules, modifier)
  const mobs = modifier.mobs ?? listMobVariants(engines[0]!, 'hostile', { ...conditions, at })[0]!
  const kill = { ...conditions, kind: 'kill', mob: mobs.find((mob) => mob === 'zombie') ?? mobs[0]! } as const
  const cardMeans = engines.map(
    (engine) => new RewardRoutes(engine, engine.getLoot({ ...kill, at }), at).getExpected().cards,
  )
  const cardRows = (rules.cards?.rarities ?? []).map((rarity): [Content, ...string[]] => [
    renderRarity(rarity),
    ...cardMeans.map((means) => formatRate(means[rarity.id] ?? 0)),
  ])
  const sourceRows = rules.sources.flatMap((source): [Content, ...string[]][] => {
    const { on, targets } = source
    if (on === 'kill' && !targets.includes(kill.mob)) return []
    const example = { ...source, targets: on === 'kill' ? [kill.mob] : targets }
    const chances = engines.flatMap((engine) => [
      ...groupTargetsByChance(engine, example, { ...conditions, at }).keys(),
    ])
    const label = markup`${formatSourceReward(rules, source)}<small>${formatEvents(rules, example)}</small>`
    return [[label, ...chances.map(formatPercent)]]
  })
  const rows = [...cardRows, ...sourceRows].filter(([, before, after]) => before !== after)
  const example = markup`<code>${formatSubject(kill)}</code>`
  return rows.length > 0
    ? [renderTable(['', 'Without', 'With'], rows), markup`<p class="note">Card odds are those of ${example}.</p>`]
    : markup`<p class="note">It does not change the odds of ${example}.</p>`
}

export function renderModifiersSection(rules: Rules, modifiers: readonly Modifier[], at: number): Html {
  const panels = modifiers.map((modifier, index) => {
    const conditions = formatConditions(rules, modifier)
    const title = modifier.name ?? (conditions || (modifier.perLootingLevel ? 'Looting' : 'Always'))
    return renderPanel(title, [
      markup`<p>${formatEffect(modifier)}</p>`,
      title !== conditions && markup`<p class="blocks">${conditions}</p>`,
      index < MAX_MODIFIERS_WITH_ODDS && renderOddsTable(rules, modifier, at),
    ])
  })
  return renderSection(
    'Modifiers',
    'The exact odds without each modifier and with it: the mean cards per kill through every route, and the chance of each source. Modifiers that apply together are multiplied.',
    [
      markup`<div class="grid">${panels}</div>`,
      modifiers.length > MAX_MODIFIERS_WITH_ODDS &&
        markup`<p class="note">Only the first ${MAX_MODIFIERS_WITH_ODDS} have odds here. <code>dropwright odds</code> gives the odds under any conditions.</p>`,
    ],
  )
}
