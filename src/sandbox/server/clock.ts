const TICK_MS = 50
/** When it lags by more than this, vanilla skips ticks instead of catching up. */
const OVERLOAD_MS = 2000

/** Calls `tick` twenty times a second, until the returned function is called. */
export function startClock(tick: () => void): () => void {
  let nextTickAt = performance.now() + TICK_MS
  let timer = setTimeout(run, TICK_MS)

  function run(): void {
    const now = performance.now()
    nextTickAt = (now - nextTickAt > OVERLOAD_MS ? now : nextTickAt) + TICK_MS
    timer = setTimeout(run, Math.max(0, nextTickAt - now))
    tick()
  }

  return () => clearTimeout(timer)
}
