import type { Card, CardRules, Rarity } from '../engine/cards/rules.ts'
import { normalizeLeadingHex, parseColorCodes } from './color-codes.ts'
import { NAMED_COLORS } from './colors.ts'
import { type Span, toSpans, wrapText } from './spans.ts'

/** Formats a card's name as TradingCards does, from `display.title` or `display.shiny-title`. */
export function formatCardTitle(card: Card, shiny: boolean, rules: CardRules): Span[] {
  const { style } = rules
  const color = rules.rarities.find(({ id }) => id === card.rarity)?.color ?? ''
  const values = new Map([
    ['prefix', style.prefix],
    ['color', color],
    ['colour', color],
    ['name', card.name],
    ['shiny_prefix', style.shinyName],
    ['shinyprefix', style.shinyName],
    ['buy_price', formatPrice(card.buyPrice)],
    ['cost', formatPrice(card.buyPrice)],
    ['sell_price', formatPrice(card.sellPrice)],
  ])
  const title = (shiny ? style.shinyTitle : style.title).replace(/%(\w+)%/g, (placeholder, name: string) =>
    normalizeLeadingHex(values.get(name.toLowerCase()) ?? placeholder),
  )
  const isPlayerCard = card.series === rules.playerCards?.series
  return parseColorCodes(isPlayerCard ? title : title.replaceAll('_', ' '))
}

/** Formats a card's lore in TradingCards' order: type, info, series, about, rarity. */
export function formatCardLore(card: Card, shiny: boolean, rules: CardRules): Span[][] {
  const { labels, lineLength, shinyName } = rules.style
  const series = rules.series.find(({ id }) => id === card.series)
  const rarityName = rules.rarities.find(({ id }) => id === card.rarity)?.name ?? card.rarity

  const formatLine = (field: keyof typeof labels | 'rarity', ...parts: string[]): Span[] =>
    parseColorCodes([series?.colors[field] ?? '', ...parts].map(normalizeLeadingHex).join(''))
  const formatParagraph = (field: 'info' | 'about'): Span[][] => {
    const body = card[field]
    if (body === undefined) return []
    if (/^(none)?$/i.test(body)) return [formatLine(field, labels[field], body)]
    const rows = wrapText(toSpans(parseColorCodes(body), { color: 'white' }), lineLength)
    return [formatLine(field, labels[field]), ...rows.map((row) => [{ text: ' - ', color: 'gray' }, ...row])]
  }

  return [
    formatLine('type', labels.type, card.type),
    ...formatParagraph('info'),
    formatLine('series', labels.series, series?.name ?? card.series),
    ...formatParagraph('about'),
    formatLine('rarity', shiny ? `${shinyName} ` : '', rarityName.replaceAll('_', ' ')),
  ]
}

/** Returns the colour of the rarity's name, as `#rrggbb`. */
export function getRarityColor({ color, name }: Rarity): string {
  const textColor = parseColorCodes(color + name)[0]?.color ?? 'white'
  return NAMED_COLORS.get(textColor) ?? textColor
}

/** Formats `amount` as Java formats a double: an integer ends in `.0`. */
function formatPrice(amount = 0): string {
  return Number.isInteger(amount) ? amount.toFixed(1) : String(amount)
}
