import { type CardReward, getCardPath } from '../engine/rewards.ts'
import type { CardRequirement } from './offers.ts'

export interface PaymentSelection<Stack> {
  /** The stacks to take, each with the count to take from it. */
  stacks: Stack[]
  /** The cards of which the payment leaves no plain copy, each with a count of 1. */
  lastCopies: CardReward[]
}

/**
 * Selects plain cards from `available` that pay `price`. It takes spares first, from the most numerous card, and last
 * copies only if the spares do not suffice. A plain copy in `retained` makes every available copy of that card a spare.
 * Returns undefined if `available` holds too few cards.
 */
export function selectPayment<Stack extends { card: CardReward }>(
  price: readonly CardRequirement[],
  available: readonly Stack[],
  retained: readonly { card: CardReward }[],
): PaymentSelection<Stack> | undefined {
  const retainedPaths = new Set(retained.flatMap(({ card }) => (card.shiny ? [] : getCardPath(card))))
  const takenCounts = new Map<Stack, number>()
  const lastCopies: CardReward[] = []

  for (const { rarity, series, count } of price) {
    const candidates = available
      .filter(({ card }) => !card.shiny && card.rarity === rarity && series.includes(card.series))
      .toSorted((a, b) => b.card.count - a.card.count)
    // A card can have several stacks, one for each item format. The last of them holds the copy to keep.
    const lastStacks = new Map(candidates.map((stack) => [getCardPath(stack.card), stack]))
    const reserved = new Set([...lastStacks].flatMap(([path, stack]) => (retainedPaths.has(path) ? [] : stack)))

    let missingCount = count
    const takeCopies = (stack: Stack, limit: number): void => {
      const takenCount = Math.min(missingCount, limit)
      if (takenCount > 0) takenCounts.set(stack, (takenCounts.get(stack) ?? 0) + takenCount)
      missingCount -= takenCount
    }
    for (const stack of candidates) takeCopies(stack, stack.card.count - Number(reserved.has(stack)))
    for (const stack of [...reserved].slice(0, missingCount)) {
      takeCopies(stack, 1)
      lastCopies.push({ ...stack.card, count: 1 })
    }
    if (missingCount > 0) return undefined
  }
  return {
    stacks: [...takenCounts].map(([stack, count]) => ({ ...stack, card: { ...stack.card, count } })),
    lastCopies,
  }
}
