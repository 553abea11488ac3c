import { once } from 'node:events'
import { mkdtempSync, rmSync } from 'node:fs'
import { createServer, type AddressInfo } from 'node:net'
import { tmpdir } from 'node:os'
import { basename, join } from 'node:path'
import { negotiateVersion } from '../../connection/bot/negotiate-version.ts'
import type { Address } from '../client/client.ts'
import { BotCommandRunner, COMMAND_RUNNER_NAME } from '../environment/bot-command-runner.ts'
import { setGameRule, type CommandRunner } from '../environment/command-runner.ts'
import type { EnvironmentOptions } from '../environment/environment-options.ts'
import {
  CONTROLLER_NAME,
  getRconPassword,
  RCON_PASSWORD_VARIABLE,
  type ServerLifecycle,
  type ShutdownMode,
  type TestServer,
} from '../environment/test-server.ts'
import { getCacheDirectory } from './download-jar.ts'
import type { PreparedJar } from './prepare-jar.ts'
import { ServerProcess } from './server-process.ts'
import { writeServerFiles } from './write-server-files.ts'

const HOST = '127.0.0.1'
const DEFAULT_START_TIMEOUT_SECONDS = 300

/** A server jar that runs as a child process, with a new flat world in a temporary directory. */
export class JarServer implements TestServer, ServerLifecycle {
  readonly address: Address
  readonly minecraftVersion: string
  readonly settings: TestServer['settings']
  readonly lifecycle: ServerLifecycle = this
  readonly commandRunner: CommandRunner = {
    run: (command) => this.#botCommandRunner!.run(command),
    waitForTicks: (count) => this.#botCommandRunner!.waitForTicks(count),
  }
  readonly directory = mkdtempSync(join(tmpdir(), 'dropwright-server-'))
  readonly #jar: PreparedJar
  readonly #options: EnvironmentOptions
  readonly #closing = new AbortController()
  #process: ServerProcess | undefined
  #botCommandRunner: BotCommandRunner | undefined

  static async open(jar: PreparedJar, options: EnvironmentOptions, dataPack?: Uint8Array): Promise<JarServer> {
    const { port, rconPort } = await findFreePorts()
    const rcon = options.observer === 'rcon' ? { port: rconPort, password: getRconPassword() } : undefined
    const server = new JarServer(jar, options, port, rcon?.port)
    try {
      const { plugins, datapacks } = options
      const operators = [COMMAND_RUNNER_NAME, CONTROLLER_NAME]
      const content = { dataPack, datapacks, plugins, pluginDirectory: jar.pluginDirectory }
      writeServerFiles(server.directory, { host: HOST, port, rcon, operators, ...content })
      await server.#start()
      await setGameRule(server, 'doMobSpawning', false)
      // Otherwise an unripe crop could ripen before it is mined.
      await setGameRule(server, 'randomTickSpeed', 0)
      // A crash must not revert the game rules.
      await server.save()
      return server
    } catch (error) {
      await server.close()
      throw error
    }
  }

  private constructor(jar: PreparedJar, options: EnvironmentOptions, port: number, rconPort: number | undefined) {
    this.#jar = jar
    this.#options = options
    this.minecraftVersion = jar.minecraftVersion
    this.address = { host: HOST, port, version: jar.minecraftVersion }
    this.settings = {
      server: { minecraft: jar.minecraftVersion, 'command-limit': null, 'level-name': 'world' },
      rcon: rconPort ? { port: rconPort, 'password-variable': RCON_PASSWORD_VARIABLE } : undefined,
    }
    process.on('exit', this.#cleanUp)
  }

  async save(): Promise<void> {
    await this.commandRunner.run('save-all flush')
  }

  async restart(mode: ShutdownMode): Promise<void> {
    await (mode === 'crash' ? this.#process?.kill() : this.#process?.stop())
    await this.#botCommandRunner?.client.quit()
    await this.#start()
  }

  /** Kills the process without saving, because the world is discarded. */
  async close(): Promise<void> {
    this.#closing.abort()
    await this.#process?.kill()
    await this.#botCommandRunner?.client.quit()
    this.#cleanUp()
  }

  async #start(): Promise<void> {
    const { file, java, pluginDirectory } = this.#jar
    const { note, signal, startTimeoutSeconds = DEFAULT_START_TIMEOUT_SECONDS } = this.#options
    // Mojang's and Paper's launchers unpack their libraries into this directory. Paper also caches Mojang's jar in it.
    const libraryDirectory = join(getCacheDirectory(), 'libraries', basename(file, '.jar'))
    // Fabric's launcher manages those files itself.
    const jvmArgs = pluginDirectory === 'mods' ? [] : [`-DbundlerRepoDir=${libraryDirectory}`]
    this.#process = new ServerProcess({
      executable: java.executable,
      args: [...jvmArgs, '-jar', file, 'nogui'],
      directory: this.directory,
      timeoutSeconds: startTimeoutSeconds,
      signal: AbortSignal.any([this.#closing.signal, ...(signal ? [signal] : [])]),
      onLogLine: (line) => note?.('server', line),
    })
    await this.#process.waitUntilReady()
    this.address.version = (await negotiateVersion(this.address)).protocolVersion
    this.#botCommandRunner = await BotCommandRunner.join(this.address, this.minecraftVersion)
  }

  /** Synchronous, because it also runs if this process exits without calling `close`. */
  readonly #cleanUp = (): void => {
    process.off('exit', this.#cleanUp)
    this.#closing.abort()
    rmSync(this.directory, { recursive: true, force: true, maxRetries: 5 })
  }
}

async function findFreePorts(): Promise<{ port: number; rconPort: number }> {
  await using game = createServer().listen(0, HOST)
  await using rcon = createServer().listen(0, HOST)
  await Promise.all([once(game, 'listening'), once(rcon, 'listening')])
  return { port: (game.address() as AddressInfo).port, rconPort: (rcon.address() as AddressInfo).port }
}
