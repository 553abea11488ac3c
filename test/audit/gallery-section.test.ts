import { parseHTML } from 'linkedom'
import { expect, test } from 'vitest'
import { MAX_GALLERY_CARDS, renderGallerySection } from '../../src/audit/report/gallery-section.ts'
import { requireConfig } from '../../src/config/load.ts'
import { SHIPPED_CONFIGS } from '../../src/config/paths.ts'

test('the gallery of 10,000 cards is bounded, shows every rarity and escapes names', () => {
  const rules = requireConfig(SHIPPED_CONFIGS).rules.cards!
  const cards = Array.from({ length: 10_000 }, (_, index) => ({
    ...rules.cards[0]!,
    id: `card${index}`,
    name: '&6<b>Tom</b>',
    rarity: index < 9998 ? 'common' : 'legendary',
  }))
  const { document } = parseHTML(renderGallerySection({ ...rules, cards }, new Map()).source)
  const queryTexts = (selector: string) => [...document.querySelectorAll(selector)].map((node) => node.textContent)
  expect(queryTexts('.badge')).toEqual(['118 of 9,998 cards', '2 cards'])
  expect(queryTexts('img')).toHaveLength(MAX_GALLERY_CARDS + 2)
  expect(queryTexts('li').slice(-2)).toEqual(['<b>Tom</b>Field Guide', 'Shiny <b>Tom</b>Field Guide'])
})
