import { crc32 } from 'node:zlib'
import type { Card } from '../engine/cards/rules.ts'
import { type CardKey, getCardPath } from '../engine/rewards.ts'

/**
 * Returns a `custom_model_data` number that depends only on the card's path, so that adding cards changes none.
 * Players' items carry it, so the formula must never change. The number is negative, because a resource pack matches
 * every number above its own thresholds, and is at least -2^24, so that a float holds it exactly. It is even, which
 * leaves the next number for the threshold that ends its range.
 */
export function generateModelData(key: CardKey): number {
  return -(2 ** 24) + 2 * (crc32(getCardPath(key)) % 8_000_000)
}

/** Whether the operator set the card's number, which then refers to a model in their own resource pack. */
export function hasOwnModelData(card: Card): boolean {
  return card.modelData !== undefined && card.modelData !== generateModelData(card)
}
