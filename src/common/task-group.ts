/** Tracks background tasks, so that shutdown can wait for them before it closes the ledger. */
export class TaskGroup {
  readonly #running = new Set<Promise<unknown>>()
  readonly #onError: (error: unknown) => void

  constructor(onError: (error: unknown) => void) {
    this.#onError = onError
  }

  start(callback: () => unknown): void {
    const task = (async () => callback())()
      .catch(this.#onError)
      .finally(() => this.#running.delete(task))
    this.#running.add(task)
  }

  async waitUntilIdle(): Promise<void> {
    while (this.#running.size > 0) await Promise.all(this.#running)
  }
}
