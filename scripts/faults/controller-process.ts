import { type ChildProcess, type ChildProcessWithoutNullStreams, spawn } from 'node:child_process'
import { EventEmitter, once } from 'node:events'
import { join } from 'node:path'
import { createInterface } from 'node:readline'

const CLI_PATH = join(import.meta.dirname, '../../dist/cli/main.js')

type SpawnCli = (args: string[]) => ChildProcessWithoutNullStreams

/** Returns a function that starts `dropwright` as a user would, with these additional environment variables. */
export function createCliSpawner(environment: Record<string, string>): SpawnCli {
  return (args) => spawn(process.execPath, [CLI_PATH, ...args], { env: { ...process.env, ...environment } })
}

/** Runs `dropwright run` as a child process. */
export class ControllerProcess extends EventEmitter<{ connected: []; error: [Error] }> {
  /** The lines of stdout and stderr. */
  readonly output: string[] = []
  readonly #configDir: string
  readonly #spawnCli: SpawnCli
  #child: ChildProcess | undefined

  constructor(configDir: string, spawnCli: SpawnCli) {
    super()
    this.#configDir = configDir
    this.#spawnCli = spawnCli
  }

  get pid(): number | undefined {
    return this.#child?.pid
  }

  /** Emits `error` if the process exits without a call to `stop`. */
  start(): void {
    const child = this.#spawnCli(['run', '--config', this.#configDir])
    this.#child = child
    for (const input of [child.stdout, child.stderr]) {
      createInterface({ input }).on('line', (line) => {
        this.output.push(line)
        if (line.includes('Connected to Minecraft')) this.emit('connected')
      })
    }
    child.on('close', (status) => {
      if (this.#child !== child) return
      this.#child = undefined
      this.emit('error', new Error(`The controller exited with ${status}:\n${this.output.slice(-20).join('\n')}`))
    })
  }

  /** Resolves with the exit status. */
  async stop(signal: 'SIGKILL' | 'SIGTERM'): Promise<number | null> {
    const child = this.#child
    this.#child = undefined
    if (!child?.kill(signal)) return null
    const [status] = await once(child, 'close')
    return status
  }

  signalReload(): void {
    this.#child?.kill('SIGHUP')
  }
}
