import { type ChildProcessWithoutNullStreams as ChildProcess, fork } from 'node:child_process'
import { join } from 'node:path'

/** A confirmed restore starts three processes in a row. */
const POOL_SIZE = 3

/** Starts CLI processes ahead of time, because importing the modules takes longer than most faults. */
export class CliProcessPool {
  readonly #environment: Record<string, string>
  readonly #idleProcesses: ChildProcess[] = []

  constructor(environment: Record<string, string>) {
    this.#environment = environment
  }

  /** Returns a process that runs `dropwright` with `args`. */
  spawnCli(args: string[]): ChildProcess {
    while (this.#idleProcesses.length <= POOL_SIZE) {
      const options = { env: { ...process.env, ...this.#environment }, silent: true }
      this.#idleProcesses.push(fork(join(import.meta.dirname, 'preloaded-cli.ts'), options) as ChildProcess)
    }
    const child = this.#idleProcesses.shift()!
    child.send(args)
    return child
  }

  [Symbol.dispose](): void {
    for (const child of this.#idleProcesses.splice(0)) child.kill('SIGKILL')
  }
}
