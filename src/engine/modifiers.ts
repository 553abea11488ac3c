import type { Schedule } from './cards/rules.ts'
import { isScheduled } from './cards/schedule.ts'
import type { ModifierContext } from './events.ts'
import { type Region, RegionIndex } from './regions.ts'

/** Multiplies drop chances when all of its conditions hold. A condition holds if any entry of its list matches. */
export interface Modifier {
  /** What players and operators see. */
  name?: string
  regions?: string[]
  dimensions?: string[]
  biomes?: string[]
  /** Mobs, with groups already expanded. Only a kill can meet this condition. */
  mobs?: string[]
  ranks?: string[]
  schedule?: Schedule
  multiplier: number
  /** The multiplier is scaled by 1 + this × the Looting level. */
  perLootingLevel?: number
  /** `cards` is a kill's own card drop, and `sources` is every chance in `rules.sources`. */
  appliesTo: ('cards' | 'sources')[]
}

/** The modifiers that apply to one event, and the products of their multipliers. */
export interface Multipliers {
  cards: number
  sources: number
  applied: readonly { modifier: Modifier; multiplier: number }[]
}

export const NO_MULTIPLIERS: Multipliers = { cards: 1, sources: 1, applied: [] }

const MINUTE_MS = 60_000

/** A modifier whose lists are sets, so that every condition takes constant time. */
interface IndexedModifier extends Record<
  'regions' | 'dimensions' | 'biomes' | 'mobs' | 'ranks',
  Set<string> | undefined
> {
  modifier: Modifier
}

/** The modifiers that no schedule excludes in one minute. */
interface ScheduleLookup {
  minute: number | undefined
  modifiers: IndexedModifier[]
  /** Those that also meet their region condition, for each list of region ids that has occurred. */
  byRegions: Map<string, IndexedModifier[]>
}

const includes = (condition: Set<string> | undefined, value: string | undefined): boolean =>
  !condition || (value !== undefined && condition.has(value))

const includesAny = (condition: Set<string> | undefined, values: readonly string[] | undefined): boolean =>
  !condition || (values !== undefined && values.some((value) => condition.has(value)))

/** Evaluates the modifiers of one set of rules. */
export class ModifierSet {
  readonly #modifiers: IndexedModifier[]
  readonly #regionIndex: RegionIndex
  #lastLookup: ScheduleLookup | undefined

  constructor(modifiers: readonly Modifier[] = [], regions: readonly Region[] = []) {
    const toSet = (values?: string[]): Set<string> | undefined => values && new Set(values)
    this.#regionIndex = new RegionIndex(regions)
    this.#modifiers = modifiers.map((modifier) => ({
      modifier,
      regions: toSet(modifier.regions),
      dimensions: toSet(modifier.dimensions),
      biomes: toSet(modifier.biomes),
      mobs: toSet(modifier.mobs),
      ranks: toSet(modifier.ranks),
    }))
  }

  /** Returns the modifiers that have a schedule which includes `at`. */
  listScheduled(at: number): Modifier[] {
    return this.#lookUpSchedules(at).modifiers.flatMap(({ modifier }) => (modifier.schedule ? modifier : []))
  }

  getMultipliers(context: ModifierContext): Multipliers {
    if (this.#modifiers.length === 0) return NO_MULTIPLIERS
    const { at, place, mob, biome, ranks, looting = 0, dimension = place?.dimension } = context
    const regions = place ? this.#regionIndex.findRegionIds(place) : context.regions
    const result = { cards: 1, sources: 1, applied: [] as Multipliers['applied'][number][] }
    const { modifiers, byRegions } = this.#lookUpSchedules(at)
    const candidates = byRegions.getOrInsertComputed(regions?.join(' ') ?? '', () =>
      modifiers.filter((candidate) => includesAny(candidate.regions, regions)),
    )
    for (const candidate of candidates) {
      const isMet =
        includesAny(candidate.ranks, ranks) &&
        includes(candidate.biomes, biome) &&
        includes(candidate.mobs, mob) &&
        includes(candidate.dimensions, dimension)
      if (!isMet) continue
      const { modifier } = candidate
      const multiplier = modifier.multiplier * (1 + (modifier.perLootingLevel ?? 0) * looting)
      if (multiplier === 1) continue
      result.applied.push({ modifier, multiplier })
      for (const target of modifier.appliesTo) result[target] *= multiplier
    }
    return result
  }

  /** Schedules are slow to evaluate, and change only by the minute. */
  #lookUpSchedules(at: number | undefined): ScheduleLookup {
    const minute = at === undefined ? undefined : Math.floor(at / MINUTE_MS)
    if (!this.#lastLookup || this.#lastLookup.minute !== minute) {
      const modifiers = this.#modifiers.filter(
        ({ modifier: { schedule } }) => !schedule || (at !== undefined && isScheduled(schedule, at)),
      )
      this.#lastLookup = { minute, modifiers, byRegions: new Map() }
    }
    return this.#lastLookup
  }
}

/** The most multipliers for which one cache keeps a value. Combinations of modifiers can give far more. */
const MAX_CACHED_MULTIPLIERS = 64

/** Caches a value for each key and multiplier. The value for a multiplier of 1 is never evicted. */
export class MultiplierCache<Key, Value> {
  readonly #values = new Map<Key, Map<number, Value>>()

  get(key: Key, multiplier: number, compute: () => Value): Value {
    const byMultiplier = this.#values.getOrInsertComputed(key, () => new Map())
    if (byMultiplier.size >= MAX_CACHED_MULTIPLIERS && !byMultiplier.has(multiplier))
      byMultiplier.delete(byMultiplier.keys().find((oldest) => oldest !== 1)!)
    return byMultiplier.getOrInsertComputed(multiplier, compute)
  }
}
