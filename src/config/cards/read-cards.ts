import { CHANCE_SCALE, type CardRules } from '../../engine/cards/rules.ts'
import { generateModelData } from '../../minecraft/generated-model-data.ts'
import { getDimensionId } from '../../minecraft/ids.ts'
import type { ConfigDirectory } from '../config-directory.ts'
import { IdRegistry } from '../id-registry.ts'
import { CARD_DEFINITIONS_DIRECTORY, CARD_FILES, CARDS_DIRECTORY } from '../paths.ts'
import { CardDefinitions, readMaterial } from './card-definitions.ts'
import { OLD_LAYOUT_MESSAGE, readChances, reportFractionalChance } from './read-chances.ts'
import { readPools } from './read-pools.ts'
import { readTrades } from './read-trades.ts'
import { generalSchema, playerListSchema, worldListSchema } from './settings-schemas.ts'

export interface CardSystem {
  /** The card rules, without the fields that rules.yml supplies. */
  rules: Omit<CardRules, 'mobGroups' | 'pity'>
  definitions: CardDefinitions
  packIds: IdRegistry
}

export function readCards(
  directory: ConfigDirectory,
  { levelName, timeZone, minecraftVersion }: { levelName: string; timeZone: string; minecraftVersion?: string },
): CardSystem | undefined {
  if (!directory.has(CARDS_DIRECTORY)) return undefined
  if (!directory.has(CARD_FILES.chances) && directory.has(`${CARDS_DIRECTORY}/config.yml`)) {
    return directory.report(`${CARDS_DIRECTORY}/config.yml`, 'error', 'unsupported-layout', OLD_LAYOUT_MESSAGE)
  }
  directory.requireFile(CARD_FILES.chances)
  const cardsDirectory = directory.withDefaultFallback(
    [CARD_DEFINITIONS_DIRECTORY, CARD_FILES.rarities, CARD_FILES.series],
    'cards, rarities and series',
  )
  cardsDirectory.requireFile(CARD_FILES.rarities)

  const { value: general, cursor } = directory.readFile(CARD_FILES.general, generalSchema)
  const material = readMaterial(general['card-material'], cursor.at('card-material'), 'paper', minecraftVersion)
  reportFractionalChance(general['player-drops-card-rarity'], cursor.at('player-drops-card-rarity'))
  const definitions = new CardDefinitions(cardsDirectory, material, timeZone, minecraftVersion)
  const { weights, ...chances } = readChances(directory, definitions)
  const { packs, upgrades } = readTrades(directory, definitions, general['shop-enabled'])
  const players = directory.readFile(CARD_FILES.players, playerListSchema).value
  const worlds = directory.readFile(CARD_FILES.worlds, worldListSchema).value
  const { title, 'shiny-title': shinyTitle, ...labels } = general.display

  const rules: CardSystem['rules'] = {
    ...chances,
    rarities: [...definitions.rarities].map(([id, rarity]) => ({
      id,
      name: rarity['display-name'] ?? id,
      color: rarity['default-color'],
      weights: weights.get(id) ?? {},
      completionCommands: general['allow-rewards'] ? rarity.rewards.filter(Boolean) : [],
    })),
    series: [...definitions.series.values()].map(({ completionCommands, ...series }) =>
      general['allow-rewards'] && completionCommands ? { ...series, completionCommands } : series,
    ),
    cards: general['generate-model-data']
      ? definitions.cards.map((card) => ({ ...card, modelData: card.modelData ?? generateModelData(card) }))
      : definitions.cards,
    pools: readPools(directory, definitions),
    packs: packs.value,
    upgrades,
    playerCards:
      general['player-drops-card'] && definitions.series.has(general['player-series'])
        ? {
            series: general['player-series'],
            chance: Math.min(CHANCE_SCALE, general['player-drops-card-rarity']),
          }
        : undefined,
    blockSpawnerMobs: general['spawner-block'],
    players: { whitelist: players['whitelist-mode'], names: players.players },
    worlds: {
      whitelist: worlds['whitelist-mode'],
      names: worlds.worlds.map((world) => getDimensionId(world, levelName)),
    },
    style: {
      prefix: general['card-prefix'],
      shinyName: general['shiny-name'],
      title,
      shinyTitle,
      labels,
      lineLength: general['info-line-length'],
    },
    albumByDefault: general['collector-book-enabled'],
    broadcastCompletions: general['reward-broadcast'],
    ...(general['shop-enabled'] && { hasShop: true }),
  }
  const packIds = new IdRegistry(
    'pack',
    'unknown-pack',
    new Map(packs.value.map((pack) => [pack.id, pack])),
    packs.cursor,
  )
  return { rules, definitions, packIds }
}
