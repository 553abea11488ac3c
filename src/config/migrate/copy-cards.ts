import { readFileSync } from 'node:fs'
import { stringify } from 'yaml'
import { normalizeId } from '../../minecraft/ids.ts'
import { listMobsUnknownToPlugin } from '../cards/mob-groups.ts'
import type { ConfigDirectory } from '../config-directory.ts'
import { hasErrors, createConfigError } from '../diagnostics.ts'
import type { FileContents } from '../init.ts'
import { CARD_FILES, CARDS_DIRECTORY, DECKS_FILE } from '../paths.ts'
import { RULES_FILE } from '../rules/schema.ts'
import { booleanSchema } from '../schema/scalars.ts'
import type { YamlCursor } from '../yaml/yaml-cursor.ts'
import { convertThresholds } from './convert-thresholds.ts'
import { getPluginPath, openPluginFile, YamlEditor } from './plugin-files.ts'
import { type CardFileEditors, upgradeSettings } from './upgrade-settings.ts'

/**
 * Returns the files to write, in the current layout and with the settings that had no effect in the plugin disabled,
 * and those changes. With `thresholdRelease`, the rarity thresholds of that plugin release become weights.
 */
export function copyCards(
  plugin: ConfigDirectory,
  thresholdRelease?: string,
): { files: FileContents; changes: string[] } {
  // storage.yml is not copied: it is not read, and it contains a database password.
  const names = [
    ...Object.values(CARD_FILES),
    DECKS_FILE,
    ...plugin.listYamlFiles('cards').map((name) => `${CARDS_DIRECTORY}/${name}`),
  ]
  const files: FileContents = new Map()
  for (const name of names) {
    const path = plugin.findPath(getPluginPath(plugin, name))
    if (path) files.set(name, readFileSync(path))
  }

  const createEditor = (name: string): YamlEditor => new YamlEditor(openPluginFile(plugin, name))
  const editors: CardFileEditors = {
    chances: createEditor(CARD_FILES.chances),
    general: createEditor(CARD_FILES.general),
    series: createEditor(CARD_FILES.series),
    packs: createEditor(CARD_FILES.packs),
    types: createEditor(CARD_FILES.types),
  }
  // Settings in an unparsable file cannot be disabled, and would take effect once the file was fixed.
  if (hasErrors(plugin.diagnostics)) throw createConfigError(plugin.diagnostics)

  const changes = [
    ...(thresholdRelease === undefined ? [] : convertThresholds(plugin, editors.chances, thresholdRelease)),
    ...upgradeSettings(plugin, editors),
    ...disableInactiveSettings(editors),
  ]
  for (const [key, editor] of Object.entries(editors)) {
    if (editor.isModified) files.set(CARD_FILES[key as keyof CardFileEditors], editor.toString())
  }

  const blocksSpawners = readBoolean(editors.general.root?.at('spawner-block'), true)
  files.set(RULES_FILE, generateRulesFile(blocksSpawners))
  if (blocksSpawners) {
    changes.push(
      '"spawner-block" has probably not blocked spawner mobs since 5.7.20. Here it works on Paper with the data pack, and the farm limit in rules.yml is enabled to replace it on other servers.',
    )
  }
  return { files, changes }
}

/** Disables the settings that had no effect in the plugin. Returns a description of each change. */
function disableInactiveSettings({ chances, general, series }: CardFileEditors): string[] {
  general.setValue(['allow-rewards'], 'false')
  general.setValue(['reward-broadcast'], 'false')
  chances.setValue(['boss-drop'], 'false')
  chances.setValue(['all-chance'], '0')
  const scheduled = (series.root?.children ?? [])
    .filter(([, cursor]) => normalizeId(cursor.at('mode').text) === 'scheduled')
    .map(([id]) => id)
  for (const id of scheduled) series.setValue([id, 'mode'], 'DISABLED')

  return [
    'Completion rewards never ran in the plugin, so "allow-rewards" and "reward-broadcast" are now false. Here they work.',
    readBoolean(chances.root?.at('boss-drop'), false) &&
      '"boss-drop" did nothing in the plugin, so it is now false. Here it works.',
    `${listMobsUnknownToPlugin().length} newer mobs, such as the warden, had no group and dropped no cards. To keep that, rules.yml puts them in the group "all", and "all-chance" is now 0.`,
    scheduled.length > 0 &&
      `Schedules did not work in the plugin, so these series are now DISABLED: ${scheduled.join(', ')}. Here SCHEDULED works.`,
  ].filter((change) => change !== false)
}

function readBoolean(cursor: YamlCursor | undefined, defaultValue: boolean): boolean {
  return cursor?.exists ? booleanSchema.safeParse(cursor.node.value).data === true : defaultValue
}

function generateRulesFile(blocksSpawners: boolean): string {
  const mobs = stringify(listMobsUnknownToPlugin()).replaceAll(/^-/gm, '    -')
  return `# yaml-language-server: $schema=schemas/rules.json
# Set up to behave as TradingCards did. docs/reference/rules.md has what else can go here: pity, announcements and sources.

# These mobs dropped no cards in the plugin. Take one off the list, and it drops like others of its kind.
mob-groups:
  all:
${mobs}
# Pauses rolls where very many mobs die. It stands in for spawner-block on servers that do not mark spawner mobs.
farm-limit:
  enabled: ${blocksSpawners}
`
}
