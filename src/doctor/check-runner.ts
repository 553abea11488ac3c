import { DropwrightError } from '../common/error.ts'
import { ConnectionError } from '../connection/connection-error.ts'

/** Only `failed` fails the run. `skipped` means that the check could not run, and its fix says how to run it. */
export type CheckStatus = 'ok' | 'failed' | 'warning' | 'note' | 'skipped'

export interface CheckOutcome {
  status: CheckStatus
  message: string
  /** What the operator should do. Present for every status except `ok`. */
  fix?: string
}

export interface CheckResult extends CheckOutcome {
  check: string
}

export function ok(message: string): CheckOutcome {
  return { status: 'ok', message }
}

const createOutcomeFactory =
  (status: CheckStatus) =>
  (message: string, fix: string): CheckOutcome => ({ status, message, fix })

export const failed = createOutcomeFactory('failed')
export const warning = createOutcomeFactory('warning')
export const note = createOutcomeFactory('note')
export const skipped = createOutcomeFactory('skipped')

export const BUG_REPORT_HINT =
  "Look for an error in the server's console, and try again without plugins. If the problem remains, report it with this output."

/** The first sentence of a DropwrightError becomes the `message`, and the remaining sentences become the `fix`. */
export function convertErrorToOutcome(error: unknown): CheckOutcome {
  if (!(error instanceof DropwrightError))
    return failed(`The server's answer was not understood: ${String(error).split('\n', 1).join('')}`, BUG_REPORT_HINT)
  const [problem = '', ...fix] = error.message.split(/(?<=\.) (?=[A-Z])/)
  return failed(problem, fix.join(' ') || BUG_REPORT_HINT)
}

type Check = () => CheckOutcome | Promise<CheckOutcome>

/** Skips the remaining checks. The failure that caused it is already in `CheckRunner.results`. */
export class ChecksAbortedError extends Error {}

/** Runs checks and collects their results. */
export class CheckRunner {
  readonly results: CheckResult[] = []

  /** Records an exception from `callback` as a failure. A ConnectionError also aborts the remaining checks. */
  async run(check: string, callback: Check): Promise<void> {
    try {
      this.results.push({ check, ...(await callback()) })
    } catch (error) {
      this.results.push({ check, ...convertErrorToOutcome(error) })
      if (error instanceof ConnectionError) throw new ChecksAbortedError()
    }
  }

  /** Like `run`, but any failure aborts the remaining checks, which depend on this one. */
  async runRequired(check: string, callback: Check): Promise<void> {
    await this.run(check, callback)
    if (this.results.at(-1)?.status === 'failed') throw new ChecksAbortedError()
  }
}
