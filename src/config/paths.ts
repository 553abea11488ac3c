import { join } from 'node:path'

export const CARDS_DIRECTORY = 'trading-cards'

/** The TradingCards files that define the rules, apart from the card definitions. */
export const CARD_FILES = {
  chances: 'trading-cards/settings/chances.yml',
  general: 'trading-cards/settings/general.yml',
  pools: 'trading-cards/settings/drop-pools.yml',
  rarities: 'trading-cards/data/rarities.yml',
  series: 'trading-cards/data/series.yml',
  types: 'trading-cards/data/custom-types.yml',
  packs: 'trading-cards/data/packs.yml',
  upgrades: 'trading-cards/data/upgrades.yml',
  players: 'trading-cards/lists/player-blacklist.yml',
  worlds: 'trading-cards/lists/world-blacklist.yml',
} as const

export const CARD_DEFINITIONS_DIRECTORY = 'trading-cards/cards'

/** Holds `CARD_ID.png` files. Loading a config does not read it. */
export const CARD_ART_DIRECTORY = 'trading-cards/art'

/** Read only by `dropwright import`. */
export const DECKS_FILE = 'trading-cards/data/decks.yml'

export const IGNORED_CARD_FILES = [
  'trading-cards/settings/advanced.yml',
  'trading-cards/settings/collector-gui.yml',
  'trading-cards/settings/messages.yml',
  'trading-cards/settings/storage.yml',
  'trading-cards/hooks',
]

export const LUCKY_DIRECTORY = 'lucky-drops'

export const LUCKY_FILES = {
  config: 'lucky-drops/config.yml',
  chances: 'lucky-drops/chances.yml',
  rewards: 'lucky-drops/rewards.yml',
} as const

/** LuckyDrops' other layout, with one file for each drop type. */
export const DROP_TYPES_DIRECTORY = 'lucky-drops/drops'

export const IGNORED_LUCKY_FILES = ['lucky-drops/lang', 'lucky-drops/playerdata']

/** The path of the default config directory, which is part of the package. */
export const SHIPPED_CONFIGS: string = join(import.meta.dirname, '..', '..', 'configs')
