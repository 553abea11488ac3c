import { type Text, translate } from './text.ts'

/** An error that the server reports to the sender of a command. */
export class CommandError extends Error {
  readonly text: Text
  /** Where parsing stopped, for a syntax error. */
  position: { input: string; cursor: number } | undefined

  constructor(text: Text) {
    // Commands fail routinely, thousands of times per second, so skip the cost of capturing a stack trace.
    const { stackTraceLimit } = Error
    Error.stackTraceLimit = 0
    super(typeof text === 'string' ? text : text.translate)
    Error.stackTraceLimit = stackTraceLimit
    this.text = text
  }
}

export function createError(key: string, ...values: (Text | number)[]): CommandError {
  return new CommandError(translate(key, ...values))
}

/** Creates the error for a `feature` that vanilla accepts but the sandbox does not simulate. */
export function createUnsupportedError(feature: string): CommandError {
  return new CommandError(`The sandbox does not simulate ${feature}`)
}

/** Narrows a caught `error`. Any other error type is a bug, and is rethrown. */
export function asCommandError(error: unknown): CommandError {
  if (error instanceof CommandError) return error
  throw error
}
