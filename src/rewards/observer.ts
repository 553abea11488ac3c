import type { NameList } from '../engine/cards/rules.ts'
import type { GameEvent, ModifierInputs, Player } from '../engine/events.ts'
import { NATURAL_DROPS } from '../engine/fortune/natural-drops.ts'
import type { Modifier } from '../engine/modifiers.ts'
import type { GroundStack, ItemCount } from '../engine/rewards.ts'
import type { Rules } from '../engine/rules.ts'

/** The event kinds and event fields that not every observer reports. */
export const OPTIONAL_INPUTS = ['fish', 'chest', 'rank', 'biome', 'looting', 'wolf'] as const
export type OptionalInput = (typeof OPTIONAL_INPUTS)[number]

/** The events that the active rules can reward. */
export interface EventFilter {
  kills: boolean
  /** The mob names that drop pools match, for an observer that must know them in advance. */
  namedMobs?: { mob: string; name: string }[]
  /** The mobs whose kills must not be lost to other events, for an observer with a bounded queue. */
  bosses?: string[]
  /** The blocks whose breaks can earn a reward even if their natural drop stays. */
  sourceBlocks?: string[]
  /** Each block of interest, and whether a yield replaces its natural drop. */
  blocks: ReadonlyMap<string, { replace: boolean }>
  /** The dimensions where deliveries are allowed. Elsewhere, natural drops must stay. */
  worlds?: NameList
  fish?: boolean
  chestTables?: string[]
  /** An observer reports only the inputs that these depend on. */
  modifiers?: readonly Modifier[]
  ignoreWolfKills?: boolean
}

export interface Observation {
  event: GameEvent
  /** A unique key, from an observer that may report an event twice. An event with a recorded key is ignored. */
  key?: string
  /** The natural drop, which the observer has taken. It will be replaced or returned. */
  taken?: ItemCount[]
  /** The natural drop, which is still on the ground. It will be removed and replaced, or left there. */
  groundStacks?: GroundStack[]
}

/** Commits the observations to the ledger before it returns. If it throws, none was committed. */
export type ReportObservations = (observations: readonly Observation[]) => void

export interface Observer {
  /** What this observer cannot report. If absent, it reports everything. */
  readonly missingInputs?: readonly OptionalInput[]
  /** Starts observing, or changes what is observed. Resolves once the server is set up for it. */
  watch(filter: EventFilter): Promise<void>
  /** Returns the inputs that this observer would report with an event of `player` now. */
  readModifierInputs(player: Player): Promise<ModifierInputs>
  /** Resolves once everything that the server had done by the time of the call has been reported. */
  flush(): Promise<void>
  /** Stops taking natural drops, and reports what is in flight. */
  stop(): Promise<void>
}

/** The mob groups of a config without cards, whose sources can still reward a boss kill. */
const VANILLA_BOSSES = { ender_dragon: 'boss', wither: 'boss' }

export function createEventFilter({ cards, fortune, sources, modifiers, ignoreWolfKills }: Rules): EventFilter {
  const sourceBlocks = sources.flatMap(({ on, targets }) => (on === 'break' ? targets : []))
  const blocks = new Map(sourceBlocks.map((block) => [block, { replace: false }]))
  for (const { block } of fortune?.yields ?? []) {
    if (NATURAL_DROPS.get(block)?.alwaysDrops) blocks.set(block, { replace: true })
  }
  return {
    kills: cards !== undefined || sources.some(({ on }) => on === 'kill'),
    namedMobs: cards?.pools.flatMap(({ mob, mobName }) => (mobName === undefined ? [] : { mob, name: mobName })),
    bosses: Object.entries(cards?.mobGroups ?? VANILLA_BOSSES).flatMap(([mob, group]) => (group === 'boss' ? mob : [])),
    sourceBlocks,
    blocks,
    worlds: cards?.worlds,
    fish: sources.some(({ on }) => on === 'fish'),
    chestTables: [...new Set(sources.flatMap(({ on, targets }) => (on === 'chest' ? targets : [])))],
    modifiers,
    ignoreWolfKills,
  }
}
