import { resolve } from 'node:path'
import { CHANCE_SCALE, type CardRules } from '../../engine/cards/rules.ts'
import type { LuckyRules } from '../../engine/lucky/rules.ts'
import { normalizeId } from '../../minecraft/ids.ts'
import type { ConfigDirectory } from '../config-directory.ts'
import { CARD_FILES, CARDS_DIRECTORY, DECKS_FILE } from '../paths.ts'
import type { YamlCursor } from '../yaml/yaml-cursor.ts'
import { PLUGIN_MOB_GROUPS } from './convert-thresholds.ts'
import { findDecksFile, listMissingRarityKeys, listPluginPaths } from './plugin-files.ts'

const GENERAL_DIFFERENCES = [
  'Install the data pack (`dropwright datapack`). Without it, only kills that the bot can see earn rewards, and on Paper no card item can be delivered.',
  "Cards go to the killer's inventory instead of the ground, and wait in the ledger while it is full.",
  'Players in creative mode earn no cards. The player and world lists ignore letter case, and apply to PvP cards too.',
  'Only the operator can edit the player list: a player who is on it through /cards toggle cannot switch drops back on.',
  'The shop is off. With "shop-enabled: true" in general.yml, players buy and sell at your prices, in coins that the ledger keeps. Vault balances are not used, and permissions are not checked.',
  'Players use /trigger dropwright instead of /cards and /deck, with the texts of messages.yml. A booster pack is opened there, and is no longer an item; old pack items can be redeemed with the data pack.',
  'A shiny card always has the shiny title. In the plugin that depended on which copy was last given.',
]

/** The files that releases before 5.4 kept in the plugin's directory itself, apart from decks.yml. */
const OLD_ROOT_FILES = ['config.yml', 'cards.yml', 'messages.yml', 'player-blacklist.yml', 'world-blacklist.yml']

/** Lists how Dropwright differs from TradingCards for this config. `rules` is undefined if `copy` has errors. */
export function listCardDifferences(plugin: ConfigDirectory, copy: ConfigDirectory, rules?: CardRules): string[] {
  return [
    ...listVersionDifferences(plugin, copy),
    ...listSupersededFiles(plugin),
    ...(rules
      ? [...listWeightDifferences(rules), ...listTradeDifferences(rules)]
      : [
          'The copy has errors, so its weights and trades were not compared. Fix them, and run this command again with --compare.',
        ]),
    ...listDiscardedRarities(copy),
    ...listPriceDifferences(copy),
    ...listStorageDifferences(plugin),
    ...GENERAL_DIFFERENCES,
  ]
}

/** The plugin never rewrites a file, so each indicator shows that an older plugin version created the file. */
function listVersionDifferences(plugin: ConfigDirectory, copy: ConfigDirectory): string[] {
  const chances = plugin.openFile('settings/chances.yml')
  const indicators = [
    /^\d+$/.test(chances?.at('boss-drop-rarity').text ?? '') && '"boss-drop-rarity" is a number',
    chances?.source.text.includes('descending order') && 'chances.yml asks for chances in descending order',
    plugin.has('settings/rarities.yml') && !plugin.has('data/rarities.yml') && 'rarities.yml is in settings/',
  ].filter(Boolean)
  if (indicators.length === 0 || !haveEqualRarityNumbers(chances, copy.openFile(CARD_FILES.chances))) return []
  return [
    `This directory was made by a TradingCards before 5.7.12 (${indicators.join('; ')}). If the server still runs one, the rarity numbers in chances.yml are thresholds there, while here they are weights, so the odds will change. To keep them, remove ${resolve(copy.path, CARDS_DIRECTORY)} and run this command again with --convert-thresholds and the release that the server ran last, such as --convert-thresholds 5.6.2.`,
  ]
}

/** False once the numbers in `copy` have been converted or edited. */
function haveEqualRarityNumbers(original: YamlCursor | undefined, copy: YamlCursor | undefined): boolean {
  return (original?.children ?? []).every(([id, rarity]) =>
    PLUGIN_MOB_GROUPS.every((group) => rarity.at(group).text === copy?.at(id, group).text),
  )
}

/** Lists the files of an older release that are still present beside their replacements. */
function listSupersededFiles(plugin: ConfigDirectory): string[] {
  const movedFiles = [...Object.values(CARD_FILES), DECKS_FILE].flatMap((name) =>
    listPluginPaths(name)
      .filter((path) => plugin.has(path))
      .slice(1),
  )
  const paths = [...movedFiles, ...OLD_ROOT_FILES.filter((path) => plugin.has(path))]
  if (paths.length === 0) return []
  const decksHint = paths.includes('decks.yml')
    ? ` To credit the old decks, run \`dropwright import ${resolve(plugin.path, 'decks.yml')}\`.`
    : ''
  return [
    `These files of an older TradingCards were not copied, because newer files replace them: ${paths.join(', ')}. Move over by hand whatever you still need from them.${decksHint}`,
  ]
}

