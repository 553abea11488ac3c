import { randomUUID } from 'node:crypto'
import { existsSync, mkdirSync, readdirSync, readFileSync, realpathSync, renameSync } from 'node:fs'
import { rmSync, unlinkSync, writeFileSync } from 'node:fs'
import { basename, join } from 'node:path'
import { setTimeout as delay } from 'node:timers/promises'
import { DropwrightError } from '../common/error.ts'
import type { Log } from '../common/log.ts'
import { isLedgerLocked } from '../ledger/lock.ts'
import type { DeliveryStatus } from '../operations/wait-reasons.ts'
import type { Status } from './health.ts'
import type { ReloadResult } from './reload.ts'

// The command line and the running controller exchange JSON files in a private directory next to the ledger. Unlike a
// socket, that works the same on Windows, has no limit on the length of its path, and crosses a container's volume.

/** The requests that a running controller answers. Arguments and results are JSON. */
export interface ControlMethods {
  reload(): ReloadResult
  getStatus(): Status
  getDeliveryStatus(): DeliveryStatus
}

type Response = { result: unknown } | { error: { code: string; message: string } }

const SERVER_POLL_INTERVAL_MS = 50
const CLIENT_POLL_INTERVAL_MS = 10
/** A request that no controller has taken by then is withdrawn, so it never runs later. */
const ACCEPT_TIMEOUT_MS = 5000
const RESPONSE_TIMEOUT_MS = 60_000

/** Answers the requests for `ledgerFile` until it is closed. The caller must hold the ledger's lock. */
export function serveControlRequests(ledgerFile: string, methods: ControlMethods, log: Log): { close(): void } {
  const directory = getControlDirectory(ledgerFile)
  const removeDirectory = (): void => rmSync(directory, { recursive: true, force: true })
  let lastProblem: string | undefined
  // A full disk or a deleted directory must not stop the deliveries.
  const runLogged = (operation: () => void): void => {
    try {
      operation()
    } catch (error) {
      const problem = `Requests such as \`dropwright reload\` cannot be answered: ${(error as Error).message}`
      if (problem !== lastProblem) log.warn(problem)
      lastProblem = problem
    }
  }
  runLogged(() => {
    removeDirectory()
    mkdirSync(directory, { mode: 0o700 })
  })
  const answerRequests = (): void => {
    for (const name of readdirSync(directory).filter((entry) => entry.endsWith('.request'))) {
      const request = readFileSync(join(directory, name), 'utf8')
      if (!tryUnlink(join(directory, name))) continue
      writeJsonAtomically(join(directory, `${basename(name, '.request')}.response`), dispatchRequest(methods, request))
    }
  }
  const timer = setInterval(runLogged, SERVER_POLL_INTERVAL_MS, answerRequests)
  return {
    close() {
      clearInterval(timer)
      runLogged(removeDirectory)
    },
  }
}

/** Calls `method` on the controller that uses `ledgerFile`. Throws the code `not-running` if there is none. */
export async function sendControlRequest<Method extends keyof ControlMethods>(
  ledgerFile: string,
  method: Method,
  ...parameters: Parameters<ControlMethods[Method]>
): Promise<ReturnType<ControlMethods[Method]>> {
  const notRunningMessage = `No controller is running on the ledger ${ledgerFile}`
  // A controller that was killed leaves its directory behind, but not its lock.
  const directory = existsSync(ledgerFile) && isLedgerLocked(ledgerFile) && getControlDirectory(ledgerFile)
  if (!directory || !existsSync(directory)) throw new DropwrightError('not-running', `${notRunningMessage}.`)
  const path = join(directory, randomUUID())
  writeJsonAtomically(`${path}.request`, { method, parameters })

  const startTime = performance.now()
  while (!existsSync(`${path}.response`)) {
    const elapsedMs = performance.now() - startTime
    if (elapsedMs > ACCEPT_TIMEOUT_MS && tryUnlink(`${path}.request`)) {
      const message = `${notRunningMessage}, or it was unresponsive for ${ACCEPT_TIMEOUT_MS / 1000} seconds. Nothing was done.`
      throw new DropwrightError('not-running', message)
    }
    if (elapsedMs > RESPONSE_TIMEOUT_MS || !existsSync(directory))
      throw new DropwrightError('no-response', `The controller did not answer the request "${method}". See its log.`)
    await delay(CLIENT_POLL_INTERVAL_MS)
  }
  const response: Response = JSON.parse(readFileSync(`${path}.response`, 'utf8'))
  tryUnlink(`${path}.response`)
  if ('error' in response) throw new DropwrightError(response.error.code, response.error.message)
  return response.result as ReturnType<ControlMethods[Method]>
}

function dispatchRequest(methods: ControlMethods, request: string): Response {
  try {
    const { method, parameters }: { method: keyof ControlMethods; parameters: unknown[] } = JSON.parse(request)
    if (!Object.hasOwn(methods, method))
      throw new DropwrightError('unknown-request', `The running controller has no request "${method}". Restart it.`)
    return { result: Reflect.apply(methods[method].bind(methods), undefined, parameters) }
  } catch (error) {
    const code = error instanceof DropwrightError ? error.code : 'request-failed'
    return { error: { code, message: (error as Error).message } }
  }
}

function getControlDirectory(ledgerFile: string): string {
  return `${realpathSync(ledgerFile)}-control`
}

function writeJsonAtomically(file: string, value: unknown): void {
  writeFileSync(`${file}.partial`, JSON.stringify(value))
  renameSync(`${file}.partial`, file)
}

/** Returns false if `file` is already gone. Whichever side deletes a request decides whether it runs. */
function tryUnlink(file: string): boolean {
  try {
    unlinkSync(file)
    return true
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ENOENT') throw error
    return false
  }
}
