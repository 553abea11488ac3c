import { describe, expect, test } from 'vitest'
import type { Card, CardRules } from '../../src/engine/cards/rules.ts'
import type { CardReward, ItemReward } from '../../src/engine/rewards.ts'
import type { Rules } from '../../src/engine/rules.ts'
import { formatCardLore, formatCardTitle } from '../../src/minecraft/card-text.ts'
import { getDialect } from '../../src/minecraft/dialect.ts'
import { writeItemArgument } from '../../src/minecraft/items.ts'
import { toPlainText } from '../../src/minecraft/text.ts'
import { TESTED_VERSIONS } from '../../src/minecraft/versions.ts'
import { CommandFixture } from '../sandbox/command-fixture.ts'

const key = { rarity: 'very-rare', series: 'default', id: 'panda_playful' }
const card: Card = {
  ...key,
  spelling: { ...key, id: 'panda_Playful' },
  name: 'Playful_Panda',
  type: 'Neutral',
  hasShiny: true,
  material: 'paper',
  info: 'Rolls &cdown hills, "mostly" on purpose.',
  about: 'none',
  modelData: 7,
  buyPrice: 100,
}
const colors = { series: '&a', type: '&b', info: '&e', about: '&c', rarity: '&6' }
const cards = {
  cards: [card],
  rarities: [{ id: 'very-rare', name: 'Very_Rare', color: '#ff8c1a' }],
  series: [{ id: 'default', name: 'Default', colors }],
  style: {
    prefix: '&7[&fCard&7]&f ',
    shinyName: 'Shiny',
    title: '%prefix%%color%%name%',
    shinyTitle: '%prefix%%color%%shiny_prefix% %name% %buy_price%',
    labels: { series: 'Series&f: ', type: 'Type&f: ', info: 'Info&f: ', about: 'About&f: ' },
    lineLength: 25,
  },
} as CardRules
const rules = { cards } as Rules
const reward: CardReward = { kind: 'card', ...key, shiny: true, count: 1 }

describe('card text', () => {
  test('follows the title formats', () => {
    expect(formatCardTitle(card, false, cards).at(-1)).toEqual({ text: 'Playful Panda', color: '#ff8c1a' })
    expect(toPlainText(formatCardTitle(card, true, cards))).toBe('[Card] Shiny Playful Panda 100.0')
  })

  test("keeps a player's underscores, and placeholders inside a name", () => {
    const withPlayers = { ...cards, playerCards: { series: 'default', chance: 1 } }
    expect(toPlainText(formatCardTitle({ ...card, name: 'x_%prefix%$&' }, false, withPlayers))).toBe(
      '[Card] x_%prefix%$&',
    )
  })

  test('orders and wraps the lore lines', () => {
    expect(formatCardLore(card, true, cards).map(toPlainText)).toEqual([
      'Type: Neutral',
      'Info: ',
      ' - Rolls down hills,',
      ' - "mostly" on purpose.',
      'Series: Default',
      'About: none',
      'Shiny Very Rare',
    ])
  })
})

describe.each(TESTED_VERSIONS)('items on %s', (version) => {
  const dialect = getDialect(version)
  const giveItem = (itemReward: CardReward | ItemReward) => {
    const fixture = new CommandFixture(version)
    fixture.run(`give Steve ${writeItemArgument(itemReward, rules, dialect)}`)
    return (path: string) => fixture.run(`data get entity Steve SelectedItem.components.${path}`).split('data: ')[1]
  }

  test("a card has TradingCards' custom data, a glint and its model data", () => {
    const getComponent = giveItem(reward)
    expect(getComponent('minecraft:custom_data.trading-cards.tc-card-id')).toBe('"panda_Playful"')
    expect(getComponent('minecraft:custom_data.trading-cards.tc-card-shiny')).toBe('1b')
    expect(getComponent('minecraft:enchantment_glint_override')).toBe('1b')
    expect(getComponent('minecraft:custom_model_data')).toBe(version === '1.21.1' ? '7' : '{floats: [7.0f]}')
    expect(getComponent('minecraft:custom_name')).toMatch(/italic"?: ?(false|0b)/)
  })

  test('an enchanted book stores its enchantments', () => {
    const book: ItemReward = { kind: 'item', item: 'enchanted_book', count: 1, enchantments: { mending: 1 } }
    const getComponent = giveItem({ ...book, name: '<gold>修补', lore: ['a<newline>b', ''] })
    expect(getComponent('minecraft:stored_enchantments')).toContain('"minecraft:mending": 1')
    expect(getComponent('minecraft:custom_name')).toContain('修补')
    expect(getComponent('minecraft:lore[1]')).toMatch(/"b"/)
  })

  test('a plain item has no components, and an unknown card returns undefined', () => {
    const pearl: ItemReward = { kind: 'item', item: 'ender_pearl', count: 1 }
    expect(writeItemArgument(pearl, rules, dialect)).toBe('ender_pearl')
    expect(writeItemArgument({ ...reward, id: 'gone' }, rules, dialect)).toBeUndefined()
  })
})
