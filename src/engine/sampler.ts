import type { Random } from './random.ts'

const WORD_RANGE = 0x1_0000_0000
const MAX_GUIDE_BITS = 17
const GUIDE_BITS_PER_OUTCOME = 7

/**
 * Draws an index by inverting the cumulative distribution. A guide table resolves most draws from the top bits of one
 * 32-bit random word. If a boundary falls inside that word's 2⁻³² interval, 53 more bits decide. The rarest outcomes
 * are ordered first, where doubles are densest, so they keep their full relative precision.
 */
export class Sampler {
  /** The outcomes' indexes, rarest first. */
  readonly #order: Int32Array
  /** The exclusive upper bound of each rank's interval, scaled to WORD_RANGE. */
  readonly #upperBounds: Float64Array
  /** For each cell, the rank that covers it, or the bitwise complement of the first rank if several share it. */
  readonly #guide: Int32Array
  readonly #shift: number

  constructor(probabilities: readonly number[]) {
    this.#order = Int32Array.from(probabilities.keys()).sort((a, b) => probabilities[a]! - probabilities[b]! || a - b)
    let total = 0
    this.#upperBounds = Float64Array.from(this.#order, (index) => (total += probabilities[index]!) * WORD_RANGE)
    this.#upperBounds[probabilities.length - 1] = Infinity

    const bits = Math.min(MAX_GUIDE_BITS, 32 - Math.clz32(probabilities.length) + GUIDE_BITS_PER_OUTCOME)
    this.#shift = 32 - bits
    this.#guide = new Int32Array(1 << bits)
    const width = WORD_RANGE / this.#guide.length
    for (let cell = 0, rank = 0; cell < this.#guide.length; cell++) {
      while (this.#upperBounds[rank]! <= cell * width) rank++
      this.#guide[cell] = this.#upperBounds[rank]! >= (cell + 1) * width ? rank : ~rank
    }
  }

  draw(random: Random): number {
    return this.#order[this.#drawRank(random)]!
  }

  /** Makes `trials` draws, fewer than 2³², and adds one to `counts` at each index drawn. */
  countDraws(random: Random, trials: number, counts: Float64Array): void {
    // Counting by rank keeps the likely outcomes adjacent in memory, and so in the CPU cache.
    const countsByRank = new Uint32Array(this.#order.length)
    for (let trial = 0; trial < trials; trial++) countsByRank[this.#drawRank(random)]!++
    for (let rank = 0; rank < countsByRank.length; rank++) counts[this.#order[rank]!]! += countsByRank[rank]!
  }

  #drawRank(random: Random): number {
    const word = random.next()
    const guideEntry = this.#guide[word >>> this.#shift]!
    if (guideEntry >= 0) return guideEntry

    const upperBounds = this.#upperBounds
    let rank = ~guideEntry
    while (upperBounds[rank]! <= word) rank++
    if (upperBounds[rank]! < word + 1) {
      const fraction = random.fraction()
      while (upperBounds[rank]! - word <= fraction) rank++
    }
    return rank
  }
}

/** Equivalent to `Distribution.chance(chance).sample(random)` without building a sampler, for a chance that varies. */
export function drawChance(chance: number, random: Random): boolean {
  if (chance <= 0 || chance >= 1) return chance >= 1
  const margin = Math.min(chance, 1 - chance) * WORD_RANGE - random.next()
  const isRarer = margin >= 1 || (margin > 0 && margin > random.fraction())
  return chance <= 0.5 ? isRarer : !isRarer
}
