import { mkdirSync, renameSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { stringify } from 'yaml'

/** The yield differs from the natural drop, so that a count can tell them apart. */
export const ORE = { block: 'diamond_ore', natural: 'diamond', yield: 'emerald' }
export const TOOL = 'diamond_pickaxe'
/** The number of common cards that buy one rare card. */
export const TRADE_PRICE = 2
const CARD_COUNT = 400

export function writeConfigFile(directory: string, file: string, content: object): void {
  const path = join(directory, file)
  mkdirSync(dirname(path), { recursive: true })
  writeFileSync(`${path}.new`, stringify(content))
  renameSync(`${path}.new`, path)
}

export function writeYield(directory: string, max: number): void {
  writeConfigFile(directory, 'fortune.yml', {
    blocks: { [ORE.block]: [{ item: ORE.yield, uniform: { min: 1, max } }] },
  })
}

/** Writes rules under which every kill drops a card and every ore drops a yield. */
export function writeRules(directory: string): void {
  const files = {
    'rules.yml': { 'farm-limit': { enabled: false } },
    'trading-cards/settings/chances.yml': { 'hostile-chance': 100_000, common: { hostile: 1 } },
    'trading-cards/cards/cards.yml': { cards: { common: createCards('card', CARD_COUNT) } },
    'trading-cards/data/series.yml': { default: { mode: 'ACTIVE' } },
    'trading-cards/data/rarities.yml': {
      rarities: { common: createRarity('common') },
    },
  }
  for (const [file, content] of Object.entries(files)) writeConfigFile(directory, file, content)
  writeYield(directory, 3)
}

/** Adds a trade to the rules of `writeRules`, and so few cards that players soon hold spare copies. */
export function writeTradeRules(directory: string): void {
  writeConfigFile(directory, 'trading-cards/cards/cards.yml', {
    cards: { common: createCards('card', 2), rare: createCards('rare-card', 2) },
  })
  writeConfigFile(directory, 'trading-cards/data/rarities.yml', {
    rarities: { common: createRarity('common'), rare: createRarity('rare') },
  })
  writeConfigFile(directory, 'trading-cards/data/upgrades.yml', {
    'common-to-rare': { required: `common:${TRADE_PRICE}:default`, result: 'rare:1:default' },
  })
}

/** Adds lucky drops to the rules of `writeRules`. With the data pack they are items. */
export function writeLuckyRules(directory: string): void {
  writeConfigFile(directory, 'rules.yml', {
    'farm-limit': { enabled: false },
    sources: [{ kill: 'silverfish', chance: 0.15, lucky: 'common' }],
  })
  writeConfigFile(directory, 'lucky-drops/drops/default.yml', {
    'max-clicks': 2,
    chances: { simple: { common: { common: 100 } } },
    rarities: { common: { color: '#AAAAAA' } },
    rewards: { common: [{ weight: 1, type: 'ITEM', material: 'nether_star' }] },
  })
}

function createCards(idPrefix: string, count: number): object {
  const createCard = (index: number): object => ({
    'display-name': `Card ${index}`,
    series: 'default',
    type: 'hostile',
  })
  return Object.fromEntries(Array.from({ length: count }, (_, index) => [`${idPrefix}-${index}`, createCard(index)]))
}

function createRarity(name: string): object {
  return { name, 'display-name': name.charAt(0).toUpperCase() + name.slice(1), 'default-color': '&7', rewards: [] }
}
