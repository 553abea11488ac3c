import { DropwrightError } from '../common/error.ts'

/** After these errors, reconnecting cannot succeed, or would kick another controller that uses the same account. */
const FINAL_CODES = new Set([
  'duplicate-login',
  'unsupported-version',
  'unsupported-server',
  'second-controller',
  'command-order',
  'wrong-login-password',
])

/** The reason that a connection failed or ended. The first sentence states the problem, and the rest states the fix. */
export class ConnectionError extends DropwrightError {
  override readonly name = 'ConnectionError'

  get isFinal(): boolean {
    return FINAL_CODES.has(this.code)
  }
}

export function createUnreachableError(cause: Error, address: string): ConnectionError {
  const fix =
    'Check that the server is running at that address. The controller reads it from server.host and server.port in controller.yml.'
  return new ConnectionError('unreachable', `No answer from ${address} (${summarizeError(cause)}). ${fix}`, { cause })
}

export function createConnectionLostError(cause?: Error): ConnectionError {
  const detail = cause ? ` (${summarizeError(cause)})` : ''
  return new ConnectionError('connection-lost', `The connection was lost${detail}.`, { cause })
}

/** Returns the error code, or the start of the message: a sign-in error may quote a whole HTTP response. */
export function summarizeError(error: NodeJS.ErrnoException): string {
  return error.code ?? error.message.split(/[\n{]/, 1).join('').trim().slice(0, 120)
}
