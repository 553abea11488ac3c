/** A problem that the user can fix. Its message says what is wrong and what to do, so no stack is shown. */
export class DropwrightError extends Error {
  override readonly name: string = 'DropwrightError'
  readonly code: string

  constructor(code: string, message: string, options?: ErrorOptions) {
    super(message, options)
    this.code = code
  }
}
