import { DropwrightError } from '../common/error.ts'

/** A step that could not be executed, or an expectation that was not met. */
export class StepFailure extends DropwrightError {
  readonly expected: string
  readonly found: string

  constructor(expected: string, found: string) {
    super('step-failed', `Expected ${expected}, but found ${found}.`)
    this.expected = expected
    this.found = found
  }
}

/** A step or test case that uses the sandbox's internals was run on another server. */
export class SandboxRequiredFailure extends StepFailure {
  constructor() {
    super('the sandbox, which this step requires', 'another server')
  }
}

const DEFAULT_TIMEOUT_SECONDS = 20

/** Awaits `promise`, or after `timeoutSeconds` throws a StepFailure with `expected` and the failure reason. */
export function withTimeout<T>(
  expected: string,
  promise: Promise<T>,
  getFailureReason?: () => string | undefined,
  timeoutSeconds = DEFAULT_TIMEOUT_SECONDS,
): Promise<T> {
  const timeout = Promise.withResolvers<never>()
  const timer = setTimeout(() => {
    const reason = getFailureReason?.()
    timeout.reject(new StepFailure(expected, `a timeout after ${timeoutSeconds} s${reason ? ` (${reason})` : ''}`))
  }, timeoutSeconds * 1000)
  return Promise.race([promise, timeout.promise]).finally(() => clearTimeout(timer))
}
