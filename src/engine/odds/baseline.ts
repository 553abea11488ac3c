import { getRarityChance, computeLongRunChance } from '../cards/pity.ts'
import { MOB_GROUPS } from '../cards/rules.ts'
import { Engine } from '../engine.ts'
import { FORTUNE_LEVELS } from '../fortune/formulas.ts'
import type { Rules } from '../rules.ts'
import { createBatchTables, createCardCountTable } from './card-tables.ts'
import { createOddsModel, type OddsModel } from './odds-model.ts'
import { NONE } from './odds-table.ts'
import type { TableMap } from './odds.ts'
import { isUnopened } from './opened-loot.ts'
import { RewardRoutes } from './overall-odds.ts'
import { type Subject, formatSubject } from './subject.ts'

/** Lists every mob, block, catch, chest, lucky tier and pack for which the rules define odds. */
export function listSubjects({ cards, lucky, fortune, sources }: Rules): Subject[] {
  const listTargets = (on: string): string[] => sources.flatMap((source) => (source.on === on ? source.targets : []))
  const mobs = [...(cards ? [...MOB_GROUPS, ...Object.keys(cards.mobGroups)] : []), ...listTargets('kill')]
  const blocks = [...(fortune?.yields.map(({ block }) => block) ?? []), ...listTargets('break')]
  const playerCards = cards?.cards.filter(({ series }) => series === cards.playerCards?.series) ?? []
  return [
    ...[...new Set(mobs)].map((mob): Subject => ({ kind: 'kill', mob })),
    ...(cards?.pools ?? []).map(({ mob, mobName }): Subject => ({ kind: 'kill', mob, mobName })),
    ...playerCards.map(({ id }): Subject => ({ kind: 'kill', mob: 'player', mobName: id })),
    ...[...new Set(blocks)].flatMap((block) =>
      FORTUNE_LEVELS.map((level): Subject => ({ kind: 'break', block, fortune: level })),
    ),
    ...(listTargets('fish').length > 0 ? [{ kind: 'fish' } as const] : []),
    ...[...new Set(listTargets('chest'))].map((table): Subject => ({ kind: 'chest', table })),
    ...(lucky?.tiers ?? []).map(({ id }): Subject => ({ kind: 'lucky', tier: id })),
    ...(cards?.packs ?? []).map(({ id }): Subject => ({ kind: 'pack', pack: id })),
  ]
}

/** Replaces each series' schedule with a constant: only the series `seriesId` is in season. */
function withSeason(rules: Rules, seriesId?: string): Rules {
  if (!rules.cards) return rules
  const series = rules.cards.series.map((entry) =>
    typeof entry.active === 'boolean' ? entry : { ...entry, active: entry.id === seriesId },
  )
  return { ...rules, cards: { ...rules.cards, series } }
}

/** Lists the lucky drops and packs that the sources of `model` give, as subjects. */
function listSourceSubjects({ routes }: OddsModel): Subject[] {
  return routes.sources
    .flatMap(({ entries }) => entries.values)
    .filter(isUnopened)
    .map((reward) =>
      reward.kind === 'lucky' ? { kind: 'lucky', tier: reward.tier } : { kind: 'pack', pack: reward.pack },
    )
}

/** Returns the chance that one event leads to each rarity through every route, without pity. */
function computeRarityChances(engine: Engine, model: OddsModel): Record<string, number> {
  const routes = new RewardRoutes(engine, { ...model.routes, pities: [] }, 0)
  return Object.fromEntries(Object.keys(routes.getExpected().cards).map((id) => [id, routes.getRarityChance(id)]))
}

/** Returns the tables of `selectedSubjects` and of what they can win, or by default those of every subject and every upgrade. */
function createTables(rules: Rules, selectedSubjects: readonly Subject[] | undefined): TableMap {
  const tables: TableMap = {}
  // Scheduled modifiers would make the tables depend on the date, so they are compared only as rules.
  const engine = new Engine({ ...rules, modifiers: rules.modifiers?.filter(({ schedule }) => !schedule) })
  for (const { id } of (!selectedSubjects && rules.cards?.upgrades) || []) {
    const scope = `upgrade ${id}`
    const loot = engine.getLoot({ kind: 'upgrade', upgrade: id, at: 0 }).pools
    for (const { name, odds } of [...createBatchTables(scope, loot), createCardCountTable(scope, loot)]) {
      tables[`${scope}: ${name}`] = Object.fromEntries(odds)
    }
  }
  const subjects =
    selectedSubjects?.flatMap((subject) => [subject, ...listSourceSubjects(createOddsModel(engine, subject, 0))]) ??
    listSubjects(rules)
  for (const subject of subjects) {
    const name = formatSubject(subject)
    const model = createOddsModel(engine, subject, 0)
    // A pack's other tables are per card, so they do not change when only the pack's size does.
    const sizeTables = subject.kind === 'pack' ? [createCardCountTable(name, model.loot)] : []
    for (const table of [...model.tables, ...model.sources, ...sizeTables]) {
      // The long card tables of a mob group are written once, not once for each mob.
      const isShared = !selectedSubjects && subject.kind === 'kill' && subject.mob !== 'player'
      const prefix = isShared && table.name !== 'rarity' ? table.scope : name
      tables[`${prefix}: ${table.name}`] ??= Object.fromEntries(table.odds)
    }
    if (selectedSubjects?.includes(subject) && subject.kind !== 'lucky' && subject.kind !== 'pack')
      tables[`${name}: a card through every route`] = computeRarityChances(engine, model)
    for (const pity of model.pities) {
      const longRun = computeLongRunChance(pity, getRarityChance(model.loot[0]!, pity.rarity))
      tables[`${name}: with pity, ${pity.rarity}`] = { [pity.rarity]: longRun, [NONE]: 1 - longRun }
    }
  }
  return tables
}

/** Splits `SCOPE: NAME` or `SCOPE (SEASON in season): NAME`. `baseTable` is the table's name out of season. */
export function parseTableName(table: string): { scope: string; season?: string; name: string; baseTable: string } {
  const [, scope = table, season, name = ''] = /^(.*?)(?: \(([^(]*) in season\))?: ((?:(?!: ).)*)$/s.exec(table) ?? []
  return { scope, season, name, baseTable: `${scope}: ${name}` }
}

function isSameTable(first: Record<string, number>, second: Record<string, number> = {}): boolean {
  const results = Object.keys({ ...first, ...second })
  return results.every((result) => first[result]?.toPrecision(12) === second[result]?.toPrecision(12))
}

/**
 * Returns every odds table of a config, sorted by name. Every scheduled series is out of season in
 * them. Each such series adds the tables that differ while it alone is in season.
 */
export function createBaselineTables(rules: Rules, subjects?: readonly Subject[]): TableMap {
  const baseTables = createTables(withSeason(rules), subjects)
  const entries = Object.entries(baseTables)
  for (const { id, active } of rules.cards?.series ?? []) {
    if (typeof active === 'boolean') continue
    for (const [table, odds] of Object.entries(createTables(withSeason(rules, id), subjects))) {
      const { scope, name } = parseTableName(table)
      if (!isSameTable(odds, baseTables[table])) entries.push([`${scope} (${id} in season): ${name}`, odds])
    }
  }
  return Object.fromEntries(entries.sort(([a], [b]) => (a < b ? -1 : 1)))
}
