/**
 * Returns the baseline simulation speed in millions of kills per second. The loop inlines the engine's generator and
 * draws a 20% drop chance and five rarity weights at 32-bit precision. It draws no card and no shiny flag.
 */
export function measureBaselineSpeed(killCount: number): number {
  const start = performance.now()
  const counts = rollKills(killCount)
  const milliseconds = performance.now() - start
  const missRate = counts[5]! / killCount
  if (Math.abs(missRate - 0.8) > 0.01) throw new Error(`The baseline's miss rate is ${missRate}; expected 0.8`)
  return killCount / milliseconds / 1000
}

const DROP_THRESHOLD = Math.floor(0.2 * 2 ** 32)
const RARITY_THRESHOLDS = Uint32Array.from([100_000, 120_000, 121_000, 121_010], (sum) => (sum / 121_011) * 2 ** 32)

function rollKills(killCount: number): Float64Array {
  const counts = new Float64Array(6)
  let a = 0x1e3779b9
  let b = 0x243f6a88
  let c = 0x37e15162
  let d = 1
  let dropped = false
  for (let remainingCount = killCount; remainingCount > 0;) {
    const scaled = Math.imul(b, 5)
    const word = Math.imul((scaled << 7) | (scaled >>> 25), 9) >>> 0
    const shifted = b << 9
    c ^= a
    d ^= b
    b ^= c
    a ^= d
    c ^= shifted
    d = (d << 11) | (d >>> 21)

    if (dropped) {
      let rarity = 0
      while (rarity < 4 && word >= RARITY_THRESHOLDS[rarity]!) rarity++
      counts[rarity]!++
      dropped = false
      remainingCount--
    } else if (word < DROP_THRESHOLD) {
      dropped = true
    } else {
      counts[5]!++
      remainingCount--
    }
  }
  return counts
}
