import { once } from 'node:events'
import { setTimeout as delay } from 'node:timers/promises'
import { DropwrightError } from '../common/error.ts'
import { ConnectionError } from '../connection/connection-error.ts'
import { isLedgerFailure } from '../ledger/database.ts'
import type { BackOff } from './back-off.ts'
import type { Connector } from './connector.ts'
import type { ControllerContext } from './context.ts'
import { Session } from './session.ts'

export interface Transport {
  connect: Connector
  /** Without it there is no second attempt. The plugin omits it, since it cannot make the caller's bot rejoin. */
  backOff?: Pick<BackOff, 'next'>
}

/** How long `stop` waits for an unresponsive server. The next session recovers anything left unconfirmed. */
const FINISH_TIMEOUT_MS = 5000

/** Keeps one session open, and reconnects after every error that is not final. */
export class ConnectionSupervisor {
  /** Set while connected and observing. */
  session: Session | undefined
  /** Why there is no session. */
  problem = 'Connecting.'
  readonly #context: ControllerContext
  readonly #transport: Transport

  constructor(context: ControllerContext, transport: Transport) {
    this.#context = context
    this.#transport = transport
  }

  /** Resolves when `context.stopping` aborts. Rejects with an error that reconnecting cannot fix. */
  async run(): Promise<void> {
    const { log, emit, stopping } = this.#context
    const { backOff } = this.#transport
    while (!stopping.aborted) {
      const { error, connectedMs } = await this.#runSession()
      if (stopping.aborted) return
      emit('disconnected', error)
      if (isFinal(error) || !backOff) throw error
      // A repeated error is logged as a warning only the first time.
      const isNewProblem = connectedMs > 0 || error.message !== this.problem
      log[isNewProblem ? 'warn' : 'debug'](`${error.message} Trying again.`)
      const exception = error instanceof DropwrightError ? error.cause : error
      if (exception instanceof Error) log.debug(String(exception.stack))
      this.problem = error.message
      await delay(backOff.next(connectedMs), undefined, { signal: stopping }).catch(() => {})
    }
  }

  async #runSession(): Promise<{ error: Error; connectedMs: number }> {
    const { config, log, emit, stopping } = this.#context
    const abortController = new AbortController()
    const ended = once(abortController.signal, 'abort')
    const disconnect = (): void => abortController.abort(new ConnectionError('stopped', 'The controller was stopped.'))
    const onStop = (): void => {
      const timeout = delay(FINISH_TIMEOUT_MS, undefined, { signal: abortController.signal })
      void Promise.race([this.session?.finish(), timeout]).then(disconnect, disconnect)
    }
    stopping.addEventListener('abort', onStop)

    let session: Session | undefined
    let readyAt: number | undefined
    try {
      // The race lets `stop` interrupt a server that accepts the socket and never answers.
      const connectResult = await Promise.race([
        this.#transport.connect(config.settings, log, abortController),
        ended.then(() => Promise.reject(abortController.signal.reason)),
      ])
      session = new Session(this.#context, connectResult, abortController)
      const observer = await session.start()
      abortController.signal.throwIfAborted()
      this.session = session
      readyAt = performance.now()
      emit('ready', { observer })
    } catch (error) {
      if (isLedgerFailure(error)) this.#context.ledgerHealth.reportFailure(error)
      abortController.abort(error)
    }
    await ended
    this.session = undefined
    stopping.removeEventListener('abort', onStop)
    await session?.dispose()
    return {
      error: abortController.signal.reason as Error,
      connectedMs: readyAt ? performance.now() - readyAt : 0,
    }
  }
}

/** Whether reconnecting is pointless, as after a duplicate login or with a missing password. */
function isFinal(error: Error): boolean {
  return error instanceof ConnectionError ? error.isFinal : error instanceof DropwrightError
}
