import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import type { CardReward } from '../../src/engine/rewards.ts'
import { sumCounts } from '../../src/rewards/card-service.ts'
import { selectPayment } from '../../src/rewards/select-payment.ts'

const CARD_IDS = ['a', 'b', 'c', 'd']
const stackLists = fc.array(
  fc.record({
    card: fc.record({
      kind: fc.constant('card' as const),
      rarity: fc.constantFrom('common', 'common', 'rare'),
      series: fc.constantFrom('default', 'default', 'other'),
      id: fc.constantFrom(...CARD_IDS),
      shiny: fc.constantFrom(false, false, true),
      count: fc.integer({ min: 1, max: 4 }),
    }),
  }),
  { maxLength: 16, size: 'max' },
)

/** Counts the plain common cards of the default series, or only those with `id`. */
function countEligible(stacks: { card: CardReward }[], id?: string): number {
  const cards = stacks.map(({ card }) => card).filter((card) => card.id === (id ?? card.id))
  return sumCounts(cards.filter(({ rarity, series, shiny }) => rarity === 'common' && series === 'default' && !shiny))
}

test('pays the exact price, loses the fewest possible last copies, and reports each of them', async () => {
  await fc.assert(
    fc.property(stackLists, stackLists, fc.integer({ min: 1, max: 8 }), (available, retained, count) => {
      const selection = selectPayment([{ rarity: 'common', series: ['default'], count }], available, retained)
      expect(selection !== undefined).toBe(countEligible(available) >= count)
      if (!selection) return
      const { stacks, lastCopies } = selection
      expect([countEligible(stacks), sumCounts(stacks.map(({ card }) => card))]).toEqual([count, count])
      for (const id of CARD_IDS) expect(countEligible(stacks, id)).toBeLessThanOrEqual(countEligible(available, id))

      const unretainedIds = CARD_IDS.filter(
        (id) => countEligible(available, id) > 0 && countEligible(retained, id) === 0,
      )
      const lostIds = unretainedIds.filter((id) => countEligible(stacks, id) === countEligible(available, id))
      expect(lastCopies.map(({ id }) => id).toSorted()).toEqual(lostIds)
      expect(lostIds).toHaveLength(Math.max(0, count - (countEligible(available) - unretainedIds.length)))
    }),
    { seed: 1, numRuns: 500 },
  )
})
