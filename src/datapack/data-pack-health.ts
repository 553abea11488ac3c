import type { Log } from '../common/log.ts'

/** In order of severity. `disabled`: the pack failed its self-test, or needs one. `kills`: it cannot identify victims. */
const PROBLEM_KINDS = ['missing', 'disabled', 'kills'] as const
type ProblemKind = (typeof PROBLEM_KINDS)[number]

/** Tracks why the data pack does not record events. It outlives a connection. */
export class DataPackHealth {
  readonly #log: Log
  readonly #problems = new Map<ProblemKind, string>()

  constructor(log: Log) {
    this.#log = log
  }

  get problem(): string | undefined {
    return PROBLEM_KINDS.map((kind) => this.#problems.get(kind)).find(Boolean)
  }

  /** Sets the problem, and logs it unless it is unchanged. */
  reportProblem(kind: ProblemKind, message: string): void {
    if (message !== this.#problems.get(kind)) this.#log.error(message)
    this.setProblem(kind, message)
  }

  setProblem(kind: ProblemKind, message: string): void {
    this.#problems.set(kind, message)
  }

  /** Returns whether there was a problem of this `kind`. */
  clearProblem(kind: ProblemKind): boolean {
    return this.#problems.delete(kind)
  }
}
