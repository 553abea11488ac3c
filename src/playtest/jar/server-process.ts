import { spawn, type ChildProcessWithoutNullStreams } from 'node:child_process'
import { createInterface } from 'node:readline'
import { stripVTControlCharacters } from 'node:util'
import { DropwrightError } from '../../common/error.ts'

export interface ServerProcessOptions {
  executable: string
  args: readonly string[]
  directory: string
  /** Applies to starting, and to stopping. */
  timeoutSeconds: number
  /** Aborting it kills the process. */
  signal: AbortSignal
  onLogLine: (line: string) => void
}

/** Paper and some plugins print other lines that begin with "Done" before this one. */
const READY_LINE = /Done \([\d.,]+s\)! For help/
const LOG_TAIL_LINE_COUNT = 30

/** One run of a Minecraft server as a child process. */
export class ServerProcess {
  readonly #child: ChildProcessWithoutNullStreams
  readonly #timeoutSeconds: number
  readonly #logTail: string[] = []
  readonly #ready = Promise.withResolvers<'ready'>()
  /** Resolves once the process has ended and all its output has been read. */
  readonly #closed = Promise.withResolvers<'closed'>()

  constructor({ executable, args, directory, timeoutSeconds, signal, onLogLine }: ServerProcessOptions) {
    signal.throwIfAborted()
    this.#timeoutSeconds = timeoutSeconds
    this.#child = spawn(executable, args, { cwd: directory, signal, killSignal: 'SIGKILL' })
    const recordLine = (rawLine: string) => {
      const line = stripVTControlCharacters(rawLine)
      if (this.#logTail.push(line) > LOG_TAIL_LINE_COUNT) this.#logTail.shift()
      if (READY_LINE.test(line)) this.#ready.resolve('ready')
      onLogLine(line)
    }
    for (const output of [this.#child.stdout, this.#child.stderr]) createInterface(output).on('line', recordLine)
    this.#child.on('error', (error) => recordLine(error.message))
    // EPIPE means that the process has ended, which `#closed` reports.
    this.#child.stdin.on('error', () => {})
    this.#child.on('close', () => this.#closed.resolve('closed'))
  }

  async waitUntilReady(): Promise<void> {
    const state = await this.#raceWithTimeout([this.#ready.promise, this.#closed.promise], 'was not ready')
    if (state === 'ready') return
    const { exitCode, signalCode } = this.#child
    const status = signalCode ? `on ${signalCode}` : `with status ${exitCode}`
    throw this.#createError('server-exited', `The server exited ${status} before it was ready.`)
  }

  /** Sends the console's `stop`, which saves the world. */
  async stop(): Promise<void> {
    this.#child.stdin.write('stop\n')
    await this.#raceWithTimeout([this.#closed.promise], 'had not stopped')
  }

  /** Sends SIGKILL, so that nothing is saved. */
  async kill(): Promise<void> {
    this.#child.kill('SIGKILL')
    await this.#closed.promise
  }

  async #raceWithTimeout<T>(promises: Promise<T>[], problem: string): Promise<T> {
    const timeout = Promise.withResolvers<never>()
    const message = `The server ${problem} after ${this.#timeoutSeconds} s (--start-timeout).`
    using _timer = setTimeout(
      () => timeout.reject(this.#createError('server-timeout', message)),
      this.#timeoutSeconds * 1000,
    )
    return await Promise.race([...promises, timeout.promise])
  }

  #createError(code: string, message: string): DropwrightError {
    const tail = this.#logTail.map((line) => `\n  ${line}`).join('')
    return new DropwrightError(code, `${message} ${tail ? `Its log ends with:${tail}` : 'It logged nothing.'}`)
  }
}
