import type { CardCatalog, Victim } from '../cards/card-catalog.ts'
import { MOB_GROUPS, type Pity } from '../cards/rules.ts'
import { Distribution } from '../distribution.ts'
import type { Engine, EventLoot } from '../engine.ts'
import type { Outcome } from '../events.ts'
import { assertFortuneLevel } from '../fortune/formulas.ts'
import { listYieldItems, createYieldLoot } from '../fortune/yields.ts'
import { type Loot, NOTHING, type Pool, createPool } from '../loot.ts'
import { NO_MULTIPLIERS } from '../modifiers.ts'
import type { Random } from '../random.ts'
import { getBreakRule } from './break-rule.ts'
import { createBatchTables, createCardCountTable, createKillTables } from './card-tables.ts'
import { createOpeningTables } from './lucky-tables.ts'
import { listMobVariants } from './mob-variants.ts'
import { createItemTables, createSourceTables, type OddsTable } from './odds-table.ts'
import { type Subject, formatSubject, getConditions, type KillSubject } from './subject.ts'

/** The loot of a subject, as the live roll uses it, and the odds tables that summarise it. */
export interface OddsModel {
  /** Empty for a lucky drop, whose odds come from `TierProgression`. */
  loot: Loot
  /** `loot`, split by route. For a lucky drop, `direct` is the unopened drop. */
  routes: Pick<EventLoot, 'direct' | 'sources' | 'multipliers'>
  /** For a kill: the mob whose odds these are, which stands in for a group. */
  mob?: string
  tables: OddsTable[]
  /** The tables of the lucky drops and packs that the subject can also give. */
  sources: OddsTable[]
  pities: readonly Pity[]
  notes: string[]
}

const tablesByPool = new WeakMap<Pool, OddsTable[]>()

function getKillScope(catalog: CardCatalog, victim: Victim): string {
  if (victim.mob === 'player') return 'kill player'
  const { mob, mobName } = catalog.findCustomPool(victim) ?? { mob: catalog.getMobGroup(victim.mob) }
  return formatSubject({ kind: 'kill', mob, mobName })
}

/** Returns the tables of a kill's card pool. They are cached by `pool`, so the mobs of a group share them. */
export function getKillTables(catalog: CardCatalog, victim: Victim, pool: Pool): OddsTable[] {
  return tablesByPool.getOrInsertComputed(pool, () =>
    createKillTables(getKillScope(catalog, victim), pool, catalog.rules.rarities),
  )
}

/** Taps a new lucky drop of `tier` until it is ready, then opens it, with the events that a player causes. */
export function tapAndOpen(engine: Engine, tier: string, at: number, random: Random): Outcome {
  const player = { uuid: '', name: '' }
  let drop = engine.requireProgression().createDrop(tier)
  while (!engine.isReadyToOpen(drop)) drop = engine.roll({ kind: 'tap', player, at, drop }, random).drop!
  return engine.roll({ kind: 'open', player, at, drop }, random)
}

function createKillModel(engine: Engine, subject: KillSubject, at: number): OddsModel {
  const { catalog } = engine
  const scope = formatSubject(subject)
  const conditions = { ...getConditions(subject), at }
  const group = MOB_GROUPS.find((name) => name === subject.mob)
  const [typicalMobs, ...otherMobs] = group ? listMobVariants(engine, group, conditions) : [[subject.mob]]
  const context = {
    ...conditions,
    kind: subject.kind,
    mob: typicalMobs![0]!,
    mobName: group ? undefined : subject.mobName,
  }
  const routes = engine.getLoot(context)
  const notes = catalog ? [] : ['This config has no cards.']
  if (otherMobs.length > 0) notes.push(`These mobs of the group have other odds: ${otherMobs.flat().join(', ')}.`)
  return {
    loot: routes.pools,
    routes,
    mob: context.mob,
    tables:
      catalog && routes.direct[0]
        ? getKillTables(catalog, context, routes.direct[0])
        : createKillTables(scope, createPool(NOTHING), []),
    sources: createSourceTables(scope, routes.sources),
    pities: routes.pities,
    notes,
  }
}

/** Builds the model of `subject`. `at`, in milliseconds since 1970, determines which schedules are active. */
export function createOddsModel(engine: Engine, subject: Subject, at: number): OddsModel {
  const scope = formatSubject(subject)
  const createModel = (direct: Loot, sources: Loot = [], multipliers = NO_MULTIPLIERS): OddsModel => ({
    loot: [...direct, ...sources],
    routes: { direct, sources, multipliers },
    tables: [],
    sources: createSourceTables(scope, sources),
    pities: [],
    notes: [],
  })
  switch (subject.kind) {
    case 'kill':
      return createKillModel(engine, subject, at)
    case 'break': {
      const { block, fortune = 0 } = subject
      const { yields, isEligible, note } = getBreakRule(engine, subject)
      assertFortuneLevel(fortune)
      const droppedNaturally = yields !== engine.findYield(block)
      const loot = engine.getLoot({ ...getConditions(subject), kind: 'break', block, fortune, droppedNaturally, at })
      const drops = droppedNaturally ? createYieldLoot(yields, fortune) : loot.direct
      return {
        ...(isEligible ? createModel(drops, loot.sources, loot.multipliers) : createModel(drops)),
        tables: createItemTables(scope, listYieldItems(yields), drops),
        notes: note === undefined ? [] : [note],
      }
    }
    case 'fish':
    case 'chest': {
      const { sources, multipliers } = engine.getLoot({ ...subject, at })
      const notes = sources.length > 0 ? [] : ['No source in rules.yml applies to this.']
      return { ...createModel([], sources, multipliers), notes }
    }
    case 'lucky': {
      const progression = engine.requireProgression()
      const tables = createOpeningTables(scope, progression, progression.createDrop(subject.tier), at)
      const drop = createPool(Distribution.certain({ kind: 'lucky', tier: subject.tier, count: 1 }))
      return { ...createModel([drop]), loot: [], tables }
    }
    case 'pack': {
      const loot = engine.getLoot({ kind: 'pack', pack: subject.pack, at }).pools
      const [cardCount] = createCardCountTable(scope, loot).odds.keys()
      return {
        ...createModel(loot),
        tables: createBatchTables(scope, loot),
        notes: [`Cards in each pack: ${cardCount}.`],
      }
    }
  }
}
