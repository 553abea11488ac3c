import { formatCount } from '../../common/format.ts'
import type { Card, CardRules } from '../../engine/cards/rules.ts'
import { getRarityColor } from '../../minecraft/card-text.ts'
import { parseColorCodes } from '../../minecraft/color-codes.ts'
import { toPlainText } from '../../minecraft/spans.ts'
import type { CardArt } from '../../resource-pack/card-art.ts'
import { renderCardPicture } from '../../resource-pack/card-picture.ts'
import { Html, markup, renderPanel, renderSection, renderSwatch } from './html.ts'

/** Bounds the size of the page, which embeds every picture. */
export const MAX_GALLERY_CARDS = 120

const STYLE = new Html(`
.gallery article + article { margin-top: 12px; }
.gallery h3 .swatch { white-space: normal; }
.gallery ul {
  display: grid; grid-template-columns: repeat(auto-fill, minmax(128px, 1fr)); gap: 14px 4px;
  margin: 12px 0 0; padding: 0; list-style: none; text-align: center;
}
.gallery li { overflow-wrap: anywhere; break-inside: avoid; }
.gallery img { display: block; margin: 0 auto 6px; image-rendering: pixelated; }
`)

/** Renders at most `MAX_GALLERY_CARDS` cards, grouped by rarity. Each rarity also shows one shiny, if it has any. */
export function renderGallerySection(rules: CardRules, art: CardArt): Html {
  const cardsByRarity = Map.groupBy(rules.cards, ({ rarity }) => rarity)
  // Taking one card of each rarity in turn gives the unused share of a small rarity to the others.
  const shownCards = [...cardsByRarity.values()]
    .flatMap((cards) => [...cards.entries()])
    .toSorted(([leftIndex], [rightIndex]) => leftIndex - rightIndex)
    .slice(0, MAX_GALLERY_CARDS)
    .map(([, card]) => card)
  const seriesNames = new Map(rules.series.map(({ id, name }) => [id, stripColorCodes(name)]))

  const renderCard = (card: Card, shiny: boolean): Html => {
    const source = `data:image/png;base64,${renderCardPicture(card, shiny, rules, art).toString('base64')}`
    const name = stripColorCodes(shiny ? `${rules.style.shinyName} ${card.name}` : card.name)
    return markup`<li><img src="${source}" alt="" width="128" height="128">${name}<small>${seriesNames.get(card.series)}</small></li>`
  }
  const panels = rules.rarities.map((rarity) => {
    const cards = shownCards.filter((card) => card.rarity === rarity.id)
    if (cards.length === 0) return undefined
    const cardCount = cardsByRarity.get(rarity.id)!.length
    const shinyCard = cards.find(({ hasShiny }) => hasShiny)
    const badge = `${cards.length < cardCount ? `${cards.length} of ` : ''}${formatCount(cardCount, 'card')}`
    return renderPanel(
      markup`<span class="badge">${badge}</span>${renderSwatch(getRarityColor(rarity), stripColorCodes(rarity.name))}`,
      markup`<ul>${cards.map((card) => renderCard(card, false))}${shinyCard && renderCard(shinyCard, true)}</ul>`,
    )
  })
  const subject = `${shownCards.length < rules.cards.length ? `${shownCards.length} of the` : 'The'} ${formatCount(rules.cards.length, 'card')}`
  return renderSection(
    'Gallery',
    `${subject} of all series, with an example of a shiny for each rarity that has them.`,
    markup`<style>${STYLE}</style><div class="gallery">${panels}</div>`,
  )
}

function stripColorCodes(text: string): string {
  return toPlainText(parseColorCodes(text))
}
