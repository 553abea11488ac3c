import type { LuckyChances } from '../../engine/lucky/rules.ts'
import { normalizeId } from '../../minecraft/ids.ts'
import type { ConfigDirectory } from '../config-directory.ts'
import type { IdRegistry } from '../id-registry.ts'
import type { YamlCursor } from '../yaml/yaml-cursor.ts'
import { advancedModeSchema, simpleModeSchema } from './schemas.ts'

/** The tiers of one drop type. Its chances and rewards are checked against these. */
export interface TierDefinitions {
  /** Lowest first. */
  ids: string[]
  registry: IdRegistry
  maxTaps: number
  maxTapsCursor: YamlCursor
}

const SUM_TOLERANCE = 0.5

/** `root` is the mapping in `file` that has `mode`, or null if there is none. */
export function readLuckyChances(
  directory: ConfigDirectory,
  file: string,
  root: YamlCursor | null,
  tiers: TierDefinitions,
): LuckyChances {
  if (root) reportUnknownRarities(root, tiers.registry)
  if (root?.at('advanced').exists && !root.at('mode').exists) {
    root
      .at('advanced')
      .error('missing-key', '"mode" is missing. Add "mode: advanced" to use this section, or "mode: simple".')
  }
  return normalizeId(root?.at('mode').text ?? '') === 'advanced'
    ? readAdvancedMode(directory, file, root, tiers)
    : readSimpleMode(directory, file, root, tiers)
}

/** Checks both modes, so it reads the file's keys: only the active mode has validated values. */
function reportUnknownRarities(root: YamlCursor, registry: IdRegistry): void {
  const rows = root.at('simple').children
  const others = ['upgrade-chances', 'per-click'].flatMap((key) => root.at('advanced', key).children)
  for (const [id, cursor] of [...rows, ...rows.flatMap(([, row]) => row.children), ...others]) {
    registry.checkId(id, cursor.key, 'warning')
  }
}

function readSimpleMode(
  directory: ConfigDirectory,
  file: string,
  root: YamlCursor | null,
  { ids, maxTaps, maxTapsCursor }: TierDefinitions,
): LuckyChances {
  const { value, cursor: fileCursor } = directory.readFile(file, simpleModeSchema, root)
  const rowsByTier = new Map(value.simple)
  const isModeKnown = root !== null && fileCursor.at('mode').isValid

  const rows = ids.map((start, fromIndex) => {
    const cursor = fileCursor.at('simple', start)
    const cells = new Map(rowsByTier.get(start))
    for (const lower of ids.slice(0, fromIndex).filter((id) => cells.has(id))) {
      const message = `"${lower}" is lower than "${start}", and a drop never goes down, so it is ignored. Remove it.`
      cursor.at(lower).key.warn('lower-rarity', message)
    }
    const row = ids.map((end, toIndex) => (toIndex < fromIndex ? 0 : (cells.get(end) ?? 0)))
    const sum = Number(row.reduce((total, cell) => total + cell, 0).toPrecision(12))
    if (cells.size > 0 && Math.abs(sum - 100) > SUM_TOLERANCE) {
      const message = `The row "${start}" sums to ${sum}, not 100, so its odds are scaled to fit. Make the percentages add up.`
      cursor.key.warn('row-sum', message)
    }
    if (isModeKnown && fromIndex < ids.length - 1 && !row.slice(fromIndex + 1).some(Boolean))
      reportNoUpgradeChance(cursor, start)
    return row
  })

  if (isModeKnown && maxTaps < ids.length - 1) {
    const message = `"max-clicks" is ${maxTaps}, but reaching the highest of ${ids.length} rarities takes ${ids.length - 1} upgrades, so one tap may upgrade several times. Raise it.`
    maxTapsCursor.warn('too-few-clicks', message)
  }
  return { mode: 'simple', rows }
}

function readAdvancedMode(
  directory: ConfigDirectory,
  file: string,
  root: YamlCursor | null,
  { ids, maxTaps }: TierDefinitions,
): LuckyChances {
  const { value, cursor: fileCursor } = directory.readFile(file, advancedModeSchema, root)
  const base = new Map(value.advanced['upgrade-chances'])
  const overrides = new Map(value.advanced['per-click'])

  const perTap = ids.map((id, index) => {
    const chances = Array.from({ length: maxTaps }, () => base.get(id) ?? 0)
    const perClick = fileCursor.at('advanced', 'per-click', id)
    for (const [tap, chance] of overrides.get(id) ?? []) {
      const cursor = perClick.at(tap).key
      if (!/^[1-9]\d*$/.test(tap))
        cursor.error('bad-value', `"${tap}" is not a tap number. Number the taps 1, 2, 3 and so on.`)
      else if (Number(tap) > maxTaps)
        cursor.warn(
          'unreachable-click',
          `There is no tap ${tap}, because "max-clicks" is ${maxTaps}. Raise it, or remove this entry.`,
        )
      else chances[Number(tap) - 1] = chance
    }
    if (index === ids.length - 1) return chances.fill(0)
    if (!chances.some(Boolean) && perClick.isValid)
      reportNoUpgradeChance(fileCursor.at('advanced', 'upgrade-chances', id), id)
    return chances
  })
  return { mode: 'advanced', perTap }
}

function reportNoUpgradeChance(cursor: YamlCursor, id: string): void {
  const message = `"${id}" has no upgrade chance, so a drop can never leave it. Give it a chance above 0.`
  cursor.key.warn('no-odds', message)
}
