import type { Player } from '../engine/events.ts'
import type { Rules } from '../engine/rules.ts'
import { formatCardLore, formatCardTitle } from '../minecraft/card-text.ts'
import type { Dialect } from '../minecraft/dialect.ts'
import { createItemData } from '../minecraft/items.ts'
import { type Compound, writeEntries } from '../minecraft/snbt.ts'
import { toPlainText } from '../minecraft/text.ts'

/** Every test item carries this custom data, so that no real item is ever counted or cleared. */
const MARKER_KEY = 'dw_doctor'
export const TEST_ITEM_PREDICATE = `*[custom_data~{${MARKER_KEY}:1b}]`
export const TEST_ITEM_COMPONENTS = `Inventory[{components:{"minecraft:custom_data":{${MARKER_KEY}:1b}}}].components`

/** Who receives the test items: the player whom `--player` names, or else the bot. */
export interface Recipient extends Player {
  selector: string
}

/** An item to deliver. `card` holds the values that are expected when it is read back. */
export interface TestItem {
  description: string
  /** The item argument of `give`. */
  item: string
  card?: { name: string; lore: string; id: string; shiny: boolean }
}

/** An item whose command is short enough for any server. */
export const MINIMAL_TEST_ITEM: TestItem = { description: 'a test item', item: `paper[custom_data={${MARKER_KEY}:1b}]` }

/** Returns the card with the longest `give` argument, or undefined if there are no cards. */
export function findLongestCard(rules: Rules, dialect: Dialect): TestItem | undefined {
  const { cards } = rules
  const testItems = cards?.cards.flatMap((card): TestItem[] => {
    const shiny = card.hasShiny
    const data = createItemData({ ...card, kind: 'card', shiny, count: 1 }, rules, dialect)
    if (!data) return []
    const customData = { ...(data.components.custom_data as Compound), [MARKER_KEY]: true }
    const components = writeEntries({ ...data.components, custom_data: customData }, '=', dialect)
    const name = toPlainText(formatCardTitle(card, shiny, cards))
    const lore = toPlainText(formatCardLore(card, shiny, cards))
    const { id } = card.spelling ?? card
    return [{ description: `the card ${card.id}`, item: `${data.id}[${components}]`, card: { name, lore, id, shiny } }]
  })
  return testItems?.toSorted((left, right) => right.item.length - left.item.length)[0]
}
