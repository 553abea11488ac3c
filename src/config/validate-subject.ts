import { DropwrightError } from '../common/error.ts'
import { MOB_GROUPS } from '../engine/cards/rules.ts'
import { NATURAL_DROPS } from '../engine/fortune/natural-drops.ts'
import type { Conditions, Subject } from '../engine/odds/subject.ts'
import type { Rules } from '../engine/rules.ts'
import { CHEST_LOOT_TABLES } from '../minecraft/chest-loot-tables.ts'
import { normalizeId } from '../minecraft/ids.ts'
import { isBlock, listIds, listMobIds } from '../minecraft/registry.ts'
import { formatSuggestion } from './suggest.ts'

function requireKnownId(noun: string, input: string, knownIds: readonly string[]): string {
  const id = normalizeId(input)
  if (knownIds.includes(id)) return id
  throw new DropwrightError(`unknown-${noun}`, `There is no ${noun} "${id}".${formatSuggestion(id, knownIds)}`)
}

const getIds = (entries: readonly { id: string }[] = []): string[] => entries.map(({ id }) => id)

const VANILLA_DIMENSIONS = ['overworld', 'the_nether', 'the_end']

function validateDimension({ cards, regions = [], modifiers = [] }: Rules, input: string): string {
  const configured = [
    ...regions.map(({ dimension }) => dimension),
    ...modifiers.flatMap(({ dimensions = [] }) => dimensions),
    ...(cards?.worlds.names ?? []),
  ]
  // A full id may name any dimension, such as one that no rule mentions.
  const id = input.includes(':')
    ? normalizeId(input)
    : requireKnownId('dimension', input, [...VANILLA_DIMENSIONS, ...configured.map(normalizeId)])
  return id.includes(':') ? id : `minecraft:${id}`
}

/** Returns the conditions with normalized ids. A region implies its dimension. */
function validateConditions(rules: Rules, { looting, ranks, regions, biome, dimension }: Conditions): Conditions {
  if (looting !== undefined && !(Number.isInteger(looting) && looting >= 0)) {
    throw new DropwrightError('bad-argument', `"looting" must be a whole number of 0 or more, not ${looting}.`)
  }
  const isText = (value: unknown): boolean => typeof value === 'string'
  if (
    ![ranks ?? [], regions ?? [], [biome ?? '', dimension ?? '']].every(
      (list) => Array.isArray(list) && list.every(isText),
    )
  ) {
    throw new DropwrightError(
      'bad-argument',
      '"ranks" and "regions" must be arrays of strings, and "biome" and "dimension" must be strings.',
    )
  }
  const listConditions = (key: 'ranks' | 'biomes'): string[] =>
    rules.modifiers?.flatMap((modifier) => modifier[key] ?? []) ?? []
  const regionIds = regions?.map((region) => requireKnownId('region', region, getIds(rules.regions)))
  const dimensions = new Set(
    rules.regions?.filter(({ id }) => regionIds?.includes(id)).map((region) => region.dimension),
  )
  if (dimension !== undefined) dimensions.add(validateDimension(rules, dimension))
  if (dimensions.size > 1) {
    throw new DropwrightError(
      'bad-argument',
      `The regions and the dimension conflict: a player cannot be in both ${[...dimensions].join(' and ')}.`,
    )
  }
  return {
    looting,
    ranks: ranks?.map((rank) => requireKnownId('rank', rank, listConditions('ranks'))),
    regions: regionIds,
    biome: biome && requireKnownId('biome', biome, [...listIds('biomes'), ...listConditions('biomes')]),
    dimension: [...dimensions][0],
  }
}

/** Returns `subject` with its ids normalized. Throws a DropwrightError with a suggestion if an id is unknown. */
export function validateSubject(rules: Rules, subject: Subject): Subject {
  const validated = validateTarget(rules, subject)
  if (validated.kind === 'lucky' || validated.kind === 'pack') return validated
  return { ...validated, ...validateConditions(rules, validated) }
}

function validateTarget({ cards, lucky, fortune, sources }: Rules, subject: Subject): Subject {
  switch (subject.kind) {
    case 'kill': {
      const mobs = [...MOB_GROUPS, 'player', ...Object.keys(cards?.mobGroups ?? {}), ...listMobIds()]
      return { ...subject, mob: requireKnownId('mob', subject.mob, mobs) }
    }
    case 'break': {
      const block = normalizeId(subject.block)
      const knownIds = [...NATURAL_DROPS.keys(), ...(fortune?.yields.map((entry) => entry.block) ?? [])]
      return {
        ...subject,
        block: knownIds.includes(block) || isBlock(block) ? block : requireKnownId('block', block, knownIds),
      }
    }
    case 'fish':
      return subject
    case 'chest': {
      const tables = [...CHEST_LOOT_TABLES, ...sources.flatMap(({ on, targets }) => (on === 'chest' ? targets : []))]
      const table = normalizeId(subject.table).replace(/^chests\//, '')
      const members = CHEST_LOOT_TABLES.filter((id) => id.startsWith(`${table}/`))
      if (members.length > 0) {
        throw new DropwrightError(
          'unknown-chest',
          `"${table}" is a group of loot tables. Name one of them: ${members.join(', ')}.`,
        )
      }
      return {
        ...subject,
        table: tables.includes(`minecraft:${table}`) ? `minecraft:${table}` : requireKnownId('chest', table, tables),
      }
    }
    case 'lucky':
      return { ...subject, tier: requireKnownId('tier', subject.tier, getIds(lucky?.tiers)) }
    case 'pack':
      return { ...subject, pack: requireKnownId('pack', subject.pack, getIds(cards?.packs)) }
  }
}
