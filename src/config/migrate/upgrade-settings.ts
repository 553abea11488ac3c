import { MOB_GROUPS } from '../../engine/cards/rules.ts'
import { normalizeId } from '../../minecraft/ids.ts'
import type { ConfigDirectory } from '../config-directory.ts'
import { booleanSchema } from '../schema/scalars.ts'
import type { YamlCursor } from '../yaml/yaml-cursor.ts'
import type { YamlEditor } from './plugin-files.ts'

export type CardFileEditors = Record<'chances' | 'general' | 'series' | 'packs' | 'types', YamlEditor>

const COLOR_KEYS = ['series', 'type', 'info', 'about', 'rarity']
const LABEL_KEYS = ['series', 'type', 'info', 'about']
const GIVEAWAY_KEYS = ['cards', 'cards-natural', 'card-mob', 'card-rarity', 'card-time-in-hours'].map(
  (key) => `schedule-${key}`,
)

/** Moves the settings of TradingCards 5.4 to the keys that later releases use. Returns a description of each change. */
export function upgradeSettings(plugin: ConfigDirectory, editors: CardFileEditors): string[] {
  const { general, series } = editors
  // 5.4.1 and later create series.yml, and no longer read `active-series`.
  const isFirstLayout = !series.root && general.root?.at('active-series').exists === true
  const seriesIds = isFirstLayout
    ? listCardValues(plugin, 'series')
    : (series.root?.children ?? []).filter(([, entry]) => entry.children.length > 0).map(([id]) => id)
  if (isFirstLayout) appendLabelSeparators(general)
  return [
    isFirstLayout ? createSeriesFile(editors, seriesIds) : removeActiveSeries(general),
    moveSeriesColors(editors, seriesIds),
    movePackSeries(editors.packs),
    defineCardTypes(plugin, editors.types),
    removeGiveawaySchedule(general),
  ].filter((change) => change !== undefined)
}

/** Lists the distinct values of `key` over all cards, as they were written. */
function listCardValues(plugin: ConfigDirectory, key: string): string[] {
  const values = plugin
    .listYamlFiles('cards')
    .flatMap((file) => plugin.openFile(file)?.at('cards').children ?? [])
    .flatMap(([, rarity]) => rarity.children.map(([, card]) => card.at(key).text))
  return [...new Map(values.filter(Boolean).map((value) => [normalizeId(value), value])).values()]
}

/** Lists the scalars of a list. A single scalar counts as a list of one. */
function listTexts(cursor: YamlCursor | undefined): string[] {
  const length = Array.isArray(cursor?.node.value) ? cursor.node.value.length : 1
  return Array.from({ length }, (_, index) => cursor?.at(index).text ?? '').filter(Boolean)
}

function createSeriesFile({ general, series }: CardFileEditors, seriesIds: string[]): string {
  const activeIds = listTexts(general.root?.at('active-series')).map(normalizeId)
  for (const id of seriesIds) {
    series.setValue([id, 'display-name'], id)
    series.setValue([id, 'mode'], activeIds.includes(normalizeId(id)) ? 'ACTIVE' : 'DISABLED')
  }
  general.deleteKey(['active-series'])
  return '"active-series" in general.yml became the "mode" of each series in the new data/series.yml.'
}

function removeActiveSeries(general: YamlEditor): string | undefined {
  if (!general.root?.at('active-series').exists) return undefined
  general.deleteKey(['active-series'])
  return '"active-series" was removed from general.yml. As in the plugin since 5.4.1, "mode" in series.yml decides which series drop.'
}

/** 5.4.0 added the separator after each lore label itself. */
function appendLabelSeparators(general: YamlEditor): void {
  for (const key of LABEL_KEYS) {
    const label = general.root?.at('display', key).text
    if (label) general.setValue(['display', key], `${label}: &f`)
  }
}

/** Lore colours were `colors.KEY` in general.yml until 5.4.6, and then `colors.series.ID.KEY` until 5.5. */
function moveSeriesColors({ general, series }: CardFileEditors, seriesIds: string[]): string | undefined {
  const colors = general.root?.at('colors')
  if (!colors || !COLOR_KEYS.some((key) => colors.at(key).exists)) return undefined
  for (const id of seriesIds) {
    if (series.root?.at(id, 'colors').exists) continue
    for (const key of COLOR_KEYS) {
      const color = colors.at('series', id, key).text || colors.at('series', 'default', key).text || colors.at(key).text
      if (color) series.setValue([id, 'colors', key], color)
    }
  }
  for (const key of COLOR_KEYS) general.deleteKey(['colors', key])
  return 'The lore colours under "colors" in general.yml moved to each series in series.yml that had no "colors" of its own.'
}

/** Until 5.4.2, a pack had one `series`, and its lines had none. */
function movePackSeries(packs: YamlEditor): string | undefined {
  const oldPacks = (packs.root?.children ?? []).filter(([, pack]) => pack.at('series').text !== '')
  for (const [id, pack] of oldPacks) {
    const lines = listTexts(pack.at('content'))
    packs.setValue(
      [id, 'content'],
      lines.map((line) => (line.split(':').length === 2 ? `${line}:${pack.at('series').text}` : line)),
    )
    packs.deleteKey([id, 'series'])
  }
  return oldPacks.length > 0 ? 'The "series" of each pack in packs.yml moved into its "content" lines.' : undefined
}

/** Until 5.4.5 added custom-types.yml, a card's `type` was free text. */
function defineCardTypes(plugin: ConfigDirectory, types: YamlEditor): string | undefined {
  if (types.root) return undefined
  const labels = listCardValues(plugin, 'type').filter(
    (label) => !MOB_GROUPS.some((group) => group === normalizeId(label)),
  )
  for (const label of labels) types.setValue([normalizeId(label), 'display-name'], label)
  return labels.length > 0 ? `The new data/custom-types.yml defines these card types: ${labels.join(', ')}.` : undefined
}

function removeGiveawaySchedule(general: YamlEditor): string | undefined {
  const isEnabled = booleanSchema.safeParse(general.root?.at('schedule-cards').text).data
  for (const key of GIVEAWAY_KEYS) general.deleteKey([key])
  return isEnabled
    ? 'Timed giveaways ("schedule-cards") have no equivalent, so their settings were removed. Run `dropwright give` from a scheduler instead.'
    : undefined
}
