import { randomInt } from 'node:crypto'

/** The world's PRNG (a Weyl sequence with MurmurHash3's finalizer), independent of the reward engine's. */
export class Random {
  #state: number

  constructor(seed = randomInt(2 ** 32)) {
    this.#state = seed | 0
  }

  /** Returns a uniform number in [0, 1). */
  next(): number {
    this.#state = (this.#state + 0x9e37_79b9) | 0
    let mixed = Math.imul(this.#state ^ (this.#state >>> 16), 0x85eb_ca6b)
    mixed = Math.imul(mixed ^ (mixed >>> 13), 0xc2b2_ae35)
    return ((mixed ^ (mixed >>> 16)) >>> 0) / 2 ** 32
  }

  /** Returns a uniform integer in [`min`, `max`]. */
  nextInt(min: number, max: number): number {
    return min + Math.floor(this.next() * (max - min + 1))
  }

  nextBoolean(probability: number): boolean {
    return this.next() < probability
  }

  /** Returns a uniform number in [`-spread`, `spread`). */
  nextOffset(spread: number): number {
    return (this.next() * 2 - 1) * spread
  }
}
