import type { MobGroup } from '../../engine/cards/rules.ts'
import type { Modifier } from '../../engine/modifiers.ts'
import type { Region } from '../../engine/regions.ts'
import type { Rules } from '../../engine/rules.ts'
import { getDimensionId } from '../../minecraft/ids.ts'
import { listIds } from '../../minecraft/registry.ts'
import { readSchedule } from '../cards/read-series.ts'
import { IdRegistry } from '../id-registry.ts'
import { LIMITS } from '../limits.ts'
import { formatDidYouMean, formatSuggestion } from '../suggest.ts'
import type { YamlCursor } from '../yaml/yaml-cursor.ts'
import { expandMobTarget } from './read-reward-source.ts'
import type { RulesFields } from './schema.ts'

interface ReadOptions {
  levelName: string
  timeZone: string
  mobGroups: Record<string, MobGroup>
}

const MAX_REGIONS = 10_000
const VANILLA_DIMENSIONS = ['overworld', 'the_nether', 'the_end']
/** Beyond the build limits of every dimension. It stands for an omitted `min-y` or `max-y`. */
const HEIGHT_LIMIT = 30_000_000

/** Reads the regions and modifiers of rules.yml. Empty lists are omitted, so that they do not change stored rules. */
export function readModifiers(
  fields: RulesFields,
  cursor: YamlCursor,
  options: ReadOptions,
): Pick<Rules, 'regions' | 'modifiers'> {
  const regionsCursor = cursor.at('regions')
  if (fields.regions.length > MAX_REGIONS) {
    regionsCursor.key.error('out-of-range', `There are ${fields.regions.length} regions. The limit is ${MAX_REGIONS}.`)
    return {}
  }
  const regions = fields.regions.flatMap((entry) => readRegion(entry, regionsCursor.at(entry[0]), options) ?? [])
  reportOverlaps(regions, regionsCursor)
  const regionsById = new Map(regions.map((region) => [region.id, region]))
  const regionIds = new IdRegistry('region', 'unknown-region', regionsById, regionsCursor)

  checkWatchedNames(fields.modifiers, cursor.at('modifiers'))
  const modifiers = fields.modifiers.map((modifierFields, index) => {
    const modifierCursor = cursor.at('modifiers', index)
    const modifier = readModifier(modifierFields, modifierCursor, options)
    for (const [regionIndex, id] of modifier.regions?.entries() ?? []) {
      const regionCursor = modifierCursor.at('region', regionIndex)
      const dimension = regionIds.checkId(id, regionCursor) && regionsById.get(id)!.dimension
      if (dimension && modifier.dimensions?.includes(dimension) === false)
        regionCursor.warn('conflicting-keys', `The region "${id}" is in ${dimension}, which "dimension" excludes.`)
    }
    return modifier
  })
  return { ...(regions.length > 0 && { regions }), ...(modifiers.length > 0 && { modifiers }) }
}

function readRegion(
  [id, fields]: RulesFields['regions'][number],
  cursor: YamlCursor,
  { levelName }: ReadOptions,
): Region | undefined {
  for (const corner of ['from', 'to'] as const) {
    if (fields[corner].length !== 2 && cursor.at(corner).isValid)
      cursor.at(corner).error('bad-value', 'Write a corner as [x, z]. Limit the height with "min-y" and "max-y".')
  }
  const { 'min-y': minY = -HEIGHT_LIMIT, 'max-y': maxY = HEIGHT_LIMIT } = fields
  if (minY > maxY)
    cursor.at('max-y').error('empty-region', `The region "${id}" is empty, because "max-y" is below "min-y".`)
  if (!cursor.isValid) return undefined
  const getRange = (axis: number): [number, number] =>
    [fields.from[axis]!, fields.to[axis]!].toSorted((a, b) => a - b) as [number, number]
  const [x, z] = [getRange(0), getRange(1)]
  if (x[0] === x[1] || z[0] === z[1])
    cursor
      .at('to')
      .warn('empty-region', `The region "${id}" is only one block wide. "from" and "to" are opposite corners.`)
  const dimension = readDimension(fields.dimension, cursor.at('dimension'), levelName)
  return { id, dimension, x, z, ...((minY > -HEIGHT_LIMIT || maxY < HEIGHT_LIMIT) && { y: [minY, maxY] }) }
}

