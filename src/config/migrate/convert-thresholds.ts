import { DropwrightError } from '../../common/error.ts'
import { formatPercent } from '../../common/format.ts'
import { CHANCE_SCALE } from '../../engine/cards/rules.ts'
import { chancesSchema } from '../cards/settings-schemas.ts'
import type { ConfigDirectory } from '../config-directory.ts'
import { createConfigError, hasErrors } from '../diagnostics.ts'
import { CARD_FILES } from '../paths.ts'
import { getPluginPath, listMissingRarityKeys, openPluginFile, type YamlEditor } from './plugin-files.ts'

export const PLUGIN_MOB_GROUPS = ['hostile', 'neutral', 'passive', 'boss'] as const

/**
 * From 5.4.0 to 5.7.11, TradingCards drew one integer from 1 to CHANCE_SCALE, and chose the first rarity whose
 * threshold was above it. These details depend on the release.
 */
interface ThresholdAlgorithm {
  rarityOrder: 'reverse-alphabetical' | 'file'
  /** 5.4.0 ignored `hostile-chance` and the other group chances. */
  appliesGroupChance: boolean
}

function selectAlgorithm(release: string): ThresholdAlgorithm {
  const [, minor, patch] = /^v?5\.([4-7])\.(\d+)$/.exec(release)?.map(Number) ?? []
  if (minor === undefined || patch === undefined || (minor === 7 && patch >= 12)) {
    throw new DropwrightError(
      'bad-argument',
      `--convert-thresholds needs the TradingCards release that the server ran last, from 5.4.0 to 5.7.11, not "${release}". Later releases use weights, which need no conversion.`,
    )
  }
  return { rarityOrder: minor < 7 ? 'reverse-alphabetical' : 'file', appliesGroupChance: minor > 4 || patch > 0 }
}

/** Lists the ids of the rarities that the plugin loaded, in the order in which it tested their thresholds. */
function listRaritiesInOrder(plugin: ConfigDirectory, { rarityOrder }: ThresholdAlgorithm): string[] {
  const entries = openPluginFile(plugin, CARD_FILES.rarities)?.at('rarities').children ?? []
  const rarities = entries.filter(([, rarity]) => listMissingRarityKeys(rarity).length === 0)
  if (rarities.length === 0) {
    const message = `${getPluginPath(plugin, CARD_FILES.rarities)} has no rarity that the plugin loaded, so its odds cannot be computed.`
    throw new DropwrightError('bad-config', message)
  }
  if (rarityOrder === 'reverse-alphabetical')
    rarities.sort(([, a], [, b]) => (a.at('name').text < b.at('name').text ? 1 : -1))
  return rarities.map(([id]) => id)
}

/**
 * Rewrites `chances` so that each rarity keeps the chance per kill that it had in the TradingCards `release`. A weight
 * becomes the number of draws that chose the rarity, and the draws that chose none reduce the group's chance.
 * Returns a description of the result.
 */
export function convertThresholds(plugin: ConfigDirectory, chances: YamlEditor, release: string): string[] {
  const algorithm = selectAlgorithm(release)
  const { value } = plugin.readFile(getPluginPath(plugin, CARD_FILES.chances), chancesSchema)
  const rarityIds = listRaritiesInOrder(plugin, algorithm)
  if (hasErrors(plugin.diagnostics)) throw createConfigError(plugin.diagnostics)

  const thresholds = new Map(value.rest)
  // The plugin's search ended, with no card, at a rarity whose thresholds were missing or out of range.
  const stopIndex = rarityIds.findIndex((id) => {
    const values = thresholds.get(id)
    return !values || PLUGIN_MOB_GROUPS.some((group) => (values[group] ?? 0) > CHANCE_SCALE)
  })
  const reachableIds = stopIndex < 0 ? rarityIds : rarityIds.slice(0, stopIndex)

  const summaries = PLUGIN_MOB_GROUPS.map((group) => {
    const weights = new Map<string, number>()
    let totalWeight = 0
    for (const id of reachableIds) {
      const weight = Math.floor(thresholds.get(id)?.[group] ?? 0) - 1 - totalWeight
      if (weight <= 0) continue
      weights.set(id, weight)
      totalWeight += weight
    }
    for (const [id, values] of thresholds) {
      if (values[group] !== undefined) chances.setValue([id, group], String(weights.get(id) ?? 0))
    }
    const groupChance = algorithm.appliesGroupChance ? value[`${group}-chance`] : CHANCE_SCALE
    const dropChance = (groupChance * totalWeight) / CHANCE_SCALE
    chances.setValue([`${group}-chance`], String(dropChance))
    const shares = [...weights].map(([id, weight]) => `${id} ${formatPercent(weight / totalWeight)}`)
    return `${formatPercent(dropChance / CHANCE_SCALE)} of ${group} kills drop a card${shares.length > 0 ? `: ${shares.join(', ')}` : ''}.`
  })
  return [
    `The thresholds in chances.yml are now weights that keep the odds of TradingCards ${release}. A rarity whose weights are now 0 never dropped there. ${summaries.join(' ')}`,
  ]
}
