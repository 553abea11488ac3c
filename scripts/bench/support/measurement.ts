/** A measured value, with its optional threshold. */
export interface Measurement {
  name: string
  value: number
  unit: string
  atMost?: number
  atLeast?: number
}

/** Returns the value below which `fraction` of `samples` lie, or NaN if there are none. */
export function computePercentile(samples: readonly number[], fraction: number): number {
  const sorted = samples.toSorted((a, b) => a - b)
  return sorted[Math.min(sorted.length - 1, Math.floor(sorted.length * fraction))] ?? Number.NaN
}

export function computeMedian(samples: readonly number[]): number {
  return computePercentile(samples, 0.5)
}

export function measureSeconds(callback: () => unknown): number {
  const start = performance.now()
  callback()
  return (performance.now() - start) / 1000
}
