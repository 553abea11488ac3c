import { startSandbox } from '../../sandbox/sandbox.ts'
import type { Sandbox, SandboxOptions, SandboxSave } from '../../sandbox/types.ts'
import type { Address } from '../client/client.ts'
import { addNamespace, type CommandRunner } from './command-runner.ts'
import {
  CONTROLLER_NAME,
  getRconPassword,
  RCON_PASSWORD_VARIABLE,
  type ServerLifecycle,
  type TestServer,
} from './test-server.ts'

export interface SandboxServerOptions extends SandboxOptions {
  useRcon: boolean
  /** Called for each sandbox, including restarted ones, before any player joins. */
  onStart(sandbox: Sandbox): void
}

/** The embedded sandbox. Setup commands run on its console. */
export class SandboxServer implements TestServer {
  sandbox: Sandbox
  readonly address: Address
  readonly minecraftVersion: string
  readonly settings: TestServer['settings']
  readonly commandRunner: CommandRunner
  readonly lifecycle: ServerLifecycle = {
    save: async () => void this.sandbox.save(),
    restart: async (mode) => this.reopen(await this.sandbox[mode]()),
  }
  readonly #options: SandboxServerOptions

  static async open(options: SandboxServerOptions): Promise<SandboxServer> {
    const operators = [CONTROLLER_NAME, ...(options.operators ?? [])]
    const rcon = options.useRcon ? { password: getRconPassword() } : undefined
    const resolvedOptions = { maxPlayers: 200, rcon, ...options, operators }
    return new SandboxServer(await startSandbox(resolvedOptions), resolvedOptions)
  }

  private constructor(sandbox: Sandbox, options: SandboxServerOptions) {
    const { port, rconPort, version } = sandbox
    this.sandbox = sandbox
    this.address = { host: '127.0.0.1', port, version }
    this.minecraftVersion = version
    this.settings = {
      server: { minecraft: options.useRcon ? version : null, 'command-limit': null },
      rcon: options.useRcon ? { port: rconPort, 'password-variable': RCON_PASSWORD_VARIABLE } : undefined,
    }
    this.commandRunner = {
      run: async (command) => this.sandbox.console(options.profile === 'paper' ? addNamespace(command) : command),
      waitForTicks: (count) => this.sandbox.ticks(count),
    }
    this.#options = { ...options, port, rcon: options.rcon && { ...options.rcon, port: rconPort } }
    options.onStart(sandbox)
  }

  /** Starts the server again on the same ports, from the `save` that `stop` or `crash` returned. */
  async reopen(save: SandboxSave): Promise<void> {
    this.sandbox = await startSandbox({ ...this.#options, save })
    this.#options.onStart(this.sandbox)
  }

  async close(): Promise<void> {
    await this.sandbox.stop()
  }
}
