import type { Rules } from '../../engine/rules.ts'
import type { Payment } from '../../ledger/reverted-payment-store.ts'
import { listPackPatterns } from '../../minecraft/card-item-data.ts'
import type { Dialect } from '../../minecraft/dialect.ts'
import { type Compound, writeSnbt } from '../../minecraft/snbt.ts'
import type { Price } from '../../rewards/inventory-payment.ts'

/** Converts `price` to disjoint item predicates on `custom_data`, which a player cannot forge with an anvil. */
export function createItemPredicates(price: Price, { cards: rules }: Rules, dialect: Dialect): Payment['goods'] {
  const formatTest = (pattern: Compound): string => `custom_data~${writeSnbt(pattern, dialect)}`
  if ('pack' in price) {
    // Items carry ids as the config files spell them.
    const id = rules?.packs.find((pack) => pack.id === price.pack)?.spelling ?? price.pack
    return [{ test: listPackPatterns(id).map(formatTest).join('|'), count: 1 }]
  }

  return price.cards.map(({ card, pattern, shinyPatterns }) => {
    const shinyTests = shinyPatterns.map(formatTest)
    const variantTest = card.shiny ? shinyTests.join('|') : shinyTests.map((test) => `!${test}`).join(',')
    return { test: `${formatTest(pattern)},${variantTest}`, count: card.count }
  })
}
