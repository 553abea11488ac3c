import { existsSync, readFileSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { DropwrightError } from '../../common/error.ts'
import { OLD_LAYOUT_MESSAGE } from '../cards/read-chances.ts'
import { ConfigDirectory } from '../config-directory.ts'
import { CONTROLLER_FILE } from '../controller-file.ts'
import { type FileContents, readDefaultFiles, listEnabledSystems, writeNewFiles, type WriteResult } from '../init.ts'
import { type LoadResult, loadConfig } from '../load.ts'
import { CARDS_DIRECTORY, LUCKY_DIRECTORY, LUCKY_FILES } from '../paths.ts'
import { MESSAGES_FILE } from '../read-messages.ts'
import { copyCards } from './copy-cards.ts'
import { listCardDifferences, listLuckyDifferences } from './list-differences.ts'

export interface PluginImportResult extends WriteResult, Pick<LoadResult, 'diagnostics'> {
  /** Each way in which Dropwright will behave differently from the plugin. */
  differences: string[]
}

/** Copies the config in `pluginPath` to `configPath`, enabling nothing that was inactive in the plugin. */
export function importPluginConfig(
  pluginPath: string,
  configPath: string,
  thresholdRelease?: string,
): PluginImportResult {
  const plugin = new ConfigDirectory(pluginPath)
  const system = detectSystem(plugin)
  if (thresholdRelease !== undefined && system !== CARDS_DIRECTORY) {
    throw new DropwrightError(
      'bad-argument',
      `--convert-thresholds applies only to TradingCards, and ${pluginPath} is LuckyDrops' directory.`,
    )
  }
  const target = new ConfigDirectory(configPath)
  if (target.has(system)) {
    throw new DropwrightError(
      'config-exists',
      `${join(configPath, system)} already exists, and init never overwrites. Remove it, or name a new directory. To list its differences from the plugin again, add --compare.`,
    )
  }
  const enabledSystems = listEnabledSystems(target)

  const { files, changes } =
    system === CARDS_DIRECTORY ? copyCards(plugin, thresholdRelease) : { files: copyLucky(plugin), changes: [] }
  const defaultFiles = [...readDefaultFiles()].filter(
    ([path]) => path === CONTROLLER_FILE || path === MESSAGES_FILE || path.startsWith('schemas/'),
  )
  const result = writeNewFiles(configPath, new Map([...defaultFiles, ...files]))

  const { differences: remaining, diagnostics } = compareWithPlugin(pluginPath, configPath)
  const differences = [
    ...changes,
    ...remaining,
    ...result.kept
      .filter((path) => files.has(path))
      .map(
        (path) => `${path} was already there and is unchanged, so its own settings apply, not those described above.`,
      ),
    ...enabledSystems.map((name) => `${name} was already in the config directory, and stays on.`),
  ]
  return { ...result, differences, diagnostics }
}

/** Lists how the copy in `configPath` now differs from the plugin. Writes nothing. */
export function compareWithPlugin(pluginPath: string, configPath: string): PluginImportResult {
  const plugin = new ConfigDirectory(pluginPath)
  const system = detectSystem(plugin)
  const copy = new ConfigDirectory(configPath)
  if (!copy.has(system)) {
    throw new DropwrightError(
      'missing-folder',
      `There is no copy to compare in ${join(configPath, system)}. Make it first, without --compare.`,
    )
  }
  const { config, diagnostics } = loadConfig(configPath)
  const differences =
    system === CARDS_DIRECTORY
      ? listCardDifferences(plugin, copy, config?.rules.cards)
      : listLuckyDifferences(config?.rules.lucky)
  return { written: [], kept: [], differences, diagnostics }
}

function detectSystem(plugin: ConfigDirectory): typeof CARDS_DIRECTORY | typeof LUCKY_DIRECTORY {
  if (!existsSync(plugin.path) || !statSync(plugin.path).isDirectory()) {
    throw new DropwrightError(
      'missing-folder',
      `The directory ${plugin.path} does not exist. Give the plugin's directory, such as plugins/TradingCards.`,
    )
  }
  if (plugin.has('settings/chances.yml')) return CARDS_DIRECTORY
  if (plugin.has('chances.yml') && (plugin.has('rewards.yml') || !plugin.has('general.yml'))) return LUCKY_DIRECTORY
  if (plugin.has('drops')) return LUCKY_DIRECTORY
  const isOld = plugin.has('general.yml') || plugin.openFile('config.yml')?.at('chances', 'hostile-chance').exists
  const reason = isOld
    ? OLD_LAYOUT_MESSAGE
    : "It has neither TradingCards' settings/chances.yml nor LuckyDrops' chances.yml or drops/. Give the plugin's directory, such as plugins/TradingCards."
  throw new DropwrightError('unsupported-layout', `${plugin.path} cannot be imported. ${reason}`)
}

function copyLucky(plugin: ConfigDirectory): FileContents {
  const names = plugin.has('chances.yml')
    ? Object.values(LUCKY_FILES)
    : plugin.listYamlFiles('drops').map((name) => `${LUCKY_DIRECTORY}/${name}`)
  return new Map(
    names.flatMap((name) => {
      const path = plugin.findPath(name.slice(LUCKY_DIRECTORY.length + 1))
      return path ? [[name, readFileSync(path)]] : []
    }),
  )
}
