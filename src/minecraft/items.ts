import type { Card, CardRules } from '../engine/cards/rules.ts'
import { type CardKey, getCardPath, type CardReward, type ItemReward } from '../engine/rewards.ts'
import type { Rules } from '../engine/rules.ts'
import { formatCardLore, formatCardTitle } from './card-text.ts'
import type { Dialect } from './dialect.ts'
import { createLoreTag, disableItalic } from './item-text.ts'
import { parseMiniMessage } from './mini-message.ts'
import { type Compound, type Snbt, TypedNumber, writeEntries } from './snbt.ts'
import { wrapText } from './spans.ts'
import { createUsableComponents, REMOVED_COMPONENT } from './usable-items.ts'

export interface ItemData {
  /** A normalized item id. */
  id: string
  /** Keyed by normalized component id. Undefined values are omitted. */
  components: Compound
}

/** Serializes `reward` as the item argument of `give`. Returns undefined for a card, tier or pack that is not in `rules`. */
export function writeItemArgument(reward: CardReward | ItemReward, rules: Rules, dialect: Dialect): string | undefined {
  const data = createItemData(reward, rules, dialect)
  if (!data) return undefined
  const components = writeEntries(data.components, '=', dialect)
  if (reward.kind === 'item' && reward.usable) return `${data.id}[!${REMOVED_COMPONENT},${components}]`
  return components ? `${data.id}[${components}]` : data.id
}

/** Returns the item id and components of `reward`, or undefined for a card, tier or pack that is not in `rules`. */
export function createItemData(reward: CardReward | ItemReward, rules: Rules, dialect: Dialect): ItemData | undefined {
  if (reward.kind === 'item') {
    const usableComponents = reward.usable ? createUsableComponents(reward.usable, rules, dialect) : {}
    const components = { ...createItemComponents(reward, dialect), ...usableComponents }
    return usableComponents && { id: reward.item, components }
  }
  const card = rules.cards && findCard(rules.cards, reward)
  if (!card || !rules.cards) return undefined
  return { id: card.material, components: createCardComponents(card, reward.shiny, rules.cards, dialect) }
}

/** Returns a card's `custom_data` in TradingCards' format, so each program accepts the other's cards. */
function createCardCustomData(card: CardKey & { spelling?: CardKey }, shiny: boolean): Compound {
  const { id, rarity, series } = card.spelling ?? card
  return {
    'trading-cards': {
      'tc-card-id': id,
      'tc-card-rarity': rarity,
      'tc-card-series': series,
      'tc-card-shiny': shiny,
    },
  }
}

const cardIndexes = new WeakMap<CardRules, Map<string, Card>>()

function findCard(rules: CardRules, key: CardKey): Card | undefined {
  const index = cardIndexes.getOrInsertComputed(
    rules,
    () => new Map(rules.cards.map((card) => [getCardPath(card), card])),
  )
  return index.get(getCardPath(key))
}

function createCardComponents(card: Card, shiny: boolean, rules: CardRules, dialect: Dialect): Compound {
  return {
    custom_name: disableItalic(formatCardTitle(card, shiny, rules), dialect),
    lore: createLoreTag(formatCardLore(card, shiny, rules), dialect),
    enchantment_glint_override: shiny || undefined,
    custom_model_data: createModelDataTag(card.modelData, dialect),
    custom_data: createCardCustomData(card, shiny),
  }
}

function createItemComponents(reward: ItemReward, dialect: Dialect): Compound {
  const { item, name, lore = [], enchantments: levels = {}, modelData } = reward
  const enchantments = dialect.flatEnchantments ? levels : { levels }
  return {
    custom_name: name ? disableItalic(parseMiniMessage(name), dialect) : undefined,
    lore: createLoreTag(
      lore.flatMap((line) => wrapText(parseMiniMessage(line), Infinity)),
      dialect,
    ),
    // An enchanted book stores its enchantments for use in an anvil, in a separate component.
    [item === 'enchanted_book' ? 'stored_enchantments' : 'enchantments']:
      Object.keys(levels).length > 0 ? enchantments : undefined,
    custom_model_data: createModelDataTag(modelData, dialect),
  }
}

function createModelDataTag(modelData: number | undefined, dialect: Dialect): Snbt | undefined {
  if (!modelData) return undefined
  return dialect.modelDataLists ? { floats: [new TypedNumber(modelData, 'f')] } : modelData
}