function listWeightDifferences({ rarities, chances }: CardRules): string[] {
  const unweighted = PLUGIN_MOB_GROUPS.filter(
    (group) => chances[group] > 0 && !rarities.some((rarity) => rarity.weights[group]),
  )
  const overweight = rarities.filter((rarity) => Object.values(rarity.weights).some((weight) => weight > CHANCE_SCALE))
  return [
    ...unweighted.map(
      (group) =>
        `No rarity has a ${group} weight. The plugin then made every rarity equally likely; here ${group} mobs drop no cards.`,
    ),
    ...overweight.map(
      ({ id }) =>
        `"${id}" has a weight above ${CHANCE_SCALE}. The plugin then never dropped it at all; here the weight counts.`,
    ),
  ]
}

function listTradeDifferences({ packs, upgrades }: CardRules): string[] {
  return [
    ...packs
      .filter(({ content }) => content.some(({ series }) => series === undefined))
      .map(
        ({ id }) =>
          `The pack "${id}" has a line with ACTIVE or no series, which gives nothing in TradingCards 5.8. Here it gives cards of the active series.`,
      ),
    ...upgrades
      .filter(({ result }) => result.count !== 1)
      .map(
        ({ id, result }) =>
          `The upgrade "${id}" gave one card in the plugin. Here it gives the ${result.count} that upgrades.yml asks for.`,
      ),
    ...(upgrades.length > 0
      ? [
          "An upgrade's result comes from the series that it names, not from any. Each one costs its full price, and paying from the inventory needs the data pack.",
        ]
      : []),
  ]
}

function listDiscardedRarities(copy: ConfigDirectory): string[] {
  return (copy.openFile(CARD_FILES.rarities)?.at('rarities').children ?? []).flatMap(([id, rarity]) => {
    const missingKeys = listMissingRarityKeys(rarity)
    if (missingKeys.length === 0) return []
    return `The rarity "${id}" has no "${missingKeys.join('" or "')}", so the plugin discarded it with its cards. Here it counts, and its weights take a share from the others. To keep it from dropping, remove them from chances.yml.`
  })
}

function listPriceDifferences(copy: ConfigDirectory): string[] {
  return (copy.openFile(CARD_FILES.packs)?.children ?? []).flatMap(([id, pack]) => {
    const price = pack.at('price').text
    const isForTrade = pack.at('trade', 0).text !== ''
    if (!(Number(price) > 0)) return []
    return isForTrade
      ? `The pack "${id}" cost ${Number(price)} in money as well as cards. It now costs the cards alone or, once the shop is on, the coins alone: raise its "trade" and its "price" to make up for that.`
      : `The pack "${id}" had only a money price (${Number(price)}), so players can buy it only once the shop is on.`
  })
}

function listStorageDifferences(plugin: ConfigDirectory): string[] {
  const usesDatabase = normalizeId(plugin.openFile('settings/storage.yml')?.at('storage-type').text ?? '') === 'mysql'
  return [
    usesDatabase &&
      'The plugin kept its cards and decks in MySQL, which is not read. The YAML files that were copied may be out of date.',
    findDecksFile(plugin) !== undefined &&
      `Decks and the collector book become albums. Once the plugin is off, run \`dropwright import ${resolve(plugin.path)}\`, which reads them as it left them. Loose cards count in trades, but not as found.`,
    plugin.has('hooks') &&
      'The MythicMobs, MobArena and Towny hooks have no equivalent: such mobs drop cards like any other of their type.',
  ].filter((line) => line !== false)
}

/** Lists how Dropwright differs from LuckyDrops for this config. `rules` is undefined if the copy has errors. */
export function listLuckyDifferences(rules?: LuckyRules): string[] {
  const prizes = rules?.tiers.flatMap((tier) => tier.prizes.map(({ prize }) => prize)) ?? []
  const hasCommandSource = (source: string): boolean =>
    !rules || prizes.some((prize) => prize.kind === 'command' && prize.source === source)
  return [
    'A lucky drop is an item only with the data pack and "items-in-hand: true" in controller.yml. Otherwise players tap it in the /trigger dropwright menu. Drops that they hold now are not recognised, so let them open those first.',
    'As in the plugin, drops are only given: use `dropwright give` instead of /ld give. To let players win them, add sources to rules.yml (docs/reference/rules.md).',
    'Rewards wait in the ledger while a player is offline or has no room.',
    'Wins are not broadcast until rules.yml lists tiers under "announcements". The texts are in messages.yml, and an odds page replaces the preview menu.',
    'Permissions are not checked, and open counts in playerdata/ are not carried over.',
    rules?.chances.mode !== 'advanced' &&
      'A row of simple odds that does not sum to 100 is scaled to fit. With too few clicks, one tap upgrades a drop by several tiers.',
    hasCommandSource('console') &&
      'CONSOLE commands run as the bot, which is an operator, or over RCON. One that only the console may run will fail.',
    hasCommandSource('player') &&
      "PLAYER commands run through /execute as the player, with an operator's rights. On Paper that works only for vanilla commands: a plugin's command waits in the ledger until you rewrite it as a CONSOLE command with <player>.",
  ].filter((line) => line !== false)
}