function checkWatchedNames(modifiers: RulesFields['modifiers'], cursor: YamlCursor): void {
  const { length } = (['rank', 'biome'] as const)
    .flatMap((key) => [...new Set(modifiers.flatMap((modifier) => modifier[key] ?? []))])
    .join(', ')
  if (length <= LIMITS.watchedNamesLength) return
  const message = `The list of the ranks and biomes that modifiers name has ${length} characters, but the data pack can watch only ${LIMITS.watchedNamesLength}.`
  cursor.key.error('out-of-range', message)
}

/** Warns once for each region that overlaps one further west. */
function reportOverlaps(regions: readonly Region[], cursor: YamlCursor): void {
  const intersects = (a: Region['y'], b: Region['y']): boolean => !a || !b || (a[0] <= b[1] && b[0] <= a[1])
  let candidates: Region[] = []
  for (const region of regions.toSorted((a, b) => a.x[0] - b.x[0])) {
    candidates = candidates.filter(({ x }) => x[1] >= region.x[0])
    const other = candidates.find(
      ({ dimension, y, z }) => intersects(z, region.z) && intersects(y, region.y) && dimension === region.dimension,
    )
    if (other) {
      const message = `The region "${region.id}" overlaps "${other.id}". The modifiers of both apply where they overlap.`
      cursor.at(region.id).key.warn('overlapping-regions', message)
    }
    candidates.push(region)
  }
}

function readModifier(
  fields: RulesFields['modifiers'][number],
  cursor: YamlCursor,
  { levelName, timeZone, mobGroups }: ReadOptions,
): Modifier {
  const { name, multiplier = 1, 'per-looting-level': perLootingLevel, 'applies-to': targets } = fields
  if (!cursor.at('multiplier').exists && !cursor.at('per-looting-level').exists && cursor.isValid)
    cursor.error('missing-key', 'This modifier needs "multiplier" or "per-looting-level". Add one.')
  for (const [index, biome] of fields.biome?.entries() ?? []) {
    const biomes = listIds('biomes')
    // A newer Minecraft version may have the biome, so this is not an error.
    if (!biome.includes(':') && !biomes.has(biome))
      cursor
        .at('biome', index)
        .warn('bad-value', `Minecraft has no biome "${biome}".${formatSuggestion(biome, biomes)}`)
  }
  return {
    name,
    regions: fields.region,
    dimensions: fields.dimension?.map((world, index) => readDimension(world, cursor.at('dimension', index), levelName)),
    biomes: fields.biome,
    mobs: fields.mob?.flatMap((mob, index) =>
      mob === 'player' ? mob : expandMobTarget(mob, cursor.at('mob', index), mobGroups),
    ),
    ranks: fields.rank,
    schedule: fields.schedule && readSchedule(fields.schedule, cursor.at('schedule'), timeZone),
    multiplier,
    perLootingLevel,
    appliesTo: (['cards', 'sources'] as const).filter((target) => targets.includes(target) || targets.includes('both')),
  }
}

/** Any name can be a plugin's world, so only a likely misspelling of a vanilla dimension is reported. */
function readDimension(world: string, cursor: YamlCursor, levelName: string): string {
  const dimension = getDimensionId(world, levelName)
  const isVanilla = VANILLA_DIMENSIONS.some((name) => dimension === `minecraft:${name}`)
  const spelling = /^(nether|end)$/i.test(world) ? `the_${world}` : world
  const suggestion = isVanilla || world.includes(':') ? '' : formatDidYouMean(spelling, VANILLA_DIMENSIONS)
  if (suggestion) cursor.warn('bad-value', `"${world}" is not a vanilla dimension.${suggestion}`)
  return dimension
}
