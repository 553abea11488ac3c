const FIRST_DELAY_MS = 250
const MAX_DELAY_MS = 60_000
/** A connection that ends sooner than this counts as a failure, so a kick at every join also backs off. */
const STABLE_MS = 1000

/** Exponential back-off between connection attempts. */
export class BackOff {
  #failureCount = 0

  /** Returns the next delay in milliseconds. `connectedMs` is how long the last attempt stayed connected. */
  next(connectedMs: number): number {
    if (connectedMs >= STABLE_MS) this.#failureCount = 0
    return Math.min(FIRST_DELAY_MS * 2 ** this.#failureCount++, MAX_DELAY_MS)
  }
}
