import { DropwrightError } from '../common/error.ts'

export type RandomState = readonly [number, number, number, number]

const GOLDEN_RATIO = 0x9e3779b9

/** MurmurHash3's finaliser: a bijection on 32 bits in which each bit affects every other. */
function mixBits(word: number): number {
  word = Math.imul(word ^ (word >>> 16), 0x85ebca6b)
  word = Math.imul(word ^ (word >>> 13), 0xc2b2ae35)
  return word ^ (word >>> 16)
}

function rotateLeft(word: number, bits: number): number {
  return (word << bits) | (word >>> (32 - bits))
}

/** Rejects values such as `undefined` or `Math.random`, which would silently give the same stream every time. */
export function normalizeSeed(seed: number | string): string {
  if (typeof seed === 'string' || Number.isFinite(seed)) return String(seed)
  throw new DropwrightError('bad-argument', 'Pass a seed, which is a finite number or a string.')
}

/** xoshiro128** 1.1. Recorded rolls are replayed from their seeds, so its stream must never change. */
export class Random {
  #a = 0
  #b = 0
  #c = 0
  #d = 0

  /** Takes four 32-bit words, not all zero. */
  constructor(state: RandomState) {
    this.#a = state[0] | 0
    this.#b = state[1] | 0
    this.#c = state[2] | 0
    this.#d = state[3] | 0
    if ((this.#a | this.#b | this.#c | this.#d) === 0)
      throw new DropwrightError(
        'bad-argument',
        'The state must be four 32-bit integers, not all zero. To start from a seed, use Random.fromSeed.',
      )
  }

  /** Similar seeds give unrelated streams. A number gives the same stream as its text. */
  static fromSeed(seed: number | string): Random {
    const text = normalizeSeed(seed)
    const hashSeed = (lane: number): number => {
      const offset = Math.imul(lane, GOLDEN_RATIO)
      let word = mixBits(offset)
      for (let index = 0; index < text.length; index++) word = mixBits((word ^ text.charCodeAt(index)) + offset)
      return word
    }
    return new Random([hashSeed(1), hashSeed(2), hashSeed(3), hashSeed(4)])
  }

  /** An integer from 0 to 2³² − 1. */
  next(): number {
    const a = this.#a
    const b = this.#b
    const c = this.#c ^ a
    const d = this.#d ^ b
    this.#a = a ^ d
    this.#b = b ^ c
    this.#c = c ^ (b << 9)
    this.#d = rotateLeft(d, 11)
    return Math.imul(rotateLeft(Math.imul(b, 5), 7), 9) >>> 0
  }

  /** A multiple of 2⁻⁵³ in [0, 1). */
  fraction(): number {
    return ((this.next() >>> 5) * 0x400_0000 + (this.next() >>> 6)) / 0x20_0000_0000_0000
  }
}
