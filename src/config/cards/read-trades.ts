import type { BoosterPack, Upgrade } from '../../engine/cards/rules.ts'
import type { ConfigDirectory } from '../config-directory.ts'
import { LIMITS } from '../limits.ts'
import { CARD_FILES } from '../paths.ts'
import { integerSchema } from '../schema/numbers.ts'
import type { Validated } from '../yaml/read-yaml.ts'
import type { YamlCursor } from '../yaml/yaml-cursor.ts'
import type { CardDefinitions } from './card-definitions.ts'
import { checkTradeCycles } from './check-trade-cycles.ts'
import { packsSchema, upgradesSchema } from './data-schemas.ts'

/** As in TradingCards, a negative price means the same as 0. */
const priceSchema = integerSchema(-LIMITS.coins, LIMITS.coins).optional()

/** Reads the booster packs and the upgrades, and checks that no cycle of them gains cards or coins. */
export function readTrades(
  directory: ConfigDirectory,
  definitions: CardDefinitions,
  hasShop: boolean,
): { packs: Validated<BoosterPack[]>; upgrades: Upgrade[] } {
  if (hasShop) checkCardPrices(definitions)
  const packs = readPacks(directory, definitions, hasShop)
  const upgrades = readUpgrades(directory, definitions)
  const trades = [
    ...packs.value.map(({ id, trade, content }) => ({
      label: `pack "${id}"`,
      price: trade,
      result: content,
      cursor: packs.cursor.at(id, 'trade'),
    })),
    ...packs.value.flatMap(({ id, price, content }) =>
      price ? { label: `buying pack "${id}"`, price, result: content, cursor: packs.cursor.at(id, 'price') } : [],
    ),
    ...upgrades.value.map(({ id, required, result }) => ({
      label: `upgrade "${id}"`,
      price: [required],
      result: [result],
      cursor: upgrades.cursor.at(id, 'required'),
    })),
  ]
  checkTradeCycles(trades, definitions, hasShop)
  return { packs, upgrades: upgrades.value }
}

/** Returns `value` as a number of coins, or undefined if it is absent or invalid, or means "not for sale". */
function readPrice(value: unknown, cursor: YamlCursor): number | undefined {
  const { data: price, success } = priceSchema.safeParse(value)
  if (!success && cursor.isValid) {
    const message = `A price in the shop must be a whole number of coins, at most ${LIMITS.coins}. Write one like 250, or 0 for "not for sale".`
    cursor.error('bad-value', message)
  }
  return price !== undefined && price > 0 ? price : undefined
}

function checkCardPrices(definitions: CardDefinitions): void {
  for (const card of definitions.cards) {
    readPrice(card.buyPrice, definitions.getPriceCursor(card, 'buy-price'))
    readPrice(card.sellPrice, definitions.getPriceCursor(card, 'sell-price'))
  }
}

function readPacks(
  directory: ConfigDirectory,
  definitions: CardDefinitions,
  hasShop: boolean,
): Validated<BoosterPack[]> {
  const { value, cursor } = directory.readFile(CARD_FILES.packs, packsSchema)
  const packs = value.rest.map(([id, { 'display-name': name = id, content, trade, price }]) => {
    content.forEach((batch, index) => definitions.checkBatch(batch, cursor.at(id, 'content', index)))
    trade.forEach((batch, index) => definitions.checkBatch(batch, cursor.at(id, 'trade', index)))
    if (content.length === 0)
      cursor.at(id).key.warn('empty-pool', 'This pack contains no cards. List some under "content".')
    const { spelling } = cursor.at(id)
    return {
      id,
      ...(spelling !== id && { spelling }),
      name,
      content,
      trade,
      price: hasShop ? readPrice(price, cursor.at(id, 'price')) : undefined,
    }
  })
  return { value: packs, cursor }
}

function readUpgrades(directory: ConfigDirectory, definitions: CardDefinitions): Validated<Upgrade[]> {
  const { value, cursor } = directory.readFile(CARD_FILES.upgrades, upgradesSchema)
  const upgrades = value.rest.map(([id, { required, result }]) => {
    definitions.checkBatch(required, cursor.at(id, 'required'))
    definitions.checkBatch(result, cursor.at(id, 'result'))
    return { id, required, result }
  })
  return { value: upgrades, cursor }
}
