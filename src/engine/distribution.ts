import type { Random } from './random.ts'
import { Sampler } from './sampler.ts'

/**
 * A discrete probability distribution. Both the rolls and the odds of every drop are computed from these. Values that
 * are `===` are merged, and values with probability 0 are omitted.
 *
 * Probabilities are computed with + − × ÷ only, which all JavaScript engines round identically.
 */
export class Distribution<T> implements Iterable<[value: T, probability: number]> {
  readonly values: readonly T[]
  readonly probabilities: readonly number[]
  #sampler: Sampler | undefined

  private constructor(entries: Iterable<readonly [T, number]>) {
    const merged = new Map<T, number>()
    for (const [value, probability] of entries) {
      if (probability > 0) merged.set(value, (merged.get(value) ?? 0) + probability)
    }
    if (merged.size === 0) throw new RangeError('A distribution needs at least one value with a positive probability.')
    this.values = [...merged.keys()]
    this.probabilities = merged.size === 1 ? [1] : [...merged.values()]
  }

  static certain<T>(value: T): Distribution<T> {
    return new Distribution([[value, 1]])
  }

  /** Normalises relative weights. If no weight is positive, the result is always `fallback`. */
  static weighted<T>(entries: readonly (readonly [T, number])[], fallback: T): Distribution<T> {
    const total = entries.reduce((sum, [, weight]) => sum + weight, 0)
    if (total === 0) return Distribution.certain(fallback)
    return new Distribution(entries.map(([value, weight]) => [value, weight / total]))
  }

  /** Every integer from `min` to `max` inclusive, equally likely. */
  static between(min: number, max: number): Distribution<number> {
    const size = max - min + 1
    return new Distribution(Array.from({ length: size }, (_, offset) => [min + offset, 1 / size]))
  }

  /** True with the given chance, which is clamped to between 0 and 1. */
  static chance(chance: number): Distribution<boolean> {
    return new Distribution([
      [true, chance],
      [false, 1 - chance],
    ])
  }

  *[Symbol.iterator](): Iterator<[T, number]> {
    for (const [index, value] of this.values.entries()) yield [value, this.probabilities[index]!]
  }

  map<U>(transform: (value: T) => U): Distribution<U> {
    return new Distribution(this.values.map((value, index) => [transform(value), this.probabilities[index]!]))
  }

  /** Chains a second roll that depends on this one. */
  flatMap<U>(getNext: (value: T) => Distribution<U>): Distribution<U> {
    const entries: [U, number][] = []
    for (const [value, probability] of this) {
      for (const [result, nextProbability] of getNext(value)) entries.push([result, probability * nextProbability])
    }
    return new Distribution(entries)
  }

  mean(measure: (value: T) => number): number {
    return this.values.reduce((sum, value, index) => sum + measure(value) * this.probabilities[index]!, 0)
  }

  chanceOf(matches: (value: T) => boolean): number {
    return this.mean((value) => (matches(value) ? 1 : 0))
  }

  /** Draws one value. A distribution with a single value consumes no random numbers. */
  sample(random: Random): T {
    return this.values[this.values.length === 1 ? 0 : this.sampler.draw(random)]!
  }

  /** The sampler that draws indexes into `values`. It is built on first use. */
  get sampler(): Sampler {
    return (this.#sampler ??= new Sampler(this.probabilities))
  }
}

function convolve(first: Distribution<number>, second: Distribution<number>): Distribution<number> {
  const getMax = ({ values }: Distribution<number>): number => values.reduce((a, b) => Math.max(a, b))
  const totals = new Float64Array(getMax(first) + getMax(second) + 1)
  const { values, probabilities } = second
  for (const [value, probability] of first) {
    for (let index = 0; index < values.length; index++) {
      totals[value + values[index]!]! += probability * probabilities[index]!
    }
  }
  return Distribution.weighted([...totals.entries()], 0)
}

/** Returns the distribution of the sum of independent non-negative integers. */
export function sumDistributions(terms: readonly Distribution<number>[]): Distribution<number> {
  const nonzero = terms.filter(({ values }) => values.some((value) => value > 0))
  return nonzero.length > 0 ? nonzero.reduce(convolve) : Distribution.certain(0)
}
